package games

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// This file finds out who is connected. A client that is there keeps a request waiting, and makes
// another as soon as that is answered.

const (
	// LongestAsk is how long a tournament's entrant is kept waiting, so that it is heard from often.
	LongestAsk = 5 * time.Second
	// Silence is how long a client may go without a request before it counts as away.
	Silence = LongestAsk + 3*time.Second
)

// attend notes that a player is looking at a game, and perhaps is about to wait on it. It returns
// when to stop waiting, and what to call after that.
func (gs *Games) attend(
	ctx context.Context, m *match, side game.Side, waits bool, stop context.Context,
) (_ context.Context, done func(), err error) {
	switch {
	case m.Tournament != "":
		gs.noteActive(m)
		stop, done = context.WithTimeout(stop, LongestAsk)
		return stop, done, nil
	case m.isWaiting() && m.Invite == "":
		if err = gs.store.KeepSeeking(m.ID, gs.Now().Add(seekLasts)); err == store.ErrConflict {
			err = nil
		}
		return stop, func() {}, err
	case m.Level != "" || !waits:
		return stop, func() {}, nil
	}
	now := gs.Now()
	own := seat{m.ID, m.playerOn(side)}
	gs.visits.begin(own, now)
	if m.isBetweenPeople() && !m.away[side.Other()-game.One] {
		gs.visits.expect(seat{m.ID, m.playerOn(side.Other())}, now)
	}
	if gs.store.Shared() {
		err = gs.store.NoteWaiting(m.ID, own.player, now)
	}
	if m.away[side-game.One] && err == nil {
		_, err = gs.change(ctx, m.ID, func(m *match) error { return m.setAway(side, false) })
	}
	return stop, func() { gs.visits.end(own, gs.Now()) }, err
}

// noteAbsence tells a game that a player has gone, unless they have gone to another server.
func (gs *Games) noteAbsence(ctx context.Context, v visit) error {
	if gs.store.Shared() {
		elsewhere, err := gs.store.HeardSince(ctx, v.game, max(v.began+1, gs.Now().Add(-seekLasts)))
		if err != nil || slices.Contains(elsewhere, v.player) {
			return err
		}
	}
	_, err := gs.change(ctx, v.game, func(m *match) error { return m.setAway(m.sideOf(v.player), true) })
	if errors.As(err, new(*wire.Problem)) { // it has been deleted
		return nil
	}
	return err
}

// seat is one player's place in one game.
type seat struct {
	game   game.ID
	player online.PlayerID
}

// visit is what this server has seen of a seat.
type visit struct {
	seat
	waiting      int        // requests, now
	began, ended store.Time // the latest of those
}

// visits is those of the people who are taken to be there.
type visits struct {
	mu  sync.Mutex
	all map[seat]*visit
}

func (vs *visits) update(s seat, change func(*visit)) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if vs.all == nil {
		vs.all = map[seat]*visit{}
	}
	if vs.all[s] == nil {
		vs.all[s] = &visit{seat: s}
	}
	change(vs.all[s])
}

func (vs *visits) begin(s seat, now store.Time) {
	vs.update(s, func(v *visit) {
		v.waiting++
		v.began = now
	})
}

func (vs *visits) end(s seat, now store.Time) {
	vs.update(s, func(v *visit) {
		v.waiting--
		v.ended = now
	})
}

// expect is for somebody who may never come, as after a restart.
func (vs *visits) expect(s seat, now store.Time) {
	vs.update(s, func(v *visit) { v.ended = cmp.Or(v.ended, now) })
}

// overdue forgets those who have been silent, and returns them.
func (vs *visits) overdue(now store.Time) (gone []visit) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	for s, v := range vs.all {
		if v.waiting == 0 && v.ended.Add(Silence) < now {
			gone = append(gone, *v)
			delete(vs.all, s)
		}
	}
	return gone
}
