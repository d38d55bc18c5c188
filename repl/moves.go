package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// order reads a move. Ships' names are looked for only while ships can move.
func (s *session) order(line string) (notation.Order, error) {
	if s.in(battle) {
		return notation.ReadShots(line)
	}
	return notation.Read(line, s.match.Game.Rules())
}

// isMove reports whether a line can be read as a ship's berth or as shots.
func (s *session) isMove(line string) bool {
	if !s.in(inGame) {
		return false
	}
	_, err := s.order(line)
	return err == nil
}

// move places a ship or fires, or says why it cannot.
func (s *session) move(line string) error {
	order, err := s.order(line)
	switch {
	case err != nil:
		return s.explain(line, err)
	case s.in(placing) && order.Fire:
		return errors.New("place your fleet before you fire: type random to place the rest")
	case s.in(placing) || order.Place && !order.Fire:
		return s.place(order)
	}
	volley, err := order.Volley()
	if err != nil {
		return err
	}
	shots, err := s.match.Game.Fire(s.match.you, volley)
	if errors.Is(err, rules.ErrVolleySize) && s.in(ready) {
		return fmt.Errorf("%w. To move a ship, type its name first", inYourWords(err))
	}
	if err == nil {
		s.advance(shots)
	}
	return inYourWords(err)
}

// explain adds what was probably meant to the refusal of a line.
func (s *session) explain(line string, err error) error {
	var word notation.UnknownWord
	if !errors.As(err, &word) {
		return err
	}
	if order, err := notation.Read(line, s.match.Game.Rules()); err == nil && order.Place {
		return game.ErrStarted
	}
	if near, ok := s.nearest(string(word)); ok && near != string(word) {
		return fmt.Errorf("%w or a command: did you mean %s?", err, near)
	}
	return fmt.Errorf("%w: type a letter and a number, like b2, or help", err)
}

func (s *session) place(order notation.Order) error {
	g, you := s.match.Game, s.match.you
	if g.Started() {
		return game.ErrStarted
	}
	before := g.Fleet(you)
	berth, err := order.Berth(g.Rules(), before)
	if err == nil {
		err = g.Place(you, berth)
	}
	if err == nil {
		s.arranged(before, []ship.Ship{berth})
	}
	return err
}

func (s *session) random(string) error {
	g, you := s.match.Game, s.match.you
	before := g.Fleet(you)
	kept := before
	if g.Placed(you) {
		kept = nil
	}
	// The fleet so far goes into the seed, so that each deal differs from the last.
	seed := s.match.Seed.Derive("you", len(s.match.fleets))
	for _, placed := range before {
		seed = seed.Derive(placed.String(), 0)
	}
	fleet, err := g.Rules().RandomFleet(kept, seed.Rand())
	if err != nil {
		return fmt.Errorf("%w: move a ship, undo or clear", err)
	}
	if err := g.Arrange(you, fleet); err != nil {
		return err
	}
	s.arranged(before, fleet[len(kept):])
	return nil
}

func (s *session) clear(string) error {
	before := s.match.Game.Fleet(s.match.you)
	if err := s.match.Game.Arrange(s.match.you, nil); err != nil {
		return err
	}
	s.arranged(before, nil)
	return nil
}

// arranged follows every change to the person's fleet.
func (s *session) arranged(before, placed []ship.Ship) {
	s.match.fleets = append(s.match.fleets, before)
	if g := s.match.Game; g.Placed(s.match.you) && g.First() != s.match.you {
		// A record written by hand may have the computer fire first.
		defer s.advance(nil)
	}
	s.store()
	s.announceShips(placed)
	switch {
	case !s.spoken:
		s.showBoards()
	case len(placed) == 0:
		s.say("Your board is clear.")
	case s.in(ready):
		s.say("Your fleet is complete.")
	}
}

func (s *session) undo(args string) error {
	turns, words := 1, notation.Words(args)
	if len(words) > 0 {
		if turns, _ = strconv.Atoi(words[0]); turns < 1 {
			return errors.New("say how many turns to take back, as in: undo 3")
		}
	}
	undoOne, unit := s.undoPlacing, "change"
	if s.in(battle) {
		undoOne, unit = s.undoShot, "turn"
	}
	if err := undoOne(); err != nil {
		return err
	}
	undone := 1
	for undone < turns && undoOne() == nil {
		undone++
	}
	s.store()
	s.showBoards()
	s.say(fmt.Sprintf("Took back %s.", prose.Count(undone, unit)))
	return nil
}

func (s *session) undoShot() error {
	if s.match.bot != nil {
		return errors.New("a game against a bot cannot be undone")
	}
	err := s.match.Game.Undo(s.match.you)
	if err == nil {
		s.helped(record.Undo)
	}
	return err
}

func (s *session) undoPlacing() error {
	m := s.match
	fleet := m.Game.Fleet(m.you)
	switch last := len(m.fleets) - 1; {
	case last >= 0:
		fleet, m.fleets = m.fleets[last], m.fleets[:last]
	case len(fleet) > 0: // a resumed game knows only the order of its ships
		fleet = fleet[:len(fleet)-1]
	default:
		return game.ErrNoMove
	}
	return m.Game.Arrange(m.you, fleet)
}

// helped notes in the record that the game has been made easier.
func (s *session) helped(help record.Help) {
	if !slices.Contains(s.match.Help, help) {
		s.match.Help = append(s.match.Help, help)
	}
}

func (s *session) resign(string) error {
	err := s.match.Game.Concede(game.Concession{Side: s.match.you})
	if err == nil {
		s.advance(nil)
	}
	return err
}

// inYourWords words a refusal of the rules for a person at a prompt.
func inYourWords(err error) error {
	var refusal *rules.Refusal
	switch {
	case !errors.As(err, &refusal):
		return err
	case refusal.Code == rules.CodeRepeat:
		return fmt.Errorf("you %w", err)
	case refusal.Code == rules.CodeVolleySize && refusal.Want > 1:
		return fmt.Errorf("%w: this salvo takes %d squares on one line, not %d", rules.ErrVolleySize, refusal.Want, refusal.Got)
	}
	return err
}
