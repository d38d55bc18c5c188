package table

import (
	"context"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
)

// seat is a player.Seat at a Table.
type seat struct {
	table *Table
	side  game.Side
}

func (s seat) State(ctx context.Context, after player.Version) (player.State, error) {
	for {
		state, changed := s.look()
		if state.Version > after {
			return state, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return player.State{}, ctx.Err()
		}
	}
}

// look returns the state now, and a channel that is closed when it changes.
func (s seat) look() (state player.State, changed <-chan struct{}) {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	state = player.StateOf(s.table.record, s.side)
	state.Version = s.table.version
	return state, s.table.changed
}

func (s seat) Do(ctx context.Context, a player.Action) error {
	s.table.mu.Lock()
	defer s.table.mu.Unlock()
	if err := a.Apply(s.table.record.Game, s.side); err != nil {
		return err
	}
	return s.table.advance(ctx)
}
