package bridge

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/game"
)

// match is one game being played.
type match struct {
	*remote.Fixture
	bot       player.Player
	inherited []game.Shot // this side's shots from before the bot took the game over
}

func (b *Bridge) play(ctx context.Context, id game.ID) error {
	defer b.release(id)
	m := match{Fixture: b.Client.Fixture(id)}
	if err := b.insist(ctx, m.Load); err != nil || m.State.Phase == player.Over {
		return err
	}
	opponent := player.Name(m.State.Players[m.State.Side.Other()-game.One].Name)
	s := b.seriesAgainst(ctx, opponent)
	s.mu.Lock()
	defer s.mu.Unlock()
	m.bot = s.bot.Enter(m.State.Rules, game.NewSeed())
	m.inherited = m.State.By(m.State.Side)

	fault, err := b.playOut(ctx, m)
	if err != nil {
		return err
	}
	step := fmt.Sprint("a game against ", opponent)
	if fault != nil {
		b.Watcher.Forfeit(s.bot.Explain(step, fault))
	} else if m.State.Result.Concession == (game.Concession{Side: m.State.Side, Forfeit: wire.OutOfTime}) {
		b.Watcher.Forfeit(bot.Finding{Step: step, Err: errOutOfTime, Advice: outOfTimeAdvice})
	}
	won := m.State.Result.Winner == m.State.Side
	s.bot.Debrief(player.Debrief{View: m.State.View, Enemy: m.State.Result.Enemy, Won: won, Forfeit: fault != nil})
	s.played++
	if s.played == b.Tournament.GamesPerPair {
		s.bot.Close()
	}
	return nil
}

var errOutOfTime = errors.New("the server's clock ran out")

const outOfTimeAdvice = "The move did not reach the server in time. Check the network, keep this machine awake, " +
	"and if it is busy, play fewer games at a time with --at-once."

// playOut plays to the end of the game. It returns the bot's fault, if it had to resign.
func (b *Bridge) playOut(ctx context.Context, m match) (fault, err error) {
	for err == nil && m.State.Phase != player.Over {
		if !m.State.MustMove {
			err = b.insist(ctx, m.Wait)
			continue
		}
		var action player.Action
		if action, fault = m.choose(); fault != nil {
			action = player.Resign{Forfeit: fault.Error()}
		}
		if ctx.Err() != nil {
			return nil, ctx.Err() // a bot that we have stopped has not forfeited
		}
		err = b.insist(ctx, func(ctx context.Context) error { return m.Do(ctx, action) })
		if errors.As(err, new(*wire.Problem)) {
			err = b.catchUp(ctx, m, err)
		}
	}
	return fault, err
}

// catchUp drops the refusal of a move if the game had moved on, as by its clock.
func (b *Bridge) catchUp(ctx context.Context, m match, refusal error) error {
	known := m.State.Version
	if err := b.insist(ctx, m.Load); err != nil || m.State.Version != known {
		return err
	}
	return refusal
}

// choose asks the bot for the move that it owes, and fails unless that move is legal.
func (m match) choose() (player.Action, error) {
	if len(m.State.Fleet) == 0 {
		fleet, err := m.bot.Place(m.State.Rules)
		return player.Arrange{Fleet: fleet}, err
	}
	volley, err := m.aim()
	if err != nil {
		return nil, err
	}
	if err := m.CheckVolley(volley); err != nil {
		return nil, fmt.Errorf("illegal shot: %w", err)
	}
	return player.Fire{Volley: volley}, nil
}

// aim asks again for each square that was fired at before the bot took the game over. It
// has been told of those shots, but many bots remember only their own.
func (m match) aim() (volley []space.Coord, err error) {
	isInherited := func(c space.Coord) bool {
		return slices.ContainsFunc(m.inherited, func(s game.Shot) bool { return s.At == c })
	}
	view := m.State.View
	for spare := len(m.inherited); ; spare-- {
		squares, err := m.bot.Aim(view)
		if err != nil || spare == 0 || !slices.ContainsFunc(squares, isInherited) {
			return append(volley, squares...), err
		}
		volley = append(volley, slices.DeleteFunc(squares, isInherited)...)
		view.Due = max(1, m.State.Due-len(volley))
	}
}
