//go:build unix

package cli_test

import (
	"archive/zip"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

func runScript(dir, setting string, command ...string) (string, error) {
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), setting)
	out, err := cmd.CombinedOutput()
	return string(out), err
}

// unpackedPack returns a folder as Gradescope lays it out, which any user can enter.
func unpackedPack(t *testing.T, handIn gosrc.Files, points string, flags ...string) string {
	root := t.TempDir()
	os.Chmod(filepath.Dir(root), 0o755)
	kata(t, root, append([]string{"autograder", "gradescope", "pack.zip"}, flags...)...).want(t, 0, points)
	kata(t, root, "autograder", "gradescope", "pack.zip").want(t, 1, "already there")
	pack, err := zip.OpenReader(filepath.Join(root, "pack.zip"))
	if err != nil {
		t.Fatal(err)
	}
	defer pack.Close()
	if err := os.CopyFS(filepath.Join(root, "source"), pack); err != nil {
		t.Fatal(err)
	}
	write(root, under("submission/my-battleship copy", handIn).With(under("submission/my-battleship", handIn)))
	return root
}

// gradescope runs the scripts of a pack on a hand-in, and returns each test's name and score.
func gradescope(t *testing.T, handIn gosrc.Files, points string, flags ...string) string {
	root := unpackedPack(t, handIn, points, flags...)
	for _, script := range []string{"source/setup.sh", "source/run_autograder"} {
		if out, err := runScript(root, "AUTOGRADER="+root, "./"+script); err != nil {
			t.Fatalf("%s: %v\n%s", script, err, out)
		}
	}
	var results struct {
		Tests []struct {
			Name     string
			Score    float64
			MaxScore int `json:"max_score"`
		}
	}
	data, _ := os.ReadFile(filepath.Join(root, "results", "results.json"))
	if err := json.Unmarshal(data, &results); err != nil {
		t.Fatalf("%v:\n%s", err, data)
	}
	return fmt.Sprint(len(results.Tests), results.Tests)
}

func TestTheGradescopeScriptsMarkAHandIn(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	got := gradescope(t, shipLesson(), "8 points", "--lesson", "2-3")
	result{out: got}.want(t, 0, "8 [", "{Lesson 2: green 0 1} {Lesson 3: red 1 1}")
}

func TestTheGradescopeScriptsMarkAProject(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	untested := katatest.Solution("go").Where(func(name string) bool { return !gosrc.IsTest(name) })
	got := gradescope(t, untested, "10 points", "--scratch")
	result{out: got}.want(t, 0, "6 [{Stage 1, Menu 1 1}", "{Stage 5, The end 1 1} {Tested 0 5}]")
}

func TestTheGitHubScriptFailsOnlyOnWorkThatFails(t *testing.T) {
	t.Parallel()
	slowtest.Need(t, "unzip")
	dir := enrol(t, "student", shipLesson())
	kata(t, dir, "autograder", "github", ".").want(t, 2, "--from")
	if written := snapshot(filepath.Join(dir, ".github")); len(written) > 0 {
		t.Errorf("it wrote %q", written.Names())
	}
	source := t.TempDir()
	os.CopyFS(source, battleship.Source())
	katatest.Init(t, source)
	katatest.Commit(t, source, "kata", nil)
	write(dir, gosrc.Files{".github/kata/source.zip": "from an older kata"})
	kata(t, dir, "autograder", "github", ".", "--from", "file://"+source+"#main").want(t, 0, "held the answers")
	if names := snapshot(filepath.Join(dir, ".github")).Names(); len(names) != 2 {
		t.Errorf("the template holds %q", names)
	}
	_, command, _ := strings.Cut(snapshot(dir)[".github/workflows/kata.yml"], "\n      - run: ")
	summary := filepath.Join(t.TempDir(), "summary")
	if out, err := runScript(dir, "GITHUB_STEP_SUMMARY="+summary, strings.Fields(command)...); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	write(dir, gosrc.Files{"ship/ship.go": "package ship\nfunc ("})
	_, err := runScript(dir, "GITHUB_STEP_SUMMARY="+summary, strings.Fields(command)...)
	data, _ := os.ReadFile(summary)
	if (result{out: string(data)}).want(t, 0, "    Lesson 3, Ship: passed", "    FAIL  green"); err == nil {
		t.Error("broken work passes")
	}
}
