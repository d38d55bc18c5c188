package repl_test

import (
	"strings"
	"testing"
	"unicode"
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

func TestALineIsAMoveBeforeItIsACommand(t *testing.T) {
	wantIn(t, reply(t, "classic", "p", "r", "row b column 5"), "\nYou fire at B5: ")
}

func TestATabIsASpace(t *testing.T) {
	wantIn(t, reply(t, "classic", "p", "r", "b\t5"), "\nYou fire at B5: ")
}

func TestASlipGetsTheNearestCommandShipOrDirection(t *testing.T) {
	wantRefusal(t, "classic", []string{"p", "r"}, "hlep", "did you mean help?")
	wantRefusal(t, "classic", []string{"p", "r"}, "cruser", "did you mean Cruiser?")
	wantRefusal(t, "classic", []string{"p"}, "a1 rihgt", "did you mean right?")
}

func TestAWordThatIsNearNothingGetsAnExampleOfAShot(t *testing.T) {
	wantRefusal(t, "classic", []string{"p", "r"}, "xxa1yy", "type a letter and a number, like b2, or help")
}

func TestACommandIsRefusedAtTheWrongTime(t *testing.T) {
	wantRefusal(t, "classic", []string{"p"}, "hint", "once your fleet is placed")
	wantRefusal(t, "classic", []string{"p", "r"}, "play", "between games")
	wantRefusal(t, "classic", []string{"p", "r"}, "done", "in a game with a friend")
	wantRefusal(t, "classic", []string{"p", "r", "a1"}, "r", "before the first shot")
	wantRefusal(t, "classic", []string{"play friend"}, "peek", "only in battle")
	for _, help := range []string{"hint", "odds", "undo"} {
		wantRefusal(t, "classic", []string{"play friend", "r", "done", "r", "done"}, help, "only against the computer")
	}
}

func TestACommandIsRefusedWithWordsThatItDoesNotTake(t *testing.T) {
	for line, cause := range map[string]string{
		"hint b5":      "nothing after it",
		"enemy resign": "only for yourself",
		"row k":        "Row K would be off the board",
		"undo -3":      "how many turns",
	} {
		wantRefusal(t, "classic", []string{"p", "r", "a1"}, line, cause)
	}
}

func TestClearTakesEveryShipOffTheBoard(t *testing.T) {
	wantIn(t, typed(t, seeded("beginner"), "p", "r", "clear", "a1 a2"), "Placed Destroyer on A1-A2")
}

func TestAShipMayShareItsNameWithACommand(t *testing.T) {
	wantIn(t, typed(t, seeded("fleet=Tug:2,Random:2"), "p", "random a1 a2", "random"), "Placed Random on A1-A2", "Placed Tug on ")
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

func TestPolitenessChangesNothing(t *testing.T) {
	inBattle := []string{"p", "r", "a1", "a2"}
	for polite, plain := range map[string]string{"undo please": "undo", "undo 2 turns": "undo 2", "help me": "help"} {
		if got, want := reply(t, "classic", append(inBattle, polite)...), reply(t, "classic", append(inBattle, plain)...); got != want {
			t.Errorf("%q gives:\n%s", polite, got)
		}
	}
	wantIn(t, reply(t, "classic", "play easy, please"), "against easy")
}
