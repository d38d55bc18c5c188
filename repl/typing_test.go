package repl_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/battleship/battleship/rules/notation"
)

// reply returns what was printed after the last line of a script.
func reply(t *testing.T, ruleText string, script ...string) string {
	t.Helper()
	before := typed(t, seeded(ruleText), script[:len(script)-1]...)
	_, after, _ := strings.Cut(typed(t, seeded(ruleText), script...)[len(before)-1:], "\n")
	return after[:strings.LastIndex(after[:len(after)-1], "\n")+1]
}

// wantRefusal checks that a line gets one line in reply, and changes nothing.
func wantRefusal(t *testing.T, ruleText string, setUp []string, line, cause string) {
	t.Helper()
	if got := reply(t, ruleText, append(setUp, line)...); !strings.Contains(got, cause) || strings.Count(got, "\n") != 1 {
		t.Errorf("%.30q: got %q, want one line with %q", line, got, cause)
	}
	if got, want := reply(t, ruleText, append(setUp, line, "board")...), reply(t, ruleText, append(setUp, "board")...); got != want {
		t.Errorf("%.30q changed the game:\n%s", line, got)
	}
}

func TestTheFirstShot(t *testing.T) {
	for line, square := range map[string]string{
		"b5": "B5", "  B5  ": "B5", "b 5": "B5", "b-5": "B5", "b,5": "B5", "5b": "B5", "b05": "B5",
		"fire b5": "B5", "a10": "A10", "J10": "J10", "ｂ５": "B5", "b\t5": "B5", "row b column 5": "B5",
	} {
		wantIn(t, reply(t, "classic", "p", "r", line), "\nYou fire at "+square+": ")
	}
	for line, cause := range map[string]string{
		"a11":     "off the board",
		"k1":      "off the board",
		"b0":      "off the board",
		"d":       "no column",
		"7":       "no row",
		"xxa1yy":  "not a square",
		"a1x":     "not a square",
		"b5 b6":   "one shot a turn",
		"В5":      "a Cyrillic letter, not a Latin one",
		"hlep":    "did you mean help?",
		"cruser":  "did you mean Cruiser?",
		"play":    "between games",
		"hint b5": "nothing after it",
		"row z":   "off the board",
		"row b5":  "A row is a letter",

		"b5\x00":                         "control code",
		"\x1b[31mb5":                     "control code",
		"b5\u009b":                       "control code",
		"b5\xff":                         "not valid UTF-8",
		strings.Repeat(" ", 4095) + "b5": "over 4 KB",
	} {
		wantRefusal(t, "classic", []string{"p", "r"}, line, cause)
	}
}

func TestALineOfExactlyTheLimitIsRead(t *testing.T) {
	wantIn(t, reply(t, "classic", "p", "r", strings.Repeat(" ", 4094)+"b5"), "You fire at B5")
}

func TestPlacingByHand(t *testing.T) {
	tests := []struct{ before, line, placement, cause string }{
		{line: "a1 a2", placement: "A1-A2"},
		{line: "a2 a1", placement: "A1-A2"},
		{line: "a1-a2", placement: "A1-A2"},
		{line: "a1 right", placement: "A1-A2"},
		{line: "b1 up", placement: "A1-B1"},
		{line: "d3 d4", placement: "D3-D4"},
		{line: "sub b1 d1", placement: "B1-D1"},
		{line: "a1 a3", cause: "3 squares, needs 2"},
		{line: "a1 a1", cause: "1 square, needs 2"},
		{line: "a2 a3 a4", cause: "3 squares, needs 2"},
		{line: "a1 b2", cause: "not in one row or column"},
		{line: "a4 b1", cause: "not in one row or column"},
		{line: "a4 a5", cause: "off the board"},
		{line: "a4 right", cause: "off the board"},
		{line: "a1 rihgt", cause: "did you mean right?"},
		{line: "fire a1", cause: "before you fire"},
		{line: "hint", cause: "once your fleet is placed"},
		{line: "undo", cause: "no move to take back"},
		{before: "a1 a2", line: "b1 c1 d1", placement: "B1-D1"},
		{before: "a1 a2", line: "d1 b1 c1", placement: "B1-D1"},
		{before: "a1 a2", line: "b1 b3", placement: "B1-B3"},
		{before: "a1 a2", line: "destroyer a2 a3", placement: "A2-A3"},
		{before: "a1 a2", line: "b1 b2 b4", cause: "gap at B3"},
		{before: "a1 a2", line: "b1 b1 b3", cause: "B1 twice"},
		{before: "a1 a2", line: "b1 c2 d3", cause: "not in one row or column"},
		{before: "a1 a2", line: "a2 c2", cause: "overlaps the Destroyer at A2"},
		{before: "b1 b2", line: "a2 c2", cause: "overlaps the Destroyer at B2"},
	}
	for _, test := range tests {
		if test.cause != "" {
			wantRefusal(t, "beginner", []string{"p", test.before}, test.line, test.cause)
		} else if got := beginning(reply(t, "beginner", "p", test.before, test.line), "Placed "); len(got) != 1 || !strings.HasSuffix(got[0], " on "+test.placement) {
			t.Errorf("%q: got %q, want %s", test.line, got, test.placement)
		}
	}
}

func TestAnIllegalLastShipIsAskedForAgain(t *testing.T) {
	out := typed(t, seeded("beginner"), "p", "a1 a2", "a1 a3", "b2")
	wantNotIn(t, out, "You fire at", "Fire>")
	if asked := strings.Count(out, "Place Submarine"); asked != 3 {
		t.Errorf("asked %d times:\n%s", asked, out)
	}
}

func TestOneSquareShips(t *testing.T) {
	wantIn(t, typed(t, seeded("size=3 fleet=2,1,1"), "p", "a1 a2", "b3", "c1"),
		"Placed Gunboat on B3\n", "Placed Launch on C1\n", "A  D D .", "B  . . G", "C  L . .")
}

func TestAShipMayShareItsNameWithACommand(t *testing.T) {
	wantIn(t, typed(t, seeded("fleet=Tug:2,Random:2"), "p", "random a1 a2", "random"), "Placed Random on A1-A2", "Placed Tug on ")
}

func TestOtherGamesWaysToWriteAMove(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), "p", "a4 h", "c2r", "2:D7:E7", "r", "Move: A10", "Move: A9", "3,4"),
		"Placed Battleship on A4-A8", "Placed Cruiser on C2-C5", "Placed Destroyer on D7-E7",
		"\nYou fire at A10: ", "\nYou fire at A9: ", "Rows are letters: for row 3, column 4, write C4")
}

func TestAScriptIsNotWarnedOfProvenWater(t *testing.T) {
	wantIn(t, typed(t, seeded("russian"), "p", "r", "e5", "d4"), "\nYou fire at D4: miss")
}

func TestRefusalsInBattle(t *testing.T) {
	for line, cause := range map[string]string{
		"a1":            "already fired at A1",
		"cruiser b1 b4": "cannot move once the battle has begun",
		"b1 right":      "cannot move once the battle has begun",
		"r":             "before the first shot",
		"row k":         "Row K would be off the board",
		"undo twice":    "how many turns",
	} {
		wantRefusal(t, "classic", []string{"p", "r", "a1"}, line, cause)
	}
}

func TestASalvoIsRefusedWhole(t *testing.T) {
	for line, cause := range map[string]string{
		"a1 a2 a3 a4 a1":  "A1 twice",
		"a1 a2 a3 a4":     "takes 5 squares",
		"a1 a2 a3 a4 a11": "off the board",
	} {
		wantRefusal(t, "salvo", []string{"p", "r"}, line, cause)
	}
}

func TestRandomPlacesTheRestAndThenDealsAgain(t *testing.T) {
	placed := beginning(typed(t, seeded("classic"), "p", "a1 a5", "r", "r", "r"), "Placed ")
	if len(placed) != 15 || slices.Equal(placed[:5], placed[5:10]) || slices.Equal(placed[5:10], placed[10:]) {
		t.Errorf("got %q", placed)
	}
}

func TestUndoTakesBackEachChangeToTheFleet(t *testing.T) {
	for _, change := range []string{"r", "clear", "b1 b4", "battleship j1 j5"} {
		if got, want := reply(t, "classic", "p", "a1 a5", change, "undo", "board"), reply(t, "classic", "p", "a1 a5", "board"); got != want {
			t.Errorf("after %s and undo:\n%s", change, got)
		}
	}
}

func TestUndoThenTheSameShotsGivesTheSameGame(t *testing.T) {
	for _, level := range []string{"easy", "medium", "hard", "expert"} {
		got := reply(t, "classic", "p "+level, "r", "a1", "b2", "j9", "undo", "undo 2", "a1", "b2", "c3", "log")
		if want := reply(t, "classic", "p "+level, "r", "a1", "b2", "c3", "log"); got != want {
			t.Errorf("%s: got\n%swant\n%s", level, got, want)
		}
	}
}

func TestAScriptPlaysTheSameHoweverItWasSaved(t *testing.T) {
	const clean = "p\nr\nb5\nc6"
	want := typed(t, seeded("classic"), clean)
	var wide []byte
	for _, unit := range utf16.Encode([]rune("\ufeff" + clean)) {
		wide = append(wide, byte(unit>>8), byte(unit))
	}
	for name, script := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n") + "\r",
		"CR":              strings.ReplaceAll(clean, "\n", "\r"),
		"byte-order mark": "\ufeff" + clean,
		"UTF-16":          string(wide) + "\x00",
	} {
		if got := typed(t, seeded("classic"), script); got != want {
			t.Errorf("%s: got\n%s", name, got)
		}
	}
}

func FuzzLines(f *testing.F) {
	f.Add("p salvo hard\nr\nhint\na1 a2 a3 b1 b2\nundo\nrow b\nresign\nreview\nreplay\np")
	f.Add("p\na1 right\nclear\n\x1b[2J\naround\ncolumn 99999\nhelp ?\nodds")
	f.Fuzz(func(t *testing.T, script string) {
		// The save command writes where it is told to.
		if len(script) > 200 || strings.Contains(notation.Fold(strings.ReplaceAll(script, "\x00", "")), "save") {
			t.Skip()
		}
		out := typed(t, seeded("beginner"), script)
		if !utf8.ValidString(out) || strings.ContainsFunc(out, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
			t.Errorf("the output is not plain text: %q", out)
		}
	})
}

func TestWordsThatCouldMeanSomethingElseAreRefused(t *testing.T) {
	for line, cause := range map[string]string{
		"enemy resign":   "only for yourself",
		"undo -3":        "how many turns",
		"undo 1 million": "how many turns",
		"save as":        "file",
	} {
		wantRefusal(t, "classic", []string{"p", "r", "a1", "a2", "a3"}, line, cause)
	}
	wantRefusal(t, "classic", []string{"play friend"}, "peek", "only in battle")
}

func TestPolitenessChangesNothing(t *testing.T) {
	inBattle := []string{"p", "r", "a1", "a2"}
	for polite, plain := range map[string]string{"undo please": "undo", "undo 2 turns": "undo 2", "help me": "help"} {
		if got, want := reply(t, "classic", append(inBattle, polite)...), reply(t, "classic", append(inBattle, plain)...); got != want {
			t.Errorf("%q gives:\n%s", polite, got)
		}
	}
	wantIn(t, reply(t, "classic", "play easy, please"), "against easy")
}

func TestARowShowsTheEnemysShipsOnceTheGameIsOver(t *testing.T) {
	const rules = "size=2 fleet=2,2" // a ship on every square
	wantIn(t, reply(t, rules, "p", "r", "row a enemy"), "All untried")
	wantNotIn(t, reply(t, rules, "p", "r", "resign", "row a enemy"), "All untried")
}

func TestAResumedSalvoRecallsBothWholeVolleys(t *testing.T) {
	config := seeded("salvo")
	config.ScreenReader = true
	file := filepath.Join(t.TempDir(), "game.txt")
	out := typed(t, config, "p", "r", "j1 j2 j3 j4 j5", "a1 a2 a3 a4 a5", "save "+file, "resign", "resume "+file)
	if got := beginning(out, "Earlier, your shot"); len(got) != 5 || !strings.Contains(got[0], "A1") {
		t.Errorf("it recalls %q", got)
	}
}

func TestShipsArePlacedWithTillAndByNamesThatHoldAHyphen(t *testing.T) {
	out := typed(t, seeded("fleet=Sous-marin:3,Porte-avions:5"), "p", "porte-avions a1 till a5", "c1 until c3")
	wantIn(t, out, "Placed Porte-avions on A1-A5", "Placed Sous-marin on C1-C3")
}
