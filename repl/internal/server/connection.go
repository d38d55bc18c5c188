package server

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/term"
)

// retryFor bounds a wait in which the keyboard is not read.
const retryFor = 20 * time.Second

// retry makes a call on the seat, again and again while the server cannot be reached.
func (g *Game) retry(call func() error) error {
	limited, stop := context.WithTimeout(g.ctx, retryFor)
	defer stop()
	err := online.Retry(limited, func(err error) {
		g.noteConnection(err)
		g.host.Console.Flush()
	}, call)
	if !errors.Is(err, online.ErrUnreachable) {
		g.noteConnection(nil)
		return err
	}
	if g.ctx.Err() != nil {
		return g.ctx.Err()
	}
	return fmt.Errorf("%w. Your game is safe there: try again when it is back", err)
}

// noteConnection gives one line when the server is lost, and one when it is back.
func (g *Game) noteConnection(err error) {
	isCutOff := err != nil
	if g.ctx.Err() != nil || isCutOff == g.isCutOff {
		return
	}
	g.isCutOff = isCutOff
	switch {
	case err == nil:
		g.host.Console.Say("Connected again.")
	case errors.Is(err, online.ErrUnreachable):
		g.host.Console.Say("Lost the connection to the server. Trying again.")
	default:
		g.host.Console.Refuse(err)
	}
}

// fetch takes up the server's state, once its version is other than known.
func (g *Game) fetch(known online.Version) error {
	return g.retry(func() error {
		state, err := g.seat.Await(g.ctx, known)
		if err == nil {
			g.update(state)
		}
		return err
	})
}

// update takes up a state, and tells of all that is new in it apart from the shots.
func (g *Game) update(state online.State) {
	before := g.state
	g.state = state
	if g.match == nil {
		return
	}
	g.match.Update(state.State)
	if !slices.Equal(before.Fleet, state.Fleet) || len(before.Shots) != len(state.Shots) {
		g.isHurried = false
	}
	if !state.Follows(before.View) {
		g.host.Console.Warn("The server has gone back to an earlier move. The game goes on from there.")
		if g.match.InGame() {
			g.match.ShowChange()
		}
	}
	g.announceStart(before.State)
	g.announceOpponent(before.Opponent)
}

// showNews is silent about a change that this side cannot see, such as a ship
// that the other has moved.
func (g *Game) showNews() {
	if g.match.Phase() == match.Finished || g.match.HasNews() {
		g.match.ShowChange()
	}
}

// awaitTurn holds a script's shot back until it can be fired. A person is refused
// instead, since they can see whose turn it is.
func (g *Game) awaitTurn() error {
	for !g.host.Console.Interactive() && !g.state.MustMove && g.match.InGame() {
		if err := g.fetch(g.state.Version); err != nil {
			return err
		}
		g.showNews()
	}
	return nil
}

// news is a later state, or why there can be none.
type news struct {
	state online.State
	err   error
}

// ReadLine implements host.Game. Whatever is heard from the server meanwhile is shown at
// once, and the line that was being typed is kept.
func (g *Game) ReadLine(string) (string, error) {
	g.remindOfLink()
	for g.match.InGame() || g.HasMetPerson() { // who may yet offer a rematch
		line, heard, err := g.readUntilNews()
		if err != term.ErrInterrupted {
			return line, err
		}
		g.noteConnection(heard.err)
		if heard.err == nil {
			before := g.state.State
			g.update(heard.state)
			g.ringIfWaitIsOver(before)
			if before.Phase != player.Over {
				g.showNews()
			}
		}
	}
	return g.match.ReadLine(match.MenuPrompt, nil)
}

// readUntilNews reads a line while it listens to the server. If news comes first, the
// error is term.ErrInterrupted.
func (g *Game) readUntilNews() (line string, heard news, err error) {
	ctx, stopListening := context.WithCancel(g.ctx)
	defer stopListening()
	arrived := make(chan news, 1)
	untilNews, endWait := context.WithCancel(ctx)
	known, isCutOff := g.state.Version, g.isCutOff
	go func() {
		defer endWait()
		latest := listen(ctx, g.seat, known, isCutOff)
		if ctx.Err() == nil {
			arrived <- latest
		}
	}()
	for {
		tick, stop := context.WithTimeout(untilNews, g.untilTick())
		line, err = g.match.ReadLine(g.match.Prompt()+clockOf(g.host.Console, g.seat), tick.Done())
		stop()
		if err != term.ErrInterrupted {
			return line, news{}, err
		}
		select {
		case heard = <-arrived:
			return line, heard, err
		default:
			g.warnIfTimeIsShort()
		}
	}
}

// listen waits for a change to the game or, if the server has been lost, for any answer from it.
func listen(ctx context.Context, seat online.Seat, known online.Version, isCutOff bool) news {
	if !isCutOff {
		state, err := seat.Await(ctx, known)
		return news{state, err}
	}
	for {
		select {
		case <-time.After(online.RetryPause):
		case <-ctx.Done():
			return news{err: ctx.Err()}
		}
		if state, err := seat.Await(ctx, 0); err == nil {
			return news{state: state}
		}
	}
}
