package repl

import (
	"fmt"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// learning reports whether the game in hand uses and adds to expert's memory. A
// game with a chosen seed does not, so that the seed always gives the same game.
func (m *match) learning() bool {
	return !m.Chosen && m.opponent() == record.Player{Kind: record.Computer, Name: string(ai.Expert)}
}

// remembered returns the stored fleets, and those of this run that are not.
func (s *session) remembered() (ai.Habits, error) {
	stored, err := s.home.Memory()
	if s.unlearned {
		stored, err = nil, nil
	}
	return ai.Habits{Expect: ai.ExpectPeople, Seen: append(stored, s.memory...)}, err
}

// recall returns what the computer knows of the person, and tells them so.
func (s *session) recall() ai.Habits {
	if !s.match.learning() {
		return ai.Habits{Expect: ai.ExpectPeople}
	}
	habits, err := s.remembered()
	if err != nil {
		s.refuseIf(fmt.Errorf("expert plays without its memory until you mend it or type forget: %w", err))
	}
	if seen := len(habits.On(s.match.Game.Rules().Size)); seen > 0 {
		s.say(fmt.Sprintf("Expert remembers %s of yours, and will use what it learned.", prose.Count(seen, "fleet")))
	}
	return habits
}

// learn shows expert the person's fleet at the end of a game, and returns
// what to tell them of that.
func (s *session) learn() (notice []string) {
	m := s.match
	if !m.learning() || !m.Game.Placed(m.you) {
		return nil
	}
	size, fleet := m.Game.Rules().Size, m.Game.Fleet(m.you)
	// The file is read again, since another terminal may have added to it.
	if habits, damage := s.remembered(); damage == nil && !s.NoSave {
		err := s.home.Remember(habits.Learn(size, fleet).Seen)
		if s.warnIf(err); err == nil {
			s.memory = nil
			return []string{"Expert will remember your fleet. Type forget to clear its memory."}
		}
	}
	s.memory = ai.Habits{Seen: s.memory}.Learn(size, fleet).Seen
	return []string{"Expert will remember your fleet until you leave, but it is not saved."}
}

func (s *session) forget(string) error {
	s.memory, s.unlearned = nil, s.NoSave
	if s.NoSave {
		s.say("Expert has forgotten your fleets for this run. Nothing on disk was changed.")
		return nil
	}
	if err := s.home.Forget(); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	s.say("Expert has forgotten your fleets.")
	return nil
}
