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
	input    *os.File // the program's end of a pipe
	stop     context.CancelFunc
	typedAll chan bool
}

func startTyping(lines []line, staysOpen bool) (*keyboard, error) {
	input, keys, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	ctx, stop := context.WithCancel(context.Background())
	k := &keyboard{input, stop, make(chan bool, 1)}
	descriptor := input.Fd()
	go func() {
		defer keys.Close()
		for ; len(lines) > 0 && ctx.Err() == nil; lines = lines[1:] {
			time.Sleep(lines[0].wait)
			io.WriteString(keys, lines[0].text+"\n")
			for pause := 20 * time.Microsecond; hasUnread(descriptor) && ctx.Err() == nil; {
				time.Sleep(pause)
				pause = min(2*pause, 5*time.Millisecond)
			}
		}
		k.typedAll <- len(lines) == 0
		if staysOpen {
			<-ctx.Done()
		}
	}()
	return k, nil
}

// close is called once the program has ended, and reports whether it read every line.
func (k *keyboard) close() (readAll bool) {
	k.stop()
	defer k.input.Close()
	unread, _ := io.ReadAll(k.input)
	return <-k.typedAll && len(unread) == 0
}
