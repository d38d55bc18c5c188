package match_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game"
)

// wantFired checks the squares that the person has fired at, given as in "A1 B2".
func wantFired(t *testing.T, m *match.Match, want string) {
	t.Helper()
	var squares []space.Coord
	for _, shot := range m.State().By(game.One) {
		squares = append(squares, shot.At)
	}
	if got := space.Join(squares); got != want {
		t.Errorf("the shots are %q, want %q", got, want)
	}
}

func TestAShotIsFiredHoweverItIsWritten(t *testing.T) {
	for line, square := range map[string]string{
		"b5": "B5", "  B5  ": "B5", "b 5": "B5", "b-5": "B5", "b,5": "B5", "5b": "B5", "b05": "B5",
		"fire b5": "B5", "a10": "A10", "J10": "J10", "ｂ５": "B5", "Move: A10": "A10", "Move: A9": "A9",
	} {
		m, out := beginAtRandom(t, "classic")
		play(t, m, line)
		texttest.WantIn(t, out.String(), "\nYou fire at "+square+": ")
	}
}

func TestABadFirstShotIsRefused(t *testing.T) {
	m, out := beginAtRandom(t, "classic")
	for line, cause := range map[string]string{
		"a11":    "off the board",
		"k1":     "off the board",
		"b0":     "off the board",
		"d":      "no column",
		"7":      "no row",
		"xxa1yy": "not a square",
		"a1x":    "not a square",
		"b5 b6":  "one shot a turn",
		"В5":     "a Cyrillic letter, not a Latin one",
		"3,4":    "letters: for row 3, column 4, write C4",
	} {
		wantRefusal(t, m, out, line, cause)
	}
}

func TestASquareCannotBeFiredAtTwice(t *testing.T) {
	m, out := beginAtRandom(t, "classic")
	play(t, m, "a1")
	wantRefusal(t, m, out, "a1", "you already fired at A1")
}

func TestAPlacementInBattleIsNotTakenForShots(t *testing.T) {
	m, out := beginAtRandom(t, "classic")
	play(t, m, "a1")
	wantRefusal(t, m, out, "cruiser b1 b4", "cannot move once the battle has begun")
	wantRefusal(t, m, out, "b1 right", "cannot move once the battle has begun")
}

func TestAScriptIsNotWarnedOfProvenWater(t *testing.T) {
	m, _ := beginAtRandom(t, "russian")
	for _, square := range m.State().Rules.Size.Coords() {
		if empty := m.State().Chart().Marked(game.Empty); len(empty) > 0 {
			play(t, m, empty[0].String())
			return
		}
		play(t, m, square.String())
	}
	t.Error("no square was proved to be water")
}

func TestASalvoIsRefusedWhole(t *testing.T) {
	m, out := beginAtRandom(t, "salvo")
	wantRefusal(t, m, out, "a1 a2 a3 a4 a1", "A1 twice")
	wantRefusal(t, m, out, "a1 a2 a3 a4", "takes 5 squares")
	wantRefusal(t, m, out, "a1 a2 a3 a4 a11", "off the board")
}

const salvoOfThree = "size=6 fleet=2,2,2 firing=salvo"

func TestASalvoCanBeGivenInParts(t *testing.T) {
	m, out := beginAtRandom(t, salvoOfThree)
	play(t, m, "a1", "a2")
	texttest.WantIn(t, out.String(), "Aimed at A1 A2.")
	texttest.WantIn(t, m.Prompt(), "Fire shot 3 of 3")
	play(t, m, "a3", "b1", "b2 b3")
	wantFired(t, m, "A1 A2 A3 B1 B2 B3")
}

func TestABadPartOfASalvoKeepsTheSquaresBeforeIt(t *testing.T) {
	m, out := beginAtRandom(t, salvoOfThree)
	play(t, m, "a1 a2 a3", "b1", "b2")
	wantRefusal(t, m, out, "b1", "B1 twice")
	wantRefusal(t, m, out, "a1", "you already fired at A1")
	wantRefusal(t, m, out, "z9", "off the board")
	wantRefusal(t, m, out, "b3 b4", "room for 1 more square, not 2")
	play(t, m, "b3")
	wantFired(t, m, "A1 A2 A3 B1 B2 B3")
}

func TestAWholeSalvoDropsTheSquaresBeforeIt(t *testing.T) {
	m, _ := beginAtRandom(t, salvoOfThree)
	play(t, m, "f1", "b1 b2 b3")
	wantFired(t, m, "B1 B2 B3")
}

func TestUndoTakesBackTheLastSquareAimedAt(t *testing.T) {
	m, out := beginAtRandom(t, salvoOfThree)
	play(t, m, "a1", "a6")
	check(t, m.Undo(""))
	play(t, m, "a2", "a3")
	texttest.WantIn(t, out.String(), "Took back A6.")
	wantFired(t, m, "A1 A2 A3")
}

func TestUndoTakesBackAsManyTurnsAsItIsAskedTo(t *testing.T) {
	for count, left := range map[string]string{"": "A1 A2", "2": "A1", "2 turns": "A1"} {
		m, _ := beginAtRandom(t, "classic")
		play(t, m, "a1", "a2", "a3")
		check(t, m.Undo(count))
		wantFired(t, m, left)
	}
}

func TestUndoRefusesAnUnclearCount(t *testing.T) {
	m, _ := beginAtRandom(t, "classic")
	play(t, m, "a1", "a2", "a3")
	for _, count := range []string{"twice", "-3", "1 million"} {
		texttest.WantIn(t, fmt.Sprint(m.Undo(count)), "how many turns")
	}
	wantFired(t, m, "A1 A2 A3")
}

func TestARowShowsTheEnemysShipsOnceTheGameIsOver(t *testing.T) {
	m, out := beginAtRandom(t, "size=2 fleet=2,2") // a ship on every square
	check(t, m.Sight().Row("a enemy"))
	texttest.WantIn(t, out.String(), "Enemy row A: All untried")
	check(t, m.Resign())
	out.Reset()
	check(t, m.Sight().Row("a enemy"))
	texttest.WantIn(t, out.String(), "Destroyer at A")
}
