package wire

import (
	"errors"
	"fmt"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Other people's programs rely on these strings, so they are written out again here.
func TestEachRefusalOfAGameBecomesItsCodeAndComesBack(t *testing.T) {
	codes := map[Code]error{
		"not-your-turn": game.ErrNotYourTurn,
		"not-ready":     game.ErrNotReady,
		"started":       game.ErrStarted,
		"over":          game.ErrOver,
		"not-in-line":   rules.ErrNotInLine,
		"wrong-length":  rules.ErrLength,
		"gap":           rules.ErrGap,
		"twice":         rules.ErrTwice,
		"backwards":     rules.ErrBackwards,
		"off-board":     rules.ErrOffBoard,
		"overlap":       rules.ErrOverlap,
		"touching":      rules.ErrTouching,
		"unknown-ship":  rules.ErrUnknownShip,
		"missing-ship":  rules.ErrMissingShip,
		"repeat":        rules.ErrRepeat,
		"volley-size":   rules.ErrVolleySize,
	}
	if len(gameErrors) != len(codes) {
		t.Errorf("there are %d codes, and this test has %d", len(gameErrors), len(codes))
	}
	for code, refusal := range codes {
		if got := ProblemOf(fmt.Errorf("B5: %w", refusal), BadFleet).Code; got != code {
			t.Errorf("%q has the code %q, want %q", refusal, got, code)
		}
		if got := Refuse(code, "").Unwrap(); got != refusal {
			t.Errorf("%q stands for %q, want %q", code, got, refusal)
		}
	}
}

func TestAnyOtherErrorGetsTheCodeThatIsGiven(t *testing.T) {
	problem := ProblemOf(errors.New("too many ships"), BadFleet)
	if problem.Code != BadFleet || problem.Detail != "too many ships" || problem.Unwrap() != nil {
		t.Errorf("got %+v", *problem)
	}
}
