//go:build unix

package bot

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/rules/slowtest"
)

func TestCheckExplainsTheFirstFault(t *testing.T) {
	t.Parallel()
	command, _ := script(t, `place) echo auto ;; shoot) printf '\033thinking\n' >&2; echo A1 ;;`)
	var last Finding
	if (Checker{Limit: patient}).Run(t.Context(), command, func(f Finding) { last = f }).Passed {
		t.Fatal("the check passed")
	}
	got := fmt.Sprint(last)
	for _, want := range []string{"plays a classic game", "already fired at A1", "squares not yet tried", "> shoot 1 < A1]", "[?thinking ?thinking]"} {
		if !strings.Contains(got, want) {
			t.Errorf("the finding lacks %q: %s", want, got)
		}
	}
}

func TestCheckGivesAdviceThatFitsTheWayAnAnswerIsLate(t *testing.T) {
	slowtest.Only(t)
	set, _ := rules.Parse("size=2 fleet=Tug:2")
	for name, test := range map[string]struct{ cases, happened, advice string }{
		"slow on the game line": {"game) sleep 2 ;;", `over the "game" line and "place"`, "--time-limit"},
		"unfinished":            {"shoot) ;;", `never answered "shoot 1"`, "has a case for that line"},
		"an endless loop":       {"shoot) sleep 60 ;;", `never answered "shoot 1"`, "endless loop"},
		"buffered":              {"place) cat >/dev/null; echo auto ;;", "only when its input was closed", "flush"},
		"no newline":            {"place) printf auto ;;", "has no newline", "with a newline"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command, _ := script(t, test.cases)
			var last Finding
			Checker{Limit: hasty, Rules: &set}.Run(t.Context(), command, func(f Finding) { last = f })
			if !errors.Is(last.Err, ErrLate) || !strings.Contains(last.Err.Error(), test.happened) || !strings.Contains(last.Advice, test.advice) {
				t.Errorf("%+v", last)
			}
			if mayBeBuffered := name == "buffered" || name == "no newline"; !mayBeBuffered && strings.Contains(fmt.Sprint(last), "flush") {
				t.Errorf("it advises flushing: %+v", last)
			}
		})
	}
}

func TestCheckSaysWhichRulesABotCanPlayAndKeepsItsLog(t *testing.T) {
	t.Parallel()
	command, _ := script(t, `game) echo "new game" >&2; set -- `+space.Join(rules.Classic().Size.Coords())+` ;; place) echo auto ;;`)
	var log child.Tail
	log.Max = 1000
	got := Checker{Limit: patient, Log: &log}.Run(t.Context(), command, func(Finding) {})
	if got.Passed || !slices.Contains(got.Plays, "classic") || !slices.Contains(got.Plays, "russian") ||
		!slices.Contains(got.Fails, "salvo") || !slices.Contains(got.Fails, "beginner") {
		t.Errorf("got %+v", got)
	}
	if n := strings.Count(log.String(), "new game\n"); n != 11 {
		t.Errorf("the log holds %d games, want 11", n)
	}
	classic := rules.Classic()
	if got := (Checker{Limit: patient, Rules: &classic}).Run(t.Context(), command, func(Finding) {}); !got.Passed {
		t.Errorf("under classic rules alone: %+v", got)
	}
}

func TestALogKeepsTheIndentThatAMarkerNeeds(t *testing.T) {
	log := "    untreid.pop()\n    ^^^^^^^\nNameError: untreid\n"
	if got := crashExcerpt(log); len(got) != 3 || got[1] != "    ^^^^^^^" {
		t.Errorf("got %q", got)
	}
}

func TestAWatchedBotsForfeitIsExplainedAndItPlaysOn(t *testing.T) {
	t.Parallel()
	command, _ := script(t, `shoot) echo thinking >&2; echo Z9 ;;`)
	p, err := Open(t.Context(), command, patient, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	set, _ := rules.Parse("size=2 fleet=Tug:2")
	fleet, _ := set.RandomFleet(nil, game.Seed(1).Rand())
	watched := p.Watched(t.Context())
	defer watched.Close()
	for range 2 {
		view, fault := solo.Shoot(watched.Enter(set, 1).Aim, set, fleet)
		got := fmt.Sprint(watched.Explain("game 1", fault))
		watched.Finish(series.Ending{View: view, Forfeit: true})
		for _, want := range []string{"game 1", "Rows are letters", "> shoot 1 < Z9]", "[thinking]"} {
			if !strings.Contains(got, want) {
				t.Errorf("the finding lacks %q: %s", want, got)
			}
		}
	}
}
