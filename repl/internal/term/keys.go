package term

import (
	"bufio"
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/chzyer/readline"
)

// The keys that the editor handles itself. Readline's own end at -5.
const (
	keyNone rune = -100 - iota
	keyDelete
	keyPaste
)

// pasteRun is the length from which a run of text is inserted in one go.
// Readline redraws the whole line for each key: 8 MB for 4,000 of them.
const pasteRun = 64

type key struct {
	code    rune
	text    []rune  // for keyPaste
	gesture Gesture // what it means instead, if a stage has a use for that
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
		return key{code: keyPaste, text: text}, nil
	}
	r, _, err := k.in.ReadRune()
	restOfCRLF := k.afterCR && r == '\n'
	k.afterCR = r == '\r'
	switch {
	case err != nil || restOfCRLF:
		return key{code: keyNone}, err
	case r == readline.CharEsc:
		return k.escape(), nil
	case r == readline.CharTab:
		return key{code: r, gesture: Gesture{Kind: Turn}}, nil
	case isControlKey(r):
		return key{code: control(r)}, nil
	}
	return key{code: printable(r)}, nil
}

// control drops the keys that readline would insert or that we do not offer, and
// two that break it: Ctrl-T panics, and Ctrl-Space ends the input.
func control(r rune) rune {
	letter := 'A' + r - 1 // Ctrl-A is 1
	if r == readline.CharBackspace || strings.ContainsRune("ABCDEFGHIJKLMNPRUWYZ", letter) {
		return r
	}
	return keyNone
}

func printable(r rune) rune {
	switch {
	case unicode.IsControl(r):
		return controlMark
	case invisible(r):
		return keyNone
	}
	return r
}

// paste takes a long run of text that has already arrived.
func (k *keyboard) paste() (text []rune) {
	run, _ := k.in.Peek(k.in.Buffered())
	if end := bytes.IndexFunc(run, isControlKey); end >= 0 {
		run = run[:end]
	}
	if len(run) < pasteRun {
		return nil
	}
	for utf8.FullRune(run) {
		r, size, _ := k.in.ReadRune()
		run = run[size:]
		if printable(r) != keyNone {
			text = append(text, printable(r))
		}
	}
	return text
}

func isControlKey(r rune) bool {
	return r < ' ' || r == readline.CharBackspace
}
