package games

import (
	"cmp"
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/rules/game"
)

// The clocks.
const (
	defaultSeconds = 120              // for a move against a person
	maxSeconds     = 7 * 24 * 60 * 60 // and the default against a level
	// grace is allowed past every deadline, so that a slow network decides no game.
	grace = 2 * time.Second

	inviteLasts = 24 * time.Hour
	seekLasts   = 35 * time.Second // from each poll, which itself lasts up to 25
)

// placingTime is how long the fleets may take, in a game with some seconds for a move.
func placingTime(seconds int) time.Duration {
	return 3 * time.Duration(seconds) * time.Second
}

// TimeToBegin is how long a game that has both its players may wait for their fleets.
func TimeToBegin(seconds int) time.Duration {
	return placingTime(seconds) + grace
}

func (m *match) moveTime() time.Duration {
	return time.Duration(m.Seconds) * time.Second
}

// nextCheck is never later than a deadline could be, so that a move, which only puts
// the deadline off, need not write it.
func (m *match) nextCheck(now store.Time) store.Time {
	return min(m.deadline, now.Add(m.moveTime())).Add(grace)
}

// Now returns the time on the games' own clock.
func (gs *Games) Now() store.Time {
	return store.Time(gs.wall().UnixMilli() - gs.lost.Load())
}

func (gs *Games) onTheWall(t store.Time) time.Time {
	return time.UnixMilli(int64(t) + gs.lost.Load()).UTC().Truncate(time.Second)
}

func (gs *Games) beat(ctx context.Context) error {
	lost, err := gs.store.Beat(ctx, gs.wall())
	if err == nil {
		gs.lost.Store(lost.Milliseconds())
	}
	return err
}

// Tick ends the games whose time is up. It first gives back any time for which no
// server was running. It fails if the database cannot be written to.
func (gs *Games) Tick(ctx context.Context) error {
	gs.forgetIdle()
	// An outage may begin at any moment, so only the time before this beat is certain.
	wall := gs.wall()
	if err := cmp.Or(gs.beat(ctx), gs.keepActivity()); err != nil {
		return err
	}
	now := store.Time(wall.UnixMilli() - gs.lost.Load())
	ids, err := gs.store.ToCheck(ctx, now)
	var group errgroup.Group
	group.SetLimit(128) // so that they share commits
	for _, id := range ids {
		group.Go(func() error { return gs.checkClock(ctx, id, now) })
	}
	for _, v := range gs.visits.overdue(now) {
		group.Go(func() error { return gs.noteAbsence(ctx, v) })
	}
	return cmp.Or(group.Wait(), err)
}

func (gs *Games) checkClock(ctx context.Context, id game.ID, now store.Time) error {
	var counted store.Time
	m, err := gs.change(ctx, id, func(m *match) (err error) {
		counted, err = gs.timeThatCounts(ctx, m, now)
		switch {
		case err != nil || m.reason != "":
			return err
		case m.deadline == 0: // only the database knows how long it may wait
			due, err := gs.store.IsDue(ctx, id, counted)
			if !due {
				return err
			}
		case counted < m.deadline.Add(grace):
			return nil
		}
		return m.runOutOfTime()
	})
	if err != nil || m.reason != "" {
		return err
	}
	next := m.nextCheck(now)
	if counted.Add(Silence) < now { // its tournament is paused, or has only just resumed
		next = now.Add(grace)
	} else if m.deadline == 0 {
		return nil
	}
	if err := gs.store.CheckAt(id, next); err != store.ErrConflict {
		return err
	}
	return nil // it has just ended
}

func (m *match) runOutOfTime() error {
	switch {
	case m.levelOf(game.One) != "": // two levels are never late
		return nil
	case m.Tournament == "" && !m.game.Started():
		return m.take(game.One, abandon, "")
	case m.Level != "": // which places only once its opponent has
		return m.take(game.One, timeOut, "")
	}
	return m.take(m.sideToMove(), timeOut, "")
}
