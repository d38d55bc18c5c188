package accept

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/samber/lo"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/ship"
)

// This file is the referee's part while the ships are placed.

const placedAsTyped = "a good line places the next ship just where it says"

func (ref *referee) place(text string) {
	s, kind := ref.readPlacing(ref.game.own, text)
	class := ref.Brief.Rules.Fleet[len(ref.game.own)]
	namesIt := func(e exchange) bool { return slices.Contains(ref.shipsNamedIn(e.printed), class) }
	// A game that takes a square at a time may keep the good ones of a bad line, and there is no telling which.
	words, isBySquare := strings.Fields(text), ref.way.separator == lineBySquare
	isGood := func(word string) bool { return slices.ContainsFunc(squaresIn(word), ref.Brief.Rules.Size.Contains) }
	good := lo.CountBy(words, isGood)
	if isBySquare && (len(words) != class.Length || good > 0 && good < len(words) && text != ref.offTheEdge()) {
		return
	}
	before := *ref.last()
	n := ref.ask(strings.Split(strings.ReplaceAll(text, " ", cmp.Or(ref.way.separator, " ")), "\n")...)
	if kind == noMistake {
		if text != ref.write(s.Squares()) && ref.trickRule == "" {
			ref.trickRule = "a ship is placed however the brief lets it be typed, and the game says where"
		}
		namesAnother := ref.asksForAShip(prompt(before.printed)) && !namesIt(before)
		if ref.way.isReversed && len(ref.game.own) == 0 && namesAnother {
			want := fmt.Sprint("only the ", class.Name, " to have ", class.Length, " squares")
			ref.fail(Placing, "each ship has the length that the brief gives it", want, "another ship of that length")
			ref.done = false // since the later stages can be judged all the same
		}
		ref.checkPlaced(s, n)
		return
	}
	ref.trickRule = string(kind) + " places nothing, and the same ship is asked for again"
	again := fmt.Sprintf("the %s is asked for again", class.Name)
	if ref.checkIsRunning(Placing, again) && len(n.placings) > 0 {
		ref.fail(Placing, "", again, n.placings[0].Text)
	} else if !ref.done && ref.prompt() != before.prompt && !namesIt(*ref.last()) && ref.hasTaken(text, n) {
		ref.fail(Placing, "", again, "the ship on your board, and the next question")
	}
	mayHaveKept := text == ref.offTheEdge() || ref.prompt() != before.prompt && namesIt(*ref.last())
	ref.done = ref.done || isBySquare && mayHaveKept
}

// hasTaken needs two signs, since a game may draw a part of a ship, or name the wrong ship when it asks again.
func (ref *referee) hasTaken(text string, n news) bool {
	own := ref.game.own.squares()
	all := lo.Union(own, only(squaresIn(text), ref.Brief.Rules.Size.Contains))
	isDrawn := len(all) > len(own) && lo.ElementsMatch(n.lastWithShips().ships(), all)
	asksForAShot := slices.ContainsFunc(ref.runs, func(run *referee) bool { return run.explained[ref.prompt()] })
	return isDrawn && (asksForAShot || ref.asksForAShip(ref.prompt()))
}

func (j *judge) mustTellOfPlacing() bool {
	return len(j.Brief.Wording.Patterns(brief.Placed)) > 0
}

func (ref *referee) checkPlaced(s ship.Ship, n news) {
	ref.game.own = append(ref.game.own, s)
	if ref.mustTellOfPlacing() && (ref.ended == nil || len(n.placings) > 0) {
		ref.checkPlacedPhrase(s, n)
	}
	if slices.ContainsFunc(n.boards, ref.game.isOwnBoard) {
		ref.steps++
		ref.unexplained = nil
	}
	if ref.stageInHand() == Placing {
		ref.checkIsRunning(Placing, "a question about the next ship")
		return
	}
	ref.checkFleetIsDrawn(n)
	const rule, expected = "once both fleets are placed, the game asks for a shot", "a question about where to fire"
	switch {
	case ref.ended != nil && ref.worked[Placing]:
		ref.stop(Firing, rule, expected)
	case ref.ended == nil && ref.isAtMenu():
		ref.doubt(ref.fail(Firing, rule, expected, "the menu")).isInKnownPlace = ref.steps > 0
		ref.done = true
	case ref.checkIsRunning(Placing, expected):
		ref.computersTurn(n, only(n.shots, isIts), duty{mayFire: ref.Brief.TurnsTogether})
	}
}

func (ref *referee) checkPlacedPhrase(s ship.Ship, n news) {
	p := lo.FirstOrEmpty(n.placings)
	isExact := strings.HasSuffix(p.Ship, string(s.Name)) && p.Place == s.String()
	if len(n.placings) == 1 && (isExact || ref.isFree && strings.EqualFold(p.Place, s.String())) {
		ref.last().told = p.Text
		ref.steps++
		ref.confirm(Placing)
		return
	}
	expected := ref.example(brief.Placed, "{ship}", string(s.Name),
		"{first}", s.Bow.String(), "{last}", s.Stern.String())
	ref.doubt(ref.fail(Placing, "a good line places the next ship, and says where", expected, textOf(n.placings)))
	ref.done = ref.isAtMenu()
}

// checkFleetIsDrawn checks the first board that shows the player's ships, once they are all placed.
func (ref *referee) checkFleetIsDrawn(n news) {
	switch g, shown := ref.game, n.lastWithShips(); {
	case g.isOnBoard || shown == nil && len(n.boards) < 2:
	case shown == nil: // the lines may have gone to some other question. If not, the game is played without its boards
		const rule = "a good line places the next ship"
		ref.doubt(ref.fail(Placing, rule, "your ships on your board", "none on either board"))
	case slices.ContainsFunc(n.boards, g.isOwnBoard):
		g.isOnBoard = true
		ref.confirm(Placing)
	default:
		expected := "your board to show ships on " + space.Join(inOrder(g.own.squares()))
		ref.doubt(ref.fail(Placing, placedAsTyped, expected, "ships on "+space.Join(shown.ships())))
	}
}

// isOwnBoard knows the player's board by its ships. Once those have all been hit, the computer's board could look
// the same, so it goes by the shots too.
func (g *gameSoFar) isOwnBoard(d drawing) bool {
	fresh := len(unfired(d.shots(), g.its))
	fitsItsShots := fresh <= 1 && len(d.shots()) == len(g.its)+fresh
	return lo.ElementsMatch(d.ships(), g.own.squares()) && (d.showsAShip() || fitsItsShots)
}

// ownBoard returns the last, or nil. At the end the computer may show a fleet that lies where yours does, so it
// prefers a board that has all of the computer's earlier shots.
func (g *gameSoFar) ownBoard(n news) drawing {
	boards := reversed(only(n.boards, g.isOwnBoard))
	hasItsShots := func(d drawing) bool { return lo.Every(d.shots(), squaresOf(g.its)) }
	return lo.FindOrElse(boards, lo.FirstOrEmpty(boards), hasItsShots)
}

// enemyBoard knows the computer's board by your shots, and returns nil if there is none. Yours may have the same
// shots and show no ship, so it prefers a board whose marks are not true of your fleet.
func (g *gameSoFar) enemyBoard(n news) drawing {
	hasYourShots := func(d drawing) bool { return slices.Equal(d.shots(), squaresOf(g.yours)) && !g.isOwnBoard(d) }
	cannotBeYours := func(d drawing) bool { return !slices.Equal(d.ships(), only(d.shots(), g.own.covers)) }
	boards := only(n.boards, hasYourShots)
	return lo.FindOrElse(boards, lo.FirstOrEmpty(boards), cannotBeYours)
}
