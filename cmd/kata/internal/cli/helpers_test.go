package cli_test

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/cli"
	"github.com/battleship/battleship/cmd/kata/internal/course"
)

type result struct {
	status      int
	out, errors string
}

func kata(t testing.TB, dir string, args ...string) result {
	var out, errors bytes.Buffer
	status := cli.Run(t.Context(), dir, args, &out, &errors)
	return result{status, out.String(), errors.String()}
}

func (r result) want(t testing.TB, status int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if r.status != status || !strings.Contains(r.out+r.errors, text) {
			t.Errorf("want status %d and %q, got status %d:\n%s%s", status, text, r.status, r.out, r.errors)
		}
	}
}

// enrol makes a workspace, with some files written into it.
func enrol(t testing.TB, name string, files course.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	kata(t, ".", "new", dir).want(t, 0, "Made a workspace")
	write(dir, files)
	return dir
}

func write(dir string, files course.Files) {
	for name, text := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700)
		os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600)
	}
}

// solved returns a lesson's files as a perfect student would leave them.
func solved(l course.Lesson) course.Files {
	return course.Reference().Only(l.Owned()).With(l.ReferenceTests())
}

func snapshot(dir string) course.Files {
	files := course.Files{}
	fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = string(data)
		}
		return nil
	})
	return files
}

func goCommand(t testing.TB, dir, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %q: %v\n%s", args, err, out)
	}
	return string(out)
}
