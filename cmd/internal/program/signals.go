package program

import (
	"context"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"time"
)

// lastCall is how long a command may take to tidy up after a signal.
const lastCall = 3 * time.Second

// Main runs a program and exits. A signal ends the context, so that the command
// can restore the terminal, stop its children and print what it has. Ctrl-C is
// an ordinary way to leave; other signals give the usual status of 128 + N.
func Main(run func(ctx context.Context) int) {
	ctx, cancel := context.WithCancel(context.Background())
	signals := make(chan os.Signal, 1)
	// Catching SIGPIPE turns a closed pipe into an error that can be handled. If it
	// were ignored, every program that we start would ignore it too.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGQUIT)
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	var killed atomic.Int32
	go func() {
		sig := <-signals
		status := 128 + int(sig.(syscall.Signal))
		if sig != os.Interrupt {
			killed.Store(int32(status))
		}
		cancel()
		time.Sleep(lastCall)
		os.Exit(status)
	}()
	status := run(ctx)
	os.Exit(max(status, int(killed.Load())))
}
