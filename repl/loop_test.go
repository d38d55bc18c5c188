package repl_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/battleship/battleship/repl"
)

func TestThreeLinesAreAFirstShot(t *testing.T) {
	for _, script := range [][]string{{"p", "r", "b5"}, {"play", "random", "b5"}, {" PLAY ", "R", "B5"}} {
		wantIn(t, typed(t, seeded("classic"), script...), "\nYou fire at B5: ", "\nComputer fires at ")
	}
}

func TestACommandIsGivenTheRestOfItsLine(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), "play beginner easy"), "beginner rules, against easy")
}

func TestAnUnknownWordStartsNoGame(t *testing.T) {
	out := typed(t, seeded("classic"), "banana")
	wantIn(t, out, "not a command")
	wantNotIn(t, out, "A new game")
}

func TestTheLineAfterAMistakeIsRun(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), "p", "r", "z99", "b5"), "off the board", "\nYou fire at B5: ")
}

func TestBlankLinesAndCommentsDoNothing(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), "", "  ", " # play", "q"), "Menu> \nMenu>   \nMenu>  # play\nMenu> q\n")
}

func TestNothingIsReadAfterQuit(t *testing.T) {
	out := typed(t, seeded("classic"), "quit", "play")
	wantIn(t, out, "Menu> quit")
	wantNotIn(t, out, "A new game")
}

func TestASquareIsNotMistakenForACommand(t *testing.T) {
	wantIn(t, typed(t, seeded("size=20"), "p", "r", "q 5", "i 5"), "\nYou fire at Q5: ", "\nYou fire at I5: ")
}

func TestTheEndOfInputIsACleanExit(t *testing.T) {
	if out := typed(t, seeded("classic"), "p", "r", "b5"); !strings.HasSuffix(out, "Fire> \n") || strings.Count(out, "Fire> ") != 2 {
		t.Errorf("want two prompts to fire, and nothing after the second:\n%s", out)
	}
}

func TestAFailureToReadIsReturned(t *testing.T) {
	broken := errors.New("the disk is on fire")
	if err := repl.Run(context.Background(), repl.Config{In: iotest.ErrReader(broken), Out: io.Discard}); !errors.Is(err, broken) {
		t.Errorf("got %v, want %v", err, broken)
	}
}
