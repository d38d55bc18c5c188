package term

import (
	"io"
	"runtime"
	"slices"
	"sync/atomic"

	"github.com/chzyer/readline"
)

// line is the line being typed. Readline edits and draws it, and keeps its history.
//
// Readline is made to work in step with its caller. Its input is endless filler,
// and its filter swaps each byte of that for the next key, waiting until there is
// one. So readline is idle except during press, and anything else may then be
// written to the terminal. It is never given a key that ends a line.
type line struct {
	readline *readline.Instance
	columns  int
	resized  func() // has readline ask for the width again

	input filler
	keys  chan rune
	idle  chan struct{}

	text   []rune
	cursor int
	edited bool // text and cursor are to replace readline's
}

// filler gives one space at a time, until it is closed.
type filler struct {
	closed atomic.Bool
}

func (f *filler) Read(buffer []byte) (int, error) {
	if f.closed.Load() {
		return 0, io.EOF
	}
	return copy(buffer, " "), nil
}

// newLine starts readline. The line must be closed.
func newLine(out io.Writer) (*line, error) {
	l := &line{columns: 80, keys: make(chan rune), idle: make(chan struct{})}
	nothing := func() error { return nil }
	var err error
	l.readline, err = readline.NewEx(&readline.Config{
		Stdin:               io.NopCloser(&l.input),
		Stdout:              out,
		HistorySearchFold:   true,
		ForceUseInteractive: true,
		FuncFilterInputRune: l.nextKey,
		Listener:            readline.FuncListener(l.afterKey),
		FuncMakeRaw:         nothing,
		FuncExitRaw:         nothing,
		FuncGetWidth:        func() int { return l.columns },
		// Readline's own handler of resizing races with its keys.
		FuncOnWidthChanged: func(resized func()) { l.resized = resized },
	})
	if err != nil {
		return nil, err
	}
	l.readline.Terminal.KickRead()
	<-l.idle
	return l, nil
}

// close ends readline's three goroutines one by one, since its own Close hangs in several states.
// It can be called again.
func (l *line) close() {
	if l.input.closed.Swap(true) {
		return
	}
	close(l.keys)
	for l.readline.Terminal.ReadRune() != 0 {
		// This takes the filler that was on its way.
	}
	l.readline.Config.Stdin.Close()
}

// nextKey and afterKey run on readline's goroutine.
func (l *line) nextKey(rune) (rune, bool) {
	l.idle <- struct{}{}
	key, isOpen := <-l.keys
	if !isOpen {
		runtime.Goexit()
	}
	return key, true
}

func (l *line) afterKey(text []rune, cursor int, _ rune) ([]rune, int, bool) {
	if l.edited {
		l.edited = false
		return slices.Clone(l.text), l.cursor, true
	}
	l.text, l.cursor = text, cursor
	return nil, 0, false
}

// press returns once readline has dealt with a key.
func (l *line) press(key rune) {
	l.keys <- key
	<-l.idle
}

// set replaces the text, and draws it. Bell is the key that does nothing else.
func (l *line) set(text []rune, cursor int) {
	l.text, l.cursor = text, cursor
	l.edited = true
	l.press(readline.CharBell)
}

// searching reports whether Ctrl-R is in force.
func (l *line) searching() bool {
	return l.readline.Operation.IsSearchMode()
}

// endSearch leaves a search, and keeps what it has found.
func (l *line) endSearch() {
	if l.searching() {
		l.press(readline.CharLineEnd)
	}
}

// erase takes the prompt and the text off the screen, until they are next drawn.
func (l *line) erase() {
	l.endSearch()
	l.readline.Clean()
}

// draw shows the text after a prompt, on a terminal of some width. It returns the
// prompt that it used: readline can spin for ever on a prompt that fills a row, so one
// that wide is made shorter.
//
// It must come before the first press: until readline has had some key, leaving a
// search panics.
func (l *line) draw(prompt string, columns int) string {
	measure := readline.Runes{}
	if measure.WidthAll(measure.ColorFilter([]rune(prompt))) >= columns {
		prompt = "> "[:min(2, columns-1)]
	}
	l.columns = columns
	l.resized()
	l.readline.SetPrompt(prompt)
	l.set(l.text, l.cursor)
	return prompt
}

// take empties the erased line, and returns what it held.
func (l *line) take() string {
	text := string(l.text)
	l.text, l.cursor = nil, 0
	return text
}

// remember adds a line to the history, and goes back to the end of that. An empty
// line is not added.
func (l *line) remember(text string) {
	l.readline.SaveHistory(text)
}
