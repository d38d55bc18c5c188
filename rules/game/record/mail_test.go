package record_test

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

func quoted(text, mark string) string {
	return mark + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+mark) + "\n"
}

func TestARecordThatWasPassedOnOrWrittenByHandIsTheSameGame(t *testing.T) {
	clean := version1(t)
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(clean) }
	for name, text := range map[string]string{
		"a title":                 "My best game\n============\n\n" + clean,
		"a greeting":              "Hi,\n\n1 thing first: here is my battleship record from Monday.\n" + clean,
		"a code fence":            "Look:\n```text\n" + clean + "```\nWhat do you think?\n",
		"a fence on its lines":    "```" + strings.TrimSpace(clean) + "```",
		"a fence of tildes":       "~~~\n" + clean + "~~~\n",
		"quoted":                  "On Monday you wrote:\n" + quoted(clean, "> ") + "Good game!\n",
		"quoted twice":            quoted(clean, ">> "),
		"quoted, with a reply":    strings.Replace(quoted(clean, "> > "), "> > 1 resign", "Why give up?\n> > 1 resign", 1),
		"a signature":             clean + "-- \n2 Harbour Road\ntime flies\n",
		"a signature, quoted":     quoted(clean+"-- \nSam\n", "> "),
		"a goodbye":               clean + "\nThanks,\nSam\n\nSent from my phone\n",
		"a goodbye like a header": clean + "\nSee you Friday\nTime for bed, your move!\nHelp me, I am losing\n",
		"an address":              clean + "\nCheers,\nAnn\n12 Elm Street\n\nSent from my Galaxy S21\n",
		"squares as typed":        replaced("fire A1 B2", "fire at A 1 and 2b"),
		"placements as typed":     replaced("A1-A2", "from A1 to A2", "Submarine B1-D1", "the sub at b1 down"),
		"a size with spaces":      replaced("beginner", "beginner size=4 x 4"),
		"a fleet with spaces":     replaced("beginner", "beginner fleet=Destroyer: 2, Submarine: 3"),
		"a comment for a person":  replaced("player 1 human", "player 1 human # me"),
		"full-width characters":   replaced("fire A1 B2", "fire Ａ１ Ｂ２"),
	} {
		r, err := record.Read(strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if string(r.Text()) != clean {
			t.Errorf("%s: got\n%s", name, r.Text())
		}
	}
}

func TestANameIsTheSameComposedOrDecomposed(t *testing.T) {
	const start = "battleship record 1\nplayer 1 human\nplayer 2 computer easy\n"
	for _, text := range []string{"rules fleet=\u00e9clair:2\n1 place e\u0301clair A1-A2", "rules fleet=e\u0301clair:2\n1 place \u00c9clair A1-A2"} {
		if r, err := record.Read(strings.NewReader(start + text)); err != nil || !r.Game.Placed(game.One) {
			t.Errorf("%+q: %v", text, err)
		}
	}
}

func TestNoMoveIsDroppedInSilence(t *testing.T) {
	clean := version1(t)
	unfinished := strings.TrimSuffix(clean, "1 resign\n")
	for text, want := range map[string]string{
		"1 fire A1\n" + clean:                      "line 1: this move stands outside the record",
		unfinished + "-- \n1 resign\n":             "line 21: this move stands outside the record",
		quoted(unfinished, "> ") + "\n2 fire B1\n": "line 21: this move stands outside the record",
		clean + quoted(unfinished, "> "):           "line 21: a second record begins here",
		unfinished + "\nl resign\n":                `line 21: unknown line "l"`,
		unfinished + "\nB1\n":                      `line 21: unknown line "b1"`,
		unfinished + "\nAnn fires at C2\n":         "a move is written like 1 fire C2",
		unfinished + "\nfrist 1\n":                 "did you mean first?",
		unfinished + "2 fire B1 right\n":           "line 20: that is where a ship lies, not a shot",
	} {
		if _, err := record.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestWhatIsNotTextIsRefusedByName(t *testing.T) {
	clean := version1(t)
	for text, want := range map[string]string{
		strings.Replace(clean, "human", "human Zo\xeb", 1): "line 5: this is not UTF-8 text",
		strings.Replace(clean, "A1-A2", "A1\x96A2", 1):     "line 12: this is not UTF-8 text",
		inUTF16(clean, false):                              "line 1: this is not UTF-8 text",
		"PK\x03\x04\x00\x00":                               "line 1: this is not UTF-8 text",
	} {
		_, err := record.Read(strings.NewReader(text))
		if !errors.Is(err, record.ErrFormat) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAHugeWordIsRefusedCheaply(t *testing.T) {
	for _, start := range []string{"", "1 ", "1 fire ", "1 place ", "1 place Destroyer ", "help "} {
		text := strings.Replace(version1(t), "help hint undo", start+strings.Repeat("x1", 500_000), 1)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := record.Read(strings.NewReader(text))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err == nil || used > 16<<20 {
			t.Errorf("after %q: %d MB to get %v", start, used>>20, err)
		}
	}
}
