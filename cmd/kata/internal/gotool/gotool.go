// Package gotool runs the go command on a copy of a student's module, and says what came of
// its builds and its tests.
package gotool

import (
	"errors"
	"os/exec"
	"runtime"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
)

// BuildLimits is far more than any honest build needs.
var BuildLimits = contain.Limits{Time: 10 * time.Minute, Output: MaxOutput}

// MaxOutput is the most that a run of tests may print.
const MaxOutput = 16 << 20

// Present fails if this machine has no go command.
func Present() error {
	if _, err := exec.LookPath("go"); err != nil {
		return errors.New("the go command is not on the PATH, and the checks need it")
	}
	return nil
}

// Command returns a go command that builds for this machine. Its settings win over the user's,
// even those made with go env -w.
func Command(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("go", args...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GO111MODULE=on", "GOWORK=off", "GOFLAGS=-buildvcs=false", "CGO_ENABLED=0",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	return cmd
}

// Watchdog returns a Go file that stops a loop which would otherwise fill the machine's memory
// before its time is up.
func Watchdog(packageName string) string {
	return `package ` + packageName + `
import (kataruntime "runtime"; katatime "time")
func init() {
	go func() {
		for m := new(kataruntime.MemStats); m.HeapAlloc < 1<<29; kataruntime.ReadMemStats(m) {
			katatime.Sleep(50 * katatime.Millisecond)
		}
		panic("it took over 512 MiB of memory: is there an endless loop?")
	}()
}`
}
