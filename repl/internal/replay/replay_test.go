package replay_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/replay"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game/record"
)

// eightTurns is a game that the person wins. The computer only misses.
const eightTurns = `battleship record 1
rules classic size=5x5 fleet=Tug:2,Barge:3
player 1 human
player 2 computer easy
1 place Tug A1-A2
1 place Barge E3-E5
2 place Tug E1-E2
2 place Barge C2-C4
1 fire A2
2 fire B1
1 fire B1
2 fire B2
1 fire C3
2 fire B3
1 fire A1
2 fire B4
1 fire C4
2 fire B5
1 fire C2
2 fire C1
1 fire E2
2 fire C2
1 fire E1`

// show replays that game for a screen reader, and returns all that is said. With some lines to
// type, it goes a turn at a time.
func show(t *testing.T, lines ...string) string {
	t.Helper()
	r, err := record.Read(strings.NewReader(eightTurns))
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	in := strings.NewReader(strings.Join(lines, "\n") + "\n")
	c := console.New(t.Context(), console.Options{In: in, Out: &out, Spoken: true})
	if err := replay.Show(c, r, len(lines) > 0); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAWholeReplayTellsEveryShotAndTheResult(t *testing.T) {
	out := show(t)
	texttest.WantIn(t, out, "Replay: human against easy, custom rules\n", "\nPlaced Tug on A1-A2\n", "\nYou win!")
	if shots := strings.Count(out, " fire at ") + strings.Count(out, " fires at "); shots != 15 {
		t.Errorf("it tells of %d shots, want 15:\n%s", shots, out)
	}
}

func TestEnterShowsOneTurn(t *testing.T) {
	texttest.WantIn(t, show(t, ""), "Turn 0 of 8: \nYou fire at A2: miss.\nComputer fires at B1: miss.\nTurn 1 of 8: ")
}

func TestALineAtTurnFiveLeadsToTheTurnThatItNames(t *testing.T) {
	for line, turn := range map[string]int{
		"go to turn 2": 2, "0": 0, "8": 8, "b": 4, "back 2": 3, "back to 2": 2, "-1": 4, "+3": 8, "+2": 7, "-9": 0,
		"hint": 5, "odds": 5, "99": 5, "what": 5, "BACK TO 2": 2, "Back 2": 3,
	} {
		if out := show(t, "5", line, "q"); !strings.HasSuffix(out, fmt.Sprintf("Turn %d of 8: q\n", turn)) {
			t.Errorf("%q does not lead to turn %d:\n%s", line, turn, out)
		}
	}
}

func TestATurnBeyondTheLastIsRefused(t *testing.T) {
	texttest.WantIn(t, show(t, "9"), "There is no turn 9: type a number from 0 to 8.")
}

func TestTheCoachLooksAtTheNextShot(t *testing.T) {
	texttest.WantIn(t, show(t, "5", "hint"), "continues your line of hits", "In the game, the next was C2.")
	texttest.WantIn(t, show(t, "3", "odds"), "layouts fit what you have seen")
	texttest.WantIn(t, show(t, "8", "hint"), "No shot follows this turn")
}

func TestTheBoardCanBeAskedAboutAsItWasAtThatTurn(t *testing.T) {
	out := show(t, "3", "row c enemy", "col 9", "around a1 enemy", "fleet", "board")
	texttest.WantIn(t, out, "Enemy row C: Hit at C3.", "Column 9 would be off the board", "Enemy waters around A1: ",
		"The Barge, 3 squares: enemy afloat", "Enemy waters: Hit at C3.")
}

func TestEachWordForLeavingEndsAReplay(t *testing.T) {
	for _, word := range []string{"q", "quit", "exit", "menu"} {
		if out := show(t, word, "5"); !strings.HasSuffix(out, "Turn 0 of 8: "+word+"\n") {
			t.Errorf("it goes on after %s:\n%s", word, out)
		}
	}
}
