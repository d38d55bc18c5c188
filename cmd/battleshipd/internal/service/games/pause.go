package games

import (
	"cmp"
	"context"
	"sync"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
)

// A tournament pauses while none of its entrants is connected, since then the network is at fault
// and not a player. Its games are judged only up to the moment when somebody was last heard, and
// when it resumes, each has its whole time again.

// activity is when each tournament's entrants were last heard, until the next Tick stores that.
type activity struct {
	mu    sync.Mutex
	heard map[wire.TournamentID]store.Time
}

// NoteActive notes that an entrant of a tournament is connected.
func (gs *Games) NoteActive(id wire.TournamentID) {
	gs.activity.mu.Lock()
	defer gs.activity.mu.Unlock()
	if gs.activity.heard == nil {
		gs.activity.heard = map[wire.TournamentID]store.Time{}
	}
	gs.activity.heard[id] = gs.Now()
}

func (gs *Games) noteActive(m *match) {
	if m.Tournament != "" {
		gs.NoteActive(m.Tournament)
	}
}

func (gs *Games) keepActivity() (err error) {
	gs.activity.mu.Lock()
	heard := gs.activity.heard
	gs.activity.heard = nil
	gs.activity.mu.Unlock()
	for id, when := range heard {
		err = cmp.Or(err, gs.store.NoteActivity(id, when, Silence))
	}
	return err
}

// timeThatCounts is the time by which a game's deadline is judged. At 0, nobody is late.
func (gs *Games) timeThatCounts(ctx context.Context, m *match, now store.Time) (store.Time, error) {
	if m.Tournament == "" || m.reason != "" {
		return now, nil
	}
	a, err := gs.store.Activity(ctx, m.Tournament)
	allowed := m.moveTime() + grace
	if m.deadline == 0 {
		allowed = TimeToBegin(m.Seconds)
	}
	counted := min(now, a.Heard.Add(grace))
	if counted < a.Resumed.Add(allowed) {
		return 0, err
	}
	return counted, err
}
