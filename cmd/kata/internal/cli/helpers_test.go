package cli_test

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/cli"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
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
func enrol(t testing.TB, name string, files gosrc.Files) string {
	t.Helper()
	dir := filepath.Join(t.TempDir(), name)
	kata(t, ".", "new", dir).want(t, 0, "Made a workspace")
	write(dir, files)
	return dir
}

func write(dir string, files gosrc.Files) {
	files.Write(dir)
}

// watch runs kata watch, and takes one step each time that it waits. It returns all that was printed.
func watch(t *testing.T, dir string, flags []string, steps ...gosrc.Files) (seen string) {
	ctx, stop := context.WithTimeout(t.Context(), 5*time.Minute)
	defer stop()
	output, input := io.Pipe()
	go func() {
		cli.Run(ctx, dir, append([]string{"watch"}, flags...), input, input)
		input.Close()
	}()
	for lines := bufio.NewScanner(output); lines.Scan(); {
		seen += lines.Text() + "\n"
		if !strings.HasPrefix(lines.Text(), "Watching") {
			continue
		}
		if len(steps) == 0 {
			stop()
			continue
		}
		write(dir, steps[0])
		steps = steps[1:]
	}
	return seen
}

// solved returns a lesson's files as a perfect student would leave them.
func solved(l course.Lesson) gosrc.Files {
	return course.Reference().Only(l.Owned()).With(l.ReferenceTests())
}

func snapshot(dir string) gosrc.Files {
	return katatest.Snapshot(dir)
}

func goCommand(t testing.TB, dir, stdin string, args ...string) string {
	t.Helper()
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(stdin)
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-trimpath") // or each new folder would be built afresh
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("go %q: %v\n%s", args, err, out)
	}
	return string(out)
}
