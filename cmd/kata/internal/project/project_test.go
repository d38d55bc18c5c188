package project_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/rules/slowtest"
)

func judge(t *testing.T, files gosrc.Files, last accept.Stage) project.Report {
	t.Helper()
	report, err := project.Judge(t.Context(), katatest.Runner(t), files, last, project.Unwatched())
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
	return course.ScratchStarter().With(gosrc.Files{
		"cmd/game/main.go": `package main
import ("bufio"; "fmt"; "os"; "battleship/menu")
func main() {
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
	report := judge(t, course.ScratchStarter(), accept.End)
	if report.Status() != project.NotAttempted || report.Total() != 0 || report.OutOf() != 10 {
		t.Errorf("%s, %v of %d", report.Status(), report.Total(), report.OutOf())
	}
	wantPage(t, report, "FAIL  works       Stage 1, Menu", "there are no tests yet", "Next: read stage 1 in BRIEF.md")
}

func TestEachStageEarnsAPointAndItsTestsUpToAnother(t *testing.T) {
	t.Parallel()
	report := judge(t, menu(), accept.End)
	wantPage(t, report, "pass  works       Stage 1", "FAIL  works       Stage 2", "1 test passes, and runs 33% of the statements",
		"menu/menu.go:4, in IsRow\n    - return n >= 0 && n < 4\n    + return n >= 0 || n < 4", `"A1 A2"`, "kata hint")
	share := report.Tested.Mutants.Share()
	if want := 1 + share/0.8; share == 0 || share > 0.5 || report.Total() < want-0.05 || report.Total() > want+0.05 {
		t.Errorf("a share of %v earns %v", share, report.Total())
	}
	if early := judge(t, menu(), accept.Menu); early.Works.Fault != nil || strings.Contains(early.Page(), "Stage 2") {
		t.Errorf("only stage 1 was asked for:\n%s", early.Page())
	}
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
		"a slip":       {change: gosrc.Files{"menu/more.go": "package menu\nvar x int = ``"}, want: []string{"does not build", "menu/more.go:2:"}},
		"no go.mod":    {remove: "go.mod", want: []string{"go mod init battleship"}},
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
			want:   []string{"FAIL  tests       your test used more than 1 GiB of memory (TestRed)"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := judge(t, menu().With(c.change).Without(gosrc.Files{c.remove: ""}), accept.Menu)
			if wantPage(t, report, c.want...); report.Status() != project.Failed {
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
		report := judge(t, files, accept.End)
		if wantPage(t, report, want); report.Status() != project.Unreadable {
			t.Errorf("it is %s", report.Status())
		}
	}
}

func TestAnotherLanguageIsJudgedOnlyOnWhetherItWorks(t *testing.T) {
	t.Parallel()
	files := katatest.Solution("python")
	files["source.txt"] = files["game.py"]
	delete(files, "game.py")
	delete(files, "RUN")
	python := `"` + katatest.Python(t) + `" -S`
	build := python + ` -c "import os; os.rename('source.txt', 'game.py')"`
	files["RUN.txt"] = "\ufeff# Build, and then play.\r\n" + build + "\r\n\r\n" + python + " game.py\r\n"
	report := judge(t, files, accept.End)
	if wantPage(t, report, "only a Go project's tests"); report.Status() != project.Passed || report.Total() != 5 || report.OutOf() != 5 {
		t.Errorf("%s, %v of %d:\n%s", report.Status(), report.Total(), report.OutOf(), report.Page())
	}
	delete(files, "source.txt")
	wantPage(t, judge(t, files, accept.End), "does not build", "FileNotFoundError")
}

func TestATestThatIsStillRedCostsTheOthersNothing(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	clean := judge(t, menu(), accept.Menu)
	for want, body := range map[string]string{
		"undefined: Later":           "Later()",
		"at menu/menu_test.go:4\n\n": "var none []int; t.Log(none[0])",
	} {
		files := menu()
		files["menu/menu_test.go"] += "\nfunc TestRed(t *testing.T) { " + body + " }"
		red := judge(t, files, accept.Menu)
		if wantPage(t, red, want, "TestRed is set aside"); red.Total() != clean.Total() || red.Tested.Covered() != clean.Tested.Covered() {
			t.Errorf("%s earns %v and covers %v", body, red.Total(), red.Tested.Covered())
		}
	}
}

func TestTestsThatAssertNothingEarnNothing(t *testing.T) {
	t.Parallel()
	report := judge(t, menu().With(gosrc.Files{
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
	report, err := project.Play(t.Context(), katatest.Runner(t), files)
	if err != nil || report.Works.Passed != accept.Menu {
		t.Errorf("%v:\n%s", err, report.Page())
	}
}
