package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/ship"
)

// This file is the referee's part while the ships are placed.

func (ref *referee) place(text string) {
	g, set := ref.game, ref.Brief.Rules
	s, kind := ref.readPlacing(g.own, text)
	class := set.Fleet[len(g.own)]
	before, asked := ref.prompt(), ref.last().printed
	// A game that takes a square at a time may keep the good ones of a bad line, and there is no telling which.
	words := strings.Fields(text)
	good := only(words, func(word string) bool { return slices.ContainsFunc(squaresIn(word), set.Size.Contains) })
	isClear := len(words) == class.Length && (len(good) == len(words) || len(good) == 0 || text == ref.offTheEdge())
	if ref.way.separator == lineBySquare && !isClear {
		return
	}
	n := ref.ask(ref.way.linesFor(text)...)
	if kind == noMistake {
		if text != ref.write(s.Squares()) && ref.trickRule == "" {
			ref.trickRule = "a ship is placed however the brief lets it be typed, and the game says where"
		}
		if ref.way.isReversed && len(g.own) == 0 && ref.asksForAShip(prompt(asked)) && !names(asked, class) {
			want := fmt.Sprint("only the ", class.Name, " to have ", class.Length, " squares")
			ref.fail(Placing, "each ship has the length that the brief gives it", want, "another ship of that length")
		}
		ref.checkPlaced(s, n)
		return
	}
	ref.trickRule = string(kind) + " places nothing, and the same ship is asked for again"
	again := fmt.Sprintf("the %s is asked for again", class.Name)
	if ref.checkIsRunning(Placing, again) && len(n.placings) > 0 {
		ref.fail(Placing, "", again, n.placings[0].Text)
		ref.done = true
	}
	mayHaveKept := text == ref.offTheEdge() || ref.prompt() != before && names(ref.last().printed, class)
	if ref.way.separator == lineBySquare && mayHaveKept {
		ref.done = true
	}
}

func (ref *referee) checkPlaced(s ship.Ship, n news) {
	g := ref.game
	g.own = append(g.own, s)
	if len(ref.Brief.Wording.Patterns(brief.Placed)) > 0 && (ref.ended == nil || len(n.placings) > 0) {
		ref.checkPlacedPhrase(s, n)
	}
	if slices.ContainsFunc(n.boards, g.isOwnBoard) {
		ref.steps++
		ref.unexplained = nil
	}
	if ref.stageInHand() == Placing {
		ref.checkIsRunning(Placing, "a question about the next ship")
		return
	}
	ref.checkFleetIsDrawn(n)
	if ref.ended != nil && ref.worked[Placing] || ref.ended == nil && ref.isAtMenu() {
		ref.stop(Firing, "once both fleets are placed, the game asks for a shot", "a question about where to fire")
	} else if ref.checkIsRunning(Placing, "a question about where to fire") {
		ref.computersTurn(n, only(n.shots, isIts), duty{mayFire: ref.Brief.TurnsTogether})
	}
}

func (ref *referee) checkPlacedPhrase(s ship.Ship, n news) {
	isRight := func(p brief.Phrase) bool {
		if ref.Brief.Wording.IsFree {
			return strings.EqualFold(p.Place, s.String())
		}
		return strings.HasSuffix(p.Ship, string(s.Name)) && p.Place == s.String()
	}
	if len(n.placings) == 1 && isRight(n.placings[0]) {
		ref.last().told = n.placings[0].Text
		ref.steps++
		ref.confirm(Placing)
		return
	}
	expected := ref.example(brief.Placed, "{ship}", string(s.Name),
		"{first}", s.Bow.String(), "{last}", s.Stern.String())
	ref.doubt(Placing, "a good line places the next ship, and says where", expected, textOf(n.placings))
	ref.done = ref.isAtMenu()
}

const placedAsTyped = "a good line places the next ship just where it says"

// checkFleetIsDrawn checks the first board that shows the player's ships, once they are all placed.
func (ref *referee) checkFleetIsDrawn(n news) {
	g := ref.game
	shown := slices.IndexFunc(reversed(n.boards), drawing.showsAShip)
	switch {
	case g.isOnBoard || shown < 0 && len(n.boards) < 2:
	case shown < 0: // the lines may have gone to some other question. If not, the game is played without its boards
		ref.doubt(Placing, "a good line places the next ship", "your ships on your board", "none on either board")
		ref.done = true
	case slices.ContainsFunc(n.boards, g.isOwnBoard):
		g.isOnBoard = true
		ref.confirm(Placing)
	default:
		got := "ships on " + space.Join(reversed(n.boards)[shown].ships())
		ref.doubt(Placing, placedAsTyped, "your board to show ships on "+space.Join(g.own.squares()), got)
		ref.done = true
	}
}

// isOwnBoard knows the player's board by its ships. Once those have all been hit, the computer's board could look
// the same, so it goes by the shots too.
func (g *gameSoFar) isOwnBoard(d drawing) bool {
	fresh := slices.DeleteFunc(d.shots(), func(c space.Coord) bool { return isFiredAt(g.its, c) })
	fitsItsShots := len(fresh) <= 1 && len(d.shots()) == len(g.its)+len(fresh)
	return slices.Equal(d.ships(), g.own.squares()) && (d.showsAShip() || fitsItsShots)
}

func (g *gameSoFar) isEnemyBoard(d drawing) bool {
	return slices.Equal(d.shots(), squaresOf(g.yours)) && !g.isOwnBoard(d)
}
