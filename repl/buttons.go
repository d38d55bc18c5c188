package repl

import (
	"slices"

	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
)

// This file says what can be clicked in fullscreen.

// offerButtons offers the commands that a game by mouse alone needs next.
func (s *session) offerButtons() {
	wanted := []string{"random", "done", "hint", "undo", "menu"}
	switch {
	case s.in(match.Between) && s.atMenu:
		wanted = nil // its own rows can be clicked, and it needs all the room
	case s.in(match.Battle) && s.lobby.Online: // where no shot can be taken back
		wanted = []string{"hint", "menu"}
	case s.in(match.Between) && s.match.CanBeRematched():
		wanted = []string{"rematch", "review", "stats", "menu", "quit"}
	case s.in(match.Between):
		wanted = []string{"play", "review", "replay", "practice", "stats", "menu", "quit"}
	}
	s.atMenu = false
	s.console.Offer(slices.DeleteFunc(wanted, func(name string) bool {
		cmd, _ := findCommand(name)
		return !s.offers(cmd)
	})...)
}

// entryLines gives the line for each row of the menu, by the words that the row begins with.
func entryLines(offered host.Menu) map[string]string {
	lines := map[string]string{
		"p, play": "play", "daily": "daily", "r, resume": "resume",
		"i, instructions": "instructions", "q, quit": "quit",
	}
	for _, word := range lobby.Words() {
		lines[word] = "play " + word
	}
	for _, e := range offered.People {
		lines[e.Words] = e.Words
	}
	return lines
}
