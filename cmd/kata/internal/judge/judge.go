// Package judge runs the four checks of a lesson on a student's files, and builds
// their game. It only ever reads the files, and trusts nothing in a workspace but
// the student's own code and tests.
//
// An error from this package is a fault of the machine or of kata. A student's fault
// is always a Result.
package judge

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// Judge builds and runs tests against its own copy of the reference. It is safe
// for concurrent use, and runs as many programs at once as there are cores.
type Judge struct {
	// Limit is how long one run of tests may take.
	Limit time.Duration
	// Bugged returns a lesson's correct code with bugs to switch on.
	Bugged func(course.Lesson) (course.Files, error)

	root     string // empty folders, over which the go command lays our files
	scratch  string
	base     func() (overlay, error) // what makes root the reference
	cores    *semaphore.Weighted
	canaries sync.Map // of func() (string, error), by lesson number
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
	j := &Judge{
		Limit:   10 * time.Second,
		Bugged:  course.Lesson.Bugged,
		scratch: scratch,
		cores:   semaphore.NewWeighted(int64(runtime.GOMAXPROCS(0))),
	}
	j.base = sync.OnceValues(func() (overlay, error) {
		return j.lay(filepath.Join(scratch, "overlay0"), course.Reference())
	})
	if j.root, err = filepath.EvalSymlinks(rootOr(scratch)); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// rootOr returns the same folder every time, if it can, since Go's build cache goes
// by folder.
func rootOr(fallback string) string {
	cache, err := os.UserCacheDir()
	root := filepath.Join(cache, "battleship-kata")
	if err != nil || os.MkdirAll(root, 0o700) != nil {
		return fallback
	}
	return root
}

// Close removes the judge's files.
func (j *Judge) Close() {
	os.RemoveAll(j.scratch)
}

// remembered returns what was kept under a name by an earlier run, or else works it
// out and keeps it. A name must change whenever the answer might.
func (j *Judge) remembered(name string, find func() (string, error)) (string, error) {
	path := filepath.Join(j.root, ".answers", name)
	if data, err := os.ReadFile(path); err == nil {
		if text, whole := strings.CutSuffix(string(data), name); whole {
			return text, nil
		}
	}
	text, err := find()
	if err == nil && os.MkdirAll(filepath.Dir(path), 0o700) == nil {
		// Ending with the name shows that it was written whole. Losing it costs only time.
		os.WriteFile(path, []byte(text+name), 0o600)
	}
	return text, err
}
