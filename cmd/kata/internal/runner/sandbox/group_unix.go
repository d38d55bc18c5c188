//go:build unix

package sandbox

import (
	"io"
	"os"
	"os/exec"
	"os/signal"
	"sync"
	"syscall"
	"time"

	"github.com/charmbracelet/x/term"
	"golang.org/x/sys/unix"
)

// Group is a program that has been started, and all that it starts.
type Group struct {
	cmd    *exec.Cmd
	leader *exec.Cmd
	killed sync.Once

	guard guard
}

// leaderScript leads a process group. It waits for its input to end, which happens however kata
// dies, and then kills the whole group.
const leaderScript = `trap "" HUP INT QUIT TERM TSTP TTIN TTOU USR1 USR2 ALRM PIPE; read line; kill -KILL 0`

// Start starts a command under a policy. With a nil policy it is not confined. The caller must
// wait for the command, and kill the group.
func Start(cmd *exec.Cmd, policy *Policy) (*Group, error) {
	g := &Group{cmd: cmd, leader: exec.Command("/bin/sh", "-c", leaderScript)}
	g.leader.Env = []string{}
	g.leader.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	if _, err := g.leader.StdinPipe(); err != nil {
		return nil, err
	}
	if err := g.leader.Start(); err != nil {
		return nil, err
	}
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true, Pgid: g.id()}
	var err error
	if policy == nil {
		err = cmd.Start()
	} else {
		g.guard, err = startConfined(cmd, *policy, g.id())
	}
	if err != nil {
		g.Kill()
		return nil, err
	}
	return g, nil
}

func (g *Group) id() int {
	return g.leader.Process.Pid
}

// Kill stops everything in the group. It can be called more than once.
func (g *Group) Kill() {
	g.killed.Do(func() {
		syscall.Kill(-g.id(), syscall.SIGKILL)
		if g.cmd.Process != nil {
			g.cmd.Process.Kill() // with no sandbox, it could have left the group
		}
		g.leader.Wait()
		if g.guard != nil {
			g.guard.Close()
		}
	})
}

// guard watches a confined program, on a system where that can be done.
type guard interface {
	io.Closer
	refused() Refused
}

// Refused says what the group was not let do.
func (g *Group) Refused() Refused {
	if g.guard == nil {
		return Refused{}
	}
	return g.guard.refused()
}

// Only one process group at a time may read a terminal. What follows does for a group what a
// shell does for a job.

// LendTerminal lets the group read a terminal, until the function that it returns is called.
// It does nothing if the file is not a terminal that kata has.
func (g *Group) LendTerminal(terminal *os.File) (takeBack func()) {
	fd := int(terminal.Fd())
	owner, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	if err != nil || owner != syscall.Getpgrp() {
		return func() {}
	}
	settings, err := term.GetState(terminal.Fd()) // which a program may change, and not live to restore
	if err != nil {
		return func() {}
	}
	signal.Ignore(syscall.SIGTTOU) // or taking it back would suspend kata
	unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, g.id())
	syscall.Kill(-g.id(), syscall.SIGCONT) // it is suspended if it has already tried to read
	return func() {
		unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, owner)
		term.Restore(uintptr(fd), settings)
	}
}

// FollowSuspension suspends kata as the group has been, so that the shell gets the terminal.
// When kata is resumed, so is the group.
func (g *Group) FollowSuspension(terminal *os.File) {
	resumed := make(chan os.Signal, 1)
	signal.Notify(resumed, syscall.SIGCONT)
	defer signal.Stop(resumed)
	syscall.Kill(0, syscall.SIGTSTP)
	select {
	case <-resumed:
	case <-time.After(time.Second): // with no shell to resume it, a program is not suspended
	}
	g.LendTerminal(terminal)
	syscall.Kill(-g.id(), syscall.SIGCONT)
}
