package repl_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules/game/record"
)

const up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"

// window is a terminal in memory. It is its own raw mode.
type window struct {
	*io.PipeReader
	keys    *io.PipeWriter
	changed chan struct{}

	mu            sync.Mutex
	sent          strings.Builder
	screen        *vt.Emulator // nil if only what is sent matters
	columns, rows int
	suspended     int
	onWrite       func()
}

func newWindow() *window {
	w := &window{changed: make(chan struct{}, 1), columns: 80, rows: 24}
	w.PipeReader, w.keys = io.Pipe()
	return w
}

func (w *window) HasKeyboard() bool                        { return true }
func (w *window) DisableSuspend()                          {}
func (w *window) MakeRaw(context.Context) (tty.Raw, error) { return w, nil }
func (w *window) Changed() <-chan struct{}                 { return w.changed }
func (w *window) Suspend(context.Context)                  { w.suspended++ }

func (w *window) Size() (columns, rows int) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.columns, w.rows
}

func (w *window) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.screen != nil {
		w.screen.Write(bytes.ReplaceAll(text, []byte("\n"), []byte("\r\n")))
	}
	if w.onWrite != nil {
		w.onWrite()
	}
	return w.sent.Write(text)
}

// take returns what has been sent since it was last called.
func (w *window) take() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.sent.Reset()
	return w.sent.String()
}

func (w *window) run(ctx context.Context, config repl.Config) error {
	config.In, config.Out, config.Terminal = w, w, w
	return repl.Run(ctx, config)
}

// withEnv adds some variables, such as "TERM=xterm", to the environment of a config.
func withEnv(config repl.Config, variables ...string) repl.Config {
	inner := config.Getenv
	config.NoSave = config.NoSave || inner == nil
	config.Getenv = func(name string) string {
		for _, variable := range variables {
			if value, found := strings.CutPrefix(variable, name+"="); found {
				return value
			}
		}
		if inner == nil {
			return ""
		}
		return inner(name)
	}
	return config
}

// modern is the environment of a terminal that can show everything.
var modern = []string{"TERM=xterm-256color", "COLORTERM=truecolor", "LANG=en_GB.UTF-8"}

// playing is the game, running in a window that can be looked at. It is for a test inside
// synctest.Test, whose clock moves only when the test sleeps.
type playing struct {
	*window
	t *testing.T
}

// inBubble runs a named test on a clock of its own.
func inBubble(t *testing.T, name string, test func(t *testing.T)) {
	t.Run(name, func(t *testing.T) {
		t.Parallel()
		synctest.Test(t, test)
	})
}

func open(t *testing.T, config repl.Config, columns, rows int, env ...string) playing {
	w := newWindow()
	w.columns, w.rows, w.screen = columns, rows, vt.NewEmulator(columns, rows)
	if env == nil {
		env = modern
	}
	done := make(chan error)
	go func() { done <- w.run(t.Context(), withEnv(config, env...)) }()
	t.Cleanup(func() {
		w.keys.Close()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	synctest.Wait()
	return playing{w, t}
}

// tap sends some keys, and returns once they have been answered.
func (p playing) tap(keys string) playing {
	io.WriteString(p.keys, keys)
	synctest.Wait()
	return p
}

// after lets some time go by.
func (p playing) after(milliseconds time.Duration) playing {
	time.Sleep(milliseconds * time.Millisecond)
	synctest.Wait()
	return p
}

// press is tap, and then waits for any animation to end.
func (p playing) press(keys string) playing {
	return p.tap(keys).after(1500)
}

func (p playing) resize(columns, rows int) playing {
	p.mu.Lock()
	p.columns, p.rows = columns, rows
	p.screen.Resize(columns, rows)
	p.mu.Unlock()
	p.changed <- struct{}{}
	return p.after(0)
}

// text returns the screen, without trailing blanks.
func (p playing) text() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return strings.TrimRight(regexp.MustCompile(`[ \r]*\n`).ReplaceAllString(p.screen.String()+"\n", "\n"), "\n")
}

func (p playing) shows(wanted ...string) playing {
	p.t.Helper()
	wantIn(p.t, p.text(), wanted...)
	return p
}

func (p playing) hides(unwanted ...string) playing {
	p.t.Helper()
	wantNotIn(p.t, p.text(), unwanted...)
	return p
}

// at checks what is on the last row.
func (p playing) at(prompt string) playing {
	p.t.Helper()
	if lines := strings.Split(p.text(), "\n"); !strings.HasSuffix(lines[len(lines)-1], prompt) {
		p.t.Fatalf("the last row does not end with %q:\n%s", prompt, p.text())
	}
	return p
}

// find returns the cell where some text begins.
func (p playing) find(text string) (x, y int) {
	p.t.Helper()
	for y, line := range strings.Split(p.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return ansi.StringWidth(before), y
		}
	}
	p.t.Fatalf("%q is not on the screen:\n%s", text, p.text())
	return 0, 0
}

// clickAt presses and lets go of the left button.
func (p playing) clickAt(x, y int) playing {
	return p.press(fmt.Sprintf("\x1b[<0;%d;%dM\x1b[<0;%[1]d;%dm", x+1, y+1))
}

func (p playing) click(text string) playing {
	p.t.Helper()
	return p.clickAt(p.find(text))
}

// button clicks on one of the buttons, which are on the row above the prompt.
func (p playing) button(label string) playing {
	p.t.Helper()
	before, _, found := strings.Cut(strings.Split(p.text(), "\n")[p.rows-2], " "+label)
	if !found {
		p.t.Fatalf("there is no button %q:\n%s", label, p.text())
	}
	return p.clickAt(ansi.StringWidth(before), p.rows-2)
}

// synctest.Test fails if any goroutine that was started inside it is left.
func TestManyLoopsRunAtOnceAndLeaveNoGoroutineBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scripts := []struct{ keys, want string }{
			{"fullscreen off\rp\rr\rb2\x1a\x15quit\r", "Fire>"},
			{"p\rr\r\x1b[B\r\x04", "You fire at"},
			{"p friend\rr\rdone\rr\x12", "Blue"}, // is cut off in private, in a search
			{"p\rr\rb", "Fire>"},                 // is cut off in mid-line
		}
		ctx, cutOff := context.WithCancel(t.Context())
		var loops sync.WaitGroup
		for i := range 200 {
			w, script := newWindow(), scripts[i%len(scripts)]
			go io.WriteString(w.keys, script.keys)
			loops.Go(func() {
				if err := w.run(ctx, seeded("beginner")); err != nil || w.suspended != strings.Count(script.keys, "\x1a") {
					t.Errorf("%q: %v, and suspended %d times", script.keys, err, w.suspended)
				}
				wantIn(t, w.take(), script.want)
			})
		}
		synctest.Wait()
		cutOff()
		loops.Wait()
	})
}

// noFiles is for a visitor, who may name none.
type noFiles struct{}

var errNoFiles = errors.New("there are no files here")

func (noFiles) Load(string) (record.Record, error) { return record.Record{}, errNoFiles }
func (noFiles) Exists(string) (bool, error)        { return false, errNoFiles }
func (noFiles) Save(string, record.Record) error   { return errNoFiles }

func TestCommandsReachOnlyTheFilesThatArePassedIn(t *testing.T) {
	config := seeded("beginner")
	path := t.TempDir() + "/game.txt"
	typed(t, config, "p", "r", "a1", "save "+path)
	config.Files = noFiles{}
	for _, command := range []string{"resume", "replay", "review", "practice", "p\nr\nsave"} {
		wantIn(t, typed(t, config, fmt.Sprint(command, " ", path)), "here are no files here")
	}
}

func TestTabIsHarmlessWhereThereIsNothingToComplete(t *testing.T) {
	for _, isFullscreen := range []bool{true, false} {
		w, config := newWindow(), seeded("beginner")
		config.In, config.Out, config.Terminal, config.Fullscreen = w, w, w, &isFullscreen
		go io.WriteString(w.keys, "\tq\t\r")
		err := app.Once(t.Context(), config, func(a *app.App) error {
			a.SetUpScreen()
			return app.PracticeFrom(a, "fresh")
		})
		if err != nil {
			t.Error(err)
		}
		wantIn(t, w.take(), "Your answer>")
	}
}
