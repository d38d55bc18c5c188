package record_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf16"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/rulestest"
)

func version1(t testing.TB) string {
	t.Helper()
	data, err := os.ReadFile("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestVersion1OpensWhole(t *testing.T) {
	r, err := record.Load("testdata/version1.txt")
	if err != nil {
		t.Fatal(err)
	}
	winner, _ := r.Game.Winner()
	got := fmt.Sprintln(r.Game.ID(), r.Date.UTC(), r.Game.Rules().Brief(), r.Players, r.Game.First(), r.Seed, r.Chosen, r.Played, r.Help,
		r.Game.Fleet(game.One), r.Game.Fleet(game.Two), r.Game.View(game.One).Shots, winner)
	want := "20260314-093000-k3f9 2026-03-14 08:30:00 +0000 UTC beginner firing=salvo {{human } {computer medium}} 2 7 true 4m30s [hint undo] " +
		"[A1-A2 B1-D1] [C1-C2 D2-D4] [A1 hit B2 miss C1 hit C2 sunk Destroyer A2 sunk Destroyer D4 hit] 2\n"
	if got != want {
		t.Errorf("got  %swant %s", got, want)
	}
}

func TestVersion2OpensWholeAndIsWrittenTheSame(t *testing.T) {
	r, err := record.Load("testdata/version2.txt")
	if err != nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(r.Daily.Date.Format(time.DateOnly), r.Daily.IsPractice, r.IsDaily(), r.Game.View(game.One).Shots)
	if want := "2026-03-14true true [A1 miss H9 hit I9 sunk Destroyer]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	if sample, _ := os.ReadFile("testdata/version2.txt"); !bytes.Equal(r.Text(), sample) {
		t.Errorf("it is written as:\n%s", r.Text())
	}
}

func inUTF16(text string, bigEndian bool) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		if bigEndian {
			unit = unit<<8 | unit>>8
		}
		data = append(data, byte(unit), byte(unit>>8))
	}
	return string(data)
}

func TestARecordSavedByAnotherEditorReadsTheSame(t *testing.T) {
	clean := version1(t)
	for name, text := range map[string]string{
		"clean":             clean,
		"CRLF":              strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark":   "\ufeff" + clean,
		"UTF-16":            inUTF16("\ufeff"+clean, false),
		"UTF-16 big-endian": inUTF16("\ufeff"+clean, true),
		"upper case":        strings.ToUpper(clean),
		"lower case":        strings.ToLower(clean),
		"blank lines":       "\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"stray spaces":      strings.NewReplacer(" ", " \t\u00a0", "\n", " \n ", "=", " = ").Replace(clean),
		"no final newline":  strings.TrimSpace(clean),
		"long dashes":       strings.ReplaceAll(clean, "A1-A2", "A2 – A1"),
		"comments":          "# Homework\n" + strings.ReplaceAll(clean, "first 2", "first: 2 # by a toss"),
	} {
		r, err := record.Read(strings.NewReader(text))
		if err != nil {
			t.Errorf("%s: %v", name, err)
		} else if string(r.Text()) != clean {
			t.Errorf("%s: got\n%s", name, r.Text())
		}
	}
}

func TestDamageIsReportedWithItsLineAndCause(t *testing.T) {
	tests := []struct{ old, new, want string }{
		{"battleship record 1", "chess 1", `line 1: not in the expected format: a record begins "battleship record 1"`},
		{"record 1", "record 3", "line 1: this record is from a newer version of Battleship (format version 3; this one reads up to 2)"},
		{"T09:30:00+01:00", " noon", "line 3: a date is written"},
		{"firing=salvo", "firing=slavo", `line 4: unknown firing rule "slavo": did you mean salvo?`},
		{"rules beginner firing=salvo\n", "", `no "rules" line`},
		{"player 2", "player 1", `line 6: there is already a "player 1" line`},
		{"first 2", "first 3", "line 7: a side is 1 or 2"},
		{"seed 7", "seed x", "line 8: a seed is a whole number"},
		{"4m30s", "-1s", "line 9: a time is written"},
		{"help", "hlep", `line 10: unknown line "hlep": did you mean help?`},
		{"B1-D1", "A1-C1", "line 13: the Submarine overlaps the Destroyer at A1"},
		{"2 place Submarine D2-D4\n", "", "line 15: both fleets must be placed first, and side 2 has no Submarine"},
		{"1 fire C1", "2 fire C1", "line 17: it is the other side's turn"},
		{"fire A2", "fire A1", "line 18: already fired at A1"},
		{"fire D4", "fire \x1b[2J", `line 19: "\x1b" is not a square`},
		{"resign\n", "resign\n2 resign", "line 21: the game is over"},
	}
	for _, test := range tests {
		r, err := record.Read(strings.NewReader(strings.Replace(version1(t), test.old, test.new, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) || r.Game != nil {
			t.Errorf("with %q: got %v, want %s", test.new, err, test.want)
		}
	}
}

func TestAFileOverTheLimitIsRefused(t *testing.T) {
	_, err := record.Read(strings.NewReader(version1(t) + strings.Repeat("\n", 1<<20)))
	if !errors.Is(err, record.ErrTooLarge) {
		t.Errorf("got %v, want %v", err, record.ErrTooLarge)
	}
}

func TestOtherPeoplesTextCannotAddLinesOrControlCodes(t *testing.T) {
	g := game.New("test", rules.Classic(), game.One)
	g.Concede(game.Concession{Side: game.Two, Forfeit: "said #1\n1 resign"})
	bot := record.Player{Kind: record.Bot, Name: "C# \x1b[2J\nbot```"}
	r, err := record.Read(bytes.NewReader(record.Record{Game: g, Players: record.Players{One: bot, Two: bot}}.Text()))
	if err != nil {
		t.Fatal(err)
	}
	if c, _ := r.Game.Concession(); c.Forfeit != "said #1 1 resign" || r.Players.One.Name != "C# ?[2J bot```" {
		t.Errorf("got %q and %q", c.Forfeit, r.Players.One.Name)
	}
}

func random(seed game.Seed) record.Record {
	r := record.Record{
		Game:    rulestest.Game(seed),
		Date:    time.Unix(1e9+int64(seed), 0).UTC(),
		Players: record.Players{One: record.Player{Kind: record.Bot, Name: "Große Placementa"}, Two: record.Player{Kind: record.Computer, Name: "hard"}},
		Seed:    seed - 5,
		Played:  time.Duration(seed) * time.Second,
	}
	if seed%3 == 0 {
		r.Game.Concede(game.Concession{Side: game.One, Forfeit: []string{"", "too slow"}[seed%2]})
	}
	return r
}

func TestWritingThenReadingGivesTheSameGame(t *testing.T) {
	for seed := range game.Seed(300) {
		want := random(seed)
		if got, err := record.Read(bytes.NewReader(want.Text())); err != nil || !reflect.DeepEqual(got, want) {
			t.Fatalf("seed %d: %v, reading\n%s", seed, err, want.Text())
		}
	}
}

func TestARecordCutAtAnyByteOpensOrIsRefusedByLine(t *testing.T) {
	for seed := range game.Seed(5) {
		whole := random(seed)
		for text := whole.Text(); len(text) > 0; text = text[:len(text)-1] {
			r, err := record.Read(bytes.NewReader(text))
			if err != nil && !strings.HasPrefix(err.Error(), "line ") || err == nil && len(r.Game.Moves()) > len(whole.Game.Moves()) {
				t.Fatalf("seed %d, cut at %d: %v", seed, len(text), err)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(version1(f)))
	f.Add(random(3).Text())
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := record.Read(bytes.NewReader(data))
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\n") {
				t.Errorf("the error holds a control code: %q", err)
			}
			return
		}
		if again, err := record.Read(bytes.NewReader(r.Text())); err != nil || !reflect.DeepEqual(again.Game.Moves(), r.Game.Moves()) {
			t.Errorf("%v, reading back\n%s", err, r.Text())
		}
	})
}

func BenchmarkRead(b *testing.B) {
	g := game.New("bench", rules.Classic(), game.One)
	rng := game.Seed(1).Rand()
	for _, side := range game.Sides() {
		fleet, _ := g.Rules().RandomFleet(nil, rng)
		g.Arrange(side, fleet)
	}
	for range 120 {
		g.Fire(g.Turn(), rulestest.Volley(g.View(g.Turn()), rng))
	}
	text := record.Record{Game: g, Players: record.Players{One: record.Player{Kind: record.Human}, Two: record.Player{Kind: record.Computer, Name: "easy"}}}.Text()
	for b.Loop() {
		if _, err := record.Read(bytes.NewReader(text)); err != nil {
			b.Fatal(err)
		}
	}
}
