package player

import (
	"context"
	"fmt"
	"slices"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Drive puts p in a seat for one move. It waits until the seat must move, and has
// p make that move. A player that fails, or breaks a rule, forfeits.
//
// It returns game.ErrOver once the game is over, so this plays a whole game:
//
//	for player.Drive(ctx, seat, p) == nil {
//	}
func Drive(ctx context.Context, seat Seat, p Player) error {
	state, err := seat.State(ctx, 0)
	for err == nil && !state.MustMove && state.Phase != Over {
		state, err = seat.State(ctx, state.Version)
	}
	if err != nil {
		return err
	}
	if state.Phase == Over {
		return game.ErrOver
	}

	action, fault := Choose(p, state.View)
	if fault == nil {
		err := seat.Do(ctx, action)
		if err == nil {
			return nil
		}
		if _, illegal := rules.CodeOf(err); !illegal {
			return err // the seat has failed, not the player
		}
		fault = fmt.Errorf("illegal shot: %w", err)
	}
	if ctx.Err() != nil {
		return ctx.Err() // a bot that we have stopped has not forfeited
	}
	return seat.Do(ctx, Resign{Forfeit: fault.Error()})
}

// Choose asks p for the move that its side owes: its fleet, or else a volley.
func Choose(p Player, v game.View) (Action, error) {
	if len(v.Fleet) == len(v.Rules.Fleet) {
		volley, err := p.Aim(v)
		return Fire{Volley: volley}, err
	}
	own := v.Rules
	own.Fleet = slices.Clone(own.Fleet) // so that p cannot change what it is judged by
	fleet, err := p.Place(own)
	if err != nil {
		return nil, err
	}
	if err := v.Rules.CheckFleet(fleet); err != nil {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	return Arrange{Fleet: fleet}, nil
}

// Advance drives players for as long as one of them must move. A side whose
// player is nil is left to someone else. It fails only if ctx ends.
func Advance(ctx context.Context, g *game.Game, one, two Player) error {
	players := [2]Player{one, two}
	seats := [2]Seat{directSeat{g, game.One}, directSeat{g, game.Two}}
	for moved := true; moved; {
		moved = false
		// The side that fires first also places first.
		for _, side := range [2]game.Side{g.First(), g.First().Other()} {
			p := players[side-game.One]
			if p == nil || !mustMove(g, side) {
				continue
			}
			if err := Drive(ctx, seats[side-game.One], p); err != nil {
				return err
			}
			moved = true
		}
	}
	return nil
}

// directSeat is a seat with no lock and no waiting, which is all that Advance
// needs: it has the game to itself, and drives only a side that must move.
type directSeat struct {
	game *game.Game
	side game.Side
}

func (s directSeat) State(context.Context, Version) (State, error) {
	return StateOf(record.Record{Game: s.game}, s.side), nil
}

func (s directSeat) Do(_ context.Context, a Action) error {
	return a.Apply(s.game, s.side)
}
