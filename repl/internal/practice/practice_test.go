package practice_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/practice"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// careless is a game with one mistake. The person leaves a hit at C3, to fire into the corner that A2 and B1 shut.
const careless = `battleship record 1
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
1 fire A1`

func mistakesIn(t *testing.T, recordText string) []practice.Position {
	t.Helper()
	r, err := record.Read(strings.NewReader(recordText))
	if err != nil {
		t.Fatal(err)
	}
	return practice.Mistakes([]record.Record{r}, game.Seed(1).Rand(), func() {})
}

// answer types some lines in a round that begins with that mistake, and returns all that is said
// to a screen reader. The other positions are salvos.
func answer(t *testing.T, lines ...string) string {
	t.Helper()
	set, err := rules.Parse("beginner firing=salvo")
	if err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	in := strings.NewReader(strings.Join(lines, "\n") + "\n")
	c := console.New(t.Context(), console.Options{In: in, Out: &out, Spoken: true})
	if err := practice.Run(c, mistakesIn(t, careless), set, game.Seed(1).Rand()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestAFriendsMistakesAreNotSet(t *testing.T) {
	betweenFriends := strings.NewReplacer("1 human", "1 human Red", "2 computer easy", "2 human Blue").Replace(careless)
	if positions := mistakesIn(t, betweenFriends); len(positions) != 0 {
		t.Errorf("got %d positions, want none", len(positions))
	}
}

func TestThePersonsOwnMistakesComeBeforeFreshPositions(t *testing.T) {
	first, second, _ := strings.Cut(answer(t, "skip"), "Practice 2 of 5")
	texttest.WantIn(t, first, "This is from a game of yours.", "Hit at C3")
	texttest.WantIn(t, second, "This position is fresh.")
}

func TestTheBestSquareGetsFullMarks(t *testing.T) {
	texttest.WantIn(t, answer(t, "c4"), "Score: 10 of 10. That is as good as expert's choice.")
}

func TestAWastedShotGetsNoMarksAndIsExplained(t *testing.T) {
	texttest.WantIn(t, answer(t, "a1"), "Score: 0 of 10. A1 loses 1.0 of a shot, by firing where no ship fits.",
		"Expert picks ", "In the game, you fired at A1.")
}

func TestOnlyAnswersCountInTheTotal(t *testing.T) {
	texttest.WantIn(t, answer(t, "a1", "skip", "quit"), "Practice: 0 of 10 points, in 1 position.")
}

func TestAnIllegalAnswerIsAskedForAgain(t *testing.T) {
	texttest.WantIn(t, answer(t, "c3", "z9", "c4"), "lready fired at C3", "off the board", "Score: 10 of 10.")
}

func TestAHintWaitsForTheAnswer(t *testing.T) {
	texttest.WantIn(t, answer(t, "hint"), "You will see that once you have answered.")
}

func TestARoundEndsAfterFivePositions(t *testing.T) {
	out := answer(t, "skip", "skip", "skip", "skip", "skip", "skip")
	texttest.WantIn(t, out, "Practice 5 of 5")
	if asked := strings.Count(out, "Your answer"); asked != 5 {
		t.Errorf("it asked %d times:\n%s", asked, out)
	}
}

func TestBackLeavesTheRound(t *testing.T) {
	if out := answer(t, "back", "c4"); !strings.HasSuffix(out, "Your answer: back\n") {
		t.Errorf("it went on:\n%s", out)
	}
}

func TestTheBoardCanBeAskedAbout(t *testing.T) {
	out := answer(t, "row c enemy", "col 9", "around a1 enemy", "fleet", "board")
	texttest.WantIn(t, out, "Enemy row C: Hit at C3", "Column 9 would be off the board", "Enemy waters around A1: ",
		"The Barge, 3 squares", "board\n\nPractice 1 of 5")
}
