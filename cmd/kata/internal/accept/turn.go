package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/rules/game"
)

// This file is the referee's part in a turn, and in the player's shot.

func (ref *referee) fire(text string) {
	g, before := ref.game, ref.prompt()
	c, kind := ref.readShot(g.yours, text)
	if kind != noMistake {
		ref.refuseShot(text, c, kind)
		return
	}
	g.yours = append(g.yours, shot{c, anyAnswer})
	n := ref.ask(text)
	isOver := ref.seemsOver(n, before)
	// If nothing else tells of the computer's shot, a phrase of yours with an old square may be that.
	itsIsTold := !lo.EveryBy(n.shots, isYours) || len(g.itsNewShots(n, nil)) > 0
	if ref.isFree && (isOver || n.hasSinking || itsIsTold) {
		n.shots = only(n.shots, func(p brief.Phrase) bool { return !g.isReminder(p, isOver) })
	}
	yours, its := ref.splitShots(n, c, isOver)
	if ref.checkFleetIsDrawn(n); ref.done {
		return
	}
	// No boards need follow the last turn, so a game may show its end only by going on to another question.
	won, lost := ref.mayHaveEnded()
	mayBeOver := isOver || ref.isFree && (won || lost) && !g.yoursUnknown && !g.itsUnknown && ref.prompt() != before
	answer := ref.answerTo(c, n, yours, mayBeOver)
	if answer == anyAnswer && !n.hasSinking && len(g.itsNewShots(n, its)) == 0 {
		if isOver = mayBeOver; !isOver || len(g.yours) < ref.Brief.Rules.ShipSquares() && ref.ended == nil {
			ref.noteNoAnswer(c, n)
			return
		}
	}
	if d := g.enemyBoard(n); d.showsAShip() && g.isOnBoard && len(g.earlier) == 0 && len(g.yours) == 1 {
		ref.fail(Firing, shipsAreHidden, "none on its board", "ships on "+space.Join(d.squaresWith(brief.ShipMark)))
	}
	faults := len(ref.faults)
	ref.checkAnswer(answer, yours, isOver || n.hasSinking)
	goesOn := !g.yoursUnknown && !isOver && !ref.hasWon() && !ref.hasLost()
	wentFirst := len(g.yours) == 1 && len(g.its) > 0
	ref.computersTurn(n, its, duty{mayFire: !ref.hasWon() || ref.Brief.TurnsTogether, mustFire: goesOn && !wentFirst})
	if last := len(ref.faults) - 1; last >= faults && ref.faults[last].Rule == trueAnswer {
		ref.faults = slices.Delete(ref.faults, faults, last) // since one slip may have muddled both results
		g.yoursUnknown = true
	}
	ref.checkEnding(n, isOver, before)
}

const shipsAreHidden = "the computer's ships are hidden from the player"

// isReminder reports whether a phrase tells again of an earlier shot of yours. The computer's last one may be told
// again too, if it has had no need to fire.
func (g *gameSoFar) isReminder(p brief.Phrase, isOver bool) bool {
	if isYours(p) {
		return slices.ContainsFunc(g.yours[:len(g.yours)-1], func(s shot) bool { return tellsOf(s.at)(p) })
	}
	return isOver && tellsOf(lo.LastOrEmpty(g.its).at)(p)
}

// refuseShot types a line that must fire nothing.
func (ref *referee) refuseShot(text string, c space.Coord, kind mistake) {
	if kind == leftOpen {
		return
	}
	g, before, mayCost := ref.game, ref.prompt(), kind == repeat && ref.Brief.RepeatMayCost
	ref.trickRule = string(kind) + " fires nothing, and does not cost the turn"
	if mayCost {
		ref.trickRule = "a second shot at a square does no more damage, and the game goes on"
	}
	g.hasRepeat = g.hasRepeat || kind == repeat
	n := ref.ask(text)
	yours, its := ref.splitShots(n, c, false) // since this line cannot have won the game
	if len(yours) > 0 && !mayCost && !ref.isFree {
		ref.fail(Firing, "", "no shot", textOf(yours))
		ref.done = true
		return
	}
	ref.computersTurn(n, its, duty{mayFire: mayCost})
	g.itsUnknown = g.itsUnknown || mayCost && n.hasSinking && g.itsLine != ref.line // it may have named no square
	if isOver := ref.seemsOver(n, before); mayCost && (ref.hasLost() || isOver && !ref.hasBrokenDown()) {
		ref.checkEnding(n, isOver, before)
	} else {
		ref.checkIsRunning(Firing, "another question about where to fire")
	}
}

// splitShots sorts the phrases of a turn by whose shot they tell of. It goes by the brief's patterns if they have
// found both. Otherwise a phrase is yours if it names the square that was typed, unless the computer fired there too.
func (ref *referee) splitShots(n news, typed space.Coord, mayHaveWon bool) (yours, its []brief.Phrase) {
	g := ref.game
	yours, its = only(n.shots, isYours), only(n.shots, isIts)
	if !ref.isFree || typed == (space.Coord{}) || slices.ContainsFunc(yours, tellsOf(typed)) && len(its) > 0 {
		return yours, its
	}
	yours, its = only(n.shots, tellsOf(typed)), slices.DeleteFunc(slices.Clone(n.shots), tellsOf(typed))
	if g.itsUnknown { // so there is no telling whether it has fired there before
		yours = slices.DeleteFunc(yours, isIts)
	}
	fresh := g.itsNewShots(n, its)
	if isFiredAt(g.its, typed) || len(fresh) > 0 && fresh[0] != typed {
		ref.sharesWords = ref.sharesWords || slices.ContainsFunc(yours, isIts)
		return yours, its
	}
	if len(yours) == 1 && !isYours(yours[0]) && (mayHaveWon || n.hasSinking || len(fresh) > 0 && !isIts(yours[0])) {
		return nil, its // since it could be either's, if the other's was told in some other way, or never fired
	}
	if len(yours) == 1 && len(fresh) == 0 && ref.sharesWords {
		return yours, its
	}
	// Both have fired at one square, perhaps in the same words. The computer's is the last phrase that fits it best.
	truth := g.own.answer(typed, g.its)
	isTrue := func(p brief.Phrase) bool { return p.Answer == truth }
	isNearly := func(p brief.Phrase) bool { return p.Answer == game.Hit && truth == game.Sunk }
	mayBeTrue := reversed(append(only(yours, isNearly), only(yours, isTrue)...))
	fitting := slices.Concat(only(mayBeTrue, isIts), only(yours, isIts))
	if len(yours) > 1 {
		fitting = append(fitting, mayBeTrue...)
	}
	if len(fitting) > 0 {
		return lo.DropByIndex(yours, slices.Index(yours, fitting[0])), append(its, fitting[0])
	}
	return yours, its
}

// answerIn returns what some phrases say of a shot. A hit may be a sinking that was told in another way.
func answerIn(phrases []brief.Phrase, maySink bool) answer {
	strongest := lo.MaxBy(phrases, func(a, b brief.Phrase) bool { return a.Answer > b.Answer }).Answer
	switch {
	case len(phrases) == 0:
		return anyAnswer
	case strongest == game.Hit && maySink:
		return hit | sunk
	}
	return answerOf(strongest)
}

// answerTo returns all that the boards and the sentences say of your shot. If they disagree, it allows nothing.
func (ref *referee) answerTo(c space.Coord, n news, told []brief.Phrase, isOver bool) answer {
	g, d := ref.game, ref.game.enemyBoard(n)
	said := answerIn(told, n.mayTellOfSinking(c, d) || isOver && ref.isFree)
	its, isMiss := g.itsNewShots(n, nil), d[c] == brief.MissMark
	isFalse := func(told claim) bool { // of your shot, and not meant for the computer's
		return told.isMiss != isMiss && (told.isYours || len(its) == 1 && told.isMiss == g.own.covers(its[0]))
	}
	switch {
	case d == nil || !g.isOnBoard:
		return said
	case slices.ContainsFunc(n.claims, isFalse):
		return 0
	case isMiss:
		return said & miss
	case d[c] == brief.SunkMark || len(told) > 0 || n.hasSinking || isOver:
		return said &^ miss
	}
	return said & hit
}

func (j *judge) yourShot(c space.Coord, a answer) string {
	return j.example(brief.YourShot, "{square}", c.String(), "{answer}", a.String())
}

// noteNoAnswer is for a good shot that has had no effect.
func (ref *referee) noteNoAnswer(c space.Coord, n news) {
	expected, got := ref.yourShot(c, anyAnswer), textOf(n.shots)
	ref.done = true
	switch g := ref.game; {
	case len(g.yours) == 1 && len(ref.faults) > 0, g.yoursUnknown, g.itsUnknown && len(n.results) > 0:
		// An earlier fault is the cause.
	case len(g.yours) == 1 && !g.isOnBoard && !ref.mustTellOfPlacing():
		ref.doubt(ref.fail(Placing, "two good lines place the ships, and then a square is fired at", expected, got))
	default:
		ref.doubt(ref.fail(Firing, "each new square is fired at, and the result is told", expected, got))
	}
}

// checkAnswer makes sure that some fleet would have given every answer so far. A shot that sinks a ship, or ends
// the game, may be told in no other way than that.
func (ref *referee) checkAnswer(a answer, told []brief.Phrase, mayBeUntold bool) {
	g := ref.game
	earlier, c := g.yours[:len(g.yours)-1], g.yours[len(g.yours)-1].at
	isTold := lo.FirstOrEmpty(told).Square == c.String()
	if !g.yoursUnknown && !ref.isFree && (!isTold || len(told) > 1) && ref.ended == nil {
		const rule = "each new square is fired at, and the result is told once"
		ref.fail(Firing, rule, ref.yourShot(c, anyAnswer), textOf(told))
		g.yoursUnknown = !isTold
	}
	if !g.yoursUnknown && a == anyAnswer && !mayBeUntold {
		ref.noteUnread(Firing, ref.yourShot(c, anyAnswer))
		g.yoursUnknown = true // since it may not have been fired at all
	}
	if g.yoursUnknown || a == anyAnswer {
		return
	}
	g.yours[len(earlier)].answer = a
	ref.steps++
	ref.confirm(Firing)
	ref.worked[Placing] = ref.worked[Placing] || !ref.mustTellOfPlacing()
	ref.worked[End] = ref.worked[End] || len(g.earlier) > 0 && len(g.earlier[0].its) > 0
	if a == 0 {
		g.yoursUnknown = true
		const rule = "the board and the words say the same of a shot"
		ref.fail(Firing, rule, "one result for "+c.String(), "two that differ")
		return
	}
	ref.last().told = "you: " + a.String()
	if g.enemy == nil || !a.allows(g.enemy.answer(c, earlier)) {
		g.enemy = ref.fleetThatFits(g.yours)
	}
	if g.yoursUnknown = g.enemy == nil; g.yoursUnknown {
		couldBe := func(o game.Outcome) bool {
			return ref.fleetThatFits(append(slices.Clip(earlier), shot{c, answerOf(o)})) != nil
		}
		const rule = "the answers must fit a legal fleet, and a ship sinks just when all of its squares are hit. " +
			"No fleet would give all of these"
		ref.fail(Firing, rule, ref.yourShot(c, answerOf(only(outcomes, couldBe)...)), a.String())
	}
}

// duty says whether the computer is to fire.
type duty struct {
	mayFire, mustFire bool
}

// itsNewShots lists the squares that the computer has newly fired at, by the player's board and by some phrases.
func (g *gameSoFar) itsNewShots(n news, told []brief.Phrase) []space.Coord {
	named := lo.FlatMap(told, func(p brief.Phrase, _ int) []space.Coord { return squaresIn(p.Square) })
	return inOrder(unfired(lo.Union(g.ownBoard(n).shots(), named), g.its))
}

func (j *judge) itsShot(square string, a answer) string {
	return j.example(brief.ComputerShot, "{square}", square, "{answer}", a.String())
}

func (ref *referee) computersTurn(n news, told []brief.Phrase, d duty) {
	g := ref.game
	if squares := squaresIn(lo.FirstOrEmpty(told).Square); len(told) == 1 && len(squares) == 1 {
		g.itsAsTold = append(g.itsAsTold, shot{squares[0], answerIn(told, true)})
	}
	fresh, hasBoard := g.itsNewShots(n, told), g.ownBoard(n) != nil
	aShot, got := ref.itsShot("a new square", anyAnswer), textOf(told)
	if hasBoard {
		got += fmt.Sprintf(". Your board has %d new marks", len(g.itsNewShots(n, nil)))
	}
	switch {
	case g.itsUnknown, ref.ended != nil && len(told) == 0 && len(fresh) == 0:
		return
	case !d.mayFire && len(fresh) > 0 && len(g.yours) == 0 && !ref.script.lines[ref.line].isTrick:
		ref.fail(Computer, "a game begins with no shot fired", "a clean board", got).trickRule = ""
		ref.computersTurn(n, told, duty{mayFire: true})
		return
	case !d.mayFire && len(fresh) > 0 && ref.hasWon():
		ref.fail(End, nobodyFires, "the end of the game", got)
	case !d.mayFire && len(fresh) > 0:
		ref.fail(Firing, "the computer fires only after a shot of yours", "another question about where to fire", got)
	case len(fresh) > 1 || len(told) > 1 && !ref.isFree || len(fresh) == 1 && !g.tellsOnly(fresh[0], told):
		ref.fail(Computer, "the computer fires once in a turn, and tells the square that it fired at", aShot, got)
	case len(fresh) == 1 && ref.Brief.Rules.Size.Contains(fresh[0]):
		ref.checkItsAnswer(fresh[0], n, only(told, tellsOf(fresh[0])))
		return
	case len(told) > 0 && (d.mayFire || !ref.isFree):
		ref.fail(Computer, "the computer fires at a square of the board that it has not tried", aShot, got)
	case !d.mustFire:
		return
	case hasBoard || !ref.isFree:
		ref.fail(Computer, "the computer fires once after each shot that does not end the game", aShot, got)
	case !n.hasSinking:
		ref.noteUnread(Computer, aShot)
	}
	g.itsUnknown = true
}

// tellsOnly reports whether the computer claims no shot but a new one. It may also remind the player of its last
// shot, or of them all.
func (g *gameSoFar) tellsOnly(fresh space.Coord, told []brief.Phrase) bool {
	isTold := func(c space.Coord) bool { return slices.ContainsFunc(only(told, isIts), tellsOf(c)) }
	old := only(g.its, func(s shot) bool { return isTold(s.at) })
	return len(old) == 0 || isTold(fresh) && (len(old) == len(g.its) || old[0] == g.its[len(g.its)-1])
}

const trueAnswer = "the computer's shot gets its true answer"

func (ref *referee) checkItsAnswer(c space.Coord, n news, told []brief.Phrase) {
	g := ref.game
	truth, named := g.own.answer(c, g.its), ref.shipsNamedIn(textOf(told))
	g.its, g.itsLine = append(g.its, shot{c, answerOf(truth)}), ref.line
	isLast := ref.hasLost() || ref.hasWon() || len(n.results) > 0
	maySink := n.mayTellOfSinking(c, g.ownBoard(n)) || isLast && ref.isFree
	switch expected := ref.itsShot(c.String(), answerOf(truth)); {
	case truth == game.Sunk && len(named) == 1 && named[0].Name != g.own[g.own.shipAt(c)].Name:
		ref.fail(Computer, trueAnswer, fmt.Sprint(expected, ", of your ", g.own[g.own.shipAt(c)].Name), textOf(told))
	case !answerIn(told, maySink).allows(truth):
		ref.fail(Computer, trueAnswer, expected, textOf(told))
	default:
		ref.last().told = strings.TrimPrefix(fmt.Sprint(ref.last().told, "; computer: ", c, " ", truth), "; ")
		ref.confirm(Computer)
		if !ref.Brief.TurnsTogether && slices.IndexFunc(n.shots, isYours) > 0 && isIts(n.shots[0]) {
			ref.fail(Computer, "the computer fires after you do", "your shot to be told first", textOf(n.shots))
		}
		return
	}
	g.itsUnknown = true
}
