package repl_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules/game/record"
)

// window is a terminal in memory. It is its own raw mode.
type window struct {
	*io.PipeReader
	keys    *io.PipeWriter
	changed chan struct{}

	mu        sync.Mutex
	shown     strings.Builder
	columns   int
	suspended int
}

func newWindow() *window {
	w := &window{changed: make(chan struct{}, 1), columns: 80}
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
	return w.columns, 24
}

func (w *window) Write(text []byte) (int, error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.shown.Write(text)
}

// take returns what has been shown since it was last called.
func (w *window) take() string {
	w.mu.Lock()
	defer w.mu.Unlock()
	defer w.shown.Reset()
	return w.shown.String()
}

func (w *window) run(ctx context.Context, config repl.Config) error {
	config.In, config.Out, config.Terminal = w, w, w
	config.Color = app.ColorNever
	return repl.Run(ctx, config)
}

// synctest.Test fails if any goroutine that was started inside it is left.
func TestManyLoopsRunAtOnceAndLeaveNoGoroutineBehind(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		scripts := []struct{ keys, want string }{
			{"p\rr\rb2\x1a\x15quit\r", "Fire> "},
			{"fullscreen\rp\rr\r\x1b[B\r\x04", "You fire at A1"},
			{"p friend\rr\rdone\rr\x12", "Blue"}, // is cut off in private, in a search
			{"p\rr\rb", "Fire> b"},               // is cut off in mid-line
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

func TestFullscreenIsDrawnAgainWhenItsTerminalChanges(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		w := newWindow()
		defer w.keys.Close()
		go w.run(t.Context(), seeded("classic"))
		io.WriteString(w.keys, "fullscreen\rp\rr\r")
		synctest.Wait()
		wantIn(t, w.take(), "YOUR FLEET")
		w.mu.Lock()
		w.columns = 30
		w.mu.Unlock()
		w.changed <- struct{}{}
		synctest.Wait()
		narrow := w.take()
		wantIn(t, narrow, "ENEMY WATERS")
		wantNotIn(t, narrow, "YOUR FLEET")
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
