package course

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/slowtest"
)

// build compiles some files as a module.
func mustBuild(t *testing.T, files gosrc.Files, pkg string) {
	t.Helper()
	dir := t.TempDir()
	for name, text := range files {
		path := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(text), 0o600)); err != nil {
			t.Fatal(err)
		}
	}
	cmd := exec.Command("go", "build", pkg)
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestEveryBugAppliesAndCompiles(t *testing.T) {
	slowtest.Only(t)
	files := Reference()
	for _, l := range Lessons() {
		bugged, err := l.Bugged()
		if err != nil || len(l.Bugs()) < 12 {
			t.Errorf("lesson %d has %d bugs: %v", l.Number, len(l.Bugs()), err)
		}
		files = files.With(bugged)
	}
	mustBuild(t, files, "./repl") // which imports every other lesson
}

func TestRenamingALocalBreaksNoBug(t *testing.T) {
	l := Lessons()[6]
	code := Reference().Only(l.Owned())
	renamed := strings.ReplaceAll(code["rules/random.go"], "rng", "dice")
	if renamed == code["rules/random.go"] {
		t.Fatal("there was nothing to rename")
	}
	bugged, err := l.Plant(l.embedded("bugs"), gosrc.Files{"rules/random.go": renamed})
	if err != nil {
		t.Fatal(err)
	}
	mustBuild(t, Reference().With(bugged), "./rules")
}

func TestABugWhoseFunctionHasGoneIsNamed(t *testing.T) {
	l := Lessons()[6]
	_, err := l.Plant(l.embedded("bugs"), gosrc.Files{"rules/random.go": "package rules\n"})
	if err == nil || !strings.Contains(err.Error(), "Set.RandomFleet") {
		t.Errorf("got %v, want an error that names Set.RandomFleet", err)
	}
}
