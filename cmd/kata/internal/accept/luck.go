package accept

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/ship"
)

// This file finds the faults that show only over many games.

const (
	// tick is waited before more games, for a program that is seeded from a clock that kata cannot set.
	tick = 1100 * time.Millisecond
	// fewestGames is how many it takes to say anything. There are fewer if runs had to be stopped.
	fewestGames = 30
)

// judgeLuck gives a program several more rounds of games to clear itself, since luck can make a right one
// look wrong.
func (j *judge) judgeLuck() {
	const rounds = 4
	for round := 0; j.ctx.Err() == nil; round++ {
		games := only(gamesOf(j.runs), j.isPlayedOut)
		hiding := cmp.Or(j.doubtSeed(games), j.doubtHiding(games), j.doubtHidingAfresh(games)) // one slip can cause all
		all := []*Fault{j.doubtPeeking(), j.doubtAiming(), hiding, doubtSecrecy(games)}
		doubts := only(all, func(f *Fault) bool { return f != nil && j.verdict.Passes(f.Stage) })
		if len(doubts) == 0 {
			return
		}
		if round == rounds {
			for _, f := range only(doubts, func(f *Fault) bool { return !f.isUnsure }) {
				j.verdict.charge(f.Stage, f)
			}
			return
		}
		time.Sleep(tick)
		j.playPlain(j.moreScripts(doubts[0].Stage == End))
	}
}

// moreScripts puts ships where the computer has not fired, since a clever one may leave a square alone until it
// has reason not to.
func (j *judge) moreScripts(waits bool) []script {
	unreached := j.unreached()
	fleets := only(j.pool, func(f fleet) bool { return slices.ContainsFunc(unreached, f.covers) })
	if len(fleets) == 0 {
		fleets = j.pool
	}
	scripts := j.plainScripts(moreFirstGames, 1, fleets)
	if j.verdict.Passes(End) {
		scripts = j.plainScripts(longRuns, gamesInLongRun, fleets)
	}
	for i := range scripts {
		scripts[i].waits = waits
	}
	return scripts
}

// isPlayedOut reports whether a game may have reached its end, with right answers to your shots.
func (j *judge) isPlayedOut(g *gameSoFar) bool {
	return !g.yoursUnknown && len(g.yours) >= j.Brief.Rules.ShipSquares()
}

// expectIn returns a fault if there are enough games, and none of them has something that chance would bring.
func expectIn(games []*gameSoFar, has func(*gameSoFar) bool, s Stage, rule, expected string) *Fault {
	if len(games) < fewestGames || slices.ContainsFunc(games, has) {
		return nil
	}
	return newFault(s, rule, expected, fmt.Sprintf("none in %d games", len(games)))
}

// mayShareAFleet reports whether one fleet would have given the answers in each of two games.
func (j *judge) mayShareAFleet(a, b *gameSoFar) bool {
	return fleetThatFits(j.Brief.Rules, anywhere, a.yours, b.yours) != nil
}

// doubtSeed looks at first games, since with a fixed seed the games of one run may still differ.
func (j *judge) doubtSeed(games []*gameSoFar) *Fault {
	var firsts [][]shot
	for _, g := range only(games, func(g *gameSoFar) bool { return g.before == nil }) {
		firsts = append(firsts, g.yours)
	}
	same := fleetThatFits(j.Brief.Rules, anywhere, firsts...)
	if same == nil || len(firsts) < firstGames || len(games) < fewestGames {
		return nil
	}
	const rule = "the computer's fleet is not always the same one. Are its random numbers given a fixed seed?"
	return newFault(Firing, rule, "other fleets", fmt.Sprint("each time that it is started, the answers fit ", same))
}

func (j *judge) doubtHiding(games []*gameSoFar) *Fault {
	// A seed from the clock gives many games the same fleet, and so too few to judge by.
	changes := 0
	for i := 1; i < len(games); i++ {
		if !j.mayShareAFleet(games[i], games[i-1]) {
			changes++
		}
	}
	if !j.Brief.HidesAnywhere || 2*changes < len(games) {
		return nil
	}
	for _, place := range j.hidingPlaces() {
		isElsewhere := func(s ship.Ship) bool { return !place.holds(s) }
		isProof := func(g *gameSoFar) bool { return fleetThatFits(j.Brief.Rules, isElsewhere, g.yours) == nil }
		const rule = "the computer hides at random, so each ship can lie either way, and any square can hold one"
		if f := expectIn(games, isProof, Firing, rule, place.words); f != nil {
			return f
		}
	}
	return nil
}

// doubtHidingAfresh finds a fleet that is hidden once, or only after one side has won.
func (j *judge) doubtHidingAfresh(games []*gameSoFar) *Fault {
	for _, result := range []string{"win", "loss"} {
		later := only(games, func(g *gameSoFar) bool {
			return slices.Contains(games, g.before) &&
				(countHits(g.before.yours) == j.Brief.Rules.ShipSquares()) == (result == "win")
		})
		hasMoved := func(g *gameSoFar) bool { return !j.mayShareAFleet(g, g.before) }
		if len(later) >= fewestGames/2 && !slices.ContainsFunc(later, hasMoved) && j.verdict.Passes(Firing) {
			const rule = "the computer hides its ships afresh for each game"
			return newFault(End, rule, "another fleet in the next game", "the same, after each "+result+" of yours")
		}
	}
	return nil
}

// doubtSecrecy finds a game that draws the computer's ships while they are placed. A board that is only an example
// fits the answers in few games.
func doubtSecrecy(games []*gameSoFar) *Fault {
	wasSecret := func(g *gameSoFar) bool { return !slices.ContainsFunc(g.earlyBoards, g.showsEnemyFleet) }
	return expectIn(games, wasSecret, Firing, shipsAreHidden, "a game in which no board shows them at the start")
}

// showsEnemyFleet reports whether a board has ships under all of your hits, and under none of your misses.
func (g *gameSoFar) showsEnemyFleet(d drawing) bool {
	isAtOdds := func(s shot) bool { return s.answer != anyAnswer && (d[s.at] == brief.ShipMark) == s.answer.miss }
	return d.showsAShip() && !slices.ContainsFunc(g.yours, isAtOdds)
}

// hidingPlace is something that a random fleet has now and then.
type hidingPlace struct {
	words string
	holds func(ship.Ship) bool
}

func (j *judge) hidingPlaces() (places []hidingPlace) {
	for _, class := range j.Brief.Rules.Fleet {
		for i, way := range []string{"along a row", "down a column"} {
			places = append(places, hidingPlace{fmt.Sprint("a ", class.Name, " ", way), func(s ship.Ship) bool {
				return s.Length() == class.Length && (s.Bow.Row == s.Stern.Row) == (i == 0)
			}})
		}
	}
	for _, c := range j.Brief.Rules.Size.Coords() {
		places = append(places, hidingPlace{fmt.Sprint("a ship on ", c), func(s ship.Ship) bool { return s.Covers(c) }})
	}
	// On an odd board some are impossible, or too rare to be sure of seeing.
	return only(places, func(place hidingPlace) bool {
		return len(only(j.pool, func(f fleet) bool { return slices.ContainsFunc(f, place.holds) })) >= len(j.pool)/20
	})
}

// unreached lists the squares that the computer has never fired at.
func (j *judge) unreached() []space.Coord {
	games := gamesOf(j.runs)
	return only(j.Brief.Rules.Size.Coords(), func(c space.Coord) bool {
		return !slices.ContainsFunc(games, func(g *gameSoFar) bool { return isFiredAt(g.its, c) })
	})
}

func (j *judge) doubtAiming() *Fault {
	games := only(gamesOf(j.runs), func(g *gameSoFar) bool { return len(g.its) > 0 })
	if len(games) < fewestGames {
		return nil
	}
	first, unreached := games[0].its[0].at, j.unreached()
	beginsAlike := !slices.ContainsFunc(games, func(g *gameSoFar) bool { return g.its[0].at != first })
	switch {
	case len(unreached) > 1 || len(unreached) == 1 && !beginsAlike: // in a set order, the player wins before its last
		got := fmt.Sprintf("no shot at %s in %d games, even with a ship there", space.Join(unreached), len(games))
		return newFault(Computer, "the computer can fire at every square", "a shot at each", got)
	case !j.Brief.FiresAtRandom:
		return nil
	case beginsAlike:
		got := fmt.Sprintf("it began at %v in all of %d games", first, len(games))
		return newFault(Computer, "the computer fires at random", "other first shots", got)
	}
	const rule = "the computer fires at random, on its own board. Do the two sides share one list of shots?"
	return expectIn(games, j.firesWhereYouHave, Computer, rule, "some early shots at squares that you have fired at")
}

// firesWhereYouHave looks only at the turns in which the two sides cannot have run out of squares.
func (j *judge) firesWhereYouHave(g *gameSoFar) bool {
	for i := range min(len(j.Brief.Rules.Size.Coords())/3, len(g.its), len(g.yours)) {
		if isFiredAt(g.yours[:i], g.its[i].at) {
			return true
		}
	}
	return false
}
