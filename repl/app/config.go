package app

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Config is everything that the loop takes from the world. Only In and Out must
// be set.
type Config struct {
	In       io.Reader
	Out      io.Writer
	Terminal tty.Terminal // that Out goes to, if it does
	Files    Files        // that the person may name; any on this machine if unset

	Rules    rules.Set      // if unset, the last that was played, or classic
	Level    ai.Level       // if unset, the last that was played, or medium
	Opponent series.Entrant // a bot to play instead of a level
	Server   online.Server  // keeps the games, if they are not to be on this machine
	Seed     *game.Seed     // makes every game repeatable
	// Join, if set, lets the person take an invite at the menu.
	Join Joiner
	// These are for a run with NoSave whose server remembers the person.
	Dailies online.Dailies
	Unseen  []game.ID // the games that have ended since their last run
	// Greeting is said before anything else.
	Greeting []string
	// Adjust, if set, applies flags such as --size to a rule set that is named at the menu.
	Adjust func(rules.Set) (rules.Set, error)

	Color          ColorMode
	Fullscreen     *bool        // if unset, it is as the person last chose
	Animation      *bool        // likewise
	ScreenReader   bool         // sentences only: no grids, symbols or cursor movement
	NoScreenReader bool         // even if it was chosen last time
	NoSave         bool         // write nothing to the data folder
	Profile        home.Profile // whose games, statistics and memory to use

	// Progress, if set, shows a bar for slow work of some steps, and returns how to move and clear it.
	Progress func(total int) (step, clear func())
	// Limit, if set, runs all the work that can keep a core busy, and may refuse it.
	Limit Limit
	// Getenv reads the environment, which names the data folder and describes
	// the terminal. Without it, nothing is stored.
	Getenv func(name string) string
	// Now is the clock, time.Now if unset.
	Now func() time.Time
}

// Joiner takes the invite in some text, which may lead to another server. The name is empty unless it has
// asked for one, with online.ErrNeedsName.
type Joiner func(ctx context.Context, text, name string) (online.Server, online.Seat, error)

// Limit runs some work, or says why it will not. If the work must first wait its turn, it calls waiting.
type Limit func(ctx context.Context, waiting func(), work func(context.Context) error) error

// Files is those that a person may name, as in "save FILE" and "replay FILE".
type Files = archive.Files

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
	return prose.Pick("colour mode", text, []ColorMode{ColorAuto, ColorAlways, ColorNever})
}

func (c Config) withDefaults() Config {
	if c.Files == nil {
		c.Files = archive.Disk{}
	}
	if c.Now == nil {
		c.Now = time.Now
	}
	if c.Getenv == nil {
		c.Getenv = func(string) string { return "" }
		c.NoSave = true
	}
	c = c.withRemembered()
	if c.Level == "" {
		c.Level = ai.Medium
	}
	if len(c.Rules.Fleet) == 0 {
		c.Rules = rules.Classic()
	}
	return c
}

func (c Config) home() store.Home {
	return store.Home(c.Profile.Folder(c.Getenv))
}

func (c Config) newConsole(ctx context.Context, complete term.Completer) *console.Console {
	return console.New(ctx, console.Options{
		In:       c.In,
		Out:      c.Out,
		Terminal: c.Terminal,
		Colour:   c.usesColour(),
		Theme:    screen.ThemeFor(c.Getenv, c.usesColour()),
		Spoken:   c.ScreenReader,
		Dumb:     c.Getenv("TERM") == "dumb",
		Complete: complete,
		Progress: c.Progress,
	})
}

func (c Config) usesColour() bool {
	if c.Color == ColorAlways || c.Color == ColorNever {
		return c.Color == ColorAlways
	}
	return c.Terminal != nil && !c.ScreenReader && c.Getenv("NO_COLOR") == "" && c.Getenv("TERM") != "dumb"
}

// profileFlag is what a command needs in order to come back to the same profile.
func (c Config) profileFlag() string {
	if c.Profile.String() == "" {
		return ""
	}
	return fmt.Sprintf(" --profile %q", c.Profile)
}
