package cli_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// begin makes a project from scratch, with some files written into it.
func begin(t testing.TB, name string, files gosrc.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	kata(t, ".", "new", "--scratch", dir).want(t, 0, "read BRIEF.md")
	write(dir, files)
	return dir
}

func TestAProjectFromScratchIsAnEmptyMainAndABrief(t *testing.T) {
	t.Parallel()
	dir := begin(t, "Zoë Ng", nil)
	goCommand(t, dir, "", "vet", "./...")
	files := snapshot(dir)
	if want := []string{".gitignore", ".kata/scratch", "BRIEF.md", "go.mod", "main.go"}; !slices.Equal(files.Names(), want) {
		t.Errorf("it holds %q", files.Names())
	}
	if files["main.go"] != "package main\n\nfunc main() {\n}\n" {
		t.Errorf("main.go is %q", files["main.go"])
	}
	brief := files["BRIEF.md"]
	if _, first, _ := strings.Cut(brief, "\n## "); !strings.HasPrefix(first, "Planning sheet") {
		t.Errorf("the brief begins with %.20q", first)
	}
	if strings.Count(brief, "\n## Stage ") != 5 || strings.Contains(brief, "<!--") {
		t.Errorf("the brief should have five stages and no hints:\n%s", brief)
	}
	kata(t, ".", "new", "--scratch", dir).want(t, 1, "not empty")
}

func TestAProjectIsCheckedStageByStage(t *testing.T) {
	t.Parallel()
	dir := begin(t, "new", nil)
	kata(t, dir, "check").want(t, 1, "FAIL  works       Stage 1, Menu", "there is no git history", "Next: read stage 1")
	kata(t, dir, "status").want(t, 0, "That earns 0 of 10")
	kata(t, dir, "hint").want(t, 0, "Stage 1, hint 1 of 3", "Ask again")
	kata(t, dir, "hint", "1").want(t, 0, "Stage 1, hint 2 of 3")
	kata(t, dir, "hint", "5").want(t, 0, "Stage 5, hint 1 of 3")
	kata(t, dir, "check", "6").want(t, 2, "no such stage")
	kata(t, dir, "catch-up", "1").want(t, 1, "for the lessons")
	kata(t, dir, "update").want(t, 1, "for the lessons")
	write(dir, gosrc.Files{"main.go": "package main\nfunc main() {", "notes/todo.txt": ""})
	kata(t, filepath.Join(dir, "notes"), "check").want(t, 1, "does not build", "main.go:2:")
	kata(t, dir, "hint").want(t, 1, "name the stage")
}

func TestWatchCommitsEachStepOfAProject(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := begin(t, "new", nil)
	katatest.Init(t, dir)
	seen := watch(t, dir, []string{"--commit"},
		gosrc.Files{"sum_test.go": "package main\nimport \"testing\"\nfunc TestSum(t *testing.T) { if sum(1, 2) != 3 { t.Fail() } }"},
		gosrc.Files{"sum.go": "package main\nfunc sum(a, b int) int { return a + b }"})
	result{out: seen}.want(t, 0, "Committed as red", "undefined: sum", "Committed as green", "they notice 1 of 1 small fault")
	if log := katatest.Git(t, dir, "log", "--format=%s"); strings.Count(log, "\n") != 3 || !strings.HasPrefix(log, "green: ") {
		t.Errorf("the log is:\n%s", log)
	}
}

func TestGradingAClassOfProjects(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	begun := begin(t, "begun", nil)
	katatest.Init(t, begun)
	katatest.Commit(t, begun, "\x1b[2Jstart", gosrc.Files{"ship/ship.go": "package ship\nfunc Length() int {\nreturn 2\n}"})
	python := katatest.Solution("python").With(gosrc.Files{"RUN": `"` + katatest.Python(t) + `" -S game.py`,
		"TEST": `"` + katatest.Python(t) + `" -S -m unittest`})
	class := katatest.Folder(t, gosrc.Files{"Bo.zip": zipped(under("game", snapshot(begun)))}.
		With(under("=Ann/week 1", course.ScratchStarter(brief.Default()).With(katatest.Solution("go")))).
		With(under("Cy", python)).
		With(under("Di", shipLesson().With(gosrc.Files{".kata/version": "2\n"}))))
	before := snapshot(class)
	out := t.TempDir()
	kata(t, class, "grade", ".", "--out", out).want(t, 0, "4 of 4 projects judged", "10/10  =Ann", "Bo: 1 commit: 1 untested")
	written := snapshot(out)
	want := regexp.MustCompile(`^student,stage1,stage2,stage3,stage4,stage5,works,tested,noticed_percent,coverage_percent,total,out_of,status,notes,id,late,design,adjustment,comment
'=Ann,pass,pass,pass,pass,pass,5,5,[89]\d,9\d,10,10,passed,,,,,,
Bo,fail,fail,fail,fail,fail,0,0,,,0,10,failed,"?stage 1 fails: the program greets .*there are no tests yet"?,,,,,
Cy,pass,pass,pass,pass,pass,5,[\d.]+,\d+,,[\d.]+,10,\w+,.*
Di,,,,,,,,,,,,unreadable,"not marked: this is a workspace for the lessons, .*",,,,,
$`)
	if !want.MatchString(written["marks.csv"]) {
		t.Errorf("got:\n%s", written["marks.csv"])
	}
	result{out: written["evidence.csv"]}.want(t, 0, "'=Ann,,,,,,,,,,,,,,,there is no git history,541,", "\nBo,1,0,0,0,0,0,1,")
	result{out: written["feedback/_Ann.txt"]}.want(t, 0, "=Ann: 10 of 10", "Faults that no test noticed")
	result{out: written["report.html"]}.want(t, 0, "Longest functions:", `<rect class="untested"`)
	result{out: written["feedback/Bo.txt"]}.want(t, 0, "Expected: ", "1 statement, from ship/ship.go:3\n    ?[2Jstart")
	result{out: written["marks.json"]}.want(t, 0, `"stages": 5`, `"tested": null`, `"kind": "untested"`, `"terminal_io": [`)
	book, err := excelize.OpenReader(strings.NewReader(written["marks.xlsx"]))
	if err != nil {
		t.Fatal(err)
	}
	defer book.Close()
	if commits, _ := book.GetCellValue("Evidence", "B3"); commits != "1" {
		t.Errorf("the workbook gives Bo %q commits", commits)
	}
	if !maps.Equal(before, snapshot(class)) {
		t.Error("the students' files were altered")
	}
	kata(t, class, "grade", "Bo.zip", "--lesson", "1", "--out", out).want(t, 1, "of the other track")
	kata(t, class, "grade", "Bo.zip", "--lesson", "1").want(t, 1, "grade it with --scratch")
	kata(t, class, "grade", ".", "--lesson", "1", "--scratch").want(t, 2, "does not go with")
}

func TestAGameThatCannotBeFollowedHasBlankStagesAndItsTestsAreStillJudged(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	python := `"` + katatest.Python(t) + `" -S `
	class := katatest.Folder(t, under("Eve", gosrc.Files{
		"RUN": python + "game.py", "TEST": python + "-m unittest",
		"game.py": "from ship import length\nif input('p to play, q to quit') == 'p':\n  while True: input('Your orders?')\n",
		"ship.py": "def length():\n  return 2 + 1\n",
		"test_ship.py": "import ship, unittest\nclass T(unittest.TestCase):\n" +
			"  def test_length(self): self.assertEqual(ship.length(), 3)\n",
	}))
	out := t.TempDir()
	kata(t, class, "grade", "Eve", "--brief", "turing", "--out", out)
	want := regexp.MustCompile(`\nEve,pass,,,,,,,[1-9]\d*,,,,unreadable,"not marked: .*play it by hand`)
	if written := snapshot(out); !want.MatchString(written["marks.csv"]) {
		t.Errorf("got:\n%s", written["marks.csv"])
	}
}

func TestAWorkspaceRemembersItsBriefButATeacherDoesNotTakeItsWord(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	own := strings.Replace(kata(t, dir, "brief", "default").out, "quit: q, quit", "quit: bye", 1)
	write(dir, gosrc.Files{"own.txt": own, "bad.txt": strings.Replace(own, "board: 4x4", "board: big", 1)})
	kata(t, dir, "new", "--brief", "bad.txt", "game").want(t, 2, `"bad.txt": line 9: `)
	kata(t, dir, "new", "--brief", "turnig", "game").want(t, 2, "did you mean turing?")
	kata(t, dir, "new", "--brief", "own.txt", "game").want(t, 0, "BRIEF.md")
	game := filepath.Join(dir, "game")
	write(game, gosrc.Files{"main.go": firstStageWithBye})
	kata(t, game, "check", "1").want(t, 1, "pass  works       Stage 1")
	kata(t, game, "check", "1", "--brief", "default").want(t, 1, "FAIL  works       Stage 1")
	kata(t, dir, "grade", "game").want(t, 2, "give it with --brief FILE")
	kata(t, dir, "grade", "game", "--brief", "own.txt").want(t, 0, "1/5")
}

const firstStageWithBye = `package main
import ("bufio"; "fmt"; "os")
func main() {
	fmt.Println("Hello")
	for in := bufio.NewScanner(os.Stdin); in.Scan() && in.Text() != "bye"; {
		if in.Text() == "q" { os.Exit(3) }
		fmt.Println(map[string]string{"p": "go", "play": "go", "i": "so", "instructions": "so"}[in.Text()])
	}
}`

func TestAProjectStartsInEachLanguageAndNeedNotComeFromKata(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for _, language := range []string{"ruby", "python", "JavaScript"} {
		dir := filepath.Join(t.TempDir(), "game")
		kata(t, ".", "new", "--scratch", "--language", language, dir).want(t, 0, "BRIEF.md")
		kata(t, dir, "check", "1").want(t, 1, "there are no tests yet", "Next: read stage 1")
	}
	dir := t.TempDir()
	katatest.Init(t, dir)
	katatest.Commit(t, dir, "all", katatest.Solution("ruby"))
	kata(t, filepath.Join(dir, "lib"), "history").want(t, 0, "1 commit: 1 together")
}

func TestAProjectOfTheFirstFormatIsStillOne(t *testing.T) {
	t.Parallel()
	dir := unpack(t, "scratch-version1", t.TempDir())
	kata(t, dir, "hint").want(t, 0, "Stage 1, hint 2 of 3")
}

// BenchmarkCheckProject checks the finished Go solution, after an edit and a commit. Its first
// check, which has 59 commits to replay and an empty cache of its own, is reported apart.
func BenchmarkCheckProject(b *testing.B) {
	b.Setenv("GOCACHE", strings.TrimSpace(goCommand(b, ".", "", "env", "GOCACHE")))
	b.Setenv("XDG_CACHE_HOME", b.TempDir())
	dir := katatest.Clone(b)
	katatest.Init(b, dir)
	write(dir, gosrc.Files{course.ScratchMarker: "1\n"})
	start := time.Now()
	kata(b, dir, "check").want(b, 0, "you have finished")
	first := time.Since(start)
	for b.Loop() {
		edit := fmt.Sprintf("package board\n\nconst edition = %d\n", time.Now().UnixNano())
		katatest.Commit(b, dir, "edit", gosrc.Files{"board/edition.go": edit})
		kata(b, dir, "check").want(b, 0, "you have finished")
	}
	b.ReportMetric(first.Seconds(), "s/first")
}
