package accept

import (
	"context"
	"io"
	"os"
	"time"
)

// keyboard types a script at a program. Like a terminal, it gives one line to each read, so a
// program that throws away what it has read ahead works as it does by hand. It never waits
// for a prompt, so it makes no difference when the program flushes.
type keyboard struct {
	input, keys *os.File // the two ends of a pipe
	stop        context.CancelFunc
	stopped     chan struct{}
}

func startTyping(s script) (*keyboard, error) {
	input, keys, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	k := &keyboard{input, keys, stop, make(chan struct{})}
	descriptor := input.Fd()
	go func() {
		defer close(k.stopped)
		for _, line := range s.lines { // which fit a pipe, even if it never reads
			io.WriteString(keys, line+"\n")
			for pause := 20 * time.Microsecond; hasUnread(descriptor) && ctx.Err() == nil; {
				time.Sleep(pause)
				pause = min(2*pause, 5*time.Millisecond)
			}
		}
		if !s.staysOpen {
			keys.Close()
		}
	}()
	return k, nil
}

func (k *keyboard) close() {
	k.stop()
	<-k.stopped
	k.keys.Close()
	k.input.Close()
}
