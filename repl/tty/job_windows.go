package tty

import (
	"context"
	"io"
	"os"
)

// Windows has no job control. Nor has it a signal for a resize, so that is noticed at the next key.

func notifyRepaint(chan<- os.Signal) {}

func inBackground(int) bool { return false }

func stopUntilForeground(context.Context, int) bool { return false }

func inForeground(_ context.Context, file *os.File) io.Reader { return file }

func ignoreSuspend() {}
