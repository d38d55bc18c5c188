//go:build unix

package sandbox

import (
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// Only one process group at a time may read a terminal. This file does for a group what a shell
// does for a job.

// LendTerminal lets the group read a terminal, until the function that it returns is called.
// It does nothing if the file is not a terminal that kata has.
func (g *Group) LendTerminal(terminal *os.File) (takeBack func()) {
	fd := int(terminal.Fd())
	owner, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	if err != nil || owner != syscall.Getpgrp() {
		return func() {}
	}
	signal.Ignore(syscall.SIGTTOU) // or taking it back would suspend kata
	unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, g.id())
	syscall.Kill(-g.id(), syscall.SIGCONT) // it is suspended if it has already tried to read
	return func() { unix.IoctlSetPointerInt(fd, unix.TIOCSPGRP, owner) }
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
