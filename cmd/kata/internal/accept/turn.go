package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// This file is the referee's part in a battle.

const anyAnswer = "miss, hit or sunk"

func (ref *referee) fire(text string) {
	c, kind := ref.readShot(ref.game.yours, text)
	switch {
	case kind == leftOpen:
		ref.done = true
	case kind == repeat && ref.Brief.RepeatMayCost:
		ref.suspect(Firing, "")
		ref.repeat(c)
	case kind != noMistake:
		ref.suspect(Firing, string(kind)+" fires nothing, and does not cost the turn")
	default:
		ref.turn(c)
	}
}

// repeat allows the shot to be told again, and to cost the turn.
func (ref *referee) repeat(c space.Coord) {
	skipOwnShot := func() {
		if next := ref.peek(); next.Kind == brief.YourShot && next.Square == c.String() {
			ref.left = ref.left[1:]
		}
	}
	skipOwnShot()
	if ref.repeatCosts {
		ref.computerShot()
		skipOwnShot()
		ref.finishIfOver()
	}
}

func (ref *referee) turn(c space.Coord) {
	g := ref.game
	mayReply := ref.Brief.TurnsTogether
	hasReplied := mayReply && ref.peek().Kind == brief.ComputerShot
	if hasReplied {
		ref.computerShot()
	}
	if hasReplied && ref.hasLost() && ref.peek().Kind != brief.YourShot {
		ref.finishIfOver()
		ref.done = true // the square may have gone to the menu
		return
	}
	ref.yourShot(c)
	isOver := ref.hasWon() && !(mayReply && ref.peek().Kind == brief.ComputerShot)
	if !hasReplied && !isOver && ref.game == g {
		ref.computerShot()
	}
	ref.finishIfOver()
}

func (ref *referee) yourShot(c space.Coord) {
	g := ref.game
	if ref.done || ref.endsTooSoon() {
		return
	}
	next := ref.peek()
	if next.Kind == brief.YourShot && (strings.EqualFold(next.Square, c.String()) || next.Square == "") {
		ref.checkAnswer(shot{c, next.Answer})
		return
	}
	isFirst := len(g.yours) == 0
	expected := ref.example(brief.YourShot, "{square}", c.String(), "{answer}", anyAnswer)
	switch {
	case g.yoursWrong:
	case isFirst && len(ref.faults) > 0, g.itsWrong && g.itFired:
		ref.done = true // an earlier fault is the cause
	case isFirst && len(ref.Brief.Wording.Patterns(brief.Placed)) == 0:
		ref.fail(Placing, brief.YourShot, "once both fleets are placed, a square is fired at", expected)
	default:
		ref.fail(Firing, brief.YourShot, "each new square is fired at, and the result is told once", expected)
	}
	g.yours = append(g.yours, shot{at: c})
	g.yoursWrong = true
}

// checkAnswer makes sure that some fleet would have given every answer so far.
func (ref *referee) checkAnswer(s shot) {
	g := ref.game
	set := ref.Brief.Rules
	earlier := g.yours
	g.yours = append(slices.Clip(earlier), s)
	if !g.yoursWrong && (g.enemy == nil || g.enemy.answer(s.at, earlier) != s.answer) {
		g.enemy = fleetThatFits(set, anywhere, g.yours)
	}
	if len(ref.Brief.Wording.Patterns(brief.Placed)) == 0 {
		ref.reach(Placing)
	}
	if g.yoursWrong || g.enemy != nil {
		ref.accept(Firing)
		return
	}
	var answers []string
	for _, answer := range []game.Outcome{game.Miss, game.Hit, game.Sunk} {
		if fleetThatFits(set, anywhere, append(slices.Clip(earlier), shot{s.at, answer})) != nil {
			answers = append(answers, answer.String())
		}
	}
	const rule = "the answers must all fit one legal fleet, with each ship in a straight line on the board, " +
		"and no overlap. None fits all of these"
	ref.lastTrick = ""
	ref.suspects = slices.DeleteFunc(ref.suspects, func(s Stage) bool { return s < Firing }) // it is not their fleet
	ref.fail(Firing, brief.YourShot, rule,
		ref.example(brief.YourShot, "{square}", s.at.String(), "{answer}", prose.List(answers, "or")))
	g.yoursWrong = true
}

func (ref *referee) computerShot() {
	g := ref.game
	if ref.done || ref.endsTooSoon() {
		return
	}
	next := ref.peek()
	told := next.Kind == brief.ComputerShot
	g.itFired = g.itFired || told
	switch {
	case told && g.itsWrong:
		ref.left = ref.left[1:]
	case told:
		ref.checkComputer(next)
	case g.yoursWrong:
		ref.done = true
	case !g.itsWrong:
		ref.fail(Computer, brief.ComputerShot, "the computer fires once after each shot that does not end the game",
			ref.example(brief.ComputerShot, "{square}", "a square", "{answer}", anyAnswer))
		g.itsWrong = true
	}
}

func (ref *referee) checkComputer(p phrase) {
	g := ref.game
	squares := squaresIn(p.Square)
	if p.Square == "" { // only a sinking was told
		squares = slices.DeleteFunc(ref.Brief.Rules.Size.Coords(), func(c space.Coord) bool {
			return isFiredAt(g.its, c) || g.own.answer(c, g.its) != game.Sunk
		})
	}
	g.itsWrong = true
	switch {
	case len(squares) > 1:
		ref.accept(Computer) // but which ship it was is not known
	case p.Square == "" && len(squares) == 0:
		ref.fail(Computer, p.Kind, "the computer's shot gets its true answer", "no sinking")
	case len(squares) == 0 || !ref.Brief.Rules.Size.Contains(squares[0]) || isFiredAt(g.its, squares[0]):
		ref.fail(Computer, p.Kind, "the computer fires at a square on the board, and never repeats", "a new square")
	case p.Answer != g.own.answer(squares[0], g.its):
		truth := fmt.Sprint(g.own.answer(squares[0], g.its))
		ref.fail(Computer, p.Kind, "the computer's shot gets its true answer",
			ref.example(p.Kind, "{square}", squares[0].String(), "{answer}", truth))
	default:
		g.itsWrong = false
		g.its = append(g.its, shot{squares[0], p.Answer})
		ref.accept(Computer)
	}
}

// endsTooSoon deals with a result that comes where a shot should. Where wording is free, words
// that sound like one do no harm if the game goes on.
func (ref *referee) endsTooSoon() bool {
	next := ref.peek()
	if !next.IsResult() {
		return false
	}
	if ref.Brief.Wording.IsFree && len(ref.left) > 1 && ref.left[1].IsShot() && ref.goesOnWith(ref.left[1]) {
		ref.left = ref.left[1:]
		return false
	}
	if ref.game.yoursWrong || ref.game.itsWrong && next.Kind == brief.Loss {
		ref.done = true
		return true
	}
	ref.fail(End, 0, "the game goes on until one side's last ship sinks", "the next shot")
	return true
}

func (ref *referee) goesOnWith(p phrase) bool {
	return p.Kind == brief.ComputerShot || p.Square == ref.run.lines[ref.typed-1].text
}

func (ref *referee) hasWon() bool {
	if g := ref.game; !g.yoursWrong {
		return countSunk(g.yours) == len(g.own)
	}
	return ref.peek().Kind == brief.Win
}

func (ref *referee) hasLost() bool {
	if g := ref.game; !g.itsWrong {
		return countSunk(g.its) == len(g.own)
	}
	return ref.peek().Kind == brief.Loss
}

func (ref *referee) finishIfOver() {
	won, lost := ref.hasWon(), ref.hasLost()
	if ref.done || !won && !lost {
		return
	}
	result := brief.Win
	if lost {
		result = brief.Loss
	}
	switch next := ref.peek(); {
	case next.Kind == result:
		ref.ending = ending{ref.typed, next.end}
		ref.accept(0)
	case !won || !lost: // if both have sunk in one turn, anything may be said
		ref.fail(End, result, "the shot that sinks the last ship ends the game", ref.example(result))
		return
	}
	if ref.peek().IsResult() && !ref.Brief.Wording.IsFree {
		ref.fail(End, 0, "who has won is told once", "the menu")
		return
	}
	if ref.game.itFired {
		ref.reach(End)
	}
	ref.game = nil
	ref.suspects = []Stage{End}
}
