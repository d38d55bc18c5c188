// Package judge runs the four checks of a lesson on a student's files, and builds
// their game. It only ever reads the files, and trusts nothing in a workspace but
// the student's own code and tests.
//
// An error from this package is a fault of the machine or of kata. A student's fault
// is always a Result.
package judge

import (
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
)

// Judge builds and runs tests against its own copy of the reference. It is safe
// for concurrent use, and runs as many programs at once as there are cores.
type Judge struct {
	// Limit is how long one run of tests may take.
	Limit time.Duration
	// Bugged returns a lesson's correct code with bugs to switch on.
	Bugged func(course.Lesson) (gosrc.Files, error)

	root     string // empty folders, over which the go command lays our files
	scratch  string
	base     func() (overlay, error) // what makes root the reference
	cores    *semaphore.Weighted
	canaries sync.Map // of func() (string, error), by lesson number
}

// New prepares a judge, which must be closed.
func New() (*Judge, error) {
	if err := gotool.Present(); err != nil {
		return nil, err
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
	// It is the same folder every time, since Go's build cache goes by folder.
	if j.root, err = filepath.EvalSymlinks(string(gotool.OpenCache(scratch))); err != nil {
		j.Close()
		return nil, err
	}
	return j, nil
}

// Close removes the judge's files.
func (j *Judge) Close() {
	os.RemoveAll(j.scratch)
}

// remembered returns what an earlier run kept under a name, or else works it out and keeps it.
func (j *Judge) remembered(name string, find func() (string, error)) (string, error) {
	cache := gotool.Cache(j.root)
	if text, found := cache.Get(name); found {
		return text, nil
	}
	text, err := find()
	if err == nil {
		cache.Put(name, text)
	}
	return text, err
}
