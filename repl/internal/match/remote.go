package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// This file holds what differs when the seat is on a server.

// retryFor bounds a wait in which the keyboard is not read.
const retryFor = 20 * time.Second

// AgainstRemotePerson reports whether the opponent is somebody on another machine.
func (m *Match) AgainstRemotePerson() bool {
	return m != nil && m.remote != nil && m.opponent().Kind == record.Human
}

// CanBeRematched reports whether such a person has ever sat down.
func (m *Match) CanBeRematched() bool {
	return m.AgainstRemotePerson() && m.opponent().Name != ""
}

func (m *Match) opponent() record.Player {
	return m.state.Players[m.state.Side.Other()-game.One]
}

// retry makes a call on the seat, again and again while the server cannot be reached.
func (m *Match) retry(call func() error) error {
	limited, stop := context.WithTimeout(m.ctx, retryFor)
	defer stop()
	err := player.Retry(limited, func(err error) {
		m.noteConnection(err)
		m.console.Flush()
	}, call)
	if !errors.Is(err, player.ErrUnreachable) {
		m.noteConnection(m.ctx.Err())
		return err
	}
	return cmp.Or(m.ctx.Err(), fmt.Errorf("%w. Your game is safe there: try again when it is back", err))
}

// noteConnection gives one line when the server is lost, and one when it is back.
func (m *Match) noteConnection(err error) {
	if m.ctx.Err() != nil || m.cutOff == (err != nil) {
		return
	}
	m.cutOff = err != nil
	switch {
	case err == nil:
		m.console.Say("Connected again.")
	case errors.Is(err, player.ErrUnreachable):
		m.console.Say("Lost the connection to the server. Trying again.")
	default:
		m.console.Refuse(err)
	}
}

// announceOpponent tells of what the opponent has done before the first shot.
func (m *Match) announceOpponent(before player.State) {
	if len(before.Fleet) < len(before.Rules.Fleet) && len(m.state.Shots) > 0 {
		m.console.Say("The battle began before your new fleet was complete, so your earlier one stands.")
	}
	if !m.AgainstRemotePerson() || !m.In(Arranging) {
		return
	}
	name := m.narrator.Actor(m.state.Side.Other()).Name
	if before.Players[m.state.Side.Other()-game.One].Name == "" && m.opponent().Name != "" {
		m.turnToEnemy() // for its title
		m.console.Say(name + " has joined.")
	}
	if before.Phase == player.Battle || m.state.Phase != player.Battle {
		return
	}
	if m.state.MustMove {
		m.console.Warn("Both fleets are placed, and the first shot is yours.")
	} else {
		m.console.Warn("Both fleets are placed, and the first shot is " + name + "'s.")
	}
}

// awaitTurn holds a script's shot back until it can be fired. A person is refused
// instead, since they can see whose turn it is.
func (m *Match) awaitTurn() error {
	for m.remote != nil && !m.console.Interactive() && !m.state.MustMove && m.In(InGame) {
		if err := m.fetch(m.state.Version); err != nil {
			return err
		}
		m.showNews()
	}
	return nil
}

// noteRestore copes with a server that has gone back to a backup.
func (m *Match) noteRestore(before player.State) {
	n := len(before.Shots)
	if len(m.state.Shots) >= n && slices.Equal(m.state.Shots[:n], before.Shots) {
		return
	}
	m.shotsTold = len(m.state.Shots)
	m.console.Warn("The server has gone back to an earlier move. The game goes on from there.")
	if !m.In(Finished) {
		m.showChange()
	}
}
