package term

import (
	"bufio"
	"bytes"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// poison stands in the line for a control code, so that the line is refused and
// the code is never echoed.
const poison = '␛'

// The keys that the editor handles itself. Readline's own end at -5.
const (
	keyNone rune = -100 - iota
	keyDelete
	keyPaste
)

const (
	// pasteRun is the length from which a run of text is inserted in one go.
	// Readline redraws the whole line for each key: 8 MB for 4,000 of them.
	pasteRun = 64
	// escapePause is how soon a byte must follow Esc to belong to it.
	escapePause = 100 * time.Millisecond
)

type key struct {
	code rune
	text []rune // for keyPaste
}

// keyboard turns bytes into keys. Readline is given only keys that it is known
// to survive, and never sees an escape sequence.
type keyboard struct {
	in      *bufio.Reader
	afterCR bool
}

func (k *keyboard) next() (key, error) {
	if text := k.paste(); text != nil {
		k.afterCR = false
		return key{keyPaste, text}, nil
	}
	r, _, err := k.in.ReadRune()
	restOfCRLF := k.afterCR && r == '\n'
	k.afterCR = r == '\r'
	switch {
	case err != nil || restOfCRLF:
		return key{code: keyNone}, err
	case r == readline.CharEsc:
		return key{code: k.escape()}, nil
	case r < ' ' || r == readline.CharBackspace:
		return key{code: control(r)}, nil
	}
	return key{code: printable(r)}, nil
}

// control drops the keys that readline would insert or that we do not offer, and
// two that break it: Ctrl-T panics, and Ctrl-Space ends the input.
func control(r rune) rune {
	if r == readline.CharBackspace || strings.ContainsRune("ABCDEFGHIJKLMNPRUWYZ", r+'@') {
		return r
	}
	return keyNone
}

func printable(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return poison
	case invisible(r):
		return keyNone
	}
	return r
}

// paste takes a long run of text that has already arrived.
func (k *keyboard) paste() (text []rune) {
	run, _ := k.in.Peek(k.in.Buffered())
	if end := bytes.IndexFunc(run, func(r rune) bool { return r < ' ' || r == readline.CharBackspace }); end >= 0 {
		run = run[:end]
	}
	if len(run) < pasteRun {
		return nil
	}
	for utf8.FullRune(run) {
		r, size, _ := k.in.ReadRune()
		if run = run[size:]; printable(r) != keyNone {
			text = append(text, printable(r))
		}
	}
	return text
}

// follower returns the next byte of an escape sequence, or 0 if it has ended.
func (k *keyboard) follower() byte {
	asked := time.Now()
	waiting := k.in.Buffered() > 0
	next, err := k.in.Peek(1)
	if err != nil || next[0] < ' ' || next[0] > readline.CharBackspace || !waiting && time.Since(asked) > escapePause {
		return 0
	}
	b, _ := k.in.ReadByte()
	return b
}

func (k *keyboard) escape() rune {
	switch k.follower() {
	case '[', 'O':
		return k.sequence()
	case 'b':
		return readline.MetaBackward
	case 'f':
		return readline.MetaForward
	case 'd':
		return readline.MetaDelete
	case readline.CharBackspace:
		return readline.MetaBackspace
	case ']', 'P', '_', '^', 'X', 'c', '(': // the start of a command to a terminal
		return poison
	}
	return keyNone
}

func (k *keyboard) sequence() rune {
	var code []byte
	for len(code) < 32 {
		b := k.follower()
		if code = append(code, b); b == 0 || b >= '@' && string(code) != "[" {
			break
		}
	}
	switch string(code) {
	case "A":
		return readline.CharPrev
	case "B":
		return readline.CharNext
	case "C":
		return readline.CharForward
	case "D":
		return readline.CharBackward
	case "1;5C", "1;3C":
		return readline.MetaForward
	case "1;5D", "1;3D":
		return readline.MetaBackward
	case "H", "1~", "7~": // readline knows only the first, and tmux sends the second
		return readline.CharLineStart
	case "F", "4~", "8~":
		return readline.CharLineEnd
	case "3~": // readline takes it for Ctrl-D, which leaves on an empty line
		return keyDelete
	}
	if strings.IndexByte("\x00~ABCDEFHIOPQRSZ", code[len(code)-1]) >= 0 {
		return keyNone // some other key, such as F5
	}
	return poison
}
