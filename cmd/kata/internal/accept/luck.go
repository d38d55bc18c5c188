package accept

import (
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// This file finds the faults that show only over many games. Luck can make a right program look
// as if it had one, so it is given several more rounds of games to clear itself.

const (
	maxRounds = 4
	// tick is waited before each round, for a program that is seeded from a clock that kata cannot set.
	tick = 1100 * time.Millisecond
	// fewestGames is how many it takes to say anything. There are fewer if runs had to be stopped.
	fewestGames = 30
)

func (j *judge) judgeLuck() {
	v := &j.verdict
	if v.Passes(Computer) {
		j.checkPeeking()
	}
	for round := 0; j.ctx.Err() == nil; round++ {
		doubts := map[Stage]*Fault{}
		if v.Passes(Firing) {
			doubts[Firing] = j.doubtHiding()
		}
		if v.Passes(Computer) {
			doubts[Computer] = j.doubtAiming()
		}
		if doubts[Firing] == nil && doubts[Computer] == nil {
			break
		}
		if round == maxRounds {
			v.charge(Firing, doubts[Firing])
			v.charge(Computer, doubts[Computer])
			break
		}
		time.Sleep(tick)
		j.playPlain(j.laterScripts())
	}
	if v.Passes(Firing) && v.Passes(End) {
		j.checkHidesAfresh()
	}
}

// laterScripts puts ships where the computer has not fired, since a clever one may leave a square
// alone until it has reason not to.
func (j *judge) laterScripts() (scripts []script) {
	unreached := j.unreached()
	fleets := slices.DeleteFunc(slices.Clone(j.pool), func(f fleet) bool {
		return !slices.ContainsFunc(unreached, func(c space.Coord) bool { return f.shipAt(c) >= 0 })
	})
	if len(fleets) == 0 {
		fleets = j.pool
	}
	for range 2 * together {
		s := j.newScript(j.wholeGame(j.anyOf(fleets))...)
		for len(s.lines) < 200 && j.verdict.Passes(End) {
			s.add(j.wholeGame(j.anyOf(fleets))...)
		}
		scripts = append(scripts, s)
	}
	return scripts
}

// moreScripts is about as many plain games again, in as few runs as the program allows.
func (j *judge) moreScripts() []script {
	if j.verdict.Passes(End) {
		return j.plainScripts(longRuns, gamesInLongRun)
	}
	return j.plainScripts(moreFirstGames, 1)
}

// yourShots returns those of each game in which the answers were right.
func yourShots(referees ...*referee) (games [][]shot) {
	for _, ref := range referees {
		for _, g := range ref.games {
			if !g.yoursUnknown && len(g.yours) >= shipSquares(ref.Brief.Rules) {
				games = append(games, g.yours)
			}
		}
	}
	return games
}

func (j *judge) doubtHiding() *Fault {
	set := j.Brief.Rules
	games := yourShots(j.runs...)
	if len(games) < fewestGames {
		return nil
	}
	// With a fixed seed the games of one run may differ, but every run begins alike.
	var firsts [][]shot
	for _, ref := range j.runs {
		if len(ref.games) > 0 && !ref.games[0].yoursUnknown && len(ref.games[0].yours) >= shipSquares(set) {
			firsts = append(firsts, ref.games[0].yours)
		}
	}
	if same := fleetThatFits(set, anywhere, firsts...); same != nil && len(firsts) >= firstGames {
		const rule = "the computer's fleet is not always the same one. Are its random numbers given a fixed seed?"
		got := fmt.Sprint("each time that it is started, the answers fit ", same)
		return &Fault{Rule: rule, Expected: "other fleets", Got: got}
	}
	// A seed from the clock gives many games the same fleet, and so too few to judge by.
	changes := 0
	for i := range games[1:] {
		if fleetThatFits(set, anywhere, games[i], games[i+1]) == nil {
			changes++
		}
	}
	if !j.Brief.HidesAnywhere || 2*changes < len(games) {
		return nil
	}
	for _, place := range j.hidingPlaces() {
		isElsewhere := func(s ship.Ship) bool { return !place.holds(s) }
		if !slices.ContainsFunc(games,
			func(shots []shot) bool { return fleetThatFits(set, isElsewhere, shots) == nil }) {
			const rule = "the computer hides at random, so each ship can lie either way, and any square can hold one"
			return &Fault{Rule: rule, Expected: place.words, Got: fmt.Sprintf("none in %d games", len(games))}
		}
	}
	return nil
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
	return slices.DeleteFunc(places, func(place hidingPlace) bool {
		others := slices.DeleteFunc(slices.Clone(j.pool),
			func(f fleet) bool { return slices.ContainsFunc(f, place.holds) })
		return 20*len(others) > 19*len(j.pool)
	})
}

// itsShots returns the computer's shots in each game in which it fired.
func (j *judge) itsShots() (games [][]shot) {
	for _, g := range j.games() {
		if len(g.its) > 0 {
			games = append(games, g.its)
		}
	}
	return games
}

func (j *judge) unreached() []space.Coord {
	all := slices.Concat(j.itsShots()...)
	return slices.DeleteFunc(j.Brief.Rules.Size.Coords(), func(c space.Coord) bool { return isFiredAt(all, c) })
}

func (j *judge) doubtAiming() *Fault {
	games := j.itsShots()
	if len(games) < fewestGames {
		return nil
	}
	first := games[0][0].at
	beginsAlike := !slices.ContainsFunc(games, func(shots []shot) bool { return shots[0].at != first })
	// One that fires in a set order never gets to its last square, since the player has won by then.
	if unreached := j.unreached(); len(unreached) > 1 || len(unreached) == 1 && !beginsAlike {
		got := fmt.Sprintf("no shot at %s in %d games, even with a ship there", space.Join(unreached), len(games))
		return &Fault{Rule: "the computer can fire at every square", Expected: "a shot at each", Got: got}
	}
	if j.Brief.FiresAtRandom && beginsAlike {
		got := fmt.Sprintf("it began at %v in all of %d games", first, len(games))
		return &Fault{Rule: "the computer fires at random", Expected: "other first shots", Got: got}
	}
	if j.Brief.FiresAtRandom && !j.firesWhereYouHave() {
		const rule = "the computer fires at random, on its own board. Do the two sides share one list of shots?"
		return &Fault{Rule: rule, Expected: "some early shots at squares that you have fired at", Got: "none"}
	}
	return nil
}

// firesWhereYouHave looks only at the turns in which the two sides cannot have run out of squares.
func (j *judge) firesWhereYouHave() bool {
	early := len(j.Brief.Rules.Size.Coords()) / 3
	for _, ref := range j.runs {
		for _, g := range ref.games {
			for i, s := range g.its[:min(early, len(g.its), len(g.yours))] {
				if isFiredAt(g.yours[:i], s.at) {
					return true
				}
			}
		}
	}
	return false
}

// checkHidesAfresh finds a fleet that is hidden once, or only after one side has won.
func (j *judge) checkHidesAfresh() {
	if j.resultThatKeepsTheFleet() == "" {
		return
	}
	scripts := j.plainScripts(2*together, 4)
	for i := range scripts {
		scripts[i].waits = true
	}
	j.playPlain(scripts)
	if result := j.resultThatKeepsTheFleet(); result != "" {
		const rule = "the computer hides its ships afresh for each game"
		got := "the same, after each " + result + " of yours"
		j.verdict.charge(End, &Fault{Rule: rule, Expected: "another fleet in the next game", Got: got})
	}
}

// resultThatKeepsTheFleet returns "win" or "loss", if many games have followed one and none had another fleet.
func (j *judge) resultThatKeepsTheFleet() string {
	const many = 15
	followed, hasChanged := map[string]int{}, map[string]bool{}
	for _, ref := range j.runs {
		games := yourShots(ref)
		for i := 1; i < len(games); i++ {
			result := "loss"
			if countHits(games[i-1]) == shipSquares(j.Brief.Rules) {
				result = "win"
			}
			followed[result]++
			if fleetThatFits(j.Brief.Rules, anywhere, games[i-1], games[i]) == nil {
				hasChanged[result] = true
			}
		}
	}
	for _, result := range []string{"win", "loss"} {
		if followed[result] >= many && !hasChanged[result] {
			return result
		}
	}
	return ""
}
