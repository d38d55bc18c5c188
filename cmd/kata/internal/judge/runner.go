package judge

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/player/bot/child"
)

// Judge builds and runs tests against its own copy of the reference. It is safe
// for concurrent use, and runs as many builds at once as there are cores.
type Judge struct {
	// Limit is how long one run of tests may take.
	Limit time.Duration

	root    string // an empty folder, over which the go command lays our files
	scratch string
	base    map[string]string // the overlay that makes root the reference
	slots   chan struct{}
}

// New prepares a judge, which must be closed.
func New() (*Judge, error) {
	if _, err := exec.LookPath("go"); err != nil {
		return nil, errors.New("the go command is not on the PATH, and the checks need it")
	}
	scratch, err := os.MkdirTemp("", "kata-")
	if err != nil {
		return nil, err
	}
	// Go's build cache goes by folder, so the same root each time keeps it warm.
	cache, err := os.UserCacheDir()
	root := filepath.Join(cache, "battleship-kata")
	if err != nil || os.MkdirAll(root, 0o700) != nil {
		root = scratch
	}
	j := &Judge{Limit: 10 * time.Second, scratch: scratch, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
	if j.root, err = filepath.EvalSymlinks(root); err == nil {
		j.base, err = j.lay(filepath.Join(scratch, "overlay0"), course.Reference())
	}
	if err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Close removes the judge's files.
func (j *Judge) Close() {
	os.RemoveAll(j.scratch)
}

// lay writes files under dir, and returns the overlay that puts them in root.
func (j *Judge) lay(dir string, files course.Files) (map[string]string, error) {
	overlay := map[string]string{}
	for name, text := range files {
		written := filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(written), 0o700), os.WriteFile(written, []byte(text), 0o600)); err != nil {
			return nil, err
		}
		overlay[filepath.Join(j.root, name)] = written
	}
	return overlay, nil
}

// program is some tests and the code that they test, built once.
type program struct {
	binary     string
	tests      []string
	complaints string // the compiler's, if it could not be built
}

// takeSlot waits until a core is free. The caller must call release.
func (j *Judge) takeSlot(ctx context.Context) (release func(), err error) {
	select {
	case j.slots <- struct{}{}:
		return func() { <-j.slots }, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

// compile builds some tests in a new folder under dir, on the reference with code
// in place of a lesson's files. An error is never the student's fault.
func (j *Judge) compile(ctx context.Context, dir string, l course.Lesson, code course.Files, s suite) (program, error) {
	release, err := j.takeSlot(ctx)
	if err != nil {
		return program{}, err
	}
	defer release()
	dir, err = os.MkdirTemp(dir, "overlay")
	if err != nil {
		return program{}, err
	}
	p := program{binary: filepath.Join(dir, "tests.exe"), tests: s.names}
	p.complaints, err = j.build(ctx, l, code.With(s.files).With(watchdog(l)), p.binary)
	return p, err
}

// run runs a program's tests with one bug switched on, or with none for 0.
func (j *Judge) run(ctx context.Context, p program, bug int) (outcome, error) {
	if p.complaints != "" {
		return outcome{ending: unbuilt, detail: p.complaints}, nil
	}
	release, err := j.takeSlot(ctx)
	if err != nil {
		return outcome{}, err
	}
	defer release()
	result, err := j.execute(ctx, p.binary, p.tests, bug)
	return result, errors.Join(err, ctx.Err())
}

// build returns the compiler's complaints, if it has any.
func (j *Judge) build(ctx context.Context, l course.Lesson, files course.Files, binary string) (string, error) {
	dir := filepath.Dir(binary)
	overlay, err := j.lay(dir, files)
	if err != nil {
		return "", err
	}
	for name, reference := range j.base {
		if rel, _ := filepath.Rel(j.root, name); overlay[name] == "" && !slices.Contains(l.Owned(), filepath.ToSlash(rel)) {
			overlay[name] = reference
		}
	}
	listing, _ := json.Marshal(struct{ Replace map[string]string }{overlay})
	if err := os.WriteFile(filepath.Join(dir, "overlay.json"), listing, 0o600); err != nil {
		return "", err
	}
	cmd := exec.CommandContext(ctx, "go", "test", "-c", "-vet=off", "-ldflags=-s -w", "-overlay", filepath.Join(dir, "overlay.json"), "-o", binary, "./"+l.Dir)
	cmd.Dir, cmd.WaitDelay = j.root, time.Second
	cmd.Env = append(cmd.Environ(), "GOWORK=off", "GOFLAGS=-buildvcs=false", "GOOS=", "GOARCH=")
	output, err := cmd.CombinedOutput()
	text := regexp.MustCompile(`(?m)^(\s*)\S.*?trial\d+[/\\]overlay\d+[/\\]|^(#|FAIL).*\n`).ReplaceAllString(string(output), "$1")
	switch {
	case err == nil:
		return "", nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case strings.TrimSpace(text) == "" || strings.Contains(text, "go: downloading") && strings.Contains(text, "@v"):
		return "", fmt.Errorf("the go command failed (%w): %s", err, output)
	}
	return text, nil
}

// watchdog is a test file that stops a loop which would otherwise fill the
// machine's memory before its time is up.
func watchdog(l course.Lesson) course.Files {
	return course.Files{path.Join(l.Dir, "kata_watchdog_test.go"): `package ` + path.Base(l.Dir) + `_test
import ("runtime"; "time")
func init() {
	go func() {
		for m := new(runtime.MemStats); m.HeapAlloc < 1<<29; runtime.ReadMemStats(m) {
			time.Sleep(50 * time.Millisecond)
		}
		panic("it took over 512 MiB of memory: is there an endless loop?")
	}()
}`}
}

// maxOutput is the most that a run may print.
const maxOutput = 16 << 20

var errFlood = errors.New("too much output")

// capped keeps output up to the limit, and then calls full.
type capped struct {
	kept bytes.Buffer
	full context.CancelCauseFunc
}

func (c *capped) Write(data []byte) (int, error) {
	if c.kept.Len() > maxOutput {
		c.full(errFlood)
		return len(data), nil
	}
	return c.kept.Write(data)
}

func (j *Judge) execute(ctx context.Context, binary string, tests []string, bug int) (outcome, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer time.AfterFunc(j.Limit, func() { cancel(context.DeadlineExceeded) }).Stop()
	output := &capped{full: cancel}
	cmd := exec.Command(binary, "-test.v=test2json", "-test.paniconexit0", "-test.run=^("+strings.Join(tests, "|")+")$")
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = filepath.Dir(binary), output, output, time.Second
	cmd.Env = append(cmd.Environ(), "BATTLESHIP_HOME="+filepath.Join(cmd.Dir, "home"), fmt.Sprint(course.BugVariable, "=", bug))
	if err := child.Start(cmd); err != nil {
		return outcome{}, err
	}
	kill := sync.OnceFunc(func() { child.Kill(cmd) })
	context.AfterFunc(ctx, kill)
	cmd.Wait()
	kill()
	return read(output.kept.String(), tests, cmd.ProcessState.Success(), context.Cause(ctx)), nil
}
