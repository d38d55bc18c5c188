package repl

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

func (s *session) welcome() {
	s.say(s.Paint(draw.Heading, "BATTLESHIP"), "")
	s.entry(17, "p, play", fmt.Sprintf("%s rules, against %s", s.Rules.Name(), s.opponent().Name))
	if s.home.HasUnfinished() {
		s.entry(17, "resume", "continue your unfinished game (games lists them all)")
	}
	s.entry(17, "i, instructions", "how to play")
	s.entry(17, "q, quit", "leave")
	s.say("", "For another game, try play salvo or play expert. Type help for more.")
}

func (s *session) farewell() {
	if !s.in(inGame) || !s.match.stored {
		return
	}
	s.store() // for the time played since the last move
	if s.match.stored && s.match.bot == nil {
		s.say("Your game is saved. Type resume next time to continue it.")
	}
}

// prompt says what the next line should be, and gives an example the first time.
func (s *session) prompt() string {
	if !s.taught[s.phase()] && s.in(inGame) {
		s.taught[s.phase()] = true
		s.taught[battle] = s.taught[battle] || s.in(ready)
		s.say(s.examples()...)
	}
	switch {
	case s.in(placing):
		next := s.match.unplaced()[0]
		return fmt.Sprintf("Place %s, %s", next.Name, prose.Count(next.Length, "square"))
	case s.in(arranged) && s.match.view().Due > 1:
		return fmt.Sprintf("Fire %d shots", s.match.view().Due)
	case s.in(arranged):
		return "Fire"
	}
	return "Menu"
}

// examples shows the moves that the current prompt takes.
func (s *session) examples() []string {
	set := s.rulesInForce()
	switch s.phase() {
	case placing:
		return []string{placingExample(s.match.unplaced()[0], set.Size)}
	case ready:
		return []string{firingExample(set, s.match.view().Due), movingExample(set)}
	case battle:
		return []string{firingExample(set, s.match.view().Due)}
	}
	return nil
}

// exampleBerth returns two ways to write a berth that starts at A1.
func exampleBerth(class ship.Class, size board.Size) (ends, direction string) {
	a1 := space.Coord{Row: 1, Col: 1}
	stern, direction := board.Right.From(a1, class.Length-1), "a1 right"
	if !size.Contains(stern) {
		stern, direction = board.Down.From(a1, class.Length-1), "a1 down"
	}
	return strings.ToLower("a1 " + stern.String()), direction
}

func placingExample(class ship.Class, size board.Size) string {
	if class.Length == 1 {
		return fmt.Sprintf("To place the %s, type a square, like a1. Or r places ships at random.", class.Name)
	}
	ends, direction := exampleBerth(class, size)
	return fmt.Sprintf("To place the %s, type %s or %s. Or r places ships at random.", class.Name, ends, direction)
}

func movingExample(set rules.Set) string {
	ends, _ := exampleBerth(set.Fleet[0], set.Size)
	return fmt.Sprintf("Until you fire, r deals again, and %s %s moves that ship.", set.Fleet[0].Name, ends)
}

func firingExample(set rules.Set, due int) string {
	if set.Firing != rules.Salvo || due == 1 {
		return "To fire, type a square, like b2."
	}
	return "To fire a salvo, type its squares on one line, like " + strings.ToLower(space.Join(set.Size.Coords()[:min(due, set.Size.Rows*set.Size.Cols)])) + "."
}
