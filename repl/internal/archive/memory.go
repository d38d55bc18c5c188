package archive

import (
	"fmt"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Memory is the games that the expert level has learned from: those on disk, and those of this
// run that are not stored.
type Memory struct {
	console   *console.Console
	home      store.Home
	noSave    bool
	unsaved   []ai.Sighting
	forgotten bool // the stored ones are not to be used, though they are still on disk
}

// NewMemory returns the memory in a data folder. With noSave it never writes there.
func NewMemory(c *console.Console, home store.Home, noSave bool) *Memory {
	return &Memory{console: c, home: home, noSave: noSave}
}

// learnsFrom reports whether a game uses the memory and adds to it. One with a
// chosen seed does not, so that the seed always gives the same game.
func learnsFrom(r record.Record) bool {
	expert := record.Player{Kind: record.Computer, Name: string(ai.Expert)}
	return !r.Chosen && r.Players.Opponent() == expert
}

// Recall returns what the computer knows of the person in a game, and says so.
func (m *Memory) Recall(r record.Record) ai.Habits {
	habits := ai.Habits{Expect: ai.ExpectPeople, ChoseSeed: r.Chosen}
	if !learnsFrom(r) {
		return habits
	}
	if !m.forgotten {
		stored, err := m.home.Memory()
		if err != nil {
			m.console.Refuse(fmt.Errorf("expert plays without its memory until you mend it or type forget: %w", err))
		}
		habits.Seen = stored
	}
	habits.Seen = append(habits.Seen, m.unsaved...)
	if seen := len(habits.On(r.Game.Rules().Size)); seen > 0 {
		m.console.Say("Expert remembers " + prose.Count(seen, "fleet") + " of yours, and will use what it learned.")
	}
	return habits
}

// Learn shows expert the person's fleet in a finished game, and returns what to
// tell them of that.
func (m *Memory) Learn(r record.Record) (notice []string) {
	const notSaved = "Expert will remember your fleet until you leave, but it is not saved."
	you, _ := r.Players.Human()
	if !learnsFrom(r) || !r.Game.Placed(you) {
		return nil
	}
	sighting := ai.SightingOf(r.Game.View(you.Other()), r.Game.Fleet(you))
	habits := ai.Habits{Seen: m.unsaved}
	m.unsaved = habits.With(sighting).Seen // With drops the oldest, if there are too many
	if m.noSave {
		return []string{notSaved}
	}
	if err := m.Flush(); err != nil {
		return []string{notSaved, "The cause: " + prose.Plain(err.Error()) + "."}
	}
	return []string{"Expert will remember your fleet. Type forget to clear its memory."}
}

// Flush stores the fleets that are not stored yet.
func (m *Memory) Flush() error {
	if m.noSave || len(m.unsaved) == 0 {
		return nil
	}
	if err := m.home.Remember(m.unsaved); err != nil {
		return err
	}
	m.unsaved = nil
	return nil
}

// Forget clears the memory.
func (m *Memory) Forget() error {
	m.unsaved = nil
	if m.noSave {
		m.forgotten = true
		m.console.Say("Expert has forgotten your fleets for this run. Nothing on disk was changed.")
		return nil
	}
	if err := m.home.Forget(); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	m.console.Say("Expert has forgotten your fleets.")
	return nil
}
