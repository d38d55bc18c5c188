package repl

import (
	"fmt"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/store"
)

// chooseScreen goes by the flag, or else by the last choice. Where there is no window to fill,
// the game scrolls.
func (s *session) chooseScreen() {
	if chosen := s.config.Fullscreen; chosen != nil {
		s.setFullscreen(*chosen)
	} else if s.console.Interactive() {
		s.console.SetFullscreen(s.config.home().Has(store.Fullscreen))
	}
}

func (s *session) fullscreen(args string) error {
	on, err := readSwitch("fullscreen", args, s.console.Fullscreen())
	if err != nil {
		return err
	}
	if err := s.setFullscreen(on); err != nil {
		return err
	}
	switch {
	case !s.in(inGame):
		s.welcome()
	case on:
		s.console.Say("To scroll again, type fullscreen off.")
	default:
		s.console.Say("The game scrolls again.")
	}
	return nil
}

func (s *session) setFullscreen(on bool) error {
	err := s.console.SetFullscreen(on)
	if err == nil {
		s.settings().Switch(store.Fullscreen, on)
	}
	return err
}

func (s *session) bell(args string) error {
	on, err := readSwitch("bell", args, s.console.HasBell())
	if err != nil {
		return err
	}
	s.console.SetBell(on)
	s.settings().Switch(store.NoBell, !on)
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

// settings is where choices are to be remembered. A script's are not.
func (s *session) settings() store.Home {
	if s.config.NoSave || !s.console.Interactive() {
		return ""
	}
	return s.config.home()
}
