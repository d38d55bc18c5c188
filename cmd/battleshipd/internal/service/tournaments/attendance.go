package tournaments

import (
	"context"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// A tournament pauses when most of its entrants go at once.
const (
	together     = 15 * time.Second // those who go within this time of each other go at once
	longestPause = 10 * time.Minute // if somebody is connected, since the rest may have gone home
)

// attendance is who has been connected, up to some moment.
type attendance struct {
	store.Activity
	now       store.Time
	lastHeard map[online.PlayerID]store.Time
}

func (ts *Tournaments) attendanceAt(ctx context.Context, id wire.TournamentID) (a attendance, err error) {
	a.now = ts.games.Now()
	if a.lastHeard, err = ts.store.LastHeard(ctx, game.ID(id)); err != nil {
		return a, err
	}
	a.Activity, err = ts.store.Activity(ctx, id)
	return a, err
}

// isPresent is false for one last heard before a replay, who left when they were told that it was over.
func (t *tournament) isPresent(e entrant, a attendance) bool {
	return e.level != "" || a.lastHeard[e.id] >= max(t.replayed, a.now.Add(-games.Silence))
}

func (t *tournament) isPaused(a attendance) bool {
	return t.Phase == wire.Playing && max(a.Heard, t.started).Add(games.Silence) < a.now
}

func (t *tournament) hasGamesLeft(entrant int) bool {
	return slices.ContainsFunc(t.series, func(s series) bool {
		return s.gamesLeft() > 0 && slices.Contains(s.pair[:], entrant)
	})
}

// noteActivity stores when enough entrants were last heard, which is as far as the games' clocks count.
func (ts *Tournaments) noteActivity(ctx context.Context, id wire.TournamentID) error {
	a, err := ts.attendanceAt(ctx, id)
	if err != nil {
		return err
	}
	var next store.Activity
	if err := ts.Cache.Look(ctx, id, func(t *tournament) { next = t.activity(a) }); err != nil {
		return err
	}
	if next.Heard <= a.Heard {
		return nil
	}
	return ts.store.NoteActivity(id, next)
}

// activity goes by the entrants who are connected, and those who were until lately and still have games to
// play. Half of them is enough.
func (t *tournament) activity(a attendance) store.Activity {
	before := max(a.Heard, t.started)
	var times []store.Time
	for i, e := range t.entrants {
		wasHere := a.lastHeard[e.id] >= max(t.replayed, before.Add(-together))
		if e.level == "" && wasHere && (t.isPresent(e, a) || t.hasGamesLeft(i)) {
			times = append(times, a.lastHeard[e.id])
		}
	}
	if len(times) == 0 {
		return a.Activity
	}
	slices.Sort(times)
	next := store.Activity{Heard: times[len(times)/2], Resumed: a.Resumed}
	if latest := slices.Max(times); latest > before.Add(longestPause) {
		next.Heard = latest
	}
	if next.Heard > before.Add(games.Silence) {
		next.Resumed = next.Heard
	}
	return next
}
