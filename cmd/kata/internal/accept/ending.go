package accept

import (
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
)

// This file is the referee's part at the end of a game.

func (ref *referee) hasWon() bool {
	return !ref.game.yoursUnknown && countHits(ref.game.yours) == ref.Brief.Rules.ShipSquares()
}

func (ref *referee) hasLost() bool {
	return !ref.game.itsUnknown && countHits(ref.game.its) == ref.Brief.Rules.ShipSquares()
}

// seemsOver reports whether the game acts as if it had ended. Where wording is free, words that only
// sound like a result do no harm if it goes on asking for shots.
func (ref *referee) seemsOver(n news, before prompt) bool {
	hasMovedOn := ref.prompt() != before
	if ref.ended != nil || hasMovedOn && (ref.isAtMenu() || ref.prompt() == ref.shipPrompt) {
		return true
	}
	return len(n.results) > 0 && (hasMovedOn || !ref.Brief.Wording.IsFree)
}

// mayHaveEnded reports whether a shot that could not be read may have sunk the last ship of either side.
func (ref *referee) mayHaveEnded() (won, lost bool) {
	g, total := ref.game, ref.Brief.Rules.ShipSquares()
	unread := len(only(g.yours, func(s shot) bool { return s.answer == anyAnswer }))
	won = g.yoursUnknown || countHits(g.yours)+unread >= total
	mayHaveFired := ref.Brief.Wording.IsFree && g.itsLine != ref.line
	lost = g.itsUnknown || ref.hasLost() || mayHaveFired && countHits(g.its) == total-1
	return won, lost
}

// mayHaveEndedUntold reports whether a game that was one hit from its end has gone on to another question. No boards
// need follow its last turn, so there may be nothing else that kata can read.
func (ref *referee) mayHaveEndedUntold(before prompt) bool {
	won, lost := ref.mayHaveEnded()
	isKnown := !ref.game.yoursUnknown && !ref.game.itsUnknown
	return ref.Brief.Wording.IsFree && isKnown && (won || lost) && ref.prompt() != before
}

const nobodyFires = "nobody fires after the last ship has sunk"

// checkEnding compares what the game does after a turn with whether it is over.
func (ref *referee) checkEnding(n news, seemsOver bool, before prompt) {
	g := ref.game
	// If the computer fires first in each turn, the player may still reply to the shot that ends the game.
	mayReply := ref.Brief.TurnsTogether && !seemsOver && len(g.its) > len(g.yours) && !g.its[len(g.its)-1].answer.miss
	won, lost := ref.hasWon(), ref.hasLost() && !mayReply
	mayHaveWon, mayHaveLost := ref.mayHaveEnded()
	switch {
	case ref.done || !won && !lost && !seemsOver:
		ref.turnLines = append(ref.turnLines, n.otherLines...)
		return
	case !won && !lost && ref.ended != nil && (!ref.ended.Success || !mayHaveWon && !mayHaveLost):
		ref.checkIsRunning(ref.stageThatStopped(n), "the next turn")
		return
	case !mayHaveWon && !mayHaveLost:
		const rule = "the game goes on until one side's last ship sinks"
		ref.fail(End, rule, "the next turn", "the end of the game").mayBeTooSoon = true
		ref.done = true
		return
	}
	faults := len(ref.faults)
	hasBrokenDown := ref.ended != nil && !ref.ended.Success
	if !hasBrokenDown && (!won || !lost) { // if both have sunk in one turn, anything may be said
		ref.checkResult(n, mayHaveWon, mayHaveLost)
	}
	wasAsked := ref.last().typed != ref.script.lines[ref.line]
	const rule = "after a game, the program goes back to its menu"
	switch {
	case len(ref.faults) > faults:
	case ref.ended != nil:
		ref.stop(End, rule, "the menu")
	case ref.prompt() == before && !ref.isAtMenu() && !seemsOver:
		ref.fail(End, "the shot that sinks the last ship ends the game", "the menu", "a question about where to fire")
	case ref.hasBegunAgain() && !wasAsked:
		ref.fail(End, rule, "the menu", "another game")
	}
	ref.done = ref.done || len(ref.faults) > faults
	g.endedWell = !ref.done
	ref.finished++
	ref.unexplained = nil
	ref.game = nil
}

// stageThatStopped blames the computer for a crash that comes after your shot is told, and before its own.
func (ref *referee) stageThatStopped(n news) Stage {
	g := ref.game
	mayHaveWon, mayHaveLost := ref.mayHaveEnded()
	switch {
	case mayHaveWon && !g.yoursUnknown || mayHaveLost && !g.itsUnknown:
		return End
	case len(n.shots) > 0 && len(g.its) < len(g.yours):
		return Computer
	}
	return Firing
}

func (ref *referee) checkResult(n news, mayHaveWon, mayHaveLost bool) {
	isTrue := func(p brief.Phrase) bool {
		return p.Kind == brief.Win && mayHaveWon || p.Kind == brief.Loss && mayHaveLost
	}
	expected := ref.example(brief.Win)
	if !mayHaveWon {
		expected = ref.example(brief.Loss)
	}
	isFree := ref.Brief.Wording.IsFree
	isNew := func(line prompt) bool { return !slices.Contains(ref.turnLines, line) }
	switch {
	case isFree && len(n.results) == 0 && slices.ContainsFunc(n.otherLines, isNew): // in words of its own
	case !slices.ContainsFunc(n.results, isTrue):
		f := ref.doubt(End, "when a side's last ship sinks, the game says who has won", expected, textOf(n.results))
		f.mayBeTooSoon = len(n.results) > 0 && !ref.hasWon() && !ref.hasLost()
	case !isFree && len(n.results) > 1:
		ref.fail(End, "who has won is told once", expected, textOf(n.results))
	}
}
