package app

import (
	"fmt"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/store"
)

// isAttended reports whether a person is at a terminal. Only then are choices remembered from run
// to run, so that a script always gets the same game.
func (c Config) isAttended() bool {
	return c.Terminal != nil && c.Terminal.HasKeyboard()
}

// settings is where choices are to be kept. It may be nowhere.
func (c Config) settings() store.Home {
	if c.NoSave || !c.isAttended() {
		return ""
	}
	return c.home()
}

// UsesScreenReader goes by the flag, or else by the last choice. It keeps a new one.
func (c Config) UsesScreenReader() bool {
	if c.ScreenReader || c.NoScreenReader {
		c.settings().Switch(store.ScreenReader, c.ScreenReader)
		return c.ScreenReader
	}
	return c.isAttended() && c.home().Has(store.ScreenReader)
}

// withRemembered fills in what no flag has chosen. With a seed it does not, since that must
// always deal the same game.
func (c Config) withRemembered() Config {
	c.ScreenReader = c.UsesScreenReader()
	if !c.isAttended() || c.Seed != nil {
		return c
	}
	if level, err := ai.ParseLevel(c.home().Value(store.Level)); err == nil && c.Level == "" {
		c.Level = level
	}
	if text := c.home().Value(store.Rules); text != "" && len(c.Rules.Fleet) == 0 {
		if set, err := rules.Parse(text); err == nil && (set.Name() != rules.Custom || set.CheckFit() == nil) {
			c.Rules = set
		}
	}
	return c
}

func (a *App) rememberChoices() {
	if a.config.Seed == nil {
		a.config.settings().SetValue(store.Level, string(a.Lobby.Level))
		a.config.settings().SetValue(store.Rules, a.Lobby.Rules.Brief())
	}
}

// UseRememberedScreen sets fullscreen and the bell by the flags, or else as they last were. Where
// there is no window to fill, the game scrolls.
func (a *App) UseRememberedScreen() {
	c := a.config
	if c.Fullscreen != nil {
		c.setFullscreen(a.Console, *c.Fullscreen)
	} else if c.isAttended() {
		a.Console.SetFullscreen(c.home().Has(store.Fullscreen))
	}
	a.Console.SetBell(!c.home().Has(store.NoBell))
}

// Fullscreen turns fullscreen on or off.
func Fullscreen(a *App, args string) error {
	on, err := readSwitch("fullscreen", args, a.Console.Fullscreen())
	if err != nil {
		return err
	}
	if err := a.config.setFullscreen(a.Console, on); err != nil {
		return err
	}
	switch {
	case a.Match.Phase() == match.Finished:
		a.Match.ShowResult()
	case !a.Match.InGame():
		a.ShowMenu()
	case on:
		a.Console.Say("To scroll again, type fullscreen off.")
	default:
		a.Console.Say("The game scrolls again.")
	}
	return nil
}

func (c Config) setFullscreen(con *console.Console, on bool) error {
	err := con.SetFullscreen(on)
	if err == nil {
		c.settings().Switch(store.Fullscreen, on)
	}
	return err
}

// Bell turns the bell on or off.
func Bell(a *App, args string) error {
	on, err := readSwitch("bell", args, a.Console.HasBell())
	if err != nil {
		return err
	}
	a.Console.SetBell(on)
	a.config.settings().Switch(store.NoBell, !on)
	if on {
		a.Console.Say("Online, the bell rings when your wait is over.")
		a.Console.Ring()
	} else {
		a.Console.Say("The bell is off.")
	}
	return nil
}

// readSwitch reads "on" or "off". With neither, it changes what was.
func readSwitch(name, args string, was bool) (bool, error) {
	switch word, _ := input.Command(args); word {
	case "on", "yes":
		return true, nil
	case "off", "no":
		return false, nil
	case "":
		return !was, nil
	}
	return was, fmt.Errorf("type %[1]s, %[1]s on or %[1]s off", name)
}
