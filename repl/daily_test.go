package repl_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/daily"
)

func march(day int) time.Time {
	return time.Date(2026, 3, day, 0, 0, 0, 0, time.UTC)
}

// on sets the clock to late on a day of March, in a place where it is the next day in UTC.
func on(config repl.Config, day int) repl.Config {
	config.Now = func() time.Time { return time.Date(2026, 3, day, 23, 0, 0, 0, time.FixedZone("", -8*60*60)) }
	return config
}

// sinking lists the squares of a day's fleet.
func sinking(day int) (squares []string) {
	for _, s := range daily.Fleet(march(day)) {
		for _, c := range s.Squares() {
			squares = append(squares, c.String())
		}
	}
	return squares
}

func sinkDaily(t *testing.T, config repl.Config, command string, day int) string {
	return typed(t, config, append([]string{command}, sinking(day)...)...)
}

func TestADatesFleetNeverChanges(t *testing.T) {
	if got := fmt.Sprint(daily.Fleet(march(14))); got != "[D2-H2 E4-E7 B5-B7 D8-D10 H9-I9]" {
		t.Errorf("the fleet of 2026-03-14 is %s", got)
	}
	tenYears := sha256.New()
	for day := range 3650 {
		fmt.Fprint(tenYears, daily.Fleet(march(day)))
	}
	if got := fmt.Sprintf("%.8x", tenYears.Sum(nil)); got != "dd6effcfd98f14f0" {
		t.Errorf("ten years of fleets come to %s", got)
	}
}

func TestTheDailyGameEndsWithParAndAResultThatNamesNoSquare(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "beginner") // the day's rules are classic, whatever is chosen
	out := typed(t, config, slices.Concat([]string{"daily", "a1"}, sinking(14), []string{"menu", "review"})...)
	wantIn(t, out, "today's fleet is still to play", "\nDaily 2026-03-14: 18 shots, par 35. Streak: 1 day.",
		"today's fleet is sunk", "Review of your shots")
	wantIn(t, out, "\nA  o . . .", "\nD  .[X]. .") // only the latest shot has brackets
	wantNotIn(t, out, "fires at", "YOUR FLEET", "Hiding")
	_, toPaste, _ := strings.Cut(out, "To paste:\n")
	toPaste, _, _ = strings.Cut(toPaste, "Type p")
	if toPaste != "Battleship 2026-03-14: 18 (-17)\n.xxxx#xxx# xx#xx#x#\n" ||
		regexp.MustCompile(`[A-J]\d`).MatchString(toPaste) {
		t.Errorf("the result to paste is %q", toPaste)
	}
}

func TestOnlyTheFirstTryOnTheDayCountsTowardsTheStreak(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "classic")
	sinkDaily(t, on(config, 10), "daily", 10)
	wantIn(t, sinkDaily(t, on(config, 11), "daily", 11), "Streak: 2 days.")
	wantIn(t, sinkDaily(t, on(config, 11), "daily", 11), ", practice. To paste")
	wantIn(t, typed(t, on(config, 12), "daily", "resign"), "still to play; 2 days running", "given up after 0 shots")
	wantIn(t, sinkDaily(t, on(config, 12), "daily", 12), ", practice. To paste")
	wantIn(t, sinkDaily(t, on(config, 14), "daily 2026/3/13", 13), "Daily 2026-03-13: 17 shots", ", practice. To paste")
	wantIn(t, sinkDaily(t, on(config, 14), "daily", 14), "Streak: 1 day.")
}

func TestADailyGameIsResumedAndCannotBeBegunAfresh(t *testing.T) {
	t.Parallel()
	for _, again := range []string{"daily", "resume"} {
		config, _ := stored(t, "classic")
		typed(t, config, "daily", "a1", "a2")
		wantIn(t, sinkDaily(t, config, again, 14), "Daily 2026-03-14: 19 shots, par 35. Streak: 1 day.")
	}
	config, _ := stored(t, "classic")
	typed(t, config, "daily", "a1", "menu", "delete 1")
	wantIn(t, sinkDaily(t, config, "daily", 14), "17 shots, par 35, practice.")
}

func TestATryDoesNotCountOnceTheFleetHasBeenSeenOrTheDayIsOver(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "classic")
	copied := t.TempDir() + "/copy.txt"
	typed(t, on(config, 10), "daily", "a1", "save "+copied, "menu", "resume "+copied, "resign")
	wantIn(t, sinkDaily(t, on(config, 10), "resume", 10), "18 shots", ", practice. To paste")

	typed(t, on(config, 11), "daily")
	wantIn(t, sinkDaily(t, on(config, 12), "resume", 11), "That day is over", ", practice. To paste")
	typed(t, on(config, 12), "daily", "menu", "delete 1") // which has shown nothing
	wantIn(t, sinkDaily(t, on(config, 12), "daily", 12), "Streak: 1 day.")
}

// atFirstRead runs something just before the loop reads its text.
type atFirstRead struct {
	run  func()
	text io.Reader
}

func (r atFirstRead) Read(p []byte) (int, error) {
	r.run()
	return r.text.Read(p)
}

func TestGivingUpInOneTerminalGivesUpInAll(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "classic")
	var out strings.Builder
	first := config
	giveUp := sync.OnceFunc(func() { typed(t, config, "daily", "resign") })
	first.In, first.Out = atFirstRead{giveUp, strings.NewReader(strings.Join(sinking(14), "\n"))}, &out
	repl.RunFrom(t.Context(), first, func(a *app.App) error { return app.Daily(a, "") })
	wantIn(t, out.String(), "17 shots, par 35, practice.")
}

func TestALaterDateOrNoDateIsRefused(t *testing.T) {
	out := typed(t, seeded("classic"), "daily 2026-03-15", "daily tomorrow", "daily 2026-02-30")
	if refusals := beginning(out, "That day has not come yet: today is 2026-03-14"); len(refusals) != 2 {
		t.Error(out)
	}
	wantIn(t, out, `"2026-02-30" is not a date such as 2026-03-14`)
	wantNotIn(t, out, "A new game")
}
