package cli_test

import (
	"archive/zip"
	"io/fs"
	"maps"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/slowtest"
)

// unpack writes the files of a zip that an earlier kata made into a folder.
func unpack(t *testing.T, name, dir string) string {
	t.Helper()
	archive, err := zip.OpenReader("testdata/" + name + ".zip")
	if err != nil {
		t.Fatal(err)
	}
	defer archive.Close()
	fs.WalkDir(archive, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(archive, name); err == nil {
			write(dir, gosrc.Files{name: string(data)})
		}
		return nil
	})
	return dir
}

func TestAnUntouchedWorkspaceOfTheFirstReleaseStartsAtLessonOneAndCatchesUp(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := unpack(t, "workspace-version1", t.TempDir())
	kata(t, dir, "check").want(t, 1, "Lesson 1:", "no tests yet")
	kata(t, dir, "hint").want(t, 0, "Lesson 1, step 1, hint 1 of 2")
	kata(t, dir, "catch-up", "5").want(t, 0, "brought up to date")
	goCommand(t, dir, "", "vet", "./...")
	kata(t, dir, "catch-up", "10").want(t, 0, "is filled in")
	if out := goCommand(t, dir, "p\nr\nb5\n", "run", "./cmd/battleship", "--no-save"); !strings.Contains(out, "You fire at B5") {
		t.Errorf("the game prints:\n%s", out)
	}
}

func TestCodeWrittenForTheFirstReleasePassesEveryLesson(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := unpack(t, "answers-version1", unpack(t, "workspace-version1", t.TempDir()))
	// This local shares its name with a function in a file that is no longer given.
	write(dir, gosrc.Files{"repl/loop.go": strings.ReplaceAll(snapshot(dir)["repl/loop.go"], "word", "title")})
	r := kata(t, dir, "grade", ".", "--csv")
	marks := strings.Split(strings.Split(r.out, "\n")[1], ",")[1:]
	for n := range 10 {
		// Its tests need not catch the bugs that have been planted since.
		if red, valid, green := marks[4*n], marks[4*n+1], marks[4*n+3]; red != "pass" || valid != "pass" || green != "pass" {
			t.Errorf("lesson %d does not pass:\n%s", n+1, r.out)
		}
	}
}

func TestAWorkspaceOfTheFirstReleaseUpdatesAndKeepsTheStudentsCode(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := unpack(t, "answers-version1", unpack(t, "workspace-version1", t.TempDir()))
	before := snapshot(dir).Where(course.IsOwned)
	kata(t, dir, "update").want(t, 0, "up to date")
	if !maps.Equal(before, snapshot(dir).Where(course.IsOwned)) {
		t.Error("the student's code was changed")
	}
	goCommand(t, dir, "", "vet", "./...")
}

func TestAWorkspaceOfVersion2ChecksAndCatchesUp(t *testing.T) {
	t.Parallel()
	dir := unpack(t, "workspace-version2", t.TempDir())
	kata(t, dir, "check").want(t, 1, "Lesson 1:", "no tests yet")
	kata(t, dir, "catch-up", "10").want(t, 0, "is filled in")
	goCommand(t, dir, "", "vet", "./...")
}

func TestCodeThatAnOlderCatchUpHandedOutStillPlaysAfterAnUpdate(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	dir := unpack(t, "caught-up-version2", unpack(t, "workspace-version2", t.TempDir()))
	kata(t, dir, "update").want(t, 0, "up to date")
	out := goCommand(t, dir, "p\nr\nb5\nb5\nmenu\ndaily\na1\na2\n", "run", "./cmd/battleship", "--no-save")
	for _, want := range []string{"You already fired at B5", "You fire at A2"} {
		if !strings.Contains(out, want) {
			t.Errorf("the game does not print %q:\n%s", want, out)
		}
	}
}
