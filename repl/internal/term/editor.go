package term

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"github.com/chzyer/readline"

	"github.com/battleship/battleship/repl/tty"
)

// editor reads lines from a terminal in raw mode. It handles the keys on which
// readline would fail, and passes the rest on to it.
type editor struct {
	out      io.Writer
	terminal tty.Terminal
	raw      tty.Raw
	alt      *altScreen
	keyboard keyboard
	key      pendingRead[key]
	complete Completer

	line   *line
	public *line // is the same as line, except in private
	echo   *echo
	prompt string // as it is drawn

	stage   Stage // nil unless the game is fullscreen
	pointed bool  // the line is as a gesture left it
}

func newEditor(ctx context.Context, o Options, alt *altScreen) (*editor, error) {
	// Raw mode is entered once. Left between lines, keys typed ahead would be
	// echoed twice, and Ctrl-C would kill.
	raw, err := o.Terminal.MakeRaw(ctx)
	if err != nil {
		return nil, err
	}
	e := &editor{out: o.Out, terminal: o.Terminal, raw: raw, echo: &echo{out: raw}, alt: alt, complete: o.Complete}
	e.keyboard.in = bufio.NewReader(raw)
	if e.public, err = newLine(e.echo); err != nil {
		raw.Close()
		return nil, err
	}
	e.line = e.public
	context.AfterFunc(ctx, alt.close)
	return e, nil
}

func (e *editor) ReadLine(ctx context.Context, prompt string, news <-chan struct{}) (string, error) {
	e.draw(prompt)
	for {
		wake := wakers{news: news, frame: e.nextFrame()}
		if e.stage != nil { // a line that scrolls is fitted to the window at the next key
			wake.changed = e.raw.Changed()
		}
		k, err := e.key.await(ctx, wake, e.keyboard.next)
		switch {
		case err == ErrInterrupted:
			e.line.erase()
			return "", err
		case err == errChanged || err == errNextFrame:
			e.Paint(err == errChanged)
			continue
		case err != nil:
			e.finish("") // a half-typed line is not submitted
			return "", io.EOF
		}
		if columns, _ := e.terminal.Size(); columns != e.line.columns {
			e.line.erase()
			e.draw(prompt)
		}
		empty := len(e.line.text) == 0 && !e.line.searching()
		effect := e.offerToStage(k)
		switch {
		case effect == Typed:
		case effect == Entered || k.gesture.Kind == Enter:
			text := e.finish("")
			e.line.remember(text)
			return checkLine(text)
		case k.code == readline.CharDelete && empty:
			e.finish("")
			return "", io.EOF
		case k.code == readline.CharInterrupt && empty:
			e.finish("^C")
			return "", io.EOF
		default:
			if redraw := e.edit(ctx, k); redraw != nil {
				return "", *redraw
			}
		}
		e.Paint(false)
	}
}

// edit deals with a key that does not end the line. It returns a Redraw if the key has
// taken the prompt off the screen.
func (e *editor) edit(ctx context.Context, k key) *Redraw {
	l := e.line
	if e.pointed && (unicode.IsLetter(k.code) || k.code == '?' || k.code == keyPaste) {
		l.set(nil, 0) // a word takes the place of a square that was only pointed at
	}
	e.pointed = e.pointed && k.code == keyNone
	switch k.code {
	case keyNone:
	case readline.CharInterrupt:
		if l.searching() {
			l.press(readline.CharBell)
			return nil
		}
		e.finish("^C")
		l.remember("")
		return &Redraw{}
	case keyDelete, readline.CharDelete:
		l.endSearch()
		l.set(slices.Delete(l.text, l.cursor, min(l.cursor+1, len(l.text))), l.cursor)
	case keyPaste:
		l.endSearch()
		// One character too many is enough to have the line refused.
		room := max(0, maxLine+1-len(l.text))
		if text := k.text[:min(len(k.text), room)]; len(text) > 0 {
			l.set(slices.Insert(l.text, l.cursor, text...), l.cursor+len(text))
		}
	case readline.CharTab:
		return e.completeWord()
	case readline.CharCtrlL:
		l.erase()
		io.WriteString(e.out, wipe)
		e.alt.invalidate()
		return &Redraw{}
	case readline.CharCtrlZ:
		e.suspend(ctx)
		return &Redraw{}
	default:
		l.press(k.code)
	}
	return nil
}

func (e *editor) draw(prompt string) {
	columns, _ := e.terminal.Size()
	e.prompt = e.line.draw(prompt, columns)
	e.Paint(false)
}

// finish leaves the line on the screen with a mark after it, and returns its text. In
// fullscreen it leaves nothing.
func (e *editor) finish(mark string) string {
	e.line.erase()
	text := e.line.take()
	e.pointed = false
	if e.stage == nil {
		fmt.Fprintln(e.raw, e.prompt+text+mark)
	}
	return text
}

// completeWord stands in for readline's menu of completions, which panics, and
// cannot mend letter case.
func (e *editor) completeWord() *Redraw {
	l := e.line
	l.erase()
	extended, matches := completeWord(string(l.text[:l.cursor]), e.complete)
	if len(matches) > 0 {
		return &Redraw{Words: strings.Join(matches, "  ")}
	}
	head := []rune(extended)
	l.set(append(head, l.text[l.cursor:]...), len(head))
	return nil
}

// suspend stands in for readline's own, which hangs without job control.
func (e *editor) suspend(ctx context.Context) {
	e.line.erase()
	was := e.alt.current()
	e.alt.change(use{})
	e.raw.Suspend(ctx)
	if ctx.Err() == nil {
		e.alt.change(was)
	}
}

// SetPrivate types secrets on a line of their own, which is then thrown away with
// its history and with whatever Ctrl-Y would bring back.
func (e *editor) SetPrivate(private bool) {
	e.alt.setPrivate(private)
	e.closePrivateLine()
	if !private {
		return
	}
	if l, err := newLine(e.echo); err == nil { // it fails only over a history file
		e.line = l
	}
}

func (e *editor) Close() {
	e.alt.close()
	e.raw.Close()
	e.closePrivateLine()
	e.public.close()
}

func (e *editor) closePrivateLine() {
	if e.line != e.public {
		e.line.close()
	}
	e.line = e.public
}

// completeWord extends the last word of text as far as all its candidates agree,
// in any letter case. If that adds nothing, it returns the candidates to list.
func completeWord(text string, complete Completer) (extended string, matches []string) {
	if complete == nil {
		return text, nil
	}
	start := strings.LastIndexByte(text, ' ') + 1
	before := text[:start]
	typed := []rune(text[start:])
	for _, word := range complete(strings.Fields(before)) {
		if shared([]rune(word), typed) == len(typed) && !slices.Contains(matches, word) {
			matches = append(matches, word)
		}
	}
	switch len(matches) {
	case 0:
		return text, nil
	case 1:
		return before + matches[0] + " ", nil
	}
	common := []rune(matches[0])
	for _, word := range matches {
		common = common[:shared(common, []rune(word))]
	}
	if len(common) > len(typed) {
		return before + string(common), nil
	}
	return text, matches
}

// shared is the length of the start that two words have in common.
func shared(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && strings.EqualFold(string(a[n]), string(b[n])) {
		n++
	}
	return n
}
