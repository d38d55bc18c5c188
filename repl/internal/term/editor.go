package term

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/chzyer/readline"
)

// editor reads lines from a terminal in raw mode. It handles the keys on which
// readline would fail, and passes the rest on to it.
type editor struct {
	out      *os.File
	screen   io.Writer // out, as readline must write to it
	mode     *rawMode
	secrets  *privateScreen
	keyboard keyboard
	key      pendingRead[key]
	complete Completer

	line   *line
	public *line  // is the same as line, except in private
	prompt string // as it is drawn

	printedInPrivate string
}

func newEditor(ctx context.Context, in, out *os.File, secrets *privateScreen, complete Completer) (*editor, error) {
	e := &editor{out: out, screen: screenOf(out), secrets: secrets, complete: complete}
	e.keyboard.in = bufio.NewReader(keysOf(ctx, in))
	var err error
	if e.public, err = newLine(e.screen); err != nil {
		return nil, err
	}
	e.line = e.public
	// Raw mode is entered once. Left between lines, keys typed ahead would be
	// echoed twice, and Ctrl-C would kill.
	e.mode, err = enterRaw(ctx, int(in.Fd()))
	return e, err
}

func (e *editor) ReadLine(ctx context.Context, prompt string, news <-chan struct{}) (string, error) {
	e.draw(prompt)
	for {
		k, err := e.key.await(ctx, news, e.keyboard.next)
		if err == ErrInterrupted {
			e.line.erase()
			return "", err
		}
		if err != nil {
			e.finish("") // a half-typed line is not submitted
			return "", io.EOF
		}
		if columns, _ := Width(e.out); columns != e.line.columns {
			e.line.erase()
			e.draw(prompt)
		}
		empty := len(e.line.text) == 0 && !e.line.searching()
		switch {
		case k.code == readline.CharEnter || k.code == readline.CharCtrlJ:
			text := e.finish("")
			e.line.remember(text)
			return checkLine(text)
		case k.code == readline.CharDelete && empty:
			e.finish("")
			return "", io.EOF
		case k.code == readline.CharInterrupt && empty:
			e.finish("^C")
			return "", io.EOF
		}
		e.edit(ctx, k, prompt)
	}
}

// edit deals with a key that does not end the line.
func (e *editor) edit(ctx context.Context, k key, prompt string) {
	l := e.line
	switch k.code {
	case keyNone:
	case readline.CharInterrupt:
		if l.searching() {
			l.press(readline.CharBell)
			return
		}
		e.finish("^C")
		l.remember("")
		e.draw(prompt)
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
		e.completeWord()
	case readline.CharCtrlZ:
		e.suspend(ctx)
		e.draw(prompt)
	default:
		l.press(k.code)
	}
}

func (e *editor) draw(prompt string) {
	columns, _ := Width(e.out)
	e.prompt = e.line.draw(prompt, columns)
}

// finish leaves the line on the screen with a mark after it, and returns its text.
func (e *editor) finish(mark string) string {
	e.line.erase()
	text := e.line.take()
	fmt.Fprintln(e.screen, e.prompt+text+mark)
	return text
}

// completeWord stands in for readline's menu of completions, which panics, and
// cannot mend letter case.
func (e *editor) completeWord() {
	l := e.line
	l.erase()
	extended, matches := completeWord(string(l.text[:l.cursor]), e.complete)
	if len(matches) > 0 {
		fmt.Fprint(e.screen, inColumns(matches, l.columns))
	}
	head := []rune(extended)
	l.set(append(head, l.text[l.cursor:]...), len(head))
}

// suspend stands in for readline's own, which hangs without job control.
func (e *editor) suspend(ctx context.Context) {
	e.line.erase()
	private := e.secrets.shown
	e.secrets.show(false)
	e.mode.suspend(ctx)
	if private && ctx.Err() == nil {
		e.secrets.show(true)
		fmt.Fprint(e.screen, e.printedInPrivate)
	}
}

func (e *editor) NoteSecret(text string) {
	e.printedInPrivate += text
}

// SetPrivate types secrets on a line of their own, which is then thrown away with
// its history and with whatever Ctrl-Y would bring back.
func (e *editor) SetPrivate(private bool) {
	e.secrets.show(private)
	e.printedInPrivate = ""
	e.line = e.public
	if !private {
		return
	}
	if l, err := newLine(e.screen); err == nil { // it fails only over a history file
		e.line = l
	}
}

func (e *editor) Close() {
	e.secrets.show(false)
	e.mode.leave()
}
