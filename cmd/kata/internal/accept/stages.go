package accept

import (
	"math"
	"slices"

	"github.com/samber/lo"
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

func (j *judge) playPlainGames() {
	j.playPlain(j.plainScripts(firstGames, 1, j.pool))
	if !j.hasWorked(Firing) {
		return
	}
	j.playPlain(j.plainScripts(longRuns, gamesInLongRun, j.pool))
	// Each game that failed as a later one is played as a first one, too.
	scripts, later := j.plainScripts(moreFirstGames, 1, j.pool), only(faultsOf(j.runs), (*Fault).isInALaterGame)
	for i, f := range lo.Take(later, longRuns) {
		scripts[i] = script{seed: scripts[i].seed, lines: f.script.lines[f.game.firstLine:]}
	}
	if len(later) > 0 || len(gamesOf(j.runs)) < fewestGames {
		j.playPlain(scripts)
	}
	// A slip in placing may have stopped every second game by chance. So one that has worked is played twice over.
	if ended := endedWell(gamesOf(j.runs)); len(ended) > 0 && !j.hasWorked(End) {
		j.playPlain(j.plainScripts(together, 2, []fleet{ended[0].own}))
	}
}

// playPlain stops early if the game hangs, since each hang is slow to find. If it comes on a question that
// the game asks only now and then, it learns the answer, and begins these scripts again.
func (j *judge) playPlain(scripts []script) {
	if runs, _ := j.playUntil(scripts, 3, isSlow); slices.ContainsFunc(runs, j.learnFrom) {
		j.playPlain(scripts)
	} else {
		j.runs = append(j.runs, runs...)
	}
}

func (j *judge) judgePlainGames() {
	j.playPlainGames()
	set, games := j.Brief.Rules, gamesOf(j.runs)
	isWhole := func(g *gameSoFar) bool { return len(g.yours) >= set.ShipSquares() }
	isOnTheBoard := func(g *gameSoFar) bool { return lo.EveryBy(squaresOf(g.itsAsTold), set.Size.Contains) }
	if len(j.way.answers) > 0 && !(slices.ContainsFunc(games, isWhole) && lo.EveryBy(games, isOnTheBoard)) {
		j.runs = nil // kata's answers may have set up some other game than the brief's
	}
	for _, s := range only([]Stage{Placing, Firing, Computer, End}, j.hasWorked) {
		j.verdict.Outcome[s] = Passed
	}
	faults := faultsOf(j.runs)
	slices.SortStableFunc(faults, func(a, b *Fault) int { return len(a.history) - len(b.history) })
	stops := only(faults, func(f *Fault) bool { return f.isInATurn && f.Stage == Firing })
	if len(stops) > 0 && j.hasWorked(Computer) && j.stopsAtAnyShot(stops[0]) {
		lo.ForEach(stops, func(f *Fault, _ int) { f.Stage = Computer })
	}
	untrue := only(faults, func(f *Fault) bool { return f.Rule == trueAnswer })
	if slices.ContainsFunc(lo.Take(untrue, together), j.isPlacedElsewhere) {
		lo.ForEach(untrue, func(f *Fault, _ int) { f.Stage = Placing })
	}
	for _, f := range faults {
		j.chargePlain(f)
	}
}

// stopsAtAnyShot plays a turn again with other shots. If the game stops for each, the player's is not the cause.
func (j *judge) stopsAtAnyShot(f *Fault) bool {
	others := shotsAt(lo.Take(unfired(j.Brief.Rules.Size.Coords(), f.game.yours), together))
	runs, stops := j.playUntil(lo.Map(others, func(other line, _ int) script {
		return script{seed: f.script.seed, lines: append(lo.DropRight(f.script.lines, 1), other)}
	}), together, func(f *Fault) bool { return f.isInATurn })
	return len(stops) == len(runs)
}

// isPlacedElsewhere types the same fleet in more games. If one other fleet would give every answer that the
// computer's shots get, the answers are true, and the ships are not where they were typed.
func (j *judge) isPlacedElsewhere(f *Fault) bool {
	if f.game.isOnBoard || f.isInALaterGame() {
		return false
	}
	runs, _ := j.playUntil(j.plainScripts(firstGames, 1, []fleet{f.game.own}), 1, isSlow)
	told := lo.Map(append(gamesOf(runs), &f.game), func(g *gameSoFar, _ int) []shot { return g.itsAsTold })
	found := j.fleetThatFits(told...)
	return found != nil && !lo.ElementsMatch(found.squares(), f.game.own.squares())
}

func (j *judge) hasWorked(s Stage) bool {
	return slices.ContainsFunc(j.runs, func(run *referee) bool { return run.worked[s] })
}

func endedWell(games []*gameSoFar) []*gameSoFar {
	return only(games, func(g *gameSoFar) bool { return g.endedWell })
}

// hasSeenBothEndings reports whether a win and a loss have each ended well, as far as kata could count.
func (j *judge) hasSeenBothEndings() bool {
	ended := endedWell(gamesOf(j.runs))
	return slices.ContainsFunc(ended, func(g *gameSoFar) bool { return !j.sinksAll(g.its) }) &&
		slices.ContainsFunc(ended, func(g *gameSoFar) bool { return j.sinksAll(g.its) || g.itsUnknown })
}

func (j *judge) hasSeenAGameEnd() bool {
	return len(endedWell(gamesOf(j.runs))) > 0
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
	case f.isInATurn && f.isSlow && (stage != End && j.hasSeenAGameEnd() || j.hasSeenBothEndings()): // likewise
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
		switch {
		case blamesTheEnd && f.mayBeTooSoon && (other.Stage == Firing || other.Rule == trueAnswer),
			mayBeInAnyTurn && (stopsATurn || other.Stage == Computer),
			(blamesTheEnd || len(f.script.tricks()) > 0) && stopsATurn && f.stopsAs(other):
			return true
		}
	}
	return mayBeInAnyTurn && j.doubtAiming() != nil
}

// inFirstGames returns the kinds of fault that have been seen in a first game.
func (j *judge) inFirstGames() map[string]bool {
	faults := slices.DeleteFunc(faultsOf(j.runs), (*Fault).isInALaterGame)
	return lo.SliceToMap(faults, func(f *Fault) (string, bool) { return f.check, true })
}

// needsAnEarlierGame reports whether a fault is one of those that keep to later games, and whether there are more of
// those than luck would give. If first games work and no later one ever has, any fault of a later one counts.
func (j *judge) needsAnEarlierGame(f *Fault) bool {
	const unlikely = 0.02
	isInAFirstGame := j.inFirstGames()
	later := lo.CountBy(faultsOf(j.runs), func(other *Fault) bool { return !isInAFirstGame[other.check] })
	shareThatIsLater := 1 - float64(len(j.runs))/float64(len(gamesOf(j.runs)))
	isNoAccident := !isInAFirstGame[f.check] && math.Pow(shareThatIsLater, float64(later)) < unlikely
	return f.isInALaterGame() && (isNoAccident || j.hasWorked(Computer) && !j.hasWorked(End))
}

// judgeMistakes tries each stage that has worked so far on all that it must allow, and all that it must refuse.
func (j *judge) judgeMistakes() {
	known := j.inFirstGames()
	j.try(Placing, j.placingTrials(), known)
	j.try(Firing, j.firingTrials(), known)
	j.try(End, j.endTrials(), known)
	j.try(Menu, j.menuTrials(), known)
}

func (j *judge) try(stage Stage, scripts []script, known map[string]bool) {
	isNew := func(f *Fault) bool {
		isOfTheTrick := f.isRightAfterTrick() && f.Stage < Computer // which may fire after a repeat, and win
		return (!known[f.check] || isOfTheTrick) && !j.comesOfAnotherSlip(f)
	}
	for len(scripts) > 0 && j.verdict.Passes(stage) {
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

// chargeTricky charges a fault to the stage that was on trial, unless it shows with no mistake typed at all.
func (j *judge) chargeTricky(stage Stage, f *Fault) {
	if tricks := f.script.tricks(); len(tricks) > 0 && !f.isRightAfterTrick() && j.verdict.Outcome[stage] != Failed {
		if same, isAny := lo.Find(j.play(f.script.without(tricks...)).faults, f.isLike); isAny {
			j.chargePlain(same)
			return
		}
	}
	j.prove(stage, f)
}

// noteWhatWasNotFollowed leaves with no mark each stage that neither worked nor was kept from working by a fault.
func (j *judge) noteWhatWasNotFollowed() {
	for s := Placing; s <= End; s++ {
		isLost := func(run *referee) bool { // and not only since a later game does not start clean
			return run.unread[s] != nil && !(run.unread[s].isInALaterGame() && j.verdict.Outcome[End] == Failed)
		}
		if run, isAny := lo.Find(j.runs, isLost); isAny {
			j.verdict.giveUp(s, run.unread[s])
		} else if j.verdict.Outcome[s] == NotReached && !slices.Contains(j.verdict.Outcome[Placing:s], Failed) {
			j.verdict.giveUp(s, nil)
		}
	}
}
