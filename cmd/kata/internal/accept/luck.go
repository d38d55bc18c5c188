package accept

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/samber/lo"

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

// judgeLuck gives a program several more rounds of games to clear itself, since luck can make a right one look wrong.
func (j *judge) judgeLuck() {
	const rounds = 4
	doubts := j.doubts()
	for round := 0; round < rounds && len(doubts) > 0 && j.ctx.Err() == nil; round++ {
		time.Sleep(tick)
		j.playPlain(j.moreScripts(doubts[0].Stage == End))
		doubts = j.doubts()
	}
	for _, f := range only(doubts, func(f *Fault) bool { return !f.isUnsure }) {
		j.verdict.charge(f.Stage, f)
	}
}

func (j *judge) doubts() []*Fault {
	isPlayedOut := func(g *gameSoFar) bool { return !g.yoursUnknown && len(g.yours) >= j.Brief.Rules.ShipSquares() }
	games := only(gamesOf(j.runs), isPlayedOut)
	hiding := cmp.Or(j.doubtSeed(games), j.doubtHiding(games), j.doubtHidingAfresh(games)) // one slip can cause all
	const secret = "a game in which no board shows them at the start"
	secrecy := expectIn(games, (*gameSoFar).wasSecret, Firing, shipsAreHidden, secret)
	all := lo.Compact([]*Fault{j.doubtPeeking(), j.doubtAiming(), hiding, secrecy})
	return only(all, func(f *Fault) bool { return j.verdict.Passes(f.Stage) })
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

// expectIn returns a fault if there are enough games, and none of them has something that chance would bring.
func expectIn(games []*gameSoFar, has func(*gameSoFar) bool, s Stage, rule, expected string) *Fault {
	if len(games) < fewestGames || slices.ContainsFunc(games, has) {
		return nil
	}
	return newFault(s, rule, expected, fmt.Sprintf("none in %d games", len(games)))
}

// doubtSeed looks at first games, since with a fixed seed the games of one run may still differ.
func (j *judge) doubtSeed(games []*gameSoFar) *Fault {
	firsts := only(games, func(g *gameSoFar) bool { return len(g.earlier) == 0 })
	isNew := func(g *gameSoFar) bool { return len(g.earlier) == 0 && j.fleetsDiffer(g, firsts[0]) }
	const rule = "the computer's fleet is not always the same one. Are its random numbers given a fixed seed?"
	return expectIn(games, isNew, Firing, rule, "another fleet when the program is started again")
}

func (j *judge) fleetsDiffer(a, b *gameSoFar) bool {
	return j.fleetThatFits(a.yours, b.yours) == nil
}

func (j *judge) doubtHiding(games []*gameSoFar) (doubt *Fault) {
	// A seed from the clock gives many games the same fleet, and so too few to judge by.
	changes := func(pair []*gameSoFar) bool { return j.fleetsDiffer(pair[0], pair[1]) }
	if !j.Brief.HidesAnywhere || 2*lo.CountBy(lo.Window(games, 2), changes) < len(games) {
		return nil
	}
	expect := func(words string, isThere func(ship.Ship) bool) {
		const rule = "the computer hides at random, so each ship can lie either way, and any square can hold one"
		// On an odd board some places are impossible, or too rare to be sure of seeing.
		if lo.CountBy(j.pool, func(f fleet) bool { return slices.ContainsFunc(f, isThere) }) >= len(j.pool)/20 {
			isProof := func(g *gameSoFar) bool { return j.fleetOutside(isThere, g.yours) == nil }
			doubt = cmp.Or(doubt, expectIn(games, isProof, Firing, rule, words))
		}
	}
	for _, class := range j.Brief.Rules.Fleet {
		name, length := "a "+string(class.Name), class.Length
		expect(name+" along a row", func(s ship.Ship) bool { return s.Length() == length && !isUpright(s) })
		expect(name+" down a column", func(s ship.Ship) bool { return s.Length() == length && isUpright(s) })
	}
	for _, c := range j.Brief.Rules.Size.Coords() {
		expect(fmt.Sprint("a ship on ", c), func(s ship.Ship) bool { return s.Covers(c) })
	}
	return doubt
}

// doubtHidingAfresh finds a fleet that is hidden once, or only after one side has won.
func (j *judge) doubtHidingAfresh(games []*gameSoFar) *Fault {
	before := func(g *gameSoFar) *gameSoFar { return lo.LastOrEmpty(g.earlier) }
	hasMoved := func(g *gameSoFar) bool { return j.fleetsDiffer(g, before(g)) }
	for _, result := range []string{"win", "loss"} {
		later := only(games, func(g *gameSoFar) bool {
			return slices.Contains(games, before(g)) && j.sinksAll(before(g).yours) == (result == "win")
		})
		if len(later) >= fewestGames/2 && !slices.ContainsFunc(later, hasMoved) && j.verdict.Passes(Firing) {
			const rule = "the computer hides its ships afresh for each game"
			return newFault(End, rule, "another fleet in the next game", "the same, after each "+result+" of yours")
		}
	}
	return nil
}

// wasSecret reports whether each early board is at odds with your shots. One that is only an example seldom fits them.
func (g *gameSoFar) wasSecret() bool {
	told := only(g.yours, func(s shot) bool { return s.answer != anyAnswer })
	return lo.EveryBy(only(g.earlyBoards, drawing.showsAShip), func(d drawing) bool {
		return slices.ContainsFunc(told, func(s shot) bool { return s.isHit() != (d[s.at] == brief.ShipMark) })
	})
}

// unreached lists the squares that the computer has never fired at.
func (j *judge) unreached() []space.Coord {
	shots := lo.FlatMap(gamesOf(j.runs), func(g *gameSoFar, _ int) []shot { return g.its })
	return unfired(j.Brief.Rules.Size.Coords(), shots)
}

func (j *judge) doubtAiming() *Fault {
	games, unreached := only(gamesOf(j.runs), func(g *gameSoFar) bool { return len(g.its) > 0 }), j.unreached()
	beginsAlike := lo.EveryBy(games, func(g *gameSoFar) bool { return g.its[0].at == games[0].its[0].at })
	switch {
	case len(games) < fewestGames:
		return nil
	case len(unreached) > 1 || len(unreached) == 1 && !beginsAlike: // in a set order, the player wins before its last
		got := fmt.Sprintf("no shot at %s in %d games, even with a ship there", space.Join(unreached), len(games))
		return newFault(Computer, "the computer can fire at every square", "a shot at each", got)
	case !j.Brief.FiresAtRandom:
		return nil
	case beginsAlike:
		got := fmt.Sprintf("it began at %v in all of %d games", games[0].its[0].at, len(games))
		return newFault(Computer, "the computer fires at random", "other first shots", got)
	}
	const rule = "the computer fires at random, on its own board. Do the two sides share one list of shots?"
	return expectIn(games, j.firesWhereYouHave, Computer, rule, "some early shots at squares that you have fired at")
}

// firesWhereYouHave looks only at the turns in which the two sides cannot have run out of squares.
func (j *judge) firesWhereYouHave(g *gameSoFar) bool {
	turns := lo.Range(min(len(j.Brief.Rules.Size.Coords())/3, len(g.its), len(g.yours)))
	return slices.ContainsFunc(turns, func(i int) bool { return isFiredAt(g.yours[:i], g.its[i].at) })
}
