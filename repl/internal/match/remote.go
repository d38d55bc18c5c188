package match

import (
	"cmp"
	"context"
	"errors"
	"fmt"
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
	if before.Players != m.state.Players {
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

// clock gives the time of day at which the move in hand is due, if that is near.
func (m *Match) clock() string {
	if m.remote == nil || m.remote.Deadline().IsZero() || time.Until(m.remote.Deadline()) > time.Hour {
		return ""
	}
	word := " until "
	if m.state.MustMove {
		word = " by "
	}
	return word + m.remote.Deadline().Local().Format(time.TimeOnly)
}

// Introduction says who the opponent is, before the first shot.
func (m *Match) Introduction() []string {
	switch {
	case !m.In(Arranging):
		return nil
	case m.opponent().Name == "":
		return []string{"Place your fleet while you wait for your opponent."}
	}
	return []string{fmt.Sprintf("This game is %s, by %s rules.", m.narrator.Matchup(), m.state.Rules.Name())}
}
