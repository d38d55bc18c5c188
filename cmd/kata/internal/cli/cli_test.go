package cli_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

func TestANewWorkspaceIsSoundAndHoldsNoAnswers(t *testing.T) {
	t.Parallel()
	dir := enrol(t, "Zoë Ng", nil)
	goCommand(t, dir, "", "vet", "./...")
	goCommand(t, dir, "", "mod", "graph") // as an editor would
	for name, text := range snapshot(dir) {
		if strings.Contains(text, "sqlite") {
			t.Errorf("%s has part of the server in it", name)
		}
		if gosrc.IsTest(name) || strings.Contains(text, "<!-- hint") || course.IsOwned(name) && !course.IsStub(text) {
			t.Errorf("%s gives something away", name)
		}
	}
	kata(t, ".", "new", dir).want(t, 1, "not empty")
	kata(t, filepath.Join(dir, "rules", "game"), "check").want(t, 1, "Lesson 1:", "no tests yet", "Next: Read lessons/01-space.md")
	kata(t, dir, "check", "11").want(t, 2, "no such lesson")
	kata(t, dir, "chekc").want(t, 2, "did you mean check?")
	kata(t, t.TempDir(), "status").want(t, 1, "kata new")
}

func TestTheFirstLessonsFirstTestIsJudgedAsItsTextSays(t *testing.T) {
	t.Parallel()
	text := course.Lessons()[0].Text()
	_, test, _ := strings.Cut(text, "```go\n")
	test, _, _ = strings.Cut(test, "```")
	dir := enrol(t, "student", gosrc.Files{"board/space/coord_test.go": strings.ReplaceAll(test, "\n", "\r\n")})
	before := snapshot(dir)
	kata(t, dir, "check").want(t, 1, "pass  red", "pass  valid", "now   Step 1:", "todo  thorough",
		"FAIL  green", `coord_test.go:13: got "", want "B5"`, "Next: Change board/space/coord.go")
	if !maps.Equal(before, snapshot(dir)) {
		t.Error("checking changed the workspace")
	}
}

func TestStatusAndCheckFollowTheStudent(t *testing.T) {
	t.Parallel()
	dir := enrol(t, "student", solved(course.Lessons()[2]))
	kata(t, dir, "check").want(t, 0, "Lesson 3 is done", "lessons/04-shape.md")
	kata(t, dir, "status").want(t, 0, "Ship                       pass  pass   pass      pass", "Board                      no tests yet", "Next: kata check 1")
}

func TestCatchingUpKeepsTheStudentsWorkAndLeavesAGameThatPlays(t *testing.T) {
	t.Parallel()
	mine := gosrc.Files{
		"ship/ship.go":           "package ship\r\n\r\nfunc  broken(",
		"board/space/digits.go":  "package space\n\nfunc number() {}\n", // the reference has that name too
		"board/space/my_test.go": "package space_test\n",
	}
	dir := enrol(t, "student", mine)
	kata(t, dir, "catch-up", "3").want(t, 0, "kept in _backup/", "lessons/04-shape.md")
	kata(t, dir, "check").want(t, 1, "Lesson 4:")
	kata(t, dir, "catch-up", "10").want(t, 0, "go run ./cmd/battleship")
	after := snapshot(dir)
	backups := after.Where(func(name string) bool { return strings.HasPrefix(name, "_backup") })
	if len(backups) != 1 || backups[backups.Names()[0]] != mine["ship/ship.go"] {
		t.Errorf("the backups are %q", backups)
	}
	delete(mine, "ship/ship.go")
	if !maps.Equal(after.Only(mine.Names()), mine) {
		t.Errorf("the student's files are now %q", after.Only(mine.Names()))
	}
	if out := goCommand(t, dir, "p\nr\nb5\n", "run", "./cmd/battleship", "--no-save"); !strings.Contains(out, "You fire at B5") {
		t.Errorf("the game prints:\n%s", out)
	}
}

func TestCatchingUpKeepsFinishedLessonsAndTheHelpersThatTheyUse(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	work := solved(course.Lessons()[4])
	work["rules/judge.go"] += "\nvar _ = mine()\n"
	work["rules/shape.go"] = course.Lessons()[3].Starter()["rules/shape.go"] + "\nfunc mine() int { return 7 }\n"
	dir := enrol(t, "student", work)
	kata(t, dir, "catch-up", "6").want(t, 0, "You have finished lesson 5")
	if snapshot(dir)["rules/judge.go"] != work["rules/judge.go"] {
		t.Error("the finished lesson was replaced")
	}
	goCommand(t, dir, "", "vet", "./...")
}

func TestCatchingUpInARenamedModuleKeepsItsName(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := enrol(t, "student", nil)
	write(dir, course.InModule(snapshot(dir), "my/game"))
	write(dir, gosrc.Files{".kata/edition": "another"})
	kata(t, dir, "catch-up", "3").want(t, 0, "brought up to date")
	if out := goCommand(t, dir, "", "list", "./ship"); out != "my/game/ship\n" {
		t.Error(out)
	}
	goCommand(t, dir, "", "vet", "./...")
}

func TestAWorkspaceBelowAGoWorkBuilds(t *testing.T) {
	t.Parallel()
	above := t.TempDir()
	write(above, gosrc.Files{"go.work": "go 1.26.0\n"})
	kata(t, above, "new", "student").want(t, 0, "Made a workspace")
	goCommand(t, filepath.Join(above, "student"), "", "test", "./board/space")
}

func TestPlayHasFinishedLessonsInItAndNoOthers(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	work := solved(course.Lessons()[2]).With(gosrc.Files{"board/board.go": "package board\nfunc unfinished("})
	work["ship/ship.go"] += "\nfunc init() { println(`my own ship`) }\n"
	kata(t, enrol(t, "student", work), "play", "--no-save", "--seed", "1").want(t, 0,
		"your code for lesson 3.", "my own ship", "instructions")
}

func TestWatchChecksAgainOnSave(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	seen := watch(t, enrol(t, "student", nil), nil, gosrc.Files{"ship/ship_test.go": "package ship_test\nfunc TestTypo("})
	result{out: seen}.want(t, 0, "Lesson 1:", "Lesson 3:", "ship/ship_test.go:2:")
}

func TestTheLessonsHaveAHistoryToo(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := enrol(t, "student", nil)
	kata(t, dir, "history").want(t, 0, "There is no git history. No mark depends on it.", "kata watch --commit")
	katatest.Init(t, dir)
	first := course.Lessons()[0]
	seen := watch(t, dir, []string{"--commit"}, first.ReferenceTests().Only(first.Tests()[:1]))
	result{out: seen}.want(t, 0, "Committed as other: the start", "Committed as red: Test")
	katatest.Commit(t, dir, "red, it says", solved(first))
	kata(t, dir, "catch-up", "2")
	katatest.Commit(t, dir, "all my own", nil)
	const summary = "4 commits: 1 red, 1 green, 1 handed out, 1 other"
	kata(t, dir, "history").want(t, 0, summary)
	out := t.TempDir()
	kata(t, dir, "grade", ".", "--lesson", "1", "--out", out).want(t, 0, "4/4", "student: "+summary)
	result{out: snapshot(out)["evidence.csv"]}.want(t, 0, "student,commits,red,green,", "\nstudent,4,1,1,")
	if r := kata(t, dir, "grade", ".", "--lesson", "1", "--no-history"); strings.Contains(r.out, "commits") {
		t.Errorf("the history is replayed:\n%s", r.out)
	}
}

// BenchmarkCheck sets a full check of a lesson beside a plain go test. Each round
// edits the code and the tests, as a student does between checks.
func BenchmarkCheck(b *testing.B) {
	for _, l := range course.Lessons() {
		b.Run(fmt.Sprint(l.Number), func(b *testing.B) {
			dir := enrol(b, "student", solved(l))
			kata(b, dir, "catch-up", "10")
			goCommand(b, dir, "", "test", "./"+l.Dir)
			kata(b, dir, "check", fmt.Sprint(l.Number))
			var plain, full time.Duration
			for b.Loop() {
				write(dir, edited(solved(l)))
				start := time.Now()
				goCommand(b, dir, "", "test", "-count=1", "./"+l.Dir)
				plain, start = plain+time.Since(start), time.Now()
				kata(b, dir, "check", fmt.Sprint(l.Number)).want(b, 0, "is done")
				full += time.Since(start)
			}
			b.ReportMetric(full.Seconds()/float64(b.N), "s/check")
			b.ReportMetric(float64(full)/float64(plain), "x-go-test")
		})
	}
}

// BenchmarkSandbox sets a check of every lesson in the sandbox beside the same without it.
func BenchmarkSandbox(b *testing.B) {
	dir := enrol(b, "student", nil)
	took := map[bool]time.Duration{}
	kata(b, dir, "catch-up", "10")
	for b.Loop() {
		for _, l := range course.Lessons() {
			for _, without := range []bool{l.Number%2 == 0, l.Number%2 != 0} {
				write(dir, edited(solved(l)))
				start := time.Now()
				kata(b, dir, "check", fmt.Sprint(l.Number), fmt.Sprint("--no-sandbox=", without)).want(b, 0, "is done")
				took[without] += time.Since(start)
			}
		}
	}
	b.ReportMetric(100*(float64(took[false])/float64(took[true])-1), "%-added")
}

// edited makes files differ from any that the build cache has seen.
func edited(files gosrc.Files) gosrc.Files {
	for name := range files {
		files[name] += fmt.Sprintf("\nconst _ = %d\n", time.Now().UnixNano())
	}
	return files
}

// BenchmarkGrade30 grades thirty students who have finished every lesson, each with
// code and tests that the build cache has not seen.
func BenchmarkGrade30(b *testing.B) {
	for b.Loop() {
		args := []string{"grade"}
		for n := range 30 {
			work := gosrc.Files{}
			for _, l := range course.Lessons() {
				work = work.With(solved(l))
			}
			args = append(args, enrol(b, fmt.Sprint(n), edited(work)))
		}
		if r := kata(b, ".", args...); strings.Count(r.out, "40/40") != 30 {
			b.Fatal(r)
		}
	}
}

func TestAcceptPassesOnlyAWholeGameAndSaysWhyNot(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	game := filepath.Join(t.TempDir(), "game.exe")
	if out, err := exec.Command("go", "build", "-trimpath", "-o", game, "../accept/testdata/game").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	kata(t, filepath.Dir(game), "accept", "game.exe").want(t, 0, "ok    Stage 5, The end", "All five stages pass")
	kata(t, ".", "accept", game, "--any", "takes a repeat").want(t, 1, "ok    Stage 2, Placing\nFAIL  Stage 3, Firing", "A repeat fires nothing", "Got: You fire at")
	kata(t, ".", "accept", "no-such-game --flag").want(t, 1, "cannot start")
}

func TestANewWorkspaceIsSmallAndNeedsNoOtherModule(t *testing.T) {
	t.Parallel()
	dir := enrol(t, "student", nil)
	lines := 0
	for _, text := range snapshot(dir).Where(gosrc.IsGo) {
		lines += strings.Count(text, "\n")
	}
	if modules := goCommand(t, dir, "", "list", "-m", "all"); lines >= 3000 || modules != course.Module+"\n" {
		t.Errorf("it has %d lines of Go, and these modules:\n%s", lines, modules)
	}
}

func TestALaterLessonBringsItsCodeInAnyOrder(t *testing.T) {
	slowtest.Only(t)
	for _, order := range [][]int{{8, 10}, {9, 8}, {10, 9}} {
		t.Run(fmt.Sprint(order), func(t *testing.T) {
			t.Parallel()
			dir := enrol(t, "student", nil)
			write(dir, course.InModule(snapshot(dir), "my/game"))
			for _, number := range order {
				l := course.Lessons()[number-1]
				kata(t, dir, "check", fmt.Sprint(number)).want(t, 1, "write a first test in "+l.Tests()[0])
				if !course.IsStub(snapshot(dir)[l.Owned()[0]]) {
					t.Errorf("lesson %d has no starter", number)
				}
				write(dir, course.InModule(l.ReferenceTests(), "my/game"))
				goCommand(t, dir, "", "vet", "./...")
			}
			if _, err := os.Stat(filepath.Join(dir, "_backup")); err == nil {
				t.Error("something was replaced")
			}
		})
	}
}

func TestWorkThatWasBegunBeforeItsLessonWasBroughtIsKept(t *testing.T) {
	t.Parallel()
	mine := gosrc.Files{"player/ai/simple.go": "package ai // mine"}
	dir := enrol(t, "student", mine)
	kata(t, dir, "hint").want(t, 0, "Added the files for lesson 8", "Lesson 8, step 1, hint 1")
	if after := snapshot(dir); after["player/ai/simple.go"] != mine["player/ai/simple.go"] || after["repl/loop.go"] != "" {
		t.Errorf("it holds %q", after.Names())
	}
	if r := kata(t, dir, "hint"); strings.Contains(r.out, "Added") {
		t.Error(r.out)
	}
}

func TestALessonsStarterIsNotTakenForUntestedCode(t *testing.T) {
	t.Parallel()
	dir := enrol(t, "student", nil)
	katatest.Init(t, dir)
	katatest.Commit(t, dir, "start", nil)
	kata(t, dir, "hint", "9")
	katatest.Commit(t, dir, "lesson 9", nil)
	kata(t, dir, "history").want(t, 0, "2 commits: 2 other")
}
