package history_test

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
)

func replay(t testing.TB, dir string) history.Timeline {
	t.Helper()
	timeline, err := history.Replay(t.Context(), katatest.Runner(t), history.RepositoryOf(dir), asItIs(dir), func(int) func() { return func() {} })
	if err != nil {
		t.Fatal(err)
	}
	return timeline
}

func asItIs(dir string) history.Workspace {
	files := katatest.Snapshot(dir).Where(func(name string) bool { return !strings.HasPrefix(name, ".git/") })
	return history.Workspace{Track: course.Scratch, Files: files}
}

// started returns a repository whose first commit is a new project.
func started(t *testing.T) string {
	dir := t.TempDir()
	katatest.Init(t, dir)
	katatest.Commit(t, dir, "other", course.ScratchStarter(brief.Default()))
	return dir
}

func code(text string) gosrc.Files {
	return gosrc.Files{"ship/ship.go": "package ship\n" + text}
}

func tests(conditions ...string) gosrc.Files {
	text := "package ship\nimport \"testing\"\n"
	for i, condition := range conditions {
		text += fmt.Sprintf("func Test%d(t *testing.T) { if !(%s) { t.Fail() } }\n", i+1, condition)
	}
	return gosrc.Files{"ship/ship_test.go": text}
}

// wantKindsAsSubjects checks a history in which each commit's subject is its kind.
func wantKindsAsSubjects(t *testing.T, timeline history.Timeline, commits int) {
	t.Helper()
	isWrong := func(s history.Step) bool { return string(s.Kind) != s.Subject }
	if len(timeline.Steps) != commits || slices.ContainsFunc(timeline.Steps, isWrong) {
		t.Errorf("got:\n%+v", timeline)
	}
}

func TestEachKindOfStepIsToldFromWhatTheTestsDo(t *testing.T) {
	t.Parallel()
	dir := started(t)
	const length = "func Length() int { return 2 }\n"
	for _, step := range []struct {
		kind  history.Kind
		files gosrc.Files
	}{
		{history.Red, tests("Size() == 2")},
		{history.StillRed, code("func Size() int { return 0 }")},
		{history.Broken, code("func Size() int { return")},
		{history.Green, code("func Size() int { return 2 }")},
		{history.Refactor, code(length).With(tests("Length() == 2"))},
		{history.TestAfter, tests("Length() == 2", "Length() > 0")},
		{history.Broken, code("func Length() int { return -2 }")},
		{history.Green, code(length)},
		{history.Together, code(length + "func Width() int { return 1 }").With(tests("Length() == 2", "true", "Width() == 1"))},
		{history.Untested, code(length + "func Width() int { return 1 }\nfunc Name() string {\nn := ``\nreturn n\n}")},
		{history.Other, gosrc.Files{"notes.md": "More nouns."}},
		{history.Refactor, code(length + "func Width() int { return 1 }")},
		{history.Untested, code(length + "func Width() int {\nprint(`wide`)\nprintln()\nreturn 1\n}")},
	} {
		katatest.Commit(t, dir, string(step.kind), step.files)
	}
	timeline := replay(t, dir)
	wantKindsAsSubjects(t, timeline, 14)
	if unasked := timeline.Unasked(); len(unasked) != 2 || unasked[0].Unasked != 2 || unasked[0].Place != "ship/ship.go:5" {
		t.Errorf("no test asked for %+v", unasked)
	}
}

func TestAGreenCannotCarryAWholeGameAndDroppingTestsIsNoRefactor(t *testing.T) {
	t.Parallel()
	dir := started(t)
	katatest.Commit(t, dir, "red", tests("Length() == 2"))
	katatest.Commit(t, dir, "untested", code("func Length() int { return 2 }\nfunc Rest() {\n"+strings.Repeat("println()\n", 11)+"}"))
	katatest.Commit(t, dir, "other", tests("true"))
	wantKindsAsSubjects(t, replay(t, dir), 4)
}

func TestEachSideOfAMergeIsJudgedByItsOwnParent(t *testing.T) {
	t.Parallel()
	dir := started(t)
	katatest.Commit(t, dir, "red", tests("Length() == 2"))
	katatest.Git(t, dir, "checkout", "-q", "-b", "side")
	katatest.Commit(t, dir, "green", code("func Length() int { return 2 }"))
	katatest.Git(t, dir, "checkout", "-q", "main")
	katatest.Commit(t, dir, "other", gosrc.Files{"notes.md": "Meanwhile."})
	katatest.Git(t, dir, "merge", "-q", "-m", "merge", "side")
	wantKindsAsSubjects(t, replay(t, dir), 5)
}

func TestAProjectInAFolderOfALargerRepositoryHasItsOwnHistory(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	katatest.Init(t, top)
	katatest.Commit(t, top, "another course", gosrc.Files{"essay.go": "not Go"})
	dir := filepath.Join(top, "week [1]")
	os.Mkdir(dir, 0o700)
	katatest.Commit(t, dir, "other", course.ScratchStarter(brief.Default()))
	katatest.Commit(t, top, "another course", gosrc.Files{"essay.go": "still not"})
	katatest.Commit(t, dir, "red", tests("Length() == 2"))
	wantKindsAsSubjects(t, replay(t, dir), 2)
}

func TestWithoutAHistoryItSaysSo(t *testing.T) {
	t.Parallel()
	empty := t.TempDir()
	katatest.Init(t, empty)
	for dir, want := range map[string]string{
		t.TempDir(): "There is no git history. No mark depends on it.\n",
		empty:       "There are no commits yet. No mark depends on it.\n",
		katatest.Folder(t, gosrc.Files{".git/HEAD": "damaged"}): "The git history cannot be read: git says: fatal: not a git repository",
	} {
		if got := replay(t, dir).Text(); !strings.HasPrefix(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestOnlyTheNewestOfAVeryLongHistoryIsReplayed(t *testing.T) {
	t.Parallel()
	dir := started(t)
	var stream strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter test <test@example.invalid> %d +0000\n", 1e9+i)
		stream.WriteString("data 8\n\x1b[2Jwipe\n")
		if i == 0 {
			stream.WriteString("from refs/heads/main^0\n")
		}
	}
	cmd := exec.Command("git", "-C", dir, "fast-import", "--quiet")
	cmd.Stdin = strings.NewReader(stream.String())
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	timeline := replay(t, dir)
	if got := timeline.Summary(); got != "200 commits: 200 other; only the newest 200 commits are replayed" {
		t.Error(got)
	}
	if subject := timeline.Steps[0].Subject; subject != "?[2Jwipe" {
		t.Errorf("a subject is shown as %q", subject)
	}
}

func TestCommitMakesTheStepsAndLeavesOtherWorkAlone(t *testing.T) {
	t.Parallel()
	top := t.TempDir()
	katatest.Init(t, top)
	gosrc.Files{"essay.txt": "staged"}.Write(top)
	katatest.Git(t, top, "add", "essay.txt")
	dir := filepath.Join(top, "game")
	for _, save := range []struct {
		files gosrc.Files
		want  string
	}{
		{course.ScratchStarter(brief.Default()).With(gosrc.Files{".gitignore": ""}), "other: the start"},
		{nil, ""},
		{gosrc.Files{"ship/ship_test.go": "package ship\nfunc Test("}, ""},
		{tests("testing.Shrot()"), ""},
		{gosrc.Files{".env": "KEY=1", ".main.go.swp": "", "main.go~": "", "game": strings.Repeat("x", 2<<20)}, ""},
		{tests("Length() == 2"), "red: the tests in ship do not compile"},
		{code("func Length() int { return 0 }"), ""},
		{code("func Length() int { return 2 }"), "green: the tests in ship build and pass"},
		{code("func Length() int { return 1 + 1 }"), "refactor: the tests still pass"},
	} {
		save.files.Write(dir)
		if got, err := history.Commit(t.Context(), katatest.Runner(t), dir, asItIs(dir)); got != save.want || err != nil {
			t.Fatalf("got %q and %v, want %q", got, err, save.want)
		}
	}
	if got := replay(t, dir).Summary(); got != "4 commits: 1 red, 1 green, 1 refactor, 1 other" {
		t.Error(got)
	}
	if status := katatest.Git(t, top, "status", "--short"); status != "A  essay.txt\n?? game/.env\n?? game/.main.go.swp\n?? game/game\n?? game/main.go~\n" {
		t.Errorf("the status is %q", status)
	}
	katatest.Git(t, top, "checkout", "-q", "--detach")
	if _, err := history.Commit(t.Context(), katatest.Runner(t), dir, asItIs(dir)); err == nil {
		t.Error("it would commit on no branch")
	}
}

var whole = flag.Bool("whole", false, "replay all of the Go solution's history, and not only its start")

func TestTheGoSolutionsHistoryIsAsItsAuthorLabelledIt(t *testing.T) {
	t.Parallel()
	labels := map[history.Kind]string{history.TestAfter: "late-test"}
	dir := katatest.Clone(t)
	commits := 59
	if !*whole {
		commits = 10
		if out, err := exec.Command("git", "-C", dir, "reset", "--hard", "HEAD~47").CombinedOutput(); err != nil {
			t.Fatalf("%v: %s", err, out)
		}
	}
	timeline := replay(t, dir)
	for _, s := range timeline.Steps[1:] {
		if label, _, _ := strings.Cut(s.Subject, ":"); label != cmp.Or(labels[s.Kind], string(s.Kind)) {
			t.Errorf("%+v", s)
		}
	}
	if len(timeline.Steps) != commits {
		t.Errorf("there are %d steps", len(timeline.Steps))
	}
}
