package coach_test

import (
	"encoding/json"
	"io"
	"math"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// played returns a game on 5x5 with some shots of the person's. The enemy's ships are on C2-C4
// and E1-E2, and the computer only misses.
func played(t *testing.T, shots string) record.Record {
	t.Helper()
	text := "battleship record 1\nrules size=5 fleet=Tug:2,Barge:3\nplayer 1 human\nplayer 2 computer easy\n" +
		"1 place Tug A1-A2\n1 place Barge E3-E5\n2 place Tug E1-E2\n2 place Barge C2-C4\n"
	replies := strings.Fields("B1 B2 B3 B4 B5 C1 C2 C3 C4 C5 D1")
	for i, square := range strings.Fields(shots) {
		if i > 0 {
			text += "2 fire " + replies[i-1] + "\n"
		}
		text += "1 fire " + square + "\n"
	}
	r, err := record.Read(strings.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// oneSlip leaves a hit at C3, and fires into the corner that A2 and B1 have shut.
const oneSlip = "A2 B1 C3 A1 C4 C2 E2 E1"

func review(t *testing.T, r record.Record, everyShot bool) string {
	t.Helper()
	var out strings.Builder
	if err := coach.Review(t.Context(), console.New(t.Context(), console.Options{Out: &out}), r, everyShot); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOneSlipIsMarkedButIsNoHabit(t *testing.T) {
	verdict := review(t, played(t, oneSlip), false)
	texttest.WantIn(t, verdict, "Skill: about as good as the computer's ", "Habits: no mistake was made often.",
		"A  ! o . . .", "The costliest shot was number 4, at A1. It lost 1.00 of a shot, by firing where no ship fits.",
		"to sink the same fleet, give or take", "You fired 8.", "Hiding: expert needs ")
	texttest.WantNotIn(t, verdict, "CHANCE")
	texttest.WantIn(t, review(t, played(t, oneSlip), true), "CHANCE", "4     A1 miss  0%", "1.0 bad")
}

func TestAReviewBlamesTheWastedShotAndNoHit(t *testing.T) {
	var out strings.Builder
	c := console.New(t.Context(), console.Options{Out: io.Discard})
	if err := coach.WriteJSON(t.Context(), c, played(t, oneSlip), &out); err != nil {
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
	texttest.WantIn(t, review(t, played(t, "C3 A1 A5 E5 A3 B1 C4 C2 E2 E1"), false),
		"The habit to change: leaving a ship that is hit but not sunk, 5 times.",
		"C  . * X * .", "shows that habit. B3, C2, C4 or D3 would have been better.")
}

func TestAReviewOfAFewShotsGivesNoVerdict(t *testing.T) {
	r := played(t, "C3")
	r.Game.Concede(game.Concession{Side: game.One})
	out := review(t, r, false)
	texttest.WantIn(t, out, "Shots lost: 0.0 of 1. ", "too few shots to judge", "and left 2 ships afloat")
	texttest.WantNotIn(t, out, "Skill:", "Luck:", "habit")
}

func TestLuckGoesByTheShotsThatSuchPlayUsuallyTakes(t *testing.T) {
	texttest.WantIn(t, review(t, played(t, "C3 C4 C2 E2 E1"), false), "Luck: good. With this skill, sinking that fleet usually takes ")
}

func TestAHintSaysWhyItIsNotTheLikeliestSquare(t *testing.T) {
	v := game.View{Rules: rules.Classic(), Side: game.One, Due: 1}
	texttest.WantIn(t, coach.Explain(analysis.Coach{Expect: ai.ExpectPeople}, v), "E5 has 21.4%, but ")

	v.Rules, _ = rules.Named("salvo")
	v.Due = 5
	hint := coach.Explain(analysis.Coach{Expect: ai.ExpectRandom}, v)
	texttest.WantIn(t, hint, "C4 D8 H7 G3 E5: C4 leads because ", "The rest are not just the likeliest")
	texttest.WantNotIn(t, hint, "E5 has") // it is in the volley, so there is nothing to defend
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
				c := console.New(b.Context(), console.Options{Out: io.Discard})
				start := time.Now()
				if err := coach.Review(b.Context(), c, r, true); err != nil {
					b.Fatal(err)
				}
				slowest = max(slowest, time.Since(start))
			}
			b.ReportMetric(slowest.Seconds(), "s/slowest")
		})
	}
}
