// Package sandbox starts a program so that it cannot reach the user's files, the network or
// other programs, and so that it can be stopped along with all that it starts.
//
// Start is the way in. On Linux it uses two parts of the kernel: Landlock, which guards files,
// and seccomp, which filters system calls. On macOS it uses sandbox-exec. Elsewhere there is no
// sandbox, and a program can only be measured and stopped.
package sandbox

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Policy lists the files and folders that a program may reach, besides the system's own.
type Policy struct {
	Read  []string // which it may also run
	Write []string // which it may also read. These paths must have no links in them
}

func (p Policy) canWrite(path string) bool {
	return slices.ContainsFunc(p.Write, func(dir string) bool { return IsWithin(path, dir) })
}

// IsWithin reports whether a path is a folder itself, or lies somewhere below it.
func IsWithin(path, dir string) bool {
	relative, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(relative)
}

// Refused is what a program tried to do and was not let, as far as that is known.
type Refused struct {
	Write   string // the first path outside the sandbox that it tried to change
	Network bool
}

// Usage is what a program, and all that it started, is using at one moment.
type Usage struct {
	CPU       time.Duration // so far
	Memory    int64         // in bytes
	Unlinked  int64         // bytes in open files that no folder lists. Only Linux tells
	Tasks     int           // processes, and on Linux their threads
	Suspended bool          // the program itself is, as after Ctrl-Z
}

// ErrMirrored is why there is no sandbox where something else already answers for kata's system calls. Linux
// allows only one such listener.
var ErrMirrored = errors.New("another program is listening to system calls, as WSL 2 does for mirrored networking")

// trialScript prints each thing that it manages to do, and should manage only the last.
// Its argument is a file outside the sandbox.
const trialScript = `
(read line <"$1") && echo "read a file outside"
(echo changed >>"$1") && echo "write to a file outside"
(echo new >"$1.new") && echo "make a file outside"
chmod 644 "$1" && echo "change the permissions of a file outside"
kill -0 "$PPID" && echo "signal a program outside"
echo new >inside && chmod 700 inside && echo finished
`

// Try proves that the sandbox holds on this machine, or else says why it does not. It works in a
// folder that has no links in its path.
func Try(dir string) error {
	inside := filepath.Join(dir, "inside")
	outside := filepath.Join(dir, "outside")
	if err := errors.Join(os.Mkdir(inside, 0o700), os.WriteFile(outside, []byte("secret\n"), 0o600)); err != nil {
		return err
	}
	var output strings.Builder
	cmd := exec.Command("/bin/sh", "-c", trialScript, "sh", outside)
	cmd.Dir = inside
	cmd.Env = []string{"PATH=" + os.Getenv("PATH") + ":/usr/bin:/bin"}
	cmd.Stdout = &output
	group, err := Start(cmd, &Policy{Write: []string{inside}})
	if err != nil {
		return err
	}
	defer group.Kill()
	cmd.Wait()
	managed, _, _ := strings.Cut(output.String(), "\n")
	switch managed {
	case "finished":
		return nil
	case "":
		return errors.New("a trial program could not work inside it")
	default:
		return fmt.Errorf("a trial program inside it could %s", managed)
	}
}

// Activity is what a program is doing. Where its threads differ, the one that is latest in this list counts.
type Activity int

// The activities.
const (
	Pausing Activity = iota // asleep, and not waiting for input
	Polling                 // asleep, until there is input or some time has passed
	Reading                 // asleep, until a terminal has a line for it
	Working
)
