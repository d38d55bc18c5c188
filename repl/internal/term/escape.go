package term

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/chzyer/readline"
)

// This file reads the keys that begin with Esc. One that is not understood does
// nothing. Only what no key sends, a pasted command to the terminal, spoils the line.

// escapePause is how soon a byte must follow Esc to belong to it.
const escapePause = 100 * time.Millisecond

// follower returns the next character of an escape sequence, or 0 if it has ended.
func (k *keyboard) follower() rune {
	asked := time.Now()
	alreadyHere := k.in.Buffered() > 0
	next, err := k.in.Peek(1)
	late := !alreadyHere && time.Since(asked) > escapePause
	if err != nil || next[0] < ' ' || late {
		return 0
	}
	r, _, _ := k.in.ReadRune()
	return r
}

// escape reads what follows Esc.
func (k *keyboard) escape() key {
	r := k.follower()
	switch r {
	case '[':
		parameters, final := k.sequence()
		if final == 'M' && parameters == "" {
			return key{code: keyNone, gesture: k.oldClick()}
		}
		return key{code: controlSequenceKey(parameters, final), gesture: gestureOf(parameters, final)}
	case 'O':
		parameters, final := k.sequence()
		return key{code: applicationKey(final), gesture: gestureOf(parameters, final)}
	case ']', 'P', '_', '^', 'X':
		// With its terminator this is a command, such as a window's title.
		rest, _ := k.in.Peek(k.in.Buffered())
		if bytes.Contains(rest, []byte("\a")) || bytes.Contains(rest, []byte("\x1b\\")) {
			return key{code: controlMark}
		}
	}
	return key{code: altKey(r)}
}

func altKey(r rune) rune {
	switch r {
	case 'b':
		return readline.MetaBackward
	case 'f':
		return readline.MetaForward
	case 'd':
		return readline.MetaDelete
	case readline.CharBackspace:
		return readline.MetaBackspace
	}
	return keyNone
}

// sequence reads the rest of a sequence such as "1;5D": its parameters, and the
// character that ends it, which is 0 if it was cut short.
func (k *keyboard) sequence() (parameters string, final rune) {
	for len(parameters) < 32 {
		r := k.follower()
		linuxFunctionKey := r == '[' && parameters == ""
		endsInRxvt := r == '$'
		if r == 0 || endsInRxvt || r >= '@' && !linuxFunctionKey {
			return parameters, r
		}
		parameters += string(r)
	}
	return parameters, 0
}

// controlSequenceKey names the key that sends Esc and [ first.
func controlSequenceKey(parameters string, final rune) rune {
	first, modifiers, _ := strings.Cut(parameters, ";")
	switch {
	case first == "[": // F1 to F5 on the Linux console
		return keyNone
	case final == 'm' && !strings.HasPrefix(first, "<"): // a colour, not the mouse
		return controlMark
	case final == 'u':
		return unicodeKey(first, modifiers)
	case final != '~':
		return cursorKey(final, modifiers == "3" || modifiers == "5")
	case first == "1", first == "7": // readline knows only H, and tmux sends this
		return readline.CharLineStart
	case first == "4", first == "8":
		return readline.CharLineEnd
	case first == "3":
		return keyDelete
	}
	return keyNone
}

// applicationKey names the key that sends Esc and O first.
func applicationKey(final rune) rune {
	switch {
	case final == 'M': // the keypad's Enter
		return readline.CharEnter
	case final == 'c', final == 'd': // Ctrl and an arrow, in rxvt
		return cursorKey(unicode.ToUpper(final), true)
	case 'j' <= final && final <= 'y': // the keypad's signs and digits
		return final - 'p' + '0'
	}
	return cursorKey(final, false)
}

func cursorKey(final rune, byWord bool) rune {
	switch {
	case final == 'A':
		return readline.CharPrev
	case final == 'B':
		return readline.CharNext
	case final == 'C' && byWord:
		return readline.MetaForward
	case final == 'C':
		return readline.CharForward
	case final == 'D' && byWord:
		return readline.MetaBackward
	case final == 'D':
		return readline.CharBackward
	case final == 'H':
		return readline.CharLineStart
	case final == 'F':
		return readline.CharLineEnd
	}
	return keyNone
}

// unicodeKey names a key that is sent as its code and its modifiers ("CSI u").
func unicodeKey(code, modifiers string) rune {
	const shift, alt, ctrl, locks = 1, 2, 4, 64 | 128
	number, err := strconv.ParseUint(code, 10, 21)
	held, heldErr := strconv.Atoi(cmp.Or(modifiers, "1"))
	r := rune(number)
	if err != nil || heldErr != nil || unicode.Is(unicode.Co, r) { // keys such as Shift have private codes
		return keyNone
	}
	held = (held - 1) &^ shift &^ locks
	switch {
	case held == alt:
		return altKey(r)
	case held == ctrl && 'a' <= r && r <= 'z':
		return control(r - 'a' + 1)
	case isControlKey(r):
		return control(r)
	case held == 0 && unicode.IsPrint(r):
		return r
	}
	return keyNone
}
