package sshd

import (
	"bytes"
	"context"
	"errors"
	"io"
	"sync"
	"unicode/utf8"
)

// maxUnread bounds the memory that one visitor's paste can take.
const maxUnread = 64 << 10

var errLongPaste = errors.New("you have sent over 64 KB at once, so the connection is closed. Your games are safe")

// keyboard holds what a visitor has typed until the loop reads it. Left in the SSH library, that could be 2 MB.
type keyboard struct {
	arrived chan struct{} // is closed at the end of the input

	mu     sync.Mutex
	unread bytes.Buffer
}

// receive takes all that comes from a channel. It fails if too much is unread.
func (k *keyboard) receive(channel io.Reader) error {
	defer close(k.arrived)
	_, err := io.CopyBuffer(k, channel, make([]byte, 4<<10))
	return err
}

func (k *keyboard) Write(keys []byte) (int, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.unread.Len()+len(keys) > maxUnread {
		return 0, errLongPaste
	}
	signal(k.arrived)
	return k.unread.Write(keys)
}

// signal wakes whoever waits on a channel that has room for one value.
func signal(c chan<- struct{}) {
	select {
	case c <- struct{}{}:
	default:
	}
}

// read waits for some keys, and says how many bytes are left. It returns 0 at the end of the input.
func (k *keyboard) read(ctx context.Context, keys []byte) (n, left int) {
	for isOpen := true; ; {
		k.mu.Lock()
		n, _ = k.unread.Read(keys)
		left = k.unread.Len()
		k.mu.Unlock()
		if n > 0 || !isOpen {
			return n, left
		}
		select {
		case _, isOpen = <-k.arrived:
		case <-ctx.Done():
			return 0, 0
		}
	}
}

// readLine does a terminal driver's work, for a visitor whose client has made their own terminal raw: it shows
// what is typed, and obeys Backspace, Ctrl-C and Ctrl-D. It leaves what is typed ahead unread.
func readLine(keys io.Reader, echo io.Writer) ([]byte, error) {
	const ctrlC, ctrlD, backspace, longest = 3, 4, 127, 8 << 10
	var line []byte
	for key := []byte{0}; len(line) < longest; {
		if _, err := keys.Read(key); err != nil {
			return nil, err
		}
		switch key[0] {
		case '\r', '\n':
			io.WriteString(echo, "\n")
			return append(line, '\n'), nil
		case ctrlC, ctrlD:
			return nil, io.EOF
		case backspace, '\b':
			if _, size := utf8.DecodeLastRune(line); size > 0 {
				line = line[:len(line)-size]
				io.WriteString(echo, "\b \b")
			}
		default:
			line = append(line, key[0])
			if key[0] >= ' ' {
				echo.Write(key)
			}
		}
	}
	return line, nil
}
