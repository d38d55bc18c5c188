package repl_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// careless is a game on 5x5. It leaves a hit at C3, and shoots into the corner that A2 and B1 shut.
const careless = `battleship record 1
rules classic size=5x5 fleet=Tug:2,Barge:3
player 1 human
player 2 computer easy
first 1
1 place Tug A1-A2
1 place Barge E3-E5
2 place Tug E1-E2
2 place Barge C2-C4
`

// carelessFile writes that game, with some shots of the person's. The computer only misses.
func carelessFile(t *testing.T, shots string) string {
	text := careless
	replies := strings.Fields("B1 B2 B3 B4 B5 C1 C2 C3 C4 C5 D1")
	for i, square := range strings.Fields(shots) {
		if i > 0 {
			text += "2 fire " + replies[i-1] + "\n"
		}
		text += "1 fire " + square + "\n"
	}
	path := filepath.Join(t.TempDir(), "game.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

const wholeGame = "A2 B1 C3 A1 C4 C2 E2 E1"

func TestAReviewHasATableOfShotsOnlyIfThatIsAskedFor(t *testing.T) {
	t.Parallel()
	path := carelessFile(t, wholeGame)
	wantIn(t, typed(t, seeded("classic"), "review "+path), "add --shots")
	wantIn(t, typed(t, seeded("classic"), "review --shots "+path), "CHANCE")
}

func TestEachGameHasTheLongHintOnce(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("classic"), "p expert", "r", "hint", "hint", "resign", "p", "r", "hint")
	if times := strings.Count(out, "E5 has 21.4%, but "); times != 2 {
		t.Errorf("in two games the long hint comes %d times", times)
	}
}

func TestSquaresThatAreAimedCountInAHintAndOutlastTheMenu(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("salvo"), "p", "r", "a1", "c4", "hint", "menu", "resume", "j1 j2 j3")
	wantIn(t, out, "Try D8 H7 G3, to go with A1 C4.", "You fire at A1", "You fire at C4", "You fire at J3")
}

func TestAReplayJumpsAndConsultsTheCoach(t *testing.T) {
	t.Parallel()
	replay := "replay " + carelessFile(t, wholeGame) + " --step"
	out := typed(t, seeded("classic"), replay, "go to turn 5", "hint", "back 2", "odds", "99", "8", "hint", "b", "what", "0", "q")
	if got := regexp.MustCompile(`Turn (\d) of 8`).FindAllString(out, -1); strings.ReplaceAll(strings.Join(got, ""), " of 8Turn ", "") != "Turn 05533388770 of 8" {
		t.Errorf("the prompts are %q", got)
	}
	wantIn(t, out, "continues your line of hits", "In the game, the next was C2.", "layouts fit what you have seen",
		"There is no turn 99: type a number from 0 to 8.", "No shot follows this turn")
}

func TestTheBoardCanBeAskedAboutInAReplayAndInPractice(t *testing.T) {
	t.Parallel()
	path := carelessFile(t, wholeGame)
	config := seeded("classic")
	config.ScreenReader = true
	for _, out := range []string{
		typed(t, config, "replay "+path+" --step", "3", "row c enemy", "col 9", "around a1 enemy", "fleet", "board"),
		typed(t, config, "practice "+path, "row c enemy", "col 9", "around a1 enemy", "fleet", "board"),
	} {
		wantIn(t, out, "Enemy row C: Hit at C3", "Column 9 would be off the board", "Enemy waters around A1: ", "Barge")
		wantNotIn(t, out, "not a square")
	}
}

func TestASlipInAskingForPracticeOrATurnIsNotMisread(t *testing.T) {
	t.Parallel()
	wantIn(t, typed(t, seeded("classic"), "practice frsh"), "id you mean fresh?")
	wantIn(t, typed(t, seeded("classic"), "practice fresh", "back", "p"), "A new game")
	replay := "replay " + carelessFile(t, wholeGame) + " --step"
	wantIn(t, typed(t, seeded("classic"), replay, "5", "-1", "+3", "q"), "Turn 4 of 8", "Turn 7 of 8")
}

func TestPracticeSetsThePersonsOwnMistakeAndScoresTheAnswer(t *testing.T) {
	t.Parallel()
	practice := "practice " + carelessFile(t, wholeGame)
	wantIn(t, typed(t, seeded("classic"), practice, "c3", "z9", "hint", "a1", "skip", "quit"),
		"This is from a game of yours.", "C3", "once you have answered", "Score: 0 of 10. A1 loses 1.0 of a shot, by firing where no ship fits.",
		"Expert picks ", "In the game, you fired at A1.", "This position is fresh.", "Practice: 0 of 10 points, in 1 position.")
	wantIn(t, typed(t, seeded("classic"), practice, "c4"), "Score: 10 of 10.")
	wantIn(t, typed(t, seeded("classic"), "practice "+carelessFile(t, "C3")), "no real mistake")
	wantIn(t, typed(t, seeded("beginner firing=salvo"), "practise fresh", "skip", "skip", "skip", "skip", "skip", "p"), "Practice 5 of 5", "A new game")
}
