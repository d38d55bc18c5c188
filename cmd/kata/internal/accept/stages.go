package accept

import (
	"math"
	"slices"

	"github.com/battleship/battleship/board/space"
)

// This file puts each fault down to the one stage whose rule it breaks, so that one slip costs one point.
//
// First come games with no mistakes in them. A fault that shows only in a second game belongs to the last
// stage. Then each stage is given the lines that it must refuse, and a fault that needs those is its own.

// How many games are played with no mistakes.
const (
	firstGames     = 8
	moreFirstGames = 40 // if a second game does not work, or might not
	longRuns       = 8
	gamesInLongRun = 12
)

func (j *judge) judgePlainGames() {
	j.playPlain(j.plainScripts(firstGames, 1, j.pool))
	if j.hasWorked(Firing) {
		j.playPlain(j.plainScripts(longRuns, gamesInLongRun, j.pool))
	}
	// Each game that failed as a later one is played as a first one, too.
	scripts := j.plainScripts(moreFirstGames, 1, j.pool)
	later := only(faultsOf(j.runs), (*Fault).isInALaterGame)
	for i, f := range later[:min(len(later), longRuns)] {
		scripts[i] = script{seed: scripts[i].seed, lines: f.script.lines[f.game.firstLine:]}
	}
	if j.hasWorked(Firing) && (len(later) > 0 || len(gamesOf(j.runs)) < fewestGames) {
		j.playPlain(scripts)
	}
	// A slip in placing may have stopped every second game by chance. So one that has worked is played twice over.
	if i := slices.IndexFunc(j.runs, (*referee).hasFinishedAGame); i >= 0 && !j.hasWorked(End) {
		own := j.runs[i].games[0].own
		j.playPlain([]script{{seed: j.runs[i].script.seed, lines: slices.Concat(j.wholeGame(own), j.wholeGame(own))}})
	}
	isWhole := func(g *gameSoFar) bool { return len(g.yours) >= j.Brief.Rules.ShipSquares() }
	isLarger := func(g *gameSoFar) bool { return g.seemsLarger }
	isAnother := !slices.ContainsFunc(gamesOf(j.runs), isWhole) || slices.ContainsFunc(gamesOf(j.runs), isLarger)
	if len(j.way.answers) > 0 && isAnother {
		j.runs = nil // kata's answers may have set up some other game than the brief's
	}
	for s := Placing; s <= End; s++ {
		if j.hasWorked(s) {
			j.verdict.pass(s)
		}
	}
	faults := faultsOf(j.runs)
	slices.SortStableFunc(faults, func(a, b *Fault) int { return len(a.history) - len(b.history) })
	stops := only(faults, func(f *Fault) bool { return f.isInATurn && f.Stage == Firing })
	if len(stops) > 0 && j.hasWorked(Computer) && j.stopsAtAnyShot(stops[0]) {
		for _, f := range stops {
			f.Stage = Computer
		}
	}
	untrue := only(faults, func(f *Fault) bool { return f.Rule == trueAnswer })
	if slices.ContainsFunc(untrue[:min(len(untrue), together)], j.isPlacedElsewhere) {
		for _, f := range untrue {
			f.Stage = Placing
		}
	}
	for _, f := range faults {
		j.chargePlain(f)
	}
}

// isPlacedElsewhere types the same fleet in more games. If one other fleet would give every answer that the
// computer's shots get, the answers are true, and the ships are not where they were typed.
func (j *judge) isPlacedElsewhere(f *Fault) bool {
	if f.game.isOnBoard || f.isInALaterGame() {
		return false
	}
	runs, _ := j.playUntil(j.plainScripts(firstGames, 1, []fleet{f.game.own}), 1, func(f *Fault) bool { return f.isSlow })
	told := [][]shot{f.game.itsAsTold}
	for _, g := range gamesOf(runs) {
		told = append(told, g.itsAsTold)
	}
	found := fleetThatFits(j.Brief.Rules, anywhere, told...)
	return found != nil && !slices.Equal(found.squares(), f.game.own.squares())
}

// stopsAtAnyShot plays a turn again with other shots. If the game stops for each, the player's is not the cause.
func (j *judge) stopsAtAnyShot(f *Fault) bool {
	untried := only(j.Brief.Rules.Size.Coords(), func(c space.Coord) bool { return !isFiredAt(f.game.yours, c) })
	runs := atOnce(min(len(untried), together), func(i int) *referee {
		s := f.script.without(len(f.script.lines) - 1)
		s.add(untried[i].String())
		return j.play(s)
	})
	return len(only(faultsOf(runs), func(other *Fault) bool { return other.isInATurn })) == len(runs)
}

// playPlain stops early if the game hangs, since each hang is slow to find. If it comes on a question that
// the game asks only now and then, it learns the answer, and begins these scripts again.
func (j *judge) playPlain(scripts []script) {
	runs, _ := j.playUntil(scripts, 3, func(f *Fault) bool { return f.isSlow })
	if slices.ContainsFunc(runs, j.learnFrom) {
		j.playPlain(scripts)
	} else {
		j.runs = append(j.runs, runs...)
	}
}

func faultsOf(runs []*referee) (faults []*Fault) {
	for _, run := range runs {
		faults = append(faults, run.faults...)
	}
	return faults
}

func (j *judge) hasWorked(s Stage) bool {
	return slices.ContainsFunc(j.runs, func(run *referee) bool { return run.worked[s] })
}

func gamesOf(runs []*referee) (games []*gameSoFar) {
	for _, run := range runs {
		games = append(games, run.games...)
	}
	return games
}

func (j *judge) chargePlain(f *Fault) {
	stage := f.Stage
	switch {
	case j.comesOfAnotherSlip(f):
		return
	case j.needsAnEarlierGame(f):
		stage = End
	case f.isWhileHiding && j.hasWorked(Placing): // it stops only now and then, so its random choices are the cause
		stage = Firing
	case f.isInATurn && f.isSlow && (f.Stage != End && j.hasSeenAGameEnd() || j.hasSeenBothEndings()): // likewise
		stage = Computer
	}
	if f.isUnsure && !f.isInKnownPlace && !j.hasWorked(stage) || stage > Firing && !j.hasWorked(Firing) {
		j.verdict.giveUp(stage, f)
	} else {
		j.prove(stage, f)
	}
}

// comesOfAnotherSlip reports whether a fault only seems to be one of the game's end, or of a mistake. A game ends
// early if some ships are not as kata supposes. What stops it in a plain turn can stop it in any other, and a computer
// that aims wrongly may run out of squares in the last.
func (j *judge) comesOfAnotherSlip(f *Fault) bool {
	blamesTheEnd := f.Stage == End && j.hasSeenAGameEnd()
	mayBeInAnyTurn := f.Stage == End && f.isInATurn && j.hasSeenBothEndings()
	for _, other := range faultsOf(j.runs) {
		stopsATurn := other.isInATurn && other.Stage != End
		if blamesTheEnd && f.mayBeTooSoon && (other.Stage == Firing || other.Rule == trueAnswer) {
			return true
		}
		if mayBeInAnyTurn && (stopsATurn || other.Stage == Computer) {
			return true
		}
		if (blamesTheEnd || len(f.script.tricks) > 0) && stopsATurn && f.stopsAs(other) {
			return true
		}
	}
	return mayBeInAnyTurn && j.doubtAiming() != nil
}

// hasSeenBothEndings reports whether a win and a loss have each ended well, as far as kata could count.
func (j *judge) hasSeenBothEndings() bool {
	ended := only(gamesOf(j.runs), func(g *gameSoFar) bool { return g.endedWell })
	lost := only(ended, func(g *gameSoFar) bool { return countHits(g.its) == j.Brief.Rules.ShipSquares() })
	isUncounted := func(g *gameSoFar) bool { return g.itsUnknown }
	return len(lost) < len(ended) && (len(lost) > 0 || slices.ContainsFunc(ended, isUncounted))
}

func (ref *referee) hasFinishedAGame() bool {
	return ref.finished > 0
}

func (j *judge) hasSeenAGameEnd() bool {
	return slices.ContainsFunc(j.runs, (*referee).hasFinishedAGame)
}

// inFirstGames returns the kinds of fault that have been seen in a first game.
func (j *judge) inFirstGames() map[string]bool {
	checks := map[string]bool{}
	for _, f := range faultsOf(j.runs) {
		checks[f.check] = checks[f.check] || !f.isInALaterGame()
	}
	return checks
}

// needsAnEarlierGame reports whether a fault is one of those that keep to later games, and whether there are more of
// those than luck would give. If first games work and no later one ever has, any fault of a later one counts.
func (j *judge) needsAnEarlierGame(f *Fault) bool {
	if j.hasWorked(Computer) && !j.hasWorked(End) {
		return f.isInALaterGame()
	}
	const unlikely = 0.02
	isInAFirstGame := j.inFirstGames()
	later := only(faultsOf(j.runs), func(other *Fault) bool { return !isInAFirstGame[other.check] })
	shareThatIsLater := 1 - float64(len(j.runs))/float64(len(gamesOf(j.runs)))
	return f.isInALaterGame() && !isInAFirstGame[f.check] && math.Pow(shareThatIsLater, float64(len(later))) < unlikely
}

// judgeMistakes tries each stage that has worked so far on all that it must allow, and all that it must refuse.
func (j *judge) judgeMistakes() {
	known := j.inFirstGames()
	isNew := func(f *Fault) bool {
		isOfTheTrick := f.isRightAfterTrick() && f.Stage < Computer // which may fire after a repeat, and win
		return (!known[f.check] || isOfTheTrick) && !j.comesOfAnotherSlip(f)
	}
	for _, stage := range []Stage{Placing, Firing, End, Menu} { // the menu's trials go through the others' prompts
		for scripts := j.trialsOf(stage); len(scripts) > 0 && j.verdict.Passes(stage); {
			runs, found := j.playUntil(scripts, 1, isNew)
			if slices.ContainsFunc(runs, j.learnFrom) {
				continue
			}
			scripts = scripts[len(runs):]
			for _, f := range found {
				j.chargeTricky(stage, f)
				known[f.check] = true
			}
		}
	}
}

// chargeTricky charges a fault to the stage that was on trial, unless it shows with no mistake typed at all.
func (j *judge) chargeTricky(stage Stage, f *Fault) {
	if len(f.script.tricks) > 0 && !f.isRightAfterTrick() && j.verdict.Fault(stage) == nil {
		if same := only(j.play(f.script.without(f.script.tricks...)).faults, f.isLike); len(same) > 0 {
			j.chargePlain(same[0])
			return
		}
	}
	j.prove(stage, f)
}

// noteWhatWasNotFollowed leaves with no mark each stage that neither worked nor was kept from working by a fault.
func (j *judge) noteWhatWasNotFollowed() {
	v := &j.verdict
	isBlocked := false
	for s := Placing; s <= End; s++ {
		if i := slices.IndexFunc(j.runs, func(run *referee) bool { return run.unread[s] != nil }); i >= 0 {
			v.giveUp(s, j.runs[i].unread[s])
		} else if v.Outcome(s) == NotReached && !isBlocked {
			v.giveUp(s, nil)
		}
		isBlocked = isBlocked || v.Outcome(s) == Failed
	}
}
