package repl

import (
	"fmt"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/store"
)

// This file holds the choices that are remembered from run to run. A script never uses them.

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

func (s *session) rememberChoices() {
	if s.config.Seed == nil {
		s.config.settings().SetValue(store.Level, string(s.lobby.Level))
		s.config.settings().SetValue(store.Rules, s.lobby.Rules.Brief())
	}
}

// chooseScreen goes by the flag, or else by the last choice. Where there is no window to fill,
// the game scrolls.
func (c Config) chooseScreen(con *console.Console) {
	if c.Fullscreen != nil {
		c.setFullscreen(con, *c.Fullscreen)
	} else if c.isAttended() {
		con.SetFullscreen(c.home().Has(store.Fullscreen))
	}
}

func (s *session) fullscreen(args string) error {
	on, err := readSwitch("fullscreen", args, s.console.Fullscreen())
	if err != nil {
		return err
	}
	if err := s.config.setFullscreen(s.console, on); err != nil {
		return err
	}
	switch {
	case s.in(match.Finished):
		s.match.ShowResult()
	case !s.in(inGame):
		s.welcome()
	case on:
		s.console.Say("To scroll again, type fullscreen off.")
	default:
		s.console.Say("The game scrolls again.")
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

func (s *session) bell(args string) error {
	on, err := readSwitch("bell", args, s.console.HasBell())
	if err != nil {
		return err
	}
	s.console.SetBell(on)
	s.config.settings().Switch(store.NoBell, !on)
	if on {
		s.console.Say("Online, the bell rings when your wait is over.")
		s.console.Ring()
	} else {
		s.console.Say("The bell is off.")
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
