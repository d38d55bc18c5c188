package games

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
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

func (g *snapshot) moveTime() time.Duration {
	return time.Duration(g.Seconds) * time.Second
}

// nextCheck is never later than a deadline could be, so that a move, which only puts
// the deadline off, need not write it.
func (g *snapshot) nextCheck(now store.Time) store.Time {
	return min(g.deadline, now.Add(g.moveTime())).Add(grace)
}

// clock is the games' own. It stands still during an outage, and goes on evenly if the wall's is changed.
type clock struct {
	lost     atomic.Int64 // how far it is behind the wall's
	lastBeat atomic.Int64 // on this clock

	beating  sync.Mutex
	lastWall int64 // of that beat, or 0
}

// Now returns the time on the games' own clock.
func (gs *Games) Now() store.Time {
	// The wall's may have been put back since the last beat.
	return store.Time(max(gs.wall().UnixMilli()-gs.clock.lost.Load(), gs.clock.lastBeat.Load()))
}

func (gs *Games) onTheWall(t store.Time) time.Time {
	return time.UnixMilli(int64(t) + gs.clock.lost.Load()).UTC().Truncate(time.Second)
}

// beat tells the database that a server is up, and returns the time of that on the games' clock.
func (gs *Games) beat(ctx context.Context) (store.Time, error) {
	c := &gs.clock
	c.beating.Lock()
	defer c.beating.Unlock()
	wall := gs.wall()
	lost, err := gs.store.Beat(ctx, wall, c.lastWall == 0 || wall.UnixMilli() < c.lastWall)
	if err != nil {
		return 0, err
	}
	c.lastWall = wall.UnixMilli()
	c.lost.Store(lost.Milliseconds())
	c.lastBeat.Store(wall.Add(-lost).UnixMilli())
	return store.Time(c.lastBeat.Load()), nil
}

// Tick ends the games whose time is up. It first gives back any time for which no
// server was running. It fails if the database cannot be written to.
func (gs *Games) Tick(ctx context.Context) error {
	gs.forgetIdle()
	// An outage may begin at any moment, so only the time before this beat is certain.
	now, err := gs.beat(ctx)
	if err != nil {
		return err
	}
	if err := gs.keepActivity(); err != nil {
		return err
	}
	ids, err := gs.store.ToCheck(ctx, now)
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(128) // so that they share commits
	for _, id := range ids {
		group.Go(func() error { return gs.checkClock(ctx, id, now) })
	}
	for _, v := range gs.visits.overdue(now) {
		group.Go(func() error { return gs.noteAbsence(ctx, v) })
	}
	return group.Wait()
}

// checkClock ends a game if its time is up, and otherwise says when to look at it again.
func (gs *Games) checkClock(ctx context.Context, id game.ID, now store.Time) error {
	var counted store.Time
	g, err := gs.change(ctx, id, func(g *storedGame) (err error) {
		counted, err = gs.timeThatCounts(ctx, g.snapshot, now)
		if err != nil {
			return err
		}
		switch {
		case g.reason != "":
			return nil
		case g.deadline == 0: // only the database knows how long it may wait
			due, err := gs.store.IsDue(ctx, id, counted)
			if err != nil || !due {
				return err
			}
		case counted < g.deadline.Add(grace):
			return nil
		}
		return g.runOutOfTime()
	})
	if err != nil || g.reason != "" {
		return err
	}
	next := g.nextCheck(now)
	if counted.Add(Silence) < now { // its tournament is paused, or has only just resumed
		next = now.Add(grace)
	} else if g.deadline == 0 {
		return nil
	}
	return gs.store.CheckAt(id, next)
}

func (g *storedGame) runOutOfTime() error {
	switch {
	case g.levelOf(game.One) != "": // two levels are never late
		return nil
	case g.Tournament == "" && !g.game.Started():
		return g.take(game.One, abandon, "")
	case g.Level != "": // which places only once its opponent has
		return g.take(game.One, timeOut, "")
	}
	return g.take(g.sideToMove(), timeOut, "")
}

// A tournament pauses when most of its entrants go at once, since then the network is at fault and not a
// player. Its games are judged only up to the moment when enough of them were last heard.

// TimeToComeBack is how long nobody is late after a pause, since some machines find the network again slowly.
const TimeToComeBack = 2 * time.Minute

// activity is when each tournament's entrants were last heard in a game, until the next Tick stores that.
type activity struct {
	mu    sync.Mutex
	heard map[wire.TournamentID]map[online.PlayerID]store.Time
}

func (gs *Games) noteActive(g snapshot, side game.Side) {
	if g.Tournament == "" || g.reason != "" {
		return
	}
	a := &gs.activity
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.heard == nil {
		a.heard = map[wire.TournamentID]map[online.PlayerID]store.Time{}
	}
	if a.heard[g.Tournament] == nil {
		a.heard[g.Tournament] = map[online.PlayerID]store.Time{}
	}
	a.heard[g.Tournament][g.playerOn(side)] = gs.Now()
}

func (gs *Games) keepActivity() error {
	gs.activity.mu.Lock()
	heard := gs.activity.heard
	gs.activity.heard = nil
	gs.activity.mu.Unlock()
	for id, when := range heard {
		if err := gs.store.NoteHeard(id, when); err != nil {
			return err
		}
	}
	return nil
}

// timeThatCounts is the time by which a game's deadline is judged. At 0, nobody is late.
func (gs *Games) timeThatCounts(ctx context.Context, g snapshot, now store.Time) (store.Time, error) {
	if g.Tournament == "" || g.reason != "" {
		return now, nil
	}
	a, err := gs.store.Activity(ctx, g.Tournament)
	if err != nil {
		return 0, err
	}
	allowed := g.moveTime() + grace
	if g.deadline == 0 {
		allowed = TimeToBegin(g.Seconds)
	}
	counted := min(now, a.Heard.Add(grace))
	if counted < a.Resumed.Add(max(allowed, TimeToComeBack)) {
		return 0, nil
	}
	return counted, nil
}
