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
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// match is one game being played.
type match struct {
	*remote.BotGame
	bot    player.Player
	chosen map[space.Coord]bool // by that bot, since it took the game up
}

// startGame tells the bot of a new game, which may have had shots already.
func (m *match) startGame(entrant series.Entrant) {
	m.bot = entrant.Enter(m.State.Rules, game.NewSeed())
	m.chosen = map[space.Coord]bool{}
}

func (b *Bridge) play(ctx context.Context, id game.ID) error {
	defer b.release(id)
	m := &match{BotGame: b.Client.BotGame(id)}
	err := b.retry(ctx, m.Load)
	if err == nil && m.State.Phase != player.Over {
		err = b.playInSeries(ctx, m)
	}
	if remote.CodeOf(err) == wire.NotFound { // it began after a backup that has been restored
		return nil
	}
	return err
}

func (b *Bridge) playInSeries(ctx context.Context, m *match) error {
	opponent := player.Name(m.State.Players.Of(m.State.Side.Other()).Name)
	s := b.seriesAgainst(ctx, opponent)
	s.mu.Lock()
	defer s.mu.Unlock()
	fault, err := b.playOut(ctx, m, s.bot)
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
	s.bot.Finish(series.Ending{View: m.State.View, Enemy: m.State.Result.Enemy, Won: won, Forfeit: fault != nil})
	s.played++
	if s.played == b.Tournament.GamesPerPair {
		s.bot.Close()
		s.bot = b.Bot.Watched(ctx) // which starts only if the admin has some games replayed
		s.played = 0
	}
	return nil
}

var errOutOfTime = errors.New("the server's clock ran out")

const outOfTimeAdvice = "The move did not reach the server in time. Check the network, keep this machine awake, " +
	"and if it is busy, play fewer games at a time with --at-once."

// playOut plays to the end of the game. It returns the bot's fault, if it had to resign.
func (b *Bridge) playOut(ctx context.Context, m *match, entrant series.Entrant) (fault, err error) {
	m.startGame(entrant)
	for m.State.Phase != player.Over {
		request := m.Wait
		if m.State.MustMove {
			var action player.Action
			action, fault = m.choose()
			if fault != nil {
				action = player.Resign{Forfeit: fault.Error()}
			}
			request = func(ctx context.Context) error { return m.Do(ctx, action) }
		}
		if ctx.Err() != nil {
			return nil, ctx.Err() // a bot that we have stopped has not forfeited
		}
		err := b.retry(ctx, request)
		if remote.CodeOf(err) != "" {
			err = b.catchUp(ctx, m, err, entrant)
		}
		if err != nil {
			return nil, err
		}
	}
	return fault, nil
}

// catchUp drops a refusal if the game is not as the bot knew it: its clock has run out, another
// copy of this entrant has moved, or a backup has been restored. The bot then takes it up afresh.
func (b *Bridge) catchUp(ctx context.Context, m *match, refusal error, entrant series.Entrant) error {
	known := m.State.Version
	if err := b.retry(ctx, m.Load); err != nil {
		return err
	}
	if m.State.Version == known {
		return refusal
	}
	if m.State.Phase != player.Over {
		m.startGame(entrant)
	}
	return nil
}

// choose asks the bot for its next move. It fails unless that is legal, so that the server need not be asked.
func (m *match) choose() (player.Action, error) {
	if len(m.State.Fleet) < len(m.State.Rules.Fleet) {
		fleet, err := player.LegalFleet(m.bot, m.State.Rules)
		return player.Arrange{Fleet: fleet}, err
	}
	volley, err := m.aim()
	if err != nil {
		return nil, err
	}
	if err := rules.CheckVolley(m.State.EnemyWaters(), volley, m.State.Due); err != nil {
		return nil, fmt.Errorf("illegal shot: %w", err)
	}
	return player.Fire{Volley: volley}, nil
}

// aim asks again for each square that was fired at, but not by this bot. It has been told of
// those shots, but many bots remember only their own.
func (m *match) aim() (volley []space.Coord, err error) {
	for view := m.State.View; ; view.Due = max(1, m.State.Due-len(volley)) {
		squares, err := m.bot.Aim(view)
		asksAgain := false
		for _, c := range squares {
			if !m.chosen[c] && m.isFiredAt(c) {
				asksAgain = true
			} else {
				volley = append(volley, c)
			}
			m.chosen[c] = true
		}
		if err != nil || !asksAgain {
			return volley, err
		}
	}
}

func (m *match) isFiredAt(c space.Coord) bool {
	return slices.ContainsFunc(m.State.Shots, func(s game.Shot) bool { return s.By == m.State.Side && s.At == c })
}
