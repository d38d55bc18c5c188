package look_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/look"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// sight returns a game in which you have hit at C1, and the enemy has missed at C4.
func sight(t *testing.T) (s look.Sight, out *strings.Builder) {
	t.Helper()
	r, err := record.Read(strings.NewReader(`battleship record 1
		rules size=4 fleet=Tug:2
		player 1 human
		player 2 computer easy
		1 place Tug A1-A2
		2 place Tug C1-C2
		1 fire C1
		2 fire C4`))
	if err != nil {
		t.Fatal(err)
	}
	out = &strings.Builder{}
	c := console.New(t.Context(), console.Options{Out: out})
	return look.Sight{Console: c, Scene: narrate.Private(r.Game.View(game.One)), Side: game.One}, out
}

// wantAnswers asks each question afresh.
func wantAnswers(t *testing.T, answers map[string]string) {
	t.Helper()
	for question, want := range answers {
		s, out := sight(t)
		word, args, _ := strings.Cut(question, " ")
		if asked := s.Answer(word, args); !asked || out.String() != want+"\n" {
			t.Errorf("%s: got %q, want %q", question, out, want)
		}
	}
}

func TestAQuestionIsAboutTheBoardThatItNames(t *testing.T) {
	wantAnswers(t, map[string]string{
		"row c enemy":           "Enemy row C: Hit at C1. Untried at C2, C3 and C4.",
		"row c on my board":     "Your row C: Miss at C4. Water at C1, C2 and C3.",
		"column 1 mine":         "Your column 1: Tug at A1. Water at B1, C1 and D1.",
		"col 4 theirs":          "Enemy column 4: All untried.",
		"around d1 enemy fleet": "Enemy waters around D1: Hit at C1. Untried at D1, C2 and D2.",
	})
}

func TestAQuestionThatNamesNoBoardIsAboutBoth(t *testing.T) {
	wantAnswers(t, map[string]string{"row b": "Enemy row B: All untried.\nYour row B: All water."})
}

func TestAtHomeAQuestionThatNamesNoBoardIsAboutYourOwn(t *testing.T) {
	s, out := sight(t)
	s.AtHome = true
	if err := s.Row("b"); err != nil || out.String() != "Your row B: All water.\n" {
		t.Errorf("got %q and %v", out, err)
	}
}

func TestABadQuestionIsRefusedInOneLine(t *testing.T) {
	wantAnswers(t, map[string]string{
		"row e":        "Row E would be off the board.",
		"row z":        "Row Z would be off the board.",
		"col 9":        "Column 9 would be off the board.",
		"row b5":       "A row is a letter, as in: row b.",
		"column b":     "A column is a number, as in: column 2.",
		"around a1 a2": "Name one square, as in: around b2.",
	})
}

func TestAnyOtherWordIsLeftToTheCaller(t *testing.T) {
	if s, out := sight(t); s.Answer("b2", "") || out.Len() > 0 {
		t.Errorf("b2 was taken for a question, and got %q", out)
	}
}
