package bot

import (
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
)

func serve(level ai.Level, script string) (answers []string, err error) {
	var out strings.Builder
	err = Serve(series.Computer(level, ai.Habits{}), strings.NewReader(script), &out)
	return strings.Split(strings.TrimSpace(out.String()), "\n"), err
}

func TestServeAnswersOnlyWhatIsAsked(t *testing.T) {
	got, err := serve(ai.Medium, "\ufeffbattleship 1\r\n\nweather fog\ngame rows=2 cols=3 fleet=Ark:3 tide=high seed=18446744073709551615\r\n"+
		"place\nresult A1 hit\nenemy A1 miss\nresult B1 miss\nshoot 1\nresult A2 hit Ark\nshoot 1\nresult A3 sunk Ark\nreveal A1-A3\nend win")
	if err != nil || len(got) != 4 || got[0] != "ok medium" || !slices.Contains([]string{"A1-A3", "B1-B3"}, got[1]) || got[2] != "A2" || got[3] != "A3" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestServedExpertLearnsFromReveal(t *testing.T) {
	got, err := serve(ai.Expert, strings.Repeat("game fleet=2,2 seed=1\nreveal J9-J10 A1-B1\nend loss\n", 6)+"game fleet=2,2 seed=1\nshoot 1\n")
	if err != nil || !slices.Contains([]string{"J9", "J10", "A1", "B1"}, got[0]) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestServeNamesALineThatMakesNoSense(t *testing.T) {
	for script, want := range map[string]string{
		"shoot 1":                               "no game has begun",
		"game rows=99":                          "bad size",
		"game\nshoot 101":                       "from 1 to 100",
		"game\nresult K1 miss":                  "off the board",
		"game\nresult A1 sunk Ark":              "no such ship",
		"game\nresult A1 miss\nresult A1 hit":   "line 3 from the referee",
		"game\n" + strings.Repeat("x", 100_000): "over 64 KB",
	} {
		if _, err := serve(ai.Easy, script); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", script, err, want)
		}
	}
}

func TestACommandIsSplitAsAShellWould(t *testing.T) {
	got, err := split(`  python3 "my bot.py"  --name 'a "b"' '' $HOME;x`)
	if want := []string{"python3", "my bot.py", "--name", `a "b"`, "", "$HOME;x"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

// A referee may say impossible things, and no level may panic or repeat a shot.
func FuzzServe(f *testing.F) {
	f.Add("result A1 hit\nresult A2 miss\nresult B1 miss\nshoot 2\nresult C3 sunk Destroyer\nshoot 1\nreveal A1-A2 B1-B3\nend win")
	f.Fuzz(func(t *testing.T, script string) {
		for _, level := range ai.Levels() {
			var out strings.Builder
			Serve(series.Computer(level, ai.Habits{}), io.MultiReader(strings.NewReader("game size=4 fleet=2,3\n"), strings.NewReader(script)), &out)
			if strings.Contains(out.String(), "?") {
				t.Errorf("%s answers with a square that has no row: %s", level, &out)
			}
		}
	})
}

func FuzzAnswers(f *testing.F) {
	f.Add("A1-A2, b1 - b3")
	set, _ := rules.Named("beginner")
	f.Fuzz(func(t *testing.T, text string) {
		split(text)
		if fleet, err := parseFleet(set, text); err == nil && set.CheckFleet(fleet) != nil {
			t.Errorf("%q gave the illegal %v", text, fleet)
		}
	})
}

func TestAnApostropheInAPathIsNoQuote(t *testing.T) {
	got, err := split(`python3 /home/o'brien/bot.py`)
	if want := []string{"python3", "/home/o'brien/bot.py"}; err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestTheErrorIsFoundInEachLanguagesCrash(t *testing.T) {
	for language, want := range map[string]string{
		"python":     "AttributeError: 'list' object has no attribute 'popp'",
		"node":       "TypeError: untried.splise is not a function",
		"go":         "panic: runtime error: index out of range [3] with length 0",
		"go-compile": "undefined: untreid",
		"ruby":       "undefined method `popp'",
		"java":       "java.lang.StackOverflowError",
		"csharp":     "System.IndexOutOfRangeException",
	} {
		log, err := os.ReadFile("testdata/crashes/" + language + ".txt")
		if err != nil {
			t.Fatal(err)
		}
		text := "Error: an old message of the bot's own\n" + string(log)
		if got := crashReason(text); !strings.Contains(got, want) || !slices.Contains(crashExcerpt(text), got) {
			t.Errorf("%s: got %q, want %q", language, got, want)
		}
	}
}
