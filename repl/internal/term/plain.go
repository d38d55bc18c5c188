package term

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"
	"unicode/utf8"

	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules/prose/utf"
)

// plain reads lines without editing them, and never moves the cursor.
type plain struct {
	in       *bufio.Reader
	out      io.Writer
	terminal tty.Terminal // or nil
	secrets  *altScreen
	echo     bool // show each line, so that a transcript reads as if typed
	line     pendingRead[string]

	begun    bool
	afterCR  bool
	skipping bool // the rest of a line that is too long
}

func (p *plain) ReadLine(ctx context.Context, prompt string, news <-chan struct{}) (string, error) {
	fmt.Fprint(p.out, prompt)
	line, err := p.line.await(ctx, wakers{news: news}, p.next)
	endedByEnter := err == nil || IsRefusal(err)
	if err == nil {
		line, err = checkLine(line)
	}
	if p.echo || !endedByEnter {
		fmt.Fprintln(p.out, visible(line))
	}
	return line, err
}

// SetPrivate turns Ctrl-Z off, since here it would stop the game with a fleet on the
// screen. Go has no way to turn it on again.
func (p *plain) SetPrivate(private bool) {
	if private && p.secrets.available {
		p.terminal.DisableSuspend()
	}
	p.secrets.setPrivate(private)
}

// SetStage does nothing, since a stage needs the cursor to move.
func (p *plain) SetStage(Stage) {}

// Paint does nothing, since there is no stage.
func (p *plain) Paint(bool) {}

func (p *plain) Close() {
	p.secrets.close()
}

// visible drops what must not be echoed.
func visible(line string) string {
	return strings.Map(func(r rune) rune {
		if invisible(r) {
			return -1
		}
		return r
	}, line)
}

// next returns one line, whichever way it ends. A line that is too long is
// refused at once, since its end may never come.
func (p *plain) next() (string, error) {
	var line []byte
	for len(line) <= maxLine {
		b, err := p.readByte()
		switch {
		case err == io.EOF && len(line) > 0:
			return string(line), nil
		case errors.Is(err, syscall.EIO): // the terminal has hung up
			return "", io.EOF
		case err != nil:
			return "", err
		}
		restOfCRLF := p.afterCR && b == '\n'
		p.afterCR = b == '\r'
		endsLine := b == '\n' || b == '\r'
		switch {
		case restOfCRLF:
		case p.skipping:
			p.skipping = !endsLine
		case endsLine:
			return string(line), nil
		default:
			line = append(line, b)
		}
	}
	p.skipping = true
	return "", tooLong
}

func (p *plain) readByte() (byte, error) {
	b, err := p.in.ReadByte()
	first := !p.begun
	p.begun = true
	// The decoder waits for three bytes, and "p" with its newline is only two. No
	// byte-order mark begins in ASCII, so such input can go round it.
	if first && err == nil && b >= utf8.RuneSelf {
		p.in.UnreadByte()
		p.in = bufio.NewReader(utf.Decode(p.in))
		return p.in.ReadByte()
	}
	return b, err
}
