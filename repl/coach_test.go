package repl_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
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
func carelessFile(t *testing.T, dir, shots string) string {
	text := careless
	replies := strings.Fields("B1 B2 B3 B4 B5 C1 C2 C3 C4 C5 D1")
	for i, square := range strings.Fields(shots) {
		if i > 0 {
			text += "2 fire " + replies[i-1] + "\n"
		}
		text += "1 fire " + square + "\n"
	}
	path := filepath.Join(dir, fmt.Sprint(len(shots), ".txt"))
	if err := errors.Join(os.MkdirAll(dir, 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
		t.Fatal(err)
	}
	return path
}

const wholeGame = "A2 B1 C3 A1 C4 C2 E2 E1"

func TestAReviewBlamesTheWastedShotAndNoHit(t *testing.T) {
	t.Parallel()
	path := carelessFile(t, t.TempDir(), wholeGame)
	verdict := typed(t, seeded("classic"), "review "+path)
	wantIn(t, verdict, "Skill: most like the level ", "No bad habit shows.", // one slip is no habit
		"against the same fleet, give or take", "You fired 8.", "Hiding: expert needs ")
	wantNotIn(t, verdict, "CHANCE")
	wantIn(t, typed(t, seeded("classic"), "review --shots "+path), "CHANCE", "4     A1 miss  0%", "1.0 bad")
	var out strings.Builder
	if err := app.Once(t.Context(), repl.Config{Out: io.Discard}, func(a *app.App) error { return app.WriteReview(a, path, &out) }); err != nil {
		t.Fatal(err)
	}
	var review struct {
		Sides []struct {
			Side  int
			Lost  float64 `json:"shots_lost"`
			Shots []struct {
				Square, Result, Best string
				Chance, Cost         float64
			}
		}
	}
	if err := json.Unmarshal([]byte(out.String()), &review); err != nil || len(review.Sides) != 1 {
		t.Fatalf("%v:\n%s", err, &out)
	}
	side, sum := review.Sides[0], 0.0
	for _, shot := range side.Shots {
		if sum += shot.Cost; shot.Result != "miss" && shot.Cost != 0 {
			t.Errorf("a hit is blamed: %+v", shot)
		}
	}
	if wasted := side.Shots[3]; side.Side != 1 || math.Abs(sum-side.Lost) > 1e-9 || wasted.Square != "A1" || wasted.Chance != 0 || wasted.Cost != 1 {
		t.Errorf("got %+v", side)
	}
}

func TestAReviewNamesAHabitAndShowsTheBetterSquares(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("classic"), "review "+carelessFile(t, t.TempDir(), "C3 A1 A5 E5 A3 B1 C4 C2 E2 E1"))
	wantIn(t, out, "most like the level easy", "The habit to change: leaving a wounded ship, 5 times.",
		"C  . * X * .", "B3, C2, C4 or D3 would have been better.")
}

func TestAReviewOfAFewShotsGivesNoVerdict(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("classic"), "p", "r", "e5", "resign", "review")
	wantIn(t, out, "Shots lost: 0.0 of 1. That is too few shots for a verdict.", "and left 5 ships afloat")
	wantNotIn(t, out, "Skill:", "Luck:", "habit")
}

func TestAHintSaysWhyItIsNotTheLikeliestSquare(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("classic"), "p expert", "r", "hint")
	wantIn(t, out, "E5 has 21.4%, but ")
	out = typed(t, seeded("classic"), "p expert", "r", "hint", "hint", "resign", "p", "r", "hint")
	if times := strings.Count(out, "E5 has 21.4%, but "); times != 2 {
		t.Errorf("in two games the small print comes %d times", times)
	}
	out = typed(t, seeded("salvo"), "p", "r", "hint")
	wantIn(t, out, "Try C4 D8 H7 G3 E5: C4 leads because ", "The rest are not just the likeliest")
	wantNotIn(t, out, "E5 has") // it is in the volley, so there is nothing to defend
}

func TestSquaresThatAreAimedCountInAHintAndOutlastTheMenu(t *testing.T) {
	t.Parallel()
	out := typed(t, seeded("salvo"), "p", "r", "a1", "c4", "hint", "menu", "resume", "j1 j2 j3")
	wantIn(t, out, "Try D8 H7 G3, to go with A1 C4.", "You fire at A1", "You fire at C4", "You fire at J3")
}

func TestAReplayJumpsAndConsultsTheCoach(t *testing.T) {
	t.Parallel()
	replay := "replay " + carelessFile(t, t.TempDir(), wholeGame) + " --step"
	out := typed(t, seeded("classic"), replay, "go to turn 5", "hint", "back 2", "odds", "99", "8", "hint", "b", "what", "0", "q")
	if got := regexp.MustCompile(`Turn (\d) of 8`).FindAllString(out, -1); strings.ReplaceAll(strings.Join(got, ""), " of 8Turn ", "") != "Turn 05533388770 of 8" {
		t.Errorf("the prompts are %q", got)
	}
	wantIn(t, out, "continues your line of hits", "In the game, the next was C2.", "layouts fit what you have seen",
		"There is no turn 99: type a number from 0 to 8.", "No shot follows this turn")
}

func TestTheBoardCanBeAskedAboutInAReplayAndInPractice(t *testing.T) {
	t.Parallel()
	path := carelessFile(t, t.TempDir(), wholeGame)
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
	replay := "replay " + carelessFile(t, t.TempDir(), wholeGame) + " --step"
	wantIn(t, typed(t, seeded("classic"), replay, "5", "-1", "+3", "q"), "Turn 4 of 8", "Turn 7 of 8")
}

func TestLuckGoesByTheShotsThatSuchPlayUsuallyTakes(t *testing.T) {
	t.Parallel()
	path := carelessFile(t, t.TempDir(), "C3 C4 C2 E2 E1")
	wantIn(t, typed(t, seeded("classic"), "review "+path), "Luck: good. Such play usually takes ")
}

func TestPracticeSetsThePersonsOwnMistakeAndScoresTheAnswer(t *testing.T) {
	t.Parallel()
	practice := "practice " + carelessFile(t, t.TempDir(), wholeGame)
	wantIn(t, typed(t, seeded("classic"), practice, "c3", "z9", "hint", "a1", "skip", "quit"),
		"This is from a game of yours.", "C3", "once you have answered", "Score: 0 of 10. A1 loses 1.0 of a shot, by firing where no ship fits.",
		"Expert picks ", "In the game, you fired at A1.", "This position is fresh.", "Practice: 0 of 10 points, in 1 position.")
	wantIn(t, typed(t, seeded("classic"), practice, "c4"), "Score: 10 of 10.")
	wantIn(t, typed(t, seeded("classic"), "practice "+carelessFile(t, t.TempDir(), "C3")), "no real mistake")
	wantIn(t, typed(t, seeded("beginner firing=salvo"), "practise fresh", "skip", "skip", "skip", "skip", "skip", "p"), "Practice 5 of 5", "A new game")
}

func TestStatsShowTheShotsLostInEachGame(t *testing.T) {
	t.Parallel()
	home := t.TempDir()
	carelessFile(t, filepath.Join(home, "games"), "C3 C4 C2 E2 E1")
	carelessFile(t, filepath.Join(home, "games"), wholeGame)
	for _, cache := range []string{"none", "fresh"} {
		var out strings.Builder
		config := repl.Config{Out: &out, Getenv: func(name string) string { return map[string]string{"BATTLESHIP_HOME": home}[name] }}
		err := app.Once(t.Context(), config, func(a *app.App) error { return app.WriteStats(a, config.Out) })
		var report struct {
			Lost struct{ Games []float64 } `json:"shots_lost"`
		}
		json.Unmarshal([]byte(out.String()), &report)
		if games := report.Lost.Games; err != nil || len(games) != 2 || games[0] != 0 || games[1] < 1 || games[1] > 2 {
			t.Errorf("with a cache that is %s: %v, %v", cache, games, err)
		}
		wantNotIn(t, typed(t, config, "stats"), "Shots lost in your latest games") // two points make no chart
	}
}

func TestStatsDrawTheShotsLostOnceThereAreEnoughGames(t *testing.T) {
	t.Parallel()
	config, home := stored(t, "classic")
	for _, misses := range []string{"", "A1 ", "A1 A2 ", "A1 A2 A3 "} {
		carelessFile(t, filepath.Join(home, "games"), misses+"C3 C4 C2 E2 E1")
	}
	wantIn(t, typed(t, config, "stats"), "Shots lost in your latest games")
}

// BenchmarkReview reports the slowest of some games in which a careless person plays the computer.
func BenchmarkReview(b *testing.B) {
	for name, text := range map[string]string{
		"classic": "classic", "26x26": "size=26", "26x26-20-ships": "size=26 fleet=1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20",
	} {
		b.Run(name, func(b *testing.B) {
			set, _ := rules.Parse(text)
			var slowest time.Duration
			for n := game.Seed(0); b.Loop(); n++ {
				r := record.Record{Game: game.New("bench", set, game.One)}
				r.Players = record.Players{One: record.Player{Kind: record.Human}, Two: record.Player{Kind: record.Computer, Name: "easy"}}
				player.Play(r.Game, ai.New(ai.Levels()[n%4], n, ai.Habits{}), ai.New(ai.Easy, -n-1, ai.Habits{}))
				path := filepath.Join(b.TempDir(), "game.txt")
				os.WriteFile(path, r.Text(), 0o600)
				start := time.Now()
				if err := app.Once(b.Context(), repl.Config{Out: io.Discard}, func(a *app.App) error { return app.ReviewFile(a, path, true) }); err != nil {
					b.Fatal(err)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds(), "s/slowest")
		})
	}
}
