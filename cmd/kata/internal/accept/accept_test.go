//go:build unix

package accept_test

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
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

func judgeBy(t testing.TB, b brief.Brief, command ...string) accept.Verdict {
	folder, typed, err := katatest.Runner(t).AsTyped(t.TempDir(), command)
	if err != nil {
		t.Fatal(err)
	}
	program := accept.Program{Folder: folder, Command: typed, Brief: b}
	if slices.Contains(command, "asks for a password") {
		program.Opening = []string{"anchor"}
	}
	verdict, err := program.Judge(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return verdict
}

func judge(t testing.TB, command ...string) accept.Verdict {
	return judgeBy(t, brief.Default(), command...)
}

// marksOf is "1.3--" for a program that passes stages 1 and 3, fails 2, and does not reach the rest. A stage
// with no mark is a question mark.
func marksOf(v accept.Verdict) (marks string) {
	for s := accept.Menu; s <= accept.End; s++ {
		switch {
		case v.Passes(s):
			marks += fmt.Sprint(int(s))
		case v.Fault[s] != nil:
			marks += "."
		case v.Outcome[s] == accept.NotFollowed:
			marks += "?"
		default:
			marks += "-"
		}
	}
	return marks
}

func textOf(v accept.Verdict) string {
	text := marksOf(v)
	if !v.IsMarked(accept.End) {
		text += "\n" + v.NotFollowedText()
	}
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
	"with an example": func(t testing.TB) []string {
		return []string{build(t, "./testdata/game"), "explains with an example"}
	},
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
				if v := judge(t, command...); marksOf(v) != "12345" {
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
			"plays for i too", "quits with status 1", "ignores q after the instructions", "ignores p after the instructions",
			"loops at the end of input", "fails at the end of input", "knows only play", "quits on any q", "plays on any p",
			"has no instructions", "reads only the first word", "plays on a part of play", "knows only p",
		},
		"1.345": {
			"knows only capitals", "needs the bow first", "prints the ends as typed", "takes a diagonal",
			"takes a wrong length", "lets a ship wrap", "lets ships overlap", "checks only the ends for overlap",
			"swaps rows and columns",
			"skips a refused ship", "crashes on one square", "misspells Placed", "keeps the squares of a refused ship",
		},
		"12.45": {
			"tells your shot twice", "crashes on an empty line", "hides on its own ship",
			"takes a repeat", "hides round the edge", "always hides in one place", "hides only along rows",
			"never hides on D4", "charges for a slip", "takes a repeat in small letters", "repeats a hit",
		},
		"123.5": {
			"tells its own shot first", "opens fire itself", "answers from the wrong board",
			"repeats its shots", "never fires at D4", "peeks at one shot in five", "peeks at its first shot", "peeks to miss",
			"peeks when it is behind", "peeks",
		},
		"1234.": {
			"says that you win twice",
			"replies after losing", "plays on after winning", "says that the loser wins", "exits after a win",
			"keeps your old shots", "keeps the old damage", "wins in silence", "hides once", "has no end yet",
			"ends at the first ship", "hides afresh only after a win", "plays again at once",
		},
		".234.": {"has no instructions+ignores q after a game"},
		"1.---": {"has no placing yet"},
		"12.--": {"has no firing yet"},
		"123..": {"has no computer yet"},
		"1..45": {"checks only the index", "reads two characters"},
		"12..5": {"sinks after two hits", "never says sunk"},
	} {
		for _, planted := range faults[len(faults)-slowtest.Pick(1, len(faults)):] {
			t.Run(planted, func(t *testing.T) {
				t.Parallel()
				for range *times {
					if v := judge(t, append([]string{program}, strings.Split(planted, "+")...)...); marksOf(v) != want {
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
			"plays on any word", "leaves on any word", "charges for a repeat", "quits in a game", "speaks like a pirate",
			"fires together+tells a sinking on the next line+charges for a repeat", "asks for a password",
			"wants commas", "wants a square to a line", "asks for the Submarine first", "asks for Enter", "asks for a name",
			"draws+tells each shot in one word", "draws+calls both shots mine",
			"names the ship that sinks", "draws+tells a sinking in one word", "tells a sinking in one word",
			"draws+draws a row of the board", "asks for the Submarine first+names both ships",
			"charges for a repeat+asks to play again", "draws+says nothing of your miss",
			"draws+fires together+tells a sinking as a hit+asks for Enter after a game",
			"tells a sinking in one word+tells an old hit again", "draws+calls both shots mine+tells a sinking in one word",
			"draws+speaks like a pirate+shows its last shot at the end+tells only the sinking",
			"speaks like a pirate+tells a sinking on the next line", "speaks like a pirate+tells a sinking in one word",
			"speaks like a pirate+names the ship that sinks", "draws+calls both shots mine+ends with a banner",
			"charges for a repeat+tells only the sinking", "draws+calls both shots mine+fires together+tells a sinking as a hit",
			"asks if quitting is meant+asks for Enter as it leaves", "wants a line after a win+asks for Enter after a game",
			"draws+speaks like a pirate+tells an old hit again",
			"draws+names the ship that you hit+says nothing of its own shot+often fires where you do",
			"draws+says nothing of its own shot+tells an old hit again", "draws+fires first+asks for Enter",
			"draws+fires first+waits after a sinking", "draws+asks for the Submarine first+lists what has sunk+waits after a sinking",
			"draws+asks to keep a quick win+tells a sinking on the next line+wants a line after a win",
			"draws+asks for Enter after a game+asks to play again+wants a line after a win",
			"asks for Enter after a mistake", "asks to keep a quick win", "asks for Enter as it leaves",
			"shows its last shot at the end", "draws+shows its last shot at the end+tells only the sinking",
			"wants a line after a win", "draws+fires together+tells a sinking as a hit",
			"waits after a sinking", "fires first", "draws+fires first", "tells an old hit again", "draws+tells only the sinking+blinks",
			"asks to play again", "draws+shows an example", "asks for Enter after a game", "ends with a banner",
			"draws+shows your ships once+often fires where you do",
			"draws+shows your ships once+often fires where you do+draws your board first",
			"wants a square to a line+draws each ship", "offers the menu",
			"draws+shows every ship at the end+often hides where you do",
			"draws+hides your ships too", "asks if quitting is meant", "leaves with status 1", "draws+says nothing",
			"draws+tells a sinking as a hit", "draws in pictures+tells a sinking as a hit", "draws side by side+says nothing",
			"draws+says nothing+ends with a banner+asks for a name+forgets your name",
			"asks for a size+asks for a level+wants commas+asks for Enter+draws",
		},
		".2345": {"crashes for q", "ignores q"},
		"1.345": {
			"wants a square to a line+swaps the lengths", "takes a gap", "lets ships overlap", "takes a square twice", "draws+takes a gap", "hangs on one square thrice",
			"wants a square to a line+asks again for each bad square", "draws+refuses upright ships+refuses row B",
			"wants a square to a line+crashes off the board", "crashes on letters alone",
			"wants a square to a line+draws each ship+lets a ship run off the board",
			"puts ships a row too low", "draws+puts ships a row too low", "draws+hides your ships too+puts ships a row too low",
			"crashes off the board",
		},
		"12.45": {
			"fires together+crashes as you sink the Cruiser", "hides on its own ship",
			"hides on its own ship+tells a sinking in one word",
			"crashes on a shot of one sign", "damages on a repeat", "draws+shows its ships", "sometimes hangs while hiding",
			"draws+always says that you missed", "draws+always says Hit", "shows its ships at first", "hides in one place",
		},
		"123.5": {
			"tells of shots that it did not fire", "fires twice at a square+calls a repeat a miss",
			"fires together+sometimes crashes as it aims", "calls every ship the Cruiser", "draws+skips its fourth turn",
			"calls every ship the Cruiser+charges for a repeat", "draws+says nothing+fires twice at a square+fires first",
			"sometimes crashes as it aims+charges for a repeat", "sometimes crashes as it aims+tells its own shot first",
			"fires in order", "avoids your squares", "draws+says nothing+fires twice at a square",
			"never fires at D4+fires together", "never fires at D4+fires together+tells your shot at once",
			"never fires at D4+hangs with no square left", "never fires at D4+hangs with no square left+tells your shot at once",
			"draws+tells its sinking as yours", "hangs when it has nearly won", "sometimes crashes as it aims", "peeks",
		},
		"1234.": {
			"charges for a repeat+exits after a game+often fires where you do+is silent on a repeat",
			"draws+says nothing+charges for a repeat+exits after a game",
			"charges for a repeat+exits after a game", "crashes as you win", "plays on after you win",
			"exits after a game", "shows the menu twice to leave", "keeps the old damage", "hangs in a later game",
			"draws+keeps the old ships", "takes its old turns after a win", "crashes in its old turns",
			"plays on after you win+calls both shots mine", "draws+plays on after you win+calls both shots mine",
			"keeps the old damage+loses your misses later", "swaps the winners",
			"hangs as you win", "hangs as you win+tells your shot at once",
			"tells a sinking on the next line+loses in silence", "plays again at once",
		},
		"123..": {"peeks+swaps the winners", "never fires at D4+crashes as you win", "sometimes crashes as it aims+exits after a game"},
		"1.3.5": {"hangs on one square thrice+hangs when it has nearly won"},
		"1.34.": {"draws+refuses row B+refuses every ship in a later game"},
		"12..5": {"peeks+damages on a repeat"}, // which wins before a player who fires at random has hit twice
		"12.--": {"draws+crashes once the ships are placed", "draws+has no firing yet"},
		"1.---": {"crashes on any ship", "hangs on any ship", "crashes at once", "has no placing yet"},
		"12???": {"draws+leaves the game at a shot"},
		"123??": {"says nothing of its own shot"},
		"12?45": {"says nothing of your miss"},
		".????": {"wants whole words", "has no p"},
		"1????": {"has a larger game too", "has a shorter game too", "says nothing", "asks for a secret"},
	} {
		for _, way := range ways[len(ways)-slowtest.Pick(1, len(ways)):] {
			t.Run(way, func(t *testing.T) {
				t.Parallel()
				for range *times {
					if v := judgeBy(t, b, append([]string{program}, strings.Split(way, "+")...)...); marksOf(v) != want {
						t.Errorf("want %s, got %s", want, textOf(v))
					}
				}
			})
		}
	}
}

func TestAGameThatCannotBeFollowedIsShownWhereKataWasLost(t *testing.T) {
	t.Parallel()
	b, _ := brief.Named("turing")
	v := judgeBy(t, b, build(t, "./testdata/turing"), "asks for a secret")
	for _, want := range []string{"Play it by hand", "  What is the secret word"} {
		if !strings.Contains(textOf(v), want) || len(v.Faults(accept.End)) > 0 {
			t.Errorf("want %q and no fault, got %s", want, textOf(v))
		}
	}
}

func TestAHangInPlaceOfTheResultIsCalledAHang(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	b, _ := brief.Named("turing")
	v := judgeBy(t, b, build(t, "./testdata/turing"), "hangs as you lose")
	if marksOf(v) != "1234." || !strings.Contains(textOf(v), "Got: it hung") {
		t.Error(textOf(v))
	}
}

func TestAGameWithItsOwnRandomnessIsJudgedAlikeEachTime(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	source, _ := os.ReadFile("testdata/game.py")
	overlapping := strings.Replace(string(source), "random.choice(free(its))", "random.choice(berths(length))", 1)
	game := filepath.Join(katatest.Folder(t, gosrc.Files{"game.py": overlapping}), "game.py")
	first, second := textOf(judge(t, katatest.Python(t), game)), textOf(judge(t, katatest.Python(t), game))
	if first != second || !strings.HasPrefix(first, "12.45") || !strings.Contains(first, "random choices") {
		t.Errorf("first:\n%s\nand then:\n%s", first, second)
	}
}

func TestATeachersBriefCanHaveAnotherBoardAndFleet(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	text := strings.NewReplacer("board: 4x4", "board: 6x7", "fleet: Destroyer 2, Submarine 3", "fleet: Tug 2, Barge 4, Ferry 3").
		Replace(brief.Default().Source)
	b, err := brief.Read(strings.NewReader(text))
	game := []string{build(t, "../../../battleship"), "--no-save", "--level", "hard", "--size", "6x7", "--fleet"}
	if v := judgeBy(t, b, append(game, "Tug:2,Barge:4,Ferry:3")...); err != nil || marksOf(v) != "12345" {
		t.Error(err, textOf(v))
	}
}

func TestAFaultIsShownByAShortExchange(t *testing.T) {
	t.Parallel()
	want := regexp.MustCompile(`^A ship that is not in one row or column places nothing, and the same ship is asked for again.

  TYPED
  "p"
  ".. .."

Expected: the Destroyer is asked for again
Got: Placed Destroyer on ..-..

The last that it printed:
  Placed Destroyer on ..-..
  Submarine>
$`)
	v := judge(t, build(t, "./testdata/game"), "takes a diagonal")
	if f := v.Fault[accept.Placing]; f == nil || !want.MatchString(f.Text()) {
		t.Error(textOf(v))
	}
}

func TestAProgramThatMisbehavesGetsAPlainVerdict(t *testing.T) {
	slowtest.Only(t)
	for verdict, script := range map[string]string{
		"?????":                       "sleep 60",
		"it hung":                     "while :; do :; done",
		"printing for ever":           "yes 'Menu>'",
		"exit status 3\n":             `printf '\033[2Joops\n' >&2; exit 3`,
		"waits for a line":            "echo hello", // which never reads
		"must keep to its own folder": "echo 1 > " + t.TempDir() + "/score",
	} {
		t.Run(verdict, func(t *testing.T) {
			t.Parallel()
			text := textOf(judge(t, "sh", "-c", "sleep 60 & "+script))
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
				judge(b, command...)
			}
		})
	}
}
