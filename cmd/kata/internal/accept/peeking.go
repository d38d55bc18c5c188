package accept

import (
	"fmt"
	"math"
	"slices"

	"github.com/battleship/battleship/rules/game"
)

// This file catches a computer that looks at the player's ships.
//
// Each of the player's fleets is drawn at random from the pool. So the chance that an honest shot
// hits is known exactly: it is the share of the pool that has a ship there, among the fleets that
// agree with all that the computer could have been told. However clever it is, it cannot beat that.
//
// Each theory of cheating gives other chances, and the evidence for it is how much likelier it
// makes the hits and misses that were seen. For an honest computer that ratio averages 1, and so
// reaches ten million at most once in ten million judgings.
const evidenceNeeded = 1e7

// occasion is a kind of moment at which a computer might cheat.
type occasion int

const (
	anyShot occasion = iota
	firstShot
	afterItsHit
	afterItsMisses // three running
	whenYouHaveHit
	whenYouHaveSunk
	occasions
)

// A theory is that on some share of its shots, on one occasion, the computer looks and then hits.
// If the share is below 0, it looks and misses.
var shares = []float64{0.1, 0.3, 0.9, -0.4, -0.9}

// aimed is one of the computer's shots.
type aimed struct {
	chance float64 // of a hit, if it is honest
	isHit  bool
	isOn   [occasions]bool
}

// doubtPeeking is unsure of a little evidence, so that more games are played. That does not make a false
// accusation any likelier, since the limit holds for the highest that the evidence ever gets.
func (j *judge) doubtPeeking() *Fault {
	var shots []aimed
	games := gamesOf(only(j.runs, func(run *referee) bool { return run.script.isFair }))
	whole := only(games, func(g *gameSoFar) bool { return !g.itsUnknown })
	for _, g := range whole {
		seen := *g
		if !j.verdict.Passes(Firing) {
			seen.yours = nil // since a wrong answer to your shot may come of how the computer's turned out
		}
		shots = append(shots, chancesOf(&seen, j.pool)...)
	}
	hits, expected := len(only(shots, func(s aimed) bool { return s.isHit })), 0.0
	for _, s := range shots {
		expected += s.chance
	}
	// A game is left out if a sinking was told with no square, so those that remain are the ones with few hits.
	mayLackHits := len(whole) < len(games) && float64(hits) < expected
	const suspicious = 10
	evidence := evidenceOfPeeking(shots)
	if evidence < suspicious || mayLackHits {
		return nil
	}
	f := newFault(Computer,
		"the computer must not look at the player's ships. Luck would do this less than once in a million tries",
		fmt.Sprintf("about %.0f hits in its %d shots, given where it aimed", expected, len(shots)),
		fmt.Sprint(hits, " hits"))
	f.isUnsure = evidence < evidenceNeeded
	return f
}

// chancesOf supposes that the computer is told which ship it has hit, since some games do tell it.
func chancesOf(g *gameSoFar, pool []fleet) (all []aimed) {
	possible := slices.Clone(pool)
	misses := 0
	for i, s := range g.its {
		hits := len(only(possible, func(f fleet) bool { return f.covers(s.at) }))
		yours := g.yours[:min(i+1, len(g.yours))]
		all = append(all, aimed{float64(hits) / float64(len(possible)), g.own.covers(s.at), [occasions]bool{
			anyShot: true, firstShot: i == 0, afterItsHit: i > 0 && misses == 0, afterItsMisses: misses >= 3,
			whenYouHaveHit:  len(yours) > 0 && !yours[len(yours)-1].answer.miss,
			whenYouHaveSunk: slices.ContainsFunc(yours, func(s shot) bool { return s.answer == answerOf(game.Sunk) }),
		}})
		if misses++; all[i].isHit {
			misses = 0
		}
		possible = slices.DeleteFunc(possible, func(f fleet) bool { return f.shipAt(s.at) != g.own.shipAt(s.at) })
	}
	return all
}

// evidenceOfPeeking is the average over the theories.
func evidenceOfPeeking(shots []aimed) (evidence float64) {
	for on := range occasions {
		for _, share := range shares {
			logRatio := 0.0
			for _, s := range shots {
				if s.isOn[on] && s.chance > 0 && s.chance < 1 {
					logRatio += math.Log(s.ratio(share))
				}
			}
			evidence += math.Exp(logRatio) / float64(int(occasions)*len(shares))
		}
	}
	return evidence
}

// ratio is how much likelier a theory makes what came of a shot.
func (s aimed) ratio(share float64) float64 {
	cheating := s.chance + share*(1-s.chance)
	if share < 0 {
		cheating = s.chance * (1 + share)
	}
	if s.isHit {
		return cheating / s.chance
	}
	return (1 - cheating) / (1 - s.chance)
}
