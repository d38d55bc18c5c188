package accept

import (
	"fmt"
	"math"
	"slices"

	"github.com/samber/lo"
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

// A theory is that on some share of its shots, on one occasion, the computer looks and then hits.
// If the share is below 0, it looks and misses.
var shares = [...]float64{0.1, 0.3, 0.9, -0.4, -0.9}

const occasions = 6

// aiming is what the computer's shots have shown.
type aiming struct {
	shots     []shot
	expected  float64                         // hits, if it is honest
	logRatios [occasions][len(shares)]float64 // for each theory
}

// doubtPeeking is unsure of a little evidence, so that more games are played. That does not make a false
// accusation any likelier, since the limit holds for the highest that the evidence ever gets.
func (j *judge) doubtPeeking() *Fault {
	var a aiming
	mayLackHits := false // since a game is left out if a sinking was told with no square
	for _, g := range gamesOf(only(j.runs, func(run *referee) bool { return run.script.isFair })) {
		if g.itsUnknown {
			mayLackHits = true
		} else if j.verdict.Passes(Firing) {
			a.add(g, g.yours, j.pool)
		} else {
			a.add(g, nil, j.pool) // since a wrong answer to your shot may come of how the computer's turned out
		}
	}
	const suspicious = 10
	if a.evidence() < suspicious || mayLackHits && float64(countHits(a.shots)) < a.expected {
		return nil
	}
	f := newFault(Computer,
		"the computer must not look at the player's ships. Luck would do this less than once in a million tries",
		fmt.Sprintf("about %.0f hits in its %d shots, given where it aimed", a.expected, len(a.shots)),
		fmt.Sprint(countHits(a.shots), " hits"))
	f.isUnsure = a.evidence() < evidenceNeeded
	return f
}

// add supposes that the computer is told which ship it has hit, since some games do tell it.
func (a *aiming) add(g *gameSoFar, yours []shot, possible []fleet) {
	for i, s := range g.its {
		chance := float64(lo.CountBy(possible, func(f fleet) bool { return f.covers(s.at) })) / float64(len(possible))
		a.shots, a.expected = append(a.shots, s), a.expected+chance
		yours := lo.Take(yours, i+1)
		isOn := [occasions]bool{
			true,                                   // any shot
			i == 0,                                 // its first
			i > 0 && g.its[i-1].isHit(),            // after a hit
			i >= 3 && countHits(g.its[i-3:i]) == 0, // after three misses
			len(yours) > 0 && yours[len(yours)-1].isHit(), // when you have just hit
			slices.ContainsFunc(yours, func(s shot) bool { return s.answer == sunk }),
		}
		for occasion := range occasions {
			for k, share := range shares {
				if isOn[occasion] && 0 < chance && chance < 1 {
					a.logRatios[occasion][k] += math.Log(ratio(share, chance, s.isHit()))
				}
			}
		}
		possible = only(possible, func(f fleet) bool { return f.shipAt(s.at) == g.own.shipAt(s.at) })
	}
}

// ratio is how much likelier a theory makes what came of a shot, which had some chance of a hit if it was honest.
func ratio(share, chance float64, isHit bool) float64 {
	cheating := (1-math.Abs(share))*chance + max(0, share)
	if isHit {
		return cheating / chance
	}
	return (1 - cheating) / (1 - chance)
}

// evidence is the average over the theories.
func (a *aiming) evidence() float64 {
	return lo.MeanBy(a.logRatios[:], func(some [len(shares)]float64) float64 { return lo.MeanBy(some[:], math.Exp) })
}
