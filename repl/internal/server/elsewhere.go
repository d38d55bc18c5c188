package server

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// This file follows the games that are not in hand, whose clocks run all the same.

// briefly bounds a request that the person has not asked for, and would not want to wait on.
const briefly = 3 * time.Second

// CatchUp implements host.Host. If it fails, the next call tries again.
func (h *Host) CatchUp(ctx context.Context) host.News {
	limited, stop := context.WithTimeout(ctx, briefly)
	defer stop()
	seats, err := h.Client.Unfinished(limited)
	if h.isListed = err == nil; h.isListed {
		h.others = slices.DeleteFunc(seats, func(s online.Seat) bool { return s.Latest().ID == h.inHand })
		h.watch(ctx)
	}
	return host.News{Waiting: h.newlyWaiting(), Ended: h.keepMissed(limited)}
}

// watch wakes the console when a game with a person ends, or that person begins to wait.
func (h *Host) watch(ctx context.Context) {
	h.StopWatching()
	ctx, h.stopWatching = context.WithCancel(ctx)
	for _, seat := range h.others {
		h.noteUnseen(seat.Latest().ID)
		if h.Console.Interactive() && opponentIn(seat.Latest()).Kind == record.Human {
			go watchGame(ctx, seat, seat.Latest(), h.Console.Wake)
		}
	}
}

// StopWatching is for a Host that is no longer used.
func (h *Host) StopWatching() {
	if h.stopWatching != nil {
		h.stopWatching()
	}
}

// watchGame asks now and then. To wait on the game would tell the opponent that the person has come back to it.
func watchGame(ctx context.Context, seat online.Seat, known online.State, wake func()) {
	_, pace := seat.Clock()
	for {
		select {
		case <-time.After(min(max(pace/40, time.Second), 5*time.Second)):
		case <-ctx.Done():
			return
		}
		state, err := seat.Await(ctx, 0)
		if err != nil && !errors.Is(err, online.ErrUnreachable) {
			return
		}
		if err == nil && (state.Phase == player.Over || isAwaited(state) && turnOf(state) != turnOf(known)) {
			wake()
		}
	}
}

func opponentIn(s online.State) record.Player {
	return s.Players.Of(s.Side.Other())
}

func hasMetPerson(s online.State) bool {
	return opponentIn(s).Kind == record.Human && opponentIn(s).Name != ""
}

// isAwaited reports whether a person is waiting for this side's move.
func isAwaited(s online.State) bool {
	return hasMetPerson(s) && s.MustMove
}

// turn tells one move of a game from the rest.
type turn struct {
	game      game.ID
	phase     player.Phase
	shots     int
	isAwaited bool
}

func turnOf(s online.State) turn {
	return turn{game: s.ID, phase: s.Phase, shots: len(s.Shots), isAwaited: isAwaited(s)}
}

// newlyWaiting tells of each person who is waiting, once for each move.
func (h *Host) newlyWaiting() (lines []string) {
	var awaited []turn
	for _, seat := range h.others {
		if state := seat.Latest(); isAwaited(state) {
			awaited = append(awaited, turnOf(state))
			if !slices.Contains(h.awaited, turnOf(state)) {
				lines = append(lines, h.standing(seat)+".")
			}
		}
	}
	h.awaited = awaited
	return lines
}

// standing says whose turn it is in a game with a person, and how long they have.
func (h *Host) standing(seat online.Seat) string {
	state := seat.Latest()
	name := narrate.New(h.Console, state.Players).Actor(state.Side.Other()).Name
	if state.MustMove {
		return name + " is waiting for you" + clockOf(h.Console, seat)
	}
	return "waiting for " + name + clockOf(h.Console, seat)
}

// mostUrgent returns the game to resume, of some that are listed newest first.
func (h *Host) mostUrgent(seats []online.Seat) online.Seat {
	rank := func(seat online.Seat) time.Duration {
		const never = 365 * 24 * time.Hour
		switch state := seat.Latest(); {
		case isAwaited(state):
			deadline, _ := seat.Clock()
			return time.Until(deadline)
		case state.ID == h.left:
			return never
		case hasMetPerson(state):
			return never + 1
		}
		return never + 2
	}
	return slices.MinFunc(seats, func(a, b online.Seat) int { return cmp.Compare(rank(a), rank(b)) })
}

// aboutResume says what resume would open now, or "" for an ordinary game.
func (h *Host) aboutResume() string {
	if len(h.others) == 0 {
		if h.missed != nil {
			return "see how your game ended"
		}
		return ""
	}
	if seat := h.mostUrgent(h.others); hasMetPerson(seat.Latest()) && seat.Latest().Phase != player.Over {
		return h.standing(seat)
	}
	return ""
}

func (h *Host) noteUnseen(id game.ID) {
	if !slices.Contains(h.Unseen, id) {
		h.Unseen = append(h.Unseen, id)
	}
}

// keepMissed stores the games that have ended out of sight, and says how the latest did.
func (h *Host) keepMissed(ctx context.Context) (lines []string) {
	const told = 3
	seats, _ := h.Client.Missed(ctx)
	for _, seat := range seats {
		r, err := seat.Record(context.WithoutCancel(ctx))
		if err != nil {
			break
		}
		h.findStored()
		you, _ := r.Players.Human()
		isNew := h.keep(seat, r.WithRandom(you, r.Game.Fleet(you)...))
		wasGivenUp := !r.Game.Over() && hasMetPerson(seat.Latest())
		isNews := h.Archive.IsKept() || slices.Contains(h.Unseen, seat.Latest().ID) // or it would be in every run
		if (isNew || wasGivenUp) && isNews {
			h.missed = seat
			lines = append(lines, narrate.Missed(h.Console, r))
		}
	}
	if more := len(lines) - told; more > 0 {
		return append(lines[more:], fmt.Sprintf("Type history for %s that ended.", prose.Count(more, "more game")))
	}
	return lines
}
