// Package contain runs a student's program to its end, within limits on its time and its
// output, and leaves no process of it behind.
package contain

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"sync"
	"time"

	"github.com/battleship/battleship/player/bot/child"
)

// The reasons for which a program is stopped.
var (
	ErrLate  = errors.New("it ran for too long")
	ErrFlood = errors.New("it printed too much")
)

// Limits is what a program is allowed.
type Limits struct {
	Time   time.Duration
	Output int // bytes
}

// Result is how a run ended.
type Result struct {
	Output  string // with stderr, unless the command has a writer for that
	Success bool   // it ended by itself, with status 0
	Stopped error  // ErrLate or ErrFlood, if it did not end by itself
}

// Run fails only if the program cannot be started, or ctx ends.
func Run(ctx context.Context, cmd *exec.Cmd, limits Limits) (Result, error) {
	running, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	output := &capped{room: limits.Output, full: stop}
	cmd.Stdout = output
	if cmd.Stderr == nil {
		cmd.Stderr = output
	}
	cmd.WaitDelay = time.Second // for a child of its own that holds its output open
	if err := child.Start(cmd); err != nil {
		return Result{}, err
	}
	timer := time.AfterFunc(limits.Time, func() { stop(ErrLate) })
	defer timer.Stop()
	kill := sync.OnceFunc(func() { child.Kill(cmd) })
	context.AfterFunc(running, kill)
	cmd.Wait()
	kill()
	stopped := context.Cause(running)
	return Result{output.kept.String(), stopped == nil && cmd.ProcessState.Success(), stopped}, ctx.Err()
}

// capped keeps output while it has room, and then calls full.
type capped struct {
	kept bytes.Buffer
	room int
	full context.CancelCauseFunc
}

func (c *capped) Write(data []byte) (int, error) {
	if c.kept.Len() > c.room {
		c.full(ErrFlood)
		return len(data), nil
	}
	return c.kept.Write(data)
}
