package repl

import (
	"errors"

	"github.com/battleship/battleship/repl/internal/input"
)

// chooseScreen goes by the flag, or else by the last choice. Where there is no window to fill,
// the game scrolls.
func (s *session) chooseScreen() {
	if chosen := s.config.Fullscreen; chosen != nil {
		s.setFullscreen(*chosen)
	} else if s.console.Interactive() {
		s.console.SetFullscreen(s.config.home().Fullscreen())
	}
}

func (s *session) fullscreen(args string) error {
	on := !s.console.Fullscreen()
	switch word, _ := input.Command(args); word {
	case "on", "yes":
		on = true
	case "off", "no":
		on = false
	case "":
	default:
		return errors.New("type fullscreen, fullscreen on or fullscreen off")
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
	if err == nil && !s.config.NoSave && s.console.Interactive() {
		s.config.home().KeepFullscreen(on)
	}
	return err
}
