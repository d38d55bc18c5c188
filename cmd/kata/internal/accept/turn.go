package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// This file is the referee's part in a battle.

// duty says whether the computer is to fire.
type duty struct {
	mayFire, mustFire bool
}

func (ref *referee) fire(text string) {
	g := ref.game
	c, kind := ref.readShot(g.yours, text)
	if kind == leftOpen {
		return
	}
	if kind != noMistake {
		ref.refuseShot(text, c, kind)
		return
	}
	before := ref.prompt()
	g.yours = append(g.yours, shot{at: c, answer: anyAnswer})
	n := ref.ask(text)
	isOver := ref.seemsOver(n, before)
	// If nothing else tells of the computer's shot, a phrase of yours with an old square may be that.
	itsIsTold := len(only(n.shots, isYours)) < len(n.shots) || len(ref.itsNewShots(n, nil)) > 0
	if ref.Brief.Wording.IsFree && (isOver || n.hasSinking || itsIsTold) {
		n.shots = only(n.shots, func(p brief.Phrase) bool { return !g.isReminder(p, isOver) })
	}
	yours, its := ref.splitShots(n, c, isOver)
	if ref.checkFleetIsDrawn(n); ref.done {
		return
	}
	mayBeOver := isOver || ref.mayHaveEndedUntold(before)
	answer := ref.answerTo(c, n, yours, mayBeOver)
	isTooSoon := len(g.yours) < ref.Brief.Rules.ShipSquares() && ref.ended == nil
	isUntold := answer == anyAnswer && !n.hasSinking && len(ref.itsNewShots(n, its)) == 0
	isOver = isOver || isUntold && mayBeOver
	if isUntold && (!isOver || isTooSoon) {
		ref.noteNoAnswer(c, n)
		return
	}
	ref.checkEnemyIsHidden(n, isOver)
	faults := len(ref.faults)
	ref.checkAnswer(answer, yours, isOver || n.hasSinking)
	goesOn := !g.yoursUnknown && !isOver && !ref.hasWon() && !ref.hasLost()
	wentFirst := len(g.yours) == 1 && len(g.its) > 0
	ref.computersTurn(n, its, duty{mayFire: !ref.hasWon() || ref.Brief.TurnsTogether, mustFire: goesOn && !wentFirst})
	if last := len(ref.faults) - 1; last >= faults && ref.faults[last].Rule == trueAnswer {
		ref.faults = slices.Delete(ref.faults, faults, last) // since one slip may have muddled both results
		g.yoursUnknown = true
	}
	ref.checkOrder(n)
	ref.checkEnding(n, isOver, before)
}

// isReminder reports whether a phrase tells again of an earlier shot of yours. The computer's last one may be told
// again too, if it has had no need to fire.
func (g *gameSoFar) isReminder(p brief.Phrase, isOver bool) bool {
	isAt := func(s shot) bool { return strings.EqualFold(p.Square, s.at.String()) }
	if isYours(p) {
		return slices.ContainsFunc(g.yours[:len(g.yours)-1], isAt)
	}
	return isOver && len(g.its) > 0 && isAt(g.its[len(g.its)-1])
}

// refuseShot types a line that must fire nothing.
func (ref *referee) refuseShot(text string, c space.Coord, kind mistake) {
	ref.trickRule = string(kind) + " fires nothing, and does not cost the turn"
	before := ref.prompt()
	n := ref.ask(text)
	isOver := ref.seemsOver(n, before)
	yours, its := ref.splitShots(n, c, false) // since this line cannot have won the game
	ref.game.hasRepeat = ref.game.hasRepeat || kind == repeat
	mayCost := kind == repeat && ref.Brief.RepeatMayCost
	if mayCost {
		ref.trickRule = "a second shot at a square does no more damage, and the game goes on"
	}
	if len(yours) > 0 && !mayCost && !ref.Brief.Wording.IsFree {
		ref.fail(Firing, "", "no shot", textOf(yours))
		ref.done = true
		return
	}
	ref.computersTurn(n, its, duty{mayFire: mayCost})
	if mayCost && n.hasSinking && ref.game.itsLine != ref.line {
		ref.game.itsUnknown = true // since it may have sunk a ship, and named no square
	}
	if mayCost && (ref.hasLost() || isOver && (ref.ended == nil || ref.ended.Success)) {
		ref.checkEnding(n, isOver, before)
		return
	}
	ref.checkIsRunning(Firing, "another question about where to fire")
}

// splitShots sorts the phrases of a turn by whose shot they tell of. It goes by the brief's patterns if they have
// found both. Otherwise a phrase is yours if it names the square that was typed, unless the computer fired there too.
func (ref *referee) splitShots(n news, typed space.Coord, mayHaveWon bool) (yours, its []brief.Phrase) {
	namesTyped := func(p brief.Phrase) bool { return strings.EqualFold(p.Square, typed.String()) }
	yours, its = only(n.shots, isYours), only(n.shots, isIts)
	if !ref.Brief.Wording.IsFree || typed == (space.Coord{}) || slices.ContainsFunc(yours, namesTyped) && len(its) > 0 {
		return yours, its
	}
	yours, its = only(n.shots, namesTyped), slices.DeleteFunc(slices.Clone(n.shots), namesTyped)
	if ref.game.itsUnknown { // so there is no telling whether it has fired there before
		yours = slices.DeleteFunc(yours, isIts)
	}
	fresh := ref.itsNewShots(n, its)
	if len(yours) == 0 || isFiredAt(ref.game.its, typed) || len(fresh) > 0 && fresh[0] != typed {
		return yours, its
	}
	if len(yours) == 1 && !isYours(yours[0]) && (mayHaveWon || n.hasSinking || len(fresh) > 0 && !isIts(yours[0])) {
		return nil, its // since it could be either's, if the other's was told in some other way, or never fired
	}
	// Both have fired at one square, perhaps in the same words. The computer's is the last phrase that fits it best.
	truth := ref.game.own.answer(typed, ref.game.its)
	isTrue := func(p brief.Phrase) bool { return p.Answer == truth }
	isNearly := func(p brief.Phrase) bool { return p.Answer == game.Hit && truth == game.Sunk }
	mayBeTrue := slices.Concat(reversed(only(yours, isTrue)), reversed(only(yours, isNearly)))
	fitting := slices.Concat(only(mayBeTrue, isIts), only(yours, isIts))
	if len(yours) > 1 {
		fitting = append(fitting, mayBeTrue...)
	}
	if len(fitting) > 0 {
		i := slices.Index(yours, fitting[0])
		return slices.Delete(yours, i, i+1), append(its, fitting[0])
	}
	return yours, its
}

// answerIn returns what some phrases say of a shot. A hit may be a sinking that was told in another way.
func answerIn(phrases []brief.Phrase, maySink bool) answer {
	if len(phrases) == 0 {
		return anyAnswer
	}
	strongest := game.Miss
	for _, p := range phrases {
		strongest = max(strongest, p.Answer)
	}
	if strongest == game.Hit && maySink {
		return answer{hit: true, sunk: true}
	}
	return answerOf(strongest)
}

// answerTo returns all that the boards and the sentences say of your shot. If they disagree, it allows nothing.
func (ref *referee) answerTo(c space.Coord, n news, told []brief.Phrase, isOver bool) answer {
	a := answerIn(told, n.mayTellOfSinking(c, ref.game.isEnemyBoard) || isOver && ref.Brief.Wording.IsFree)
	for _, d := range n.boards {
		if ref.game.isOnBoard && ref.game.isEnemyBoard(d) {
			isMiss := d[c] == brief.MissMark
			if ref.claimsOtherwise(n, isMiss) {
				return answer{}
			}
			maySink := d[c] == brief.SunkMark || len(told) > 0 || n.hasSinking || isOver
			return answer{miss: a.miss && isMiss, hit: a.hit && !isMiss, sunk: a.sunk && !isMiss && maySink}
		}
	}
	return a
}

// claimsOtherwise reports whether some claim is not true of your shot, and cannot be meant for the computer's.
func (ref *referee) claimsOtherwise(n news, isMiss bool) bool {
	its := ref.itsNewShots(n, nil)
	return slices.ContainsFunc(n.claims, func(c claim) bool {
		mayBeIts := !c.isYours && (len(its) != 1 || c.isMiss != ref.game.own.covers(its[0]))
		return c.isMiss != isMiss && !mayBeIts
	})
}

// noteNoAnswer is for a good shot that has had no effect.
func (ref *referee) noteNoAnswer(c space.Coord, n news) {
	g := ref.game
	expected := ref.example(brief.YourShot, "{square}", c.String(), "{answer}", anyAnswer.String())
	ref.done = true
	switch {
	case len(g.yours) == 1 && len(ref.faults) > 0, g.yoursUnknown, g.itsUnknown && len(n.results) > 0:
		// An earlier fault is the cause.
	case len(g.yours) == 1 && !g.isOnBoard && len(ref.Brief.Wording.Patterns(brief.Placed)) == 0:
		ref.doubt(Placing, "two good lines place the ships, and then a square is fired at", expected, textOf(n.shots))
	default:
		ref.doubt(Firing, "each new square is fired at, and the result is told", expected, textOf(n.shots))
	}
}

// checkAnswer makes sure that some fleet would have given every answer so far. A shot that sinks a ship, or ends
// the game, may be told in no other way than that.
func (ref *referee) checkAnswer(a answer, told []brief.Phrase, mayBeUntold bool) {
	g, set := ref.game, ref.Brief.Rules
	last := &g.yours[len(g.yours)-1]
	earlier := g.yours[:len(g.yours)-1]
	wanted := func(a answer) string {
		return ref.example(brief.YourShot, "{square}", last.at.String(), "{answer}", a.String())
	}
	isTold := len(told) > 0 && told[0].Square == last.at.String()
	if !g.yoursUnknown && !ref.Brief.Wording.IsFree && (!isTold || len(told) > 1) && ref.ended == nil {
		ref.fail(Firing, "each new square is fired at, and the result is told once", wanted(anyAnswer), textOf(told))
		g.yoursUnknown = !isTold
	}
	if !g.yoursUnknown && a == anyAnswer && !mayBeUntold {
		ref.noteUnread(Firing, wanted(anyAnswer))
		g.yoursUnknown = true // since it may not have been fired at all
	}
	if g.yoursUnknown || a == anyAnswer {
		return
	}
	last.answer = a
	ref.last().told = "you: " + a.String()
	ref.steps++
	ref.confirm(Firing)
	if len(ref.Brief.Wording.Patterns(brief.Placed)) == 0 {
		ref.worked[Placing] = true
	}
	ref.worked[End] = ref.worked[End] || len(ref.games) > 1 && len(ref.games[0].its) > 0
	if g.enemy == nil || !a.allows(g.enemy.answer(last.at, earlier)) {
		g.enemy = fleetThatFits(set, anywhere, g.yours)
	}
	if g.enemy != nil {
		return
	}
	g.yoursUnknown = true
	if a == (answer{}) {
		ref.last().told = ""
		const rule = "the board and the words say the same of a shot"
		ref.fail(Firing, rule, "one result for "+last.at.String(), "two that differ")
		return
	}
	couldBe := func(outcome game.Outcome) bool {
		supposed := append(slices.Clone(earlier), shot{at: last.at, answer: answerOf(outcome)})
		return fleetThatFits(set, anywhere, supposed) != nil
	}
	const rule = "the answers must fit a legal fleet, and a ship sinks just when all of its squares are hit. " +
		"No fleet would give all of these"
	possible := answer{miss: couldBe(game.Miss), hit: couldBe(game.Hit), sunk: couldBe(game.Sunk)}
	ref.fail(Firing, rule, wanted(possible), a.String())
}

const shipsAreHidden = "the computer's ships are hidden from the player"

// checkEnemyIsHidden looks once in a run, since a game that shows the computer's ships does so at every turn.
func (ref *referee) checkEnemyIsHidden(n news, isOver bool) {
	g := ref.game
	for _, d := range n.boards {
		if len(ref.games) == 1 && len(g.yours) == 1 && !isOver && g.isOnBoard && g.isEnemyBoard(d) && d.showsAShip() {
			ref.fail(Firing, shipsAreHidden, "none on its board", "ships on "+space.Join(d.squaresWith(brief.ShipMark)))
			return
		}
	}
}

// itsNewShots lists the squares that the computer has newly fired at, by the player's board and by some phrases.
func (ref *referee) itsNewShots(n news, told []brief.Phrase) []space.Coord {
	var all []space.Coord
	for _, d := range n.boards {
		if ref.game.isOwnBoard(d) {
			all = d.shots()
		}
	}
	for _, p := range told {
		all = append(all, squaresIn(p.Square)...)
	}
	return slices.Compact(inOrder(only(all, func(c space.Coord) bool { return !isFiredAt(ref.game.its, c) })))
}

func (ref *referee) computersTurn(n news, told []brief.Phrase, d duty) {
	g := ref.game
	fresh := ref.itsNewShots(n, told)
	if len(told) == 1 && len(squaresIn(told[0].Square)) == 1 {
		g.itsAsTold = append(g.itsAsTold, shot{squaresIn(told[0].Square)[0], answerIn(told, true)})
	}
	g.seemsLarger = g.seemsLarger || len(only(fresh, ref.Brief.Rules.Size.Contains)) < len(fresh)
	hasBoard := slices.ContainsFunc(n.boards, g.isOwnBoard)
	isExact := !ref.Brief.Wording.IsFree
	aShot := ref.example(brief.ComputerShot, "{square}", "a new square", "{answer}", anyAnswer.String())
	got := textOf(told)
	if hasBoard {
		got += fmt.Sprintf(". Your board has %d new marks", len(ref.itsNewShots(n, nil)))
	}
	if !d.mayFire && len(fresh) > 0 && len(g.yours) == 0 && !slices.Contains(ref.script.tricks, ref.line) {
		ref.fail(Computer, "a game begins with no shot fired", "a clean board", got).trickRule = ""
		d.mayFire = true
	}
	switch {
	case g.itsUnknown, ref.ended != nil && len(told) == 0 && len(fresh) == 0:
		return
	case !d.mayFire && len(fresh) > 0 && ref.hasWon():
		ref.fail(End, nobodyFires, "the end of the game", got)
	case !d.mayFire && len(fresh) > 0:
		ref.fail(Firing, "the computer fires only after a shot of yours", "another question about where to fire", got)
	case len(fresh) > 1 || len(told) > 1 && isExact || len(fresh) == 1 && !g.tellsOnly(fresh[0], told):
		ref.fail(Computer, "the computer fires once in a turn, and tells the square that it fired at", aShot, got)
	case len(fresh) == 1 && ref.Brief.Rules.Size.Contains(fresh[0]):
		ref.checkItsAnswer(fresh[0], n, told)
		return
	case len(told) > 0 && (d.mayFire || isExact):
		ref.fail(Computer, "the computer fires at a square of the board that it has not tried", aShot, got)
	case !d.mustFire:
		return
	case hasBoard || isExact:
		ref.fail(Computer, "the computer fires once after each shot that does not end the game", aShot, got)
	case !n.hasSinking:
		ref.noteUnread(Computer, aShot)
	}
	g.itsUnknown = true
}

// tellsOnly reports whether the computer claims no shot but a new one. It may also remind the player of its last
// shot, or of them all.
func (g *gameSoFar) tellsOnly(fresh space.Coord, told []brief.Phrase) bool {
	isTold := func(c space.Coord) bool {
		return slices.ContainsFunc(told, func(p brief.Phrase) bool { return isIts(p) && p.Square == c.String() })
	}
	old := only(g.its, func(s shot) bool { return isTold(s.at) })
	return len(old) == 0 || isTold(fresh) && (len(old) == len(g.its) || old[0] == g.its[len(g.its)-1])
}

const trueAnswer = "the computer's shot gets its true answer"

func (ref *referee) checkItsAnswer(c space.Coord, n news, told []brief.Phrase) {
	g := ref.game
	told = only(told, func(p brief.Phrase) bool { return strings.EqualFold(p.Square, c.String()) })
	truth := g.own.answer(c, g.its)
	g.its = append(g.its, shot{at: c, answer: answerOf(truth)})
	g.itsLine = ref.line
	isLast := ref.hasLost() || ref.hasWon() || len(n.results) > 0
	maySink := n.mayTellOfSinking(c, g.isOwnBoard) || isLast && ref.Brief.Wording.IsFree
	expected := ref.example(brief.ComputerShot, "{square}", c.String(), "{answer}", truth.String())
	named := only(ref.Brief.Rules.Fleet, func(class ship.Class) bool { return names(textOf(told), class) })
	isMisnamed := truth == game.Sunk && len(named) == 1 && named[0].Name != g.own[g.own.shipAt(c)].Name
	if isMisnamed {
		expected += ", of your " + string(g.own[g.own.shipAt(c)].Name)
	}
	if isMisnamed || !answerIn(told, maySink).allows(truth) {
		ref.fail(Computer, trueAnswer, expected, textOf(told))
		g.itsUnknown = true
		return
	}
	ref.last().told = strings.TrimPrefix(fmt.Sprint(ref.last().told, "; computer: ", c, " ", truth), "; ")
	ref.confirm(Computer)
}

// checkOrder is for a brief in which the sides fire one by one.
func (ref *referee) checkOrder(n news) {
	yours, its := slices.IndexFunc(n.shots, isYours), slices.IndexFunc(n.shots, isIts)
	if !ref.Brief.TurnsTogether && 0 <= its && its < yours {
		ref.fail(Computer, "the computer fires after you do", "your shot to be told first", textOf(n.shots))
		ref.game.itsUnknown = true
	}
}
