package runner

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"github.com/gofrs/flock"

	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

// A runner keeps everything in one temporary folder, and holds a lock there. The system lets go of a lock
// however its program ends. So a folder whose lock is free was left by a kata that was killed.

const scratchPrefix = "kata-run-"

func lockOf(scratch string) *flock.Flock {
	return flock.New(filepath.Join(scratch, "lock"))
}

// newScratch makes a runner's folder, and locks it if its disk has locks.
func newScratch() (dir string, lock *flock.Flock, err error) {
	if dir, err = os.MkdirTemp("", scratchPrefix); err != nil {
		return "", nil, err
	}
	lock = lockOf(dir)
	lock.Lock()
	if _, err := os.Stat(dir); err != nil { // another kata came by before it was locked
		lock.Unlock()
		return newScratch()
	}
	dir, err = realPath(dir)
	return dir, lock, err
}

// removeLeftovers removes the folders of runners that were killed.
func removeLeftovers() {
	entries, _ := os.ReadDir(os.TempDir())
	for _, entry := range entries {
		dir := filepath.Join(os.TempDir(), entry.Name())
		if !strings.HasPrefix(entry.Name(), scratchPrefix) || !sandbox.IsOwnFolder(dir) {
			continue
		}
		lock := lockOf(dir)
		if isFree, _ := lock.TryLock(); isFree {
			removeScratch(dir, lock)
		}
	}
}

func removeScratch(dir string, lock *flock.Flock) {
	removeFolder(dir)
	lock.Unlock()
	if runtime.GOOS == "windows" { // which does not remove a file that is open
		removeFolder(dir)
	}
}

// TempDir returns a folder for kata's own temporary files, which goes when the runner does.
func (r *Runner) TempDir() string {
	return r.scratch
}
