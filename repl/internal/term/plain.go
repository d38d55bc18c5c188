package term

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"syscall"

	utf "golang.org/x/text/encoding/unicode"
)

// plain reads lines without editing them, and never moves the cursor.
type plain struct {
	in       *bufio.Reader
	out      io.Writer
	echo     bool // show each line, so that a transcript reads as if typed
	begun    bool
	afterCR  bool
	skipping bool // the rest of a line that is too long
}

func newPlain(in io.Reader, out io.Writer, echo bool) *plain {
	return &plain{in: bufio.NewReader(in), out: out, echo: echo}
}

func (p *plain) ReadLine(ctx context.Context, prompt string) (string, error) {
	fmt.Fprint(p.out, prompt)
	line, err := await(ctx, p.next)
	if err == nil {
		line, err = vet(line)
	}
	if p.echo || err != nil && !IsRefusal(err) {
		fmt.Fprintln(p.out, visible(line))
	}
	return line, err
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
	if !p.begun {
		p.begun = true
		p.detectUTF16()
	}
	var line []byte
	for len(line) <= maxLine {
		b, err := p.in.ReadByte()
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
		switch ends := b == '\n' || b == '\r'; {
		case restOfCRLF:
		case p.skipping:
			p.skipping = !ends
		case ends:
			return string(line), nil
		default:
			line = append(line, b)
		}
	}
	p.skipping = true
	return "", tooLong
}

// detectUTF16 lets a script be saved as Windows PowerShell saves it.
func (p *plain) detectUTF16() {
	if first, err := p.in.Peek(1); err != nil {
		p.in = bufio.NewReader(failed{err}) // a terminal reports its end only once
		return
	} else if first[0] < 0xfe {
		return
	}
	if mark, _ := p.in.Peek(2); string(mark) == "\xff\xfe" || string(mark) == "\xfe\xff" {
		p.in = bufio.NewReader(utf.UTF16(utf.BigEndian, utf.UseBOM).NewDecoder().Reader(p.in))
	}
}

type failed struct{ err error }

func (f failed) Read([]byte) (int, error) { return 0, f.err }

func (p *plain) Close() {}
