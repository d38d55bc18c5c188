// Package repl is the game as a person meets it: a loop that reads a line, runs
// one command, and lets the computer reply.
//
// The person is not a player.Player. If they were, quit and undo would have to
// escape from the middle of a move as false errors.
package repl

import (
	"context"
	"io"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game"
)

// Config is everything that the loop takes from the world. Only In and Out must
// be set.
type Config struct {
	In  io.Reader
	Out io.Writer

	Rules    rules.Set      // classic if unset
	Level    ai.Level       // medium if unset
	Opponent player.Entrant // a bot to play instead of a level
	Seed     *game.Seed     // makes every game repeatable
	Command  string         // a line to run in place of the menu; if it fails, Run does
	// Adjust, if set, changes each rule set that is chosen by name at the menu.
	Adjust func(rules.Set) (rules.Set, error)

	Color        ColorMode
	ScreenReader bool // sentences only: no grids, symbols or cursor movement
	NoSave       bool // write nothing to the data folder

	// Getenv reads the environment, which names the data folder and describes
	// the terminal. Without it, nothing is stored.
	Getenv func(name string) string
	// Now is the clock, time.Now if unset.
	Now func() time.Time
}

// ColorMode says when to use colour.
type ColorMode string

// The colour modes. The zero value means ColorAuto.
const (
	ColorAuto   ColorMode = "auto" // on a terminal, unless NO_COLOR is set or TERM is dumb
	ColorAlways ColorMode = "always"
	ColorNever  ColorMode = "never"
)

// ParseColorMode reads the name of a colour mode, in any letter case.
func ParseColorMode(text string) (ColorMode, error) {
	return choice.Pick("colour mode", text, []ColorMode{ColorAuto, ColorAlways, ColorNever})
}

// Run plays until the person leaves, the input ends or ctx does. It fails only
// if reading or writing does.
func Run(ctx context.Context, config Config) error {
	return withSession(ctx, config, func(s *session) error {
		if config.Command == "" {
			s.welcome()
		} else if err := s.execute(config.Command); err != nil {
			return err
		}
		defer s.farewell()
		return s.loop()
	})
}

// Replay shows the game in a record file, whole or a turn at a time. An empty
// path means the last game finished.
func Replay(ctx context.Context, config Config, path string, step bool) error {
	return withSession(ctx, config, func(s *session) error { return s.replayFile(path, step) })
}

// Review judges the shots in a record file. An empty path means the last game
// finished.
func Review(ctx context.Context, config Config, path string) error {
	return withSession(ctx, config, func(s *session) error { return s.reviewFile(path) })
}

// Stats sums up the games in the data folder, for a person or as JSON.
func Stats(ctx context.Context, config Config, asJSON bool) error {
	return withSession(ctx, config, func(s *session) error {
		if asJSON {
			return s.statsJSON()
		}
		return s.stats("")
	})
}

// Forget clears what the expert level has learned of the person's fleets.
func Forget(ctx context.Context, config Config) error {
	return withSession(ctx, config, func(s *session) error { return s.forget("") })
}
