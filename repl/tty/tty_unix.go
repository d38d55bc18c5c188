//go:build unix

package tty

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// stopTimeout is how long to wait to be stopped. Without job control the
	// system ignores the request.
	stopTimeout = 150 * time.Millisecond
	// killTimeout is how long a signal to end may trail the one to continue.
	killTimeout = 200 * time.Millisecond
)

func notifyRepaint(c chan<- os.Signal) {
	signal.Notify(c, syscall.SIGWINCH, syscall.SIGCONT)
}

func ignoreSuspend() {
	signal.Ignore(syscall.SIGTSTP)
}

// inBackground reports whether the shell has taken the terminal back.
func inBackground(fd int) bool {
	group, err := unix.IoctlGetInt(fd, unix.TIOCGPGRP)
	return err == nil && group != unix.Getpgrp()
}

// stopUntilForeground stops the job until it has the terminal again, or ctx ends.
// It signals the whole process group, as the terminal would, so that a parent such
// as go run stops too. It reports false if there is no job control.
func stopUntilForeground(ctx context.Context, fd int) (stopped bool) {
	continued := make(chan os.Signal, 1)
	signal.Notify(continued, syscall.SIGCONT)
	defer signal.Stop(continued)
	for {
		syscall.Kill(0, syscall.SIGTSTP)
		// The clock runs on while the job is stopped, so one look at it proves nothing.
		if !arrives(continued, stopTimeout) && !arrives(continued, killTimeout) {
			return false
		}
		if !staysInBackground(ctx, fd) {
			return true
		}
	}
}

func arrives(signals <-chan os.Signal, timeout time.Duration) bool {
	select {
	case <-signals:
		return true
	case <-time.After(timeout):
		return false
	}
}

// staysInBackground tells the shell's bg from its fg and its kill. A kill also
// continues the job in the background, which must not stop again before it hears.
func staysInBackground(ctx context.Context, fd int) bool {
	if !inBackground(fd) {
		return false
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(killTimeout):
		return inBackground(fd)
	}
}

// foreground reads a terminal, and waits for fg whenever it is in the background.
type foreground struct {
	ctx  context.Context
	file *os.File
}

func inForeground(ctx context.Context, file *os.File) io.Reader {
	return foreground{ctx: ctx, file: file}
}

func (f foreground) Read(buffer []byte) (int, error) {
	// By this signal the system would stop the job for reading in the background,
	// which would also stop it from being killed.
	if !signal.Ignored(syscall.SIGTTIN) {
		signal.Ignore(syscall.SIGTTIN)
	}
	for {
		n, err := f.file.Read(buffer)
		fd := int(f.file.Fd())
		if !errors.Is(err, syscall.EIO) || !inBackground(fd) || f.ctx.Err() != nil {
			return n, err
		}
		if staysInBackground(f.ctx, fd) && !stopUntilForeground(f.ctx, fd) {
			return n, err
		}
	}
}

func keysOf(ctx context.Context, in *os.File) io.Reader { return inForeground(ctx, in) }

func screenOf(out *os.File) io.Writer { return out }
