package project_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

func judgeUpTo(t *testing.T, files gosrc.Files, last accept.Stage) project.Report {
	t.Helper()
	r := katatest.RunnerWith(t, runner.Options{Memory: 256 * runner.MiB, NoSandbox: !katatest.Runner(t).Confines()})
	report, err := project.Judge(t.Context(), r, project.Work{Files: files, Brief: brief.Default()}, last, project.Unwatched())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func wantPage(t *testing.T, report project.Report, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if !strings.Contains(report.Page(), text) {
			t.Errorf("want %q in:\n%s", text, report.Page())
		}
	}
}

// menu is a game that passes stage 1, and whose one test notices a few faults.
func menu() gosrc.Files {
	return course.ScratchStarter(brief.Default()).With(gosrc.Files{
		"cmd/game/main.go": `package main
import ("bufio"; "fmt"; "os"; "battleship/menu")
func main() {
	fmt.Println("Hello")
	for in := bufio.NewScanner(os.Stdin); in.Scan() && menu.Replies[in.Text()] != "bye"; {
		fmt.Println(menu.Replies[in.Text()])
	}
}`,
		"menu/menu.go": `package menu
var Replies = map[string]string{"p": "go", "play": "go", "i": "so", "instructions": "so", "q": "bye", "quit": "bye"}
func IsRow(n int) bool {
	return n >= 0 && n < 4
}`,
		"menu/menu_test.go": "package menu\nimport \"testing\"\nfunc TestRow(t *testing.T) { if !IsRow(0) { t.Error(`no row 0`) } }",
	})
}

func TestAnUntouchedProjectIsNotAttempted(t *testing.T) {
	t.Parallel()
	report := judgeUpTo(t, course.ScratchStarter(brief.Default()), accept.End)
	if report.Status() != judge.NotAttempted || report.Total() != 0 || report.OutOf() != 10 {
		t.Errorf("%s, %v of %d", report.Status(), report.Total(), report.OutOf())
	}
	wantPage(t, report, "FAIL  works       Stage 1, Menu", "there are no tests yet", "Next: read stage 1 in BRIEF.md")
}

func TestEachStageEarnsAPointAndItsTestsUpToAnother(t *testing.T) {
	t.Parallel()
	report := judgeUpTo(t, menu(), accept.End)
	wantPage(t, report, "pass  works       Stage 1", "FAIL  works       Stage 2", "1 test passes, and runs 25% of the statements",
		"menu/menu.go:4, in IsRow\n    - return n >= 0 && n < 4\n    + return n >= 0 || n < 4", "Got: no such line", "kata hint")
	share := report.Tested.Mutants.Share()
	if want := 1 + share/0.8; share == 0 || share > 0.5 || report.Total() < want-0.05 || report.Total() > want+0.05 {
		t.Errorf("a share of %v earns %v", share, report.Total())
	}
	if early := judgeUpTo(t, menu(), accept.Menu); early.Works.FirstFault() != nil || strings.Contains(early.Page(), "Stage 2") {
		t.Errorf("only stage 1 was asked for:\n%s", early.Page())
	}
}

func TestAPackageThatNothingImportsTakesNoFaults(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := firstStage("").With(gosrc.Files{"notes/notes.go": "package notes\nfunc Idea(n int) int { return n + 1 }"})
	wantPage(t, judgeUpTo(t, files, accept.Menu), "small faults: 100%")
}

func TestWhatStandsInTheWayIsNamed(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const test = "package menu\nimport \"testing\"\n"
	for name, c := range map[string]struct {
		change gosrc.Files
		remove string
		want   []string
	}{
		"a slip": {change: gosrc.Files{"menu/more.go": "package menu\nvar x int = ``"}, want: []string{"does not build", "menu/more.go:2:"}},
		"a misnamed test": {
			change: gosrc.Files{"menu/Menu_Test.Go": menu()["menu/menu_test.go"]}, remove: "menu/menu_test.go",
			want: []string{"menu/Menu_Test.Go is not run", "Next: rename"},
		},
		"no main":      {change: gosrc.Files{"main.go": "package game"}, remove: "cmd/game/main.go", want: []string{"no package main"}},
		"two programs": {change: gosrc.Files{"tool/main.go": "package main\nfunc main() { print() }"}, want: []string{"cmd/game was played"}},
		"a red test": {
			change: gosrc.Files{"menu/red_test.go": test + "func TestRed(t *testing.T) { t.Error(\"\\x1b[2Jtoo red\") }"},
			want:   []string{"FAIL  tests       TestRed fails", "?[2Jtoo red", "TestRed is set aside", "Next: make TestRed pass"},
		},
		"a test of nothing yet": {
			change: gosrc.Files{"menu/red_test.go": test + "func TestRed(t *testing.T) { Later() }"},
			want:   []string{"the tests in menu do not build", "undefined: Later"},
		},
		"a test that eats memory": {
			change: gosrc.Files{"menu/red_test.go": test + "func TestRed(*testing.T) { for s := `x`; ; s += s {} }"},
			want:   []string{"FAIL  tests       your test used more than 256 MiB of memory (TestRed)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := judgeUpTo(t, menu().With(c.change).Without(gosrc.Files{c.remove: ""}), accept.Menu)
			if wantPage(t, report, c.want...); report.Status() != judge.Failed {
				t.Errorf("it is %s", report.Status())
			}
		})
	}
}

func TestWhatThisMachineCannotRunIsNotMarked(t *testing.T) {
	t.Parallel()
	for want, files := range map[string]gosrc.Files{
		`RUN: cannot start "no-such-language game"`: {"RUN": "no-such-language game"},
		"RUN holds no command":                      {"RUN": "# to do\n"},
		"go.mod:3: unknown directive":               menu().With(gosrc.Files{"go.mod": "module battleship\n\nneed it"}),
	} {
		report := judgeUpTo(t, files, accept.End)
		if wantPage(t, report, want); report.Status() != judge.Unreadable {
			t.Errorf("it is %s", report.Status())
		}
	}
}

func TestARunFileMayBuildTheGameFirst(t *testing.T) {
	t.Parallel()
	files := katatest.Solution("python")
	files["source.txt"] = files["game.py"]
	delete(files, "game.py")
	delete(files, "RUN")
	delete(files, "test_game.py")
	python := `"` + katatest.Python(t) + `" -S`
	build := python + ` -c "import os; os.rename('source.txt', 'game.py')"`
	files["RUN.txt"] = "\ufeff# Build, and then play.\r\n" + build + "\r\n\r\n" + python + " game.py\r\n"
	report := judgeUpTo(t, files, accept.End)
	if wantPage(t, report, "there are no tests yet"); report.Total() != 5 || report.OutOf() != 10 {
		t.Errorf("%s, %v of %d:\n%s", report.Status(), report.Total(), report.OutOf(), report.Page())
	}
	delete(files, "source.txt")
	wantPage(t, judgeUpTo(t, files, accept.End), "does not build", "FileNotFoundError")
}

func TestATestThatIsStillRedCostsTheOthersNothing(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	clean := judgeUpTo(t, menu(), accept.Menu)
	for want, body := range map[string]string{
		"undefined: Later":           "Later()",
		"at menu/menu_test.go:4\n\n": "var none []int; t.Log(none[0])",
	} {
		files := menu()
		files["menu/menu_test.go"] += "\nfunc TestRed(t *testing.T) { " + body + " }"
		red := judgeUpTo(t, files, accept.Menu)
		if wantPage(t, red, want, "TestRed is set aside"); red.Total() != clean.Total() {
			t.Errorf("%s earns %v", body, red.Total())
		}
	}
}

// firstStage is a finished one, with a main of one line, and tests in which one subtest is to come.
func firstStage(subtest string) gosrc.Files {
	return gosrc.Files{
		"go.mod":  "module battleship\ngo 1.26",
		"main.go": "package main\nimport (\"os\"; \"battleship/menu\")\nfunc main() { menu.Run(os.Stdin, os.Stdout) }",
		"menu/menu.go": `package menu
import ("bufio"; "fmt"; "io")
var replies = map[string]string{"p": "go", "play": "go", "i": "so", "instructions": "so"}
func Run(in io.Reader, out io.Writer) {
	fmt.Fprintln(out, "Hello")
	for lines := bufio.NewScanner(in); lines.Scan() && lines.Text() != "q" && lines.Text() != "quit"; {
		fmt.Fprintln(out, replies[lines.Text()])
	}
}`,
		"menu/menu_test.go": `package menu
import ("strings"; "testing")
func TestMenu(t *testing.T) {
	for typed, want := range map[string]string{"p": "go\n", "q\np": "", "quit\np": ""` + subtest + `} {
		t.Run(typed, func(t *testing.T) {
			var out strings.Builder
			if Run(strings.NewReader(typed), &out); out.String() != "Hello\n"+want { t.Error(out.String()) }
		})
	}
}`,
	}
}

func TestAFinishedFirstStagePassesThoughNoTestRunsItsMain(t *testing.T) {
	t.Parallel()
	report := judgeUpTo(t, firstStage("").Without(gosrc.Files{"go.mod": ""}), accept.Menu)
	if wantPage(t, report, "100%", "kata supplied one"); report.Status() != judge.Passed || report.Total() != 2 {
		t.Errorf("it earns %v:\n%s", report.Total(), report.Page())
	}
}

func TestARedSubtestIsSetAsideAloneAndKeepsTheMarkFromBeingFull(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	report := judgeUpTo(t, firstStage(`, "i (a+b)": "later"`), accept.Menu)
	if wantPage(t, report, "TestMenu/i_(a+b) is set aside", "100%"); report.Total() != 1.9 {
		t.Errorf("it earns %v:\n%s", report.Total(), report.Page())
	}
}

func TestATestThatAsksOnlyThatAGameEndsEarnsLittle(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := katatest.Solution("go").Where(func(name string) bool { return !gosrc.IsTest(name) })
	files["game/ends_test.go"] = `package game_test
import ("math/rand"; "strings"; "testing"; "battleship/computer"; "battleship/game")
func TestAGameEnds(t *testing.T) {
	typed := "p\nA1 A2\nB1 B3\n" + strings.ReplaceAll("A1 A2 A3 A4 B1 B2 B3 B4 C1 C2 C3 C4 D1 D2 D3 D4 ", " ", "\n")
	var out strings.Builder
	game.New(strings.NewReader(typed), &out, computer.New(rand.New(rand.NewSource(1)))).Run()
	if !strings.Contains(out.String(), "You win") && !strings.Contains(out.String(), "You lose") { t.Error("no end") }
}`
	report := judgeUpTo(t, files, accept.End)
	if wantPage(t, report, "only crashed the tests"); report.TestedMark() > 1.5 {
		t.Errorf("it earns %v:\n%s", report.TestedMark(), report.Page())
	}
}

func TestTestsThatAssertNothingEarnNothing(t *testing.T) {
	t.Parallel()
	report := judgeUpTo(t, menu().With(gosrc.Files{
		"menu/first.go":     "package menu\nfunc First() int { return []int{1}[0] }",
		"menu/menu_test.go": "package menu\nimport \"testing\"\nfunc TestRuns(t *testing.T) { First() }",
	}), accept.Menu)
	if wantPage(t, report, "FAIL  tests       they assert nothing"); report.TestedMark() != 0 {
		t.Errorf("they earn %v", report.TestedMark())
	}
}

// Two runs in one folder would each find the other's file.
func TestGamesThatAreRunAtOnceDoNotShareTheirFiles(t *testing.T) {
	t.Parallel()
	files := menu()
	files["cmd/game/main.go"] = strings.Replace(files["cmd/game/main.go"], "func main() {", `func main() {
		if err := os.Mkdir("playing", 0o700); err != nil { panic(err) }
		defer os.Remove("playing")
		defer time.Sleep(20 * time.Millisecond)`, 1)
	files["cmd/game/main.go"] = strings.Replace(files["cmd/game/main.go"], `"os";`, `"os"; "time";`, 1)
	report, err := project.Play(t.Context(), katatest.Runner(t), project.Work{Files: files, Brief: brief.Default()})
	if err != nil || report.Works.Passed() != 1 {
		t.Errorf("%v:\n%s", err, report.Page())
	}
}
