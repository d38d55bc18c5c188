package runner

import (
	"errors"
	"fmt"
	"path/filepath"
	"sync/atomic"

	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
)

// These are the causes of errors that are the machine's fault, and not the work's.
var (
	// ErrMachine shows this machine to be unfit to mark anyone.
	ErrMachine = errors.New("nobody was marked")
	// ErrUnfit shows it to be unfit to mark some work, at least for now.
	ErrUnfit = errors.New("this machine is at fault")
	// ErrLacks is for work that needs something which it does not have.
	ErrLacks = errors.New("this machine lacks")
	// ErrRefused is for a program that is not run, for want of a sandbox.
	ErrRefused = errors.New("this machine has no sandbox")
)

// IsMachinesFault reports whether the same work might be marked on another machine, or at another time.
func IsMachinesFault(err error) bool {
	return errors.Is(err, ErrUnfit) || errors.Is(err, ErrLacks) || errors.Is(err, ErrRefused)
}

// leastRoom is more than an honest run writes. With less than this on a disk, a failure proves nothing.
const leastRoom = 100 * MiB

// WithRoom has some work judged, by a runner that watches the disks. If any run fails while one is nearly full,
// then so does WithRoom, whatever was made of that run. The room may be back before anything could be tried again.
func (r *Runner) WithRoom(judge func(*Runner) error) error {
	one := *r
	one.fullDisk = new(atomic.Pointer[string])
	err := judge(&one)
	dir := one.fullDisk.Load()
	if err != nil && dir == nil {
		dir = firstWithout(leastRoom, []string{r.scratch}) // kata's own copying may be what failed
	}
	if dir == nil {
		return err
	}
	return fmt.Errorf("%w: the disk that holds %s ran short of room. Free some, and try again",
		ErrUnfit, filepath.Dir(*dir))
}

// firstWithout returns the first of some folders whose disk does not have some room, or else nil.
func firstWithout(room Size, dirs []string) *string {
	for _, dir := range dirs {
		if free, known := sandbox.Room(dir); known && Size(free) < room {
			return &dir
		}
	}
	return nil
}
