package term

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"strings"

	"github.com/chzyer/readline"
)

// editor is readline, fenced in. Readline runs two goroutines: one calls Read,
// and the other calls filter and then onChange for each key.
type editor struct {
	lines    *readline.Instance
	out      *os.File
	mode     *rawMode
	keyboard keyboard
	complete Completer
	resized  func() // has readline ask for the width again

	keys    chan key // from Read to filter
	current key      // from filter to onChange
	gone    context.Context
	hangUp  context.CancelFunc
}

func newEditor(ctx context.Context, in, out *os.File, complete Completer) (*editor, error) {
	// Raw mode is entered once. Left between lines, keys typed ahead would be
	// echoed twice, and Ctrl-C would kill.
	mode, err := enterRaw(ctx, int(in.Fd()))
	if err != nil {
		return nil, err
	}
	e := &editor{out: out, mode: mode, complete: complete, keys: make(chan key, 2)}
	e.gone, e.hangUp = context.WithCancel(context.Background())
	source, screen := io.Reader(in), io.Writer(out)
	if runtime.GOOS == "windows" { // these translate for the console
		source, screen = readline.Stdin, readline.Stdout
	}
	// Until some key has given readline a current line of history, Ctrl-R and
	// then Ctrl-C panics. Bell is the key that does nothing else.
	e.keyboard.in = bufio.NewReader(io.MultiReader(strings.NewReader("\a"), source))
	nothing := func() error { return nil }
	e.lines, err = readline.NewEx(&readline.Config{
		Stdin:               io.NopCloser(e),
		Stdout:              screen,
		EOFPrompt:           "\n",
		HistorySearchFold:   true,
		ForceUseInteractive: true,
		FuncFilterInputRune: e.filter,
		Listener:            readline.FuncListener(e.onChange),
		FuncMakeRaw:         nothing,
		FuncExitRaw:         nothing,
		FuncGetWidth:        func() int { columns, _ := Width(out); return columns },
		// Readline's own handler of resizing races with its keys.
		FuncOnWidthChanged: func(resized func()) { e.resized = resized },
	})
	if err != nil {
		mode.leave()
		return nil, err
	}
	return e, nil
}

func (e *editor) ReadLine(ctx context.Context, prompt string) (string, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(e.gone, cancel)()
	e.lines.SetPrompt(prompt)
	for {
		e.resized()
		line, err := await(ctx, e.lines.Readline)
		switch {
		case err == nil:
			return vet(line)
		case errors.Is(err, readline.ErrInterrupt) && line != "":
			continue
		case ctx.Err() != nil:
			fmt.Fprintln(e.out)
		}
		return "", io.EOF
	}
}

// Close does not close readline, which hangs in several states. Its goroutines
// stay idle, and hold nothing of the terminal.
func (e *editor) Close() {
	e.mode.leave()
}

// Read hands readline one byte for each key, and the key itself goes by way of
// the channel. Only the keys that end a line must be themselves, since readline
// stops reading after them.
func (e *editor) Read(buffer []byte) (int, error) {
	k, err := e.keyboard.next()
	for err == nil && k.code == keyNone {
		k, err = e.keyboard.next()
	}
	if err != nil {
		// Told of the end, readline would submit a half-typed line.
		e.hangUp()
		select {}
	}
	e.keys <- k
	buffer[0] = ' '
	if strings.ContainsRune("\r\n\x03\x04", k.code) {
		buffer[0] = byte(k.code)
	}
	return 1, nil
}

// filter always returns true, or readline would lose count of its reads. The
// keys that are ours become Bell, for which readline does nothing.
func (e *editor) filter(rune) (rune, bool) {
	switch e.current = <-e.keys; e.current.code {
	case keyDelete, keyPaste, readline.CharTab, readline.CharCtrlZ:
		return readline.CharBell, true
	}
	return e.current.code, true
}

func (e *editor) onChange(line []rune, cursor int, code rune) (newLine []rune, newCursor int, changed bool) {
	if code == 0 { // not a key, but the start of a line
		return nil, 0, false
	}
	switch e.current.code {
	case keyDelete:
		return slices.Delete(line, cursor, min(cursor+1, len(line))), cursor, true
	case keyPaste:
		// One character too many is enough to have the line refused.
		text := e.current.text[:min(len(e.current.text), max(0, maxLine+1-len(line)))]
		return slices.Insert(line, cursor, text...), cursor + len(text), len(text) > 0
	case readline.CharTab:
		// Readline's menu of completions panics, and cannot mend letter case.
		head, matches := completeWord(string(line[:cursor]), e.complete)
		if len(matches) > 0 {
			e.lines.Clean()
			columns, _ := Width(e.out)
			fmt.Fprint(e.out, inColumns(matches, columns))
		}
		return append([]rune(head), line[cursor:]...), len([]rune(head)), true
	case readline.CharCtrlZ:
		// Readline's own suspending hangs without job control.
		e.lines.Clean()
		e.mode.suspend()
		return line, cursor, true
	}
	return nil, 0, false
}
