//go:build unix

package accept_test

import (
	"flag"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

var times = flag.Int("times", 1, "how often to judge each program")

func build(t testing.TB, source string) string {
	path := filepath.Join(t.TempDir(), "game")
	if out, err := exec.Command("go", "build", "-C", source, "-trimpath", "-o", path).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return path
}

func judge(t testing.TB, timeout time.Duration, command ...string) *accept.Fault {
	folder, typed, err := katatest.Runner(t).AsTyped(t.TempDir(), command)
	if err != nil {
		t.Fatal(err)
	}
	fault, err := accept.Program{Folder: folder, Command: typed, Timeout: timeout}.Judge(t.Context(), func(accept.Stage) {})
	if err != nil {
		t.Fatal(err)
	}
	return fault
}

// correctPrograms makes each command only when it is wanted.
var correctPrograms = map[string]func(testing.TB) []string{
	"ours": func(t testing.TB) []string {
		return []string{build(t, "../../../battleship"), "--rules", "beginner", "--level", "easy"}
	},
	"go solution":     func(t testing.TB) []string { return commandOf(t, "go", katatest.Solution("go")) },
	"python solution": func(t testing.TB) []string { return commandOf(t, "python", katatest.Solution("python")) },
	"small":           func(t testing.TB) []string { return []string{build(t, "./testdata/game")} },
	"clocklike":       func(t testing.TB) []string { return []string{build(t, "./testdata/game"), "seeds with the second"} },
	"forgetful": func(t testing.TB) []string { // which works at a keyboard
		return []string{build(t, "./testdata/game"), "makes a scanner for each line"}
	},
	"unflushed": func(t testing.TB) []string {
		game, _ := filepath.Abs("testdata/game.py")
		return []string{katatest.Python(t), game}
	},
}

func TestACorrectGameOfAnyDesignPasses(t *testing.T) {
	for name, prepare := range correctPrograms {
		t.Run(name, func(t *testing.T) {
			if name != "small" {
				slowtest.Only(t)
			}
			t.Parallel()
			command := prepare(t)
			for range *times {
				if fault := judge(t, time.Minute, command...); fault != nil {
					t.Fatalf("%v: %s", fault.Stage, fault.Text())
				}
			}
		})
	}
}

func TestEachFaultIsFoundAtItsOwnStage(t *testing.T) {
	program := build(t, "./testdata/game")
	for stage, faults := range map[accept.Stage][]string{
		accept.Menu: {"loops at the end of input", "fails at the end of input", "knows only p", "quits on any q", "plays on any p"},
		accept.Placing: {
			"knows only capitals", "needs the bow first", "prints the ends as typed", "takes a diagonal",
			"takes a wrong length", "lets a ship wrap", "lets ships overlap", "checks only the ends for overlap",
			"skips a refused ship", "reads two characters", "has no placing yet",
		},
		accept.Firing: {
			"takes a repeat", "checks only the index", "crashes on an empty line", "never says sunk",
			"sinks after two hits", "hides round the edge", "hides on its own ship", "always hides in one place",
			"charges for a slip", "ends at the first ship", "repeats a hit", "has no firing yet",
		},
		accept.Computer: {"repeats its shots", "answers from the wrong board", "never fires at D4", "has no computer yet"},
		accept.End: {
			"replies after losing", "plays on after winning", "says that the loser wins", "exits after a win",
			"keeps your old shots", "keeps the old damage", "wins in silence", "has no end yet",
		},
	} {
		for _, planted := range faults[len(faults)-slowtest.Pick(1, len(faults)):] {
			t.Run(planted, func(t *testing.T) {
				t.Parallel()
				wantFault(t, stage, program, planted)
			})
		}
	}
}

func TestAFaultIsShownByAShortExchange(t *testing.T) {
	want := `A diagonal places nothing, and the same ship is asked for again.

  TYPED
  "p"
  "A1 B2"
  "C1 C2"

Expected: Placed Destroyer on C1-C2
Got: Placed Destroyer on A1-B2

The last that it had printed:
  BATTLESHIP. You win if you sink both ships.
  menu> Destroyer> Placed Destroyer on A1-B2
`
	if got := judge(t, time.Minute, build(t, "./testdata/game"), "takes a diagonal").Text(); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestAProgramThatMisbehavesGetsAPlainVerdict(t *testing.T) {
	slowtest.Only(t)
	for verdict, script := range map[string]string{
		"still running after": "sleep 60",
		"over 1 MB":           "yes 'Menu>'",
		"exit status 3\n":     `printf '\033[2Joops\n' >&2; exit 3`,
		"does not know":       "echo hello", // which never reads
	} {
		t.Run(verdict, func(t *testing.T) {
			t.Parallel()
			fault := judge(t, time.Second, "sh", "-c", "sleep 60 & "+script)
			if text := fault.Text(); !strings.Contains(text, verdict) || strings.Contains(text, "\x1b") {
				t.Error(text)
			}
		})
	}
}

func BenchmarkAccept(b *testing.B) {
	for name, prepare := range correctPrograms {
		b.Run(name, func(b *testing.B) {
			command := prepare(b)
			for b.Loop() {
				judge(b, time.Minute, command...)
			}
		})
	}
}
