package term

import (
	"bufio"
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/chzyer/readline"

	"github.com/battleship/battleship/board"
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
	in       *bufio.Reader
	afterCR  bool
	afterEsc bool // that key has been reported, but the rest of a sequence may yet follow
}

func (k *keyboard) next() (key, error) {
	if k.afterEsc {
		k.afterEsc = false
		return k.escape(), nil
	}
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
	case r == readline.CharEsc && k.in.Buffered() == 0:
		k.afterEsc = true
		return key{code: keyNone, gesture: Gesture{Kind: Escape}}, nil
	case r == readline.CharEsc:
		return k.escape(), nil
	case isControlKey(r):
		return keyOf(control(r)), nil
	}
	return keyOf(printable(r)), nil
}

// keyOf returns the key with some code, and with its gesture if it has one.
func keyOf(code rune) key {
	switch code {
	case readline.CharEnter, readline.CharCtrlJ:
		return key{code: code, gesture: Gesture{Kind: Enter}}
	case readline.CharTab:
		return key{code: code, gesture: Gesture{Kind: Turn}}
	case ' ':
		return key{code: code, gesture: Gesture{Kind: Space}}
	}
	return key{code: code}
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

// The rest of this file reads the keys that begin with Esc. One that is not understood does
// nothing. Only what no key sends, a pasted command to the terminal, spoils the line.

const (
	escapePause = 100 * time.Millisecond // a person cannot type Esc and then another key this quickly
	maxSequence = 32
	mouseReport = "\x1b[M" // and three more bytes, from a terminal that knows no newer way
)

// escape reads what follows Esc.
func (k *keyboard) escape() key {
	sequence := "\x1b"
	for isUnfinished(sequence) && len(sequence) < maxSequence && k.goesOn(sequence) {
		next, _ := k.in.ReadByte()
		sequence += string([]byte{next})
	}
	switch event := decode(sequence).(type) {
	case uv.MouseClickEvent:
		return key{code: keyNone, gesture: clickOf(event)}
	case uv.MouseWheelEvent:
		return key{code: keyNone, gesture: clickOf(uv.MouseClickEvent(event))}
	case uv.UnknownCsiEvent:
		if strings.HasSuffix(sequence, "m") { // a colour
			return key{code: controlMark}
		}
	case uv.KeyPressEvent:
		if k.beginsACommand(sequence) {
			return key{code: controlMark}
		}
		if gesture, found := gestureKeys[event.Keystroke()]; found {
			return key{code: codeOf(event), gesture: gesture}
		}
		return keyOf(codeOf(event))
	}
	return key{code: keyNone}
}

func decode(sequence string) uv.Event {
	var decoder uv.EventDecoder
	if size, event := decoder.Decode([]byte(sequence)); size >= len(sequence) {
		return event
	}
	return nil
}

func isUnfinished(sequence string) bool {
	if strings.HasPrefix(sequence, mouseReport) {
		return len(sequence) < len(mouseReport)+3
	}
	// The last of these begins F1 to F5 on the Linux console, which the decoder does not know.
	if slices.Contains([]string{"\x1b[", "\x1bO", "\x1b[["}, sequence) || !utf8.FullRuneInString(sequence[1:]) {
		return true
	}
	_, isCutShort := decode(sequence).(uv.UnknownEvent)
	return isCutShort && len(sequence) > 2
}

// goesOn waits for the next byte, and reports whether it belongs to a sequence. A slow network
// can split one anywhere, so a late byte counts unless a person could have typed it all.
func (k *keyboard) goesOn(sequence string) bool {
	asked := time.Now()
	wasHere := k.in.Buffered() > 0
	if next, err := k.in.Peek(1); err != nil || next[0] < ' ' {
		return false
	}
	if wasHere || time.Since(asked) <= escapePause || len(sequence) > 2 {
		return true
	}
	rest, _ := k.in.Peek(k.in.Buffered())
	whole := sequence + string(rest)
	return len(rest) > 1 && (strings.HasPrefix(whole, "\x1b[<") || sequence == "\x1b" && rest[0] == '[')
}

// beginsACommand tells Alt and ], for example, from a command that sets the window's title.
func (k *keyboard) beginsACommand(sequence string) bool {
	rest, _ := k.in.Peek(k.in.Buffered())
	hasEnd := bytes.Contains(rest, []byte("\a")) || bytes.Contains(rest, []byte("\x1b\\"))
	return hasEnd && len(sequence) == 2 && strings.Contains("]P_^X", sequence[1:])
}

// codeOf returns what readline calls a key.
func codeOf(event uv.KeyPressEvent) rune {
	event.Mod &^= uv.ModShift | uv.ModCapsLock | uv.ModNumLock
	switch name := event.Keystroke(); name {
	case "ctrl+left", "alt+left", "alt+b":
		return readline.MetaBackward
	case "ctrl+right", "alt+right", "alt+f":
		return readline.MetaForward
	case "alt+d":
		return readline.MetaDelete
	case "alt+backspace":
		return readline.MetaBackspace
	}
	if event.Mod == uv.ModCtrl && 'a' <= event.Code && event.Code <= 'z' {
		return control(event.Code - 'a' + 1)
	}
	if code, found := editingKeys()[event.Code]; found {
		return code
	}
	name := uv.Key{Code: event.Code}.Keystroke()
	if r, size := utf8.DecodeRuneInString(name); event.Mod == 0 && size == len(name) { // as on the keypad
		return printable(r)
	}
	return keyNone
}

func editingKeys() map[rune]rune {
	return map[rune]rune{
		uv.KeyUp: readline.CharPrev, uv.KeyDown: readline.CharNext,
		uv.KeyLeft: readline.CharBackward, uv.KeyRight: readline.CharForward,
		uv.KeyHome: readline.CharLineStart, uv.KeyEnd: readline.CharLineEnd,
		uv.KeyEnter: readline.CharEnter, uv.KeyKpEnter: readline.CharEnter, uv.KeyTab: readline.CharTab,
		uv.KeyBackspace: readline.CharBackspace, uv.KeyDelete: keyDelete, uv.KeyKpMinus: '-', uv.KeyKpComma: ',',
	}
}

var gestureKeys = map[string]Gesture{
	"up":     {Kind: Arrow, Direction: board.Up},
	"down":   {Kind: Arrow, Direction: board.Down},
	"left":   {Kind: Arrow, Direction: board.Left},
	"right":  {Kind: Arrow, Direction: board.Right},
	"pgup":   {Kind: Scroll, Direction: board.Up},
	"pgdown": {Kind: Scroll, Direction: board.Down},
}

func clickOf(event uv.MouseClickEvent) Gesture {
	switch event.Button {
	case uv.MouseLeft:
		return Gesture{Kind: Click, Row: event.Y, Column: event.X}
	case uv.MouseWheelUp:
		return gestureKeys["pgup"]
	case uv.MouseWheelDown:
		return gestureKeys["pgdown"]
	case uv.MouseRight:
		return Gesture{Kind: Turn}
	}
	return Gesture{}
}
