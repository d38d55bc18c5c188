package repl_test

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/app"
)

func TestHistoryNumbersFinishedGamesFromTheNewest(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "size=2 fleet=2,2")
	wantIn(t, typed(t, config, "history", "review 1"), "There is no finished game yet.")
	typed(t, config, "p easy", "a1 a2", "b1 b2", "a1", "a2", "b1", "b2", "p beginner hard", "r", "a1", "resign", "p", "r")
	out := typed(t, config, "history", "review 2", "replay 1", "review 3", "practice 2")
	want := []string{"1 2026-03-14 hard beginner lost 1", "2 2026-03-14 easy custom won 4"}
	got := slices.Concat(beginning(out, "1     "), beginning(out, "2     "))
	for i := range got {
		got[i] = strings.Join(strings.Fields(got[i]), " ")
	}
	if !slices.Equal(got, want) {
		t.Errorf("the rows are %q in:\n%s", got, out)
	}
	wantIn(t, out, "You fired 4.", "You resigned", "no real mistake", "There is no game 3")

	var text strings.Builder
	config.Out = &text
	var history struct {
		Games []struct {
			Number, Shots           int
			Opponent, Rules, Result string
		}
	}
	err := app.Once(t.Context(), config, func(a *app.App) error { return app.WriteHistory(a, config.Out) })
	json.Unmarshal([]byte(text.String()), &history)
	const wantGames = "[{1 1 hard beginner lost} {2 4 easy classic size=2x2 fleet=Destroyer:2,Corvette:2 won}]"
	if err != nil || fmt.Sprint(history.Games) != wantGames {
		t.Errorf("%v:\n%s", err, &text)
	}
}

func TestOnlyTheUnfinishedGameThatIsNamedIsDeleted(t *testing.T) {
	t.Parallel()
	config, home := stored(t, "classic")
	typed(t, config, "p beginner", "r", "a1", "menu", "p salvo", "r", "menu")
	wantIn(t, typed(t, config, "delete", "delete 3", "delete 2"), "Deleted game 2 (beginner, medium, after 1 shot)")
	left := slices.DeleteFunc(files(home, "unfinished"), func(p string) bool { return !strings.HasSuffix(p, ".txt") })
	if len(left) != 1 || !strings.Contains(read(t, left[0]), "rules salvo") {
		t.Errorf("what is left is %q", left)
	}
}

func TestResumeIsOfferedOnlyWhenThereIsAGame(t *testing.T) {
	config, _ := stored(t, "beginner")
	wantNotIn(t, typed(t, config, "help", "nonsense"), "resume")
	typed(t, config, "p", "r", "a1")
	wantIn(t, typed(t, config, "help"), "r, resume", "delete")
}
