// Package repl is the game as a person meets it. REPL stands for read, evaluate, print, loop: it
// reads a line, runs it as a move or as a command, shows what happened, and goes round again.
//
// The person is not a player.Player. If they were, quit and undo would have to
// escape from the middle of a move.
package repl

import (
	"context"

	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/match"
)

// Config says where the lines come from and where the output goes, in its fields In and Out. All its
// other fields may be left out. The = makes it a second name for the same type.
type Config = app.Config

// Run shows the menu, and plays until the person leaves or the input ends. It fails only if
// reading or writing does.
func Run(ctx context.Context, config Config) error {
	return RunFrom(ctx, config, app.Welcome)
}

// RunFrom is Run, but calls first in place of showing the menu. It fails if first does.
func RunFrom(ctx context.Context, config Config, first func(a *app.App) error) error {
	s := &session{examplesShown: match.ExamplesShown{}}
	s.app = app.New(ctx, config, s.completions) // completions lists what the Tab key offers
	defer s.app.Console.Close()                 // so that the terminal is put right, whatever happens
	s.app.SetUpScreen()
	if err := first(s.app); err != nil {
		return err
	}
	err := s.loop()
	s.app.SaveAndLeave()
	if err != nil {
		return err
	}
	return s.app.Console.Close()
}
