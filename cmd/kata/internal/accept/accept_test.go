//go:build unix

package accept_test

import (
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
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

func judgeBy(t testing.TB, b brief.Brief, timeout time.Duration, command ...string) accept.Verdict {
	folder, typed, err := katatest.Runner(t).AsTyped(t.TempDir(), command)
	if err != nil {
		t.Fatal(err)
	}
	program := accept.Program{Folder: folder, Command: typed, Brief: b, Timeout: timeout}
	if slices.Contains(command, "asks for a size") {
		program.Opening = []string{"4"}
	}
	judge := program.Judge
	if strings.Contains(t.Name(), "/") { // a row of a table, which looks only at the marks
		judge = program.Marks
	}
	verdict, err := judge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func judge(t testing.TB, timeout time.Duration, command ...string) accept.Verdict {
	return judgeBy(t, brief.Default(), timeout, command...)
}

// marksOf is "1.3--" for a program that passes stages 1 and 3, fails 2, and does not reach the rest.
func marksOf(v accept.Verdict) (marks string) {
	for s := accept.Menu; s <= accept.End; s++ {
		switch {
		case v.Passes(s):
			marks += fmt.Sprint(int(s))
		case v.Fault(s) != nil:
			marks += "."
		default:
			marks += "-"
		}
	}
	return marks
}

func textOf(v accept.Verdict) string {
	text := marksOf(v)
	for _, f := range v.Faults(accept.End) {
		text += fmt.Sprint("\n", f.Stage, ": ", f.Text())
	}
	return text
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
	"clocklike in each game": func(t testing.TB) []string {
		return []string{build(t, "./testdata/game"), "seeds each game with the second"}
	},
	"methodical": func(t testing.TB) []string { return []string{build(t, "./testdata/game"), "fires in order"} },
	"talkative":  func(t testing.TB) []string { return []string{build(t, "./testdata/game"), "explains for any word"} },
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
				if v := judge(t, time.Minute, command...); marksOf(v) != "12345" {
					t.Fatal(textOf(v))
				}
			}
		})
	}
}

func TestOneSlipCostsOnlyItsOwnStage(t *testing.T) {
	t.Parallel()
	program := build(t, "./testdata/game")
	for want, faults := range map[string][]string{
		".2345": {
			"loops at the end of input", "fails at the end of input", "knows only play", "quits on any q", "plays on any p",
			"has no instructions", "reads only the first word", "knows only p",
		},
		"1.345": {
			"knows only capitals", "needs the bow first", "prints the ends as typed", "takes a diagonal",
			"takes a wrong length", "lets a ship wrap", "lets ships overlap", "checks only the ends for overlap",
			"skips a refused ship", "crashes on one square", "misspells Placed", "keeps the squares of a refused ship",
		},
		"12.45": {
			"takes a repeat", "hides round the edge", "always hides in one place", "hides only along rows",
			"never hides on D4", "charges for a slip", "repeats a hit",
		},
		"123.5": {
			"repeats its shots", "never fires at D4", "peeks at one shot in five", "peeks at its first shot", "peeks to miss",
			"peeks when it is behind", "peeks",
		},
		"1234.": {
			"replies after losing", "plays on after winning", "says that the loser wins", "exits after a win",
			"keeps your old shots", "keeps the old damage", "wins in silence", "hides once", "has no end yet",
			"ends at the first ship", "hides afresh only after a win", "plays again at once",
		},
		"1.---": {"has no placing yet"},
		"12.--": {"has no firing yet"},
		"123..": {"has no computer yet"},
		"1..45": {"reads two characters"},
		"12..5": {"never says sunk"},
	} {
		for _, planted := range faults[len(faults)-slowtest.Pick(1, len(faults)):] {
			t.Run(planted, func(t *testing.T) {
				t.Parallel()
				for range *times {
					if v := judge(t, time.Minute, program, planted); marksOf(v) != want {
						t.Errorf("want %s, got %s", want, textOf(v))
					}
				}
			})
		}
	}
}

func TestTuringsBriefTakesAnyUsualWordingAndFindsEachFault(t *testing.T) {
	t.Parallel()
	program := build(t, "./testdata/turing")
	b, _ := brief.Named("turing")
	for want, ways := range map[string][]string{
		"12345": {
			"tells its own shot first", "tells a sinking on the next line", "tells only the sinking", "lists what has sunk",
			"plays on any word", "leaves on any word", "charges for a repeat", "asks for a size", "quits in a game",
			"fires together+tells a sinking on the next line+charges for a repeat",
		},
		".234.": {"ignores q"},
		"1.345": {"takes a gap", "lets ships overlap", "crashes off the board"},
		"12.45": {"damages on a repeat", "hides in one place"},
		"123.5": {"fires in order", "avoids your squares", "peeks"},
		"1234.": {"exits after a game", "shows the menu twice to leave", "keeps the old damage", "plays again at once"},
	} {
		for _, way := range ways[len(ways)-slowtest.Pick(1, len(ways)):] {
			t.Run(way, func(t *testing.T) {
				t.Parallel()
				timeout := time.Minute
				if way == "ignores q" {
					timeout = 2 * time.Second
				}
				for range *times {
					if v := judgeBy(t, b, timeout, append([]string{program}, strings.Split(way, "+")...)...); marksOf(v) != want {
						t.Errorf("want %s, got %s", want, textOf(v))
					}
				}
			})
		}
	}
}

func TestWordingThatMatchesNoPatternIsShownBesideThePatterns(t *testing.T) {
	t.Parallel()
	b, _ := brief.Named("turing")
	text := textOf(judgeBy(t, b, time.Minute, build(t, "./testdata/turing"), "speaks like a pirate"))
	for _, want := range []string{"  Arr, ye blasted ", "No line was like any of these", "{square} ... {answer}", "sunk, sank"} {
		if !strings.Contains(text, want) {
			t.Errorf("no %q in %s", want, text)
		}
	}
}

func TestATeachersBriefCanHaveAnotherBoardAndFleet(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	text := strings.NewReplacer("board: 4x4", "board: 6x7", "fleet: Destroyer 2, Submarine 3", "fleet: Tug 2, Barge 4, Ferry 3").
		Replace(brief.Default().Source)
	b, err := brief.Read(strings.NewReader(text))
	game := []string{build(t, "../../../battleship"), "--no-save", "--level", "hard", "--size", "6x7", "--fleet"}
	if v := judgeBy(t, b, time.Minute, append(game, "Tug:2,Barge:4,Ferry:3")...); err != nil || marksOf(v) != "12345" {
		t.Error(err, textOf(v))
	}
}

func TestAFaultIsShownByAShortExchange(t *testing.T) {
	t.Parallel()
	want := regexp.MustCompile(`^A diagonal places nothing, and the same ship is asked for again.

  TYPED
  "p"
  "(..) (..)"
(  ".. .."
)?
Expected: (Placed Destroyer on ..-..|nothing more)
Got: Placed Destroyer on ..-..

The last that it had printed:
  BATTLESHIP. You win if you sink both ships.
  menu> Destroyer> Placed Destroyer on ..-..
$`)
	v := judge(t, time.Minute, build(t, "./testdata/game"), "takes a diagonal")
	if f := v.Fault(accept.Placing); f == nil || !want.MatchString(f.Text()) {
		t.Error(textOf(v))
	}
}

func TestAProgramThatMisbehavesGetsAPlainVerdict(t *testing.T) {
	slowtest.Only(t)
	for verdict, script := range map[string]string{
		"still running after": "sleep 60",
		"over 1 MB":           "yes 'Menu>'",
		"exit status 3\n":     `printf '\033[2Joops\n' >&2; exit 3`,
		"nothing new":         "echo hello", // which never reads
	} {
		t.Run(verdict, func(t *testing.T) {
			t.Parallel()
			text := textOf(judge(t, time.Second, "sh", "-c", "sleep 60 & "+script))
			if !strings.Contains(text, verdict) || strings.Contains(text, "\x1b") {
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
