package brief_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
)

func TestEachBuiltInBriefIsWhole(t *testing.T) {
	for _, name := range brief.Names() {
		b, err := brief.Named(string(name))
		if err != nil || b.Name != name || !b.IsBuiltIn() || !strings.HasPrefix(b.Text, "# Battleship") || len(b.Hints(5, "go")) < 2 {
			t.Errorf("%s: %v, with %d hints for the last stage", name, err, len(b.Hints(5, "go")))
		}
	}
}

func TestAHintSpeaksOfOnlyTheStudentsLanguage(t *testing.T) {
	hints := strings.Join(brief.Default().Hints(1, "python"), "")
	if !strings.Contains(hints, "\n`input` raises `EOFError`.") || strings.Contains(hints, "bufio") {
		t.Error(hints)
	}
}

func TestABriefOfTheFirstFormatStillOpens(t *testing.T) {
	data, _ := os.ReadFile("testdata/format1.txt")
	for _, saved := range []string{string(data), "\ufeff" + strings.ReplaceAll(string(data), "\n", " \r\n")} {
		b, err := brief.Read(strings.NewReader(saved))
		if err != nil {
			t.Fatal(err)
		}
		if got := fmt.Sprint(b.Rules.Size, b.Rules.Fleet, b.Play, b.EverySquare, b.Enough, b.IsBuiltIn(), b.Hints(1, "go") == nil); got != "6x6 [{Barco 4} {Lancha 2} {Bote 2}] [jugar] true 0.7 false true" {
			t.Error(got)
		}
		if got := told(b, "Disparas a C5: ¡hundido!"); got != "2 C5 sunk" {
			t.Error(got)
		}
	}
}

func TestABadBriefIsRefusedWithItsLineAndCause(t *testing.T) {
	for change, cause := range map[[2]string]string{
		{"board: 4x4", "bord: 4x4"}:                               `"board"`,
		{"board: 4x4", "board 4x4"}:                               "no colon",
		{"board: 4x4", "board: 20x20"}:                            "at most 100 squares",
		{"board: 4x4", "name: again"}:                             "on line 5 already",
		{"format: 1", "format: 2"}:                                "only format 1",
		{"fleet: Destroyer 2", "fleet: Tanker 4, Tug 4"}:          "half of the board",
		{"fleet: Destroyer 2", "fleet: Tug 1"}:                    "at least 2",
		{"play: p, play", "play: q"}:                              "twice",
		{"order: either", "order: any"}:                           "top or left first",
		{"win: You win", "win:"}:                                  "no value",
		{"win: You win", "win: (You win"}:                         "never closed",
		{"win: You win", "win: win|won"}:                          "(a|b)",
		{"win: You win", "win: ..."}:                              "any line",
		{"win: You win", "win: {name} wins"}:                      "not a blank",
		{"win: You win", "win: gagn\xe9"}:                         "UTF-8",
		{"your shot: You fire at {square}", "your shot"}:          "{square} once",
		{"hit: hit", "hit: miss"}:                                 "for miss already",
		{"win: You win", "boards: ship S, miss S, hit H, sunk X"}: "of its own",
		{"win: You win", "boards: boat S"}:                        "ship",
		{"enough: 80%", "enough: most"}:                           "not a share",
	} {
		before, after, _ := strings.Cut(brief.Default().Source, "\n"+change[0])
		_, err := brief.Read(strings.NewReader(before + "\n" + change[1] + after))
		line := fmt.Sprintf("line %d: ", strings.Count(before, "\n")+2)
		if err == nil || !strings.HasPrefix(err.Error(), line) || !strings.Contains(err.Error(), strings.Trim(cause, `"`)) {
			t.Errorf("%q: got %v, want %s%s", change[1], err, line, cause)
		}
	}
}

func told(b brief.Brief, line string) string {
	var phrases []string
	for _, p := range b.Wording.PhrasesIn(line) {
		if p.IsShot() {
			phrases = append(phrases, fmt.Sprint(p.Kind, " ", p.Square, " ", p.Answer))
		} else {
			phrases = append(phrases, fmt.Sprint(p.Kind))
		}
	}
	return strings.Join(phrases, "; ")
}

func TestFreeWordingIsReadAsAPersonWould(t *testing.T) {
	b, _ := brief.Named("turing")
	yours, its := fmt.Sprint(brief.YourShot), fmt.Sprint(brief.ComputerShot)
	for line, want := range map[string]string{
		`"Your shot on A4 was a miss"`:                        yours + " A4 miss",
		"Your shot (like A1): Your shot on B2 hit my ship":    yours + " B2 hit",
		"Enter your shot: My shot on C1 was a miss.":          its + " C1 miss",
		"The computer’s shot on D1 was a hit and sank a ship": its + " D1 sunk",
		"Your missile at B3 didn't hit anything":              yours + " B3 miss",
		"YOUR SHOT ON A1 HIT, BUT DID NOT SINK IT":            yours + " A1 hit",
		"You hit my ship at A2. I fired at B1 and sunk yours": yours + " A2 hit; " + its + " B1 sunk",
		"You sank my Submarine!":                              fmt.Sprint(brief.YourSinking),
		"Your Cruiser has been sunk.":                         fmt.Sprint(brief.ComputerSinking),
		"I am the winner!":                                    fmt.Sprint(brief.Loss),
		"I won't go easy on you. Enter your shot, such as A1": "",
	} {
		if got := told(b, line); got != want {
			t.Errorf("%s: got %q, want %q", line, got, want)
		}
	}
}

func TestExactWordingTakesOnlyTheWordAfterTheSquare(t *testing.T) {
	got := told(brief.Default(), "> You fire at B2: hit, not sunk. you win? Computer fires at C3: miss")
	if want := fmt.Sprint(brief.YourShot, " B2 hit; ", brief.ComputerShot, " C3 miss"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzRead(f *testing.F) {
	data, _ := os.ReadFile("testdata/format1.txt")
	f.Add(string(data), "Disparas a C5: agua")
	f.Fuzz(func(t *testing.T, file, line string) {
		b, err := brief.Read(strings.NewReader(file))
		if err != nil {
			return
		}
		for _, p := range b.Wording.PhrasesIn(line) {
			if !strings.Contains(line, p.Text) {
				t.Errorf("%q is not in %q", p.Text, line)
			}
		}
	})
}
