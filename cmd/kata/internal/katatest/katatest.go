// Package katatest holds what the tests of kata's packages share: runners, the two solutions
// to the brief, and git repositories.
package katatest

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

// Solutions is the folder of the sample solutions, from the folder of any package beside this one.
const Solutions = "../testdata/solutions"

// Solution returns the files of the sample solution in "go" or in "python".
func Solution(language string) gosrc.Files {
	return Snapshot(filepath.Join(Solutions, language))
}

// Snapshot returns all the files under a folder.
func Snapshot(dir string) gosrc.Files {
	return gosrc.Read(os.DirFS(dir))
}

// Folder returns a new folder that holds some files.
func Folder(t testing.TB, files gosrc.Files) string {
	t.Helper()
	dir := t.TempDir()
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

// Git runs git in a folder, whatever its user's settings, and returns what it prints.
func Git(t testing.TB, dir string, args ...string) string {
	t.Helper()
	cmd := exec.Command(slowtest.Need(t, "git"), args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("git %q: %v\n%s", args, err, out)
	}
	return string(out)
}

// Init makes a folder a repository that can be committed to.
func Init(t testing.TB, dir string) {
	t.Helper()
	Git(t, dir, "init", "-q", "-b", "main")
	Git(t, dir, "config", "user.name", "test")
	Git(t, dir, "config", "user.email", "test@example.invalid")
	Git(t, dir, "config", "commit.gpgsign", "false")
}

// Commit writes some files in a repository, and commits all that has changed.
func Commit(t testing.TB, dir, message string, files gosrc.Files) {
	t.Helper()
	if err := files.Write(dir); err != nil {
		t.Fatal(err)
	}
	Git(t, dir, "add", "-A")
	Git(t, dir, "commit", "-q", "--allow-empty", "-m", message)
}

// Clone returns a working copy of the Go solution, with its history.
func Clone(t testing.TB) string {
	t.Helper()
	dir := t.TempDir()
	Git(t, Solutions, "clone", "-q", "-b", "main", "go.bundle", dir)
	return dir
}

// Python returns the interpreter itself. What is on the PATH may be a script that finds it,
// and takes several times as long to start.
func Python(t testing.TB) string {
	t.Helper()
	path, err := exec.Command(slowtest.Need(t, "python3"), "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(path))
}

// Runner returns a runner that uses the sandbox, if this machine has one.
func Runner(t testing.TB) *runner.Runner {
	t.Helper()
	r := RunnerWith(t, runner.Options{})
	if r.WhyNoSandbox() != nil {
		return RunnerWith(t, runner.Options{NoSandbox: true})
	}
	return r
}

// RunnerWith returns a runner that lasts as long as the test.
func RunnerWith(t testing.TB, options runner.Options) *runner.Runner {
	t.Helper()
	r, err := runner.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(r.Close)
	return r
}

// NeedSandbox skips a test on a machine that has none, unless the slow tests were asked for.
func NeedSandbox(t testing.TB) {
	t.Helper()
	lack := RunnerWith(t, runner.Options{}).WhyNoSandbox()
	if lack != nil && !slowtest.Enabled {
		t.Skip("there is no sandbox:", lack)
	}
	if lack != nil {
		t.Fatal(lack)
	}
}

// RunFolder returns a folder of a runner's that holds some files.
func RunFolder(t testing.TB, r *runner.Runner, files gosrc.Files) *runner.Folder {
	t.Helper()
	f, err := r.NewFolder(files)
	if err != nil {
		t.Fatal(err)
	}
	return f
}

// Trial runs all of a module's tests.
func Trial(t testing.TB, r *runner.Runner, files gosrc.Files, limit time.Duration) runner.Results {
	t.Helper()
	source := runner.Source{Files: files, Own: files}
	m, err := r.NewModule(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	defer m.Close()
	results, err := m.Test(t.Context(), runner.Trial{Source: source, Judged: files, Time: limit})
	if err != nil {
		t.Fatal(err)
	}
	return results
}
