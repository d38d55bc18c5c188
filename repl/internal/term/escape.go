package term

import (
	"bytes"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/chzyer/readline"

	"github.com/battleship/battleship/board"
)

// This file reads the keys that begin with Esc. One that is not understood does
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
	case uv.UnknownCsiEvent:
		if strings.HasSuffix(sequence, "m") { // a colour
			return key{code: controlMark}
		}
	case uv.KeyPressEvent:
		if k.beginsACommand(sequence) {
			return key{code: controlMark}
		}
		return key{code: codeOf(event), gesture: arrowOf(event)}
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

func arrowOf(event uv.KeyPressEvent) Gesture {
	arrows := map[string]board.Direction{"up": board.Up, "down": board.Down, "left": board.Left, "right": board.Right}
	if direction, isArrow := arrows[event.Keystroke()]; isArrow {
		return Gesture{Kind: Arrow, Direction: direction}
	}
	return Gesture{}
}

func clickOf(event uv.MouseClickEvent) Gesture {
	switch event.Button {
	case uv.MouseLeft:
		return Gesture{Kind: Click, Row: event.Y, Column: event.X}
	case uv.MouseRight:
		return Gesture{Kind: Turn}
	}
	return Gesture{}
}
