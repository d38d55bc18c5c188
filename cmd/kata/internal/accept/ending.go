package accept

import (
	"slices"

	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
)

// This file is the referee's part at the end of a game.

func (j *judge) sinksAll(shots []shot) bool {
	return countHits(shots) == j.Brief.Rules.ShipSquares()
}

func (ref *referee) hasWon() bool  { return !ref.game.yoursUnknown && ref.sinksAll(ref.game.yours) }
func (ref *referee) hasLost() bool { return !ref.game.itsUnknown && ref.sinksAll(ref.game.its) }

func (ref *referee) hasBrokenDown() bool {
	return ref.ended != nil && !ref.ended.Success
}

// seemsOver reports whether the game acts as if it had ended. Where wording is free, words that only
// sound like a result do no harm if it goes on asking for shots.
func (ref *referee) seemsOver(n news, before prompt) bool {
	if ref.prompt() == before {
		return ref.ended != nil || len(n.results) > 0 && !ref.isFree
	}
	return ref.ended != nil || len(n.results) > 0 || ref.isAtMenu() || ref.prompt() == ref.shipPrompt
}

// mayHaveEnded reports whether a shot that could not be read may have sunk the last ship of either side.
func (ref *referee) mayHaveEnded() (won, lost bool) {
	g, total := ref.game, ref.Brief.Rules.ShipSquares()
	won = g.yoursUnknown || lo.CountBy(g.yours, func(s shot) bool { return s.answer != miss }) >= total
	mayHaveFired := ref.isFree && g.itsLine != ref.line
	return won, g.itsUnknown || ref.hasLost() || mayHaveFired && countHits(g.its) == total-1
}

const nobodyFires = "nobody fires after the last ship has sunk"

// checkEnding compares what the game does after a turn with whether it is over.
func (ref *referee) checkEnding(n news, seemsOver bool, before prompt) {
	g := ref.game
	// If the computer fires first in each turn, the player may still reply to the shot that ends the game.
	mayReply := ref.Brief.TurnsTogether && !seemsOver && len(g.its) > len(g.yours) && g.its[len(g.its)-1].isHit()
	won, lost := ref.hasWon(), ref.hasLost() && !mayReply
	mayHaveWon, mayHaveLost := ref.mayHaveEnded()
	switch {
	case ref.done || !won && !lost && !seemsOver:
		ref.turnLines = append(ref.turnLines, n.otherLines...)
		return
	case !won && !lost && ref.ended != nil && (ref.hasBrokenDown() || !mayHaveWon && !mayHaveLost):
		stage := Firing
		if mayHaveWon && !g.yoursUnknown || mayHaveLost && !g.itsUnknown {
			stage = End
		} else if len(n.shots) > 0 && len(g.its) < len(g.yours) { // your shot has been told, and its own has not
			stage = Computer
		}
		ref.checkIsRunning(stage, "the next turn")
		return
	case !mayHaveWon && !mayHaveLost:
		const rule = "the game goes on until one side's last ship sinks"
		ref.fail(End, rule, "the next turn", "the end of the game").mayBeTooSoon = true
		return
	case !ref.hasBrokenDown() && (!won || !lost): // if both have sunk in one turn, anything may be said
		ref.checkResult(n, mayHaveWon, mayHaveLost)
	}
	const rule = "after a game, the program goes back to its menu"
	switch wasAsked := ref.last().typed != ref.script.lines[ref.line].text; {
	case ref.done:
	case ref.ended != nil:
		ref.stop(End, rule, "the menu")
	case ref.prompt() == before && !ref.isAtMenu() && !seemsOver:
		ref.fail(End, "the shot that sinks the last ship ends the game", "the menu", "a question about where to fire")
	case ref.hasBegunAgain() && !wasAsked:
		ref.fail(End, rule, "the menu", "another game")
	}
	g.endedWell, ref.unexplained, ref.game = !ref.done, nil, nil
}

func (ref *referee) checkResult(n news, mayHaveWon, mayHaveLost bool) {
	isTrue := func(p brief.Phrase) bool {
		return p.Kind == brief.Win && mayHaveWon || p.Kind == brief.Loss && mayHaveLost
	}
	expected := ref.example(brief.Loss)
	if mayHaveWon {
		expected = ref.example(brief.Win)
	}
	switch {
	case ref.isFree && len(n.results) == 0 && !lo.Every(ref.turnLines, n.otherLines): // in words of its own
	case !slices.ContainsFunc(n.results, isTrue):
		f := ref.fail(End, "when a side's last ship sinks, the game says who has won", expected, textOf(n.results))
		f.mayBeTooSoon = len(n.results) > 0 && !ref.hasWon() && !ref.hasLost()
		namesTheLoser := len(n.results) > 0 && !f.mayBeTooSoon
		ref.doubt(f).isInKnownPlace = f.isInKnownPlace || namesTheLoser && (ref.isAtMenu() || ref.ended != nil)
	case !ref.isFree && len(n.results) > 1:
		ref.fail(End, "who has won is told once", expected, textOf(n.results))
	}
}
