package app

import (
	"fmt"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules"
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

// SetUpScreen sets fullscreen, animation and the bell by the flags, or else as they last were.
// Where there is no window to fill, the game is a transcript. Then it says any greeting.
func (a *App) SetUpScreen() {
	a.Console.SetFullscreen(a.config.isOn(a.config.Fullscreen, store.NoFullscreen))
	a.Console.Animate = a.config.isOn(a.config.Animation, store.NoAnimation)
	a.Console.Bell = a.config.isOn(nil, store.NoBell)
	a.Console.Say(a.config.Greeting...)
}

// isOn is for a choice that is on unless it has been turned off. A flag, if there is one, decides and is kept.
func (c Config) isOn(flag *bool, off store.Setting) bool {
	if flag == nil {
		return !c.home().Has(off)
	}
	c.settings().Switch(off, !*flag)
	return *flag
}

// Fullscreen chooses between fullscreen and a transcript.
func Fullscreen(a *App, args string) error {
	was := a.Console.Fullscreen()
	on, err := readSwitch("fullscreen", args, was)
	if err != nil {
		return err
	}
	if err := a.Console.SetFullscreen(on); err != nil {
		return err
	}
	a.config.settings().Switch(store.NoFullscreen, !on)
	switch {
	case a.Match.Phase() == match.Finished:
		a.Match.ShowResult()
	case !a.Match.InGame():
		a.ShowMenu()
	case on:
		a.Console.Say("To scroll again, type fullscreen off.")
	default:
		if was {
			a.Match.ShowBoards("")
		}
		a.Console.Say("The game scrolls again.")
	}
	return nil
}

// Animation turns the animation of shots on or off.
func Animation(a *App, args string) error {
	on, err := readSwitch("animation", args, a.Console.Animate)
	if err != nil {
		return err
	}
	a.Console.Animate = on
	a.config.settings().Switch(store.NoAnimation, !on)
	if on {
		a.Console.Say("In fullscreen, you see each shot land.")
	} else {
		a.Console.Say("Animation is off.")
	}
	return nil
}

// Bell turns the bell on or off.
func Bell(a *App, args string) error {
	on, err := readSwitch("bell", args, a.Console.Bell)
	if err != nil {
		return err
	}
	a.Console.Bell = on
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
