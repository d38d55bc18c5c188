package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Time is a moment on the games' own clock, in milliseconds. That clock stops while
// no server can reach the database, so an outage runs nobody's time out.
type Time int64

// Add returns a later time.
func (t Time) Add(d time.Duration) Time {
	return t + Time(d.Milliseconds())
}

// Sub returns how long after another time it is.
func (t Time) Sub(earlier Time) time.Duration {
	return time.Duration(t-earlier) * time.Millisecond
}

// longestBeat is the longest time between beats that is not an outage.
const longestBeat = 3 * time.Second

// Beat notes that a server is up, which each must do every second or so. It returns how far the games' clock is
// behind the wall's. A beat that is later than now is another server's, unless the wall's clock mayBePutBack.
func (s *Store) Beat(ctx context.Context, now time.Time, mayBePutBack bool) (lost time.Duration, err error) {
	err = s.submitIfNeeded(write{statement: sqlOf(`UPDATE clock
		SET lost = lost + CASE WHEN beat > 0 AND beat NOT BETWEEN $2 AND $3 THEN $1 - beat ELSE 0 END, beat = $1
		WHERE beat < $1 OR beat > $3 AND $4`,
		now.UnixMilli(), now.Add(-longestBeat).UnixMilli(), now.Add(longestBeat).UnixMilli(), mayBePutBack)})
	if err != nil {
		return 0, err
	}
	milliseconds, err := single[int64](ctx, s, sqlOf("SELECT lost FROM clock"))
	return time.Duration(milliseconds) * time.Millisecond, err
}

// NoteHeard keeps when some entrants of a tournament were last heard from. It ignores anybody else.
func (s *Store) NoteHeard(id wire.TournamentID, heard map[online.PlayerID]Time) error {
	w := write{game: game.ID(id), statement: sqlOf("UPDATE tournaments SET id = id WHERE id = $1", id)}
	for who, when := range heard {
		w.then = append(w.then,
			sqlOf("UPDATE presence SET heard = $3 WHERE log = $1 AND player = $2 AND heard < $3", id, who, when))
	}
	return s.submitIfNeeded(w)
}

// NoteWaiting keeps when a player began to wait on a game.
func (s *Store) NoteWaiting(id game.ID, who online.PlayerID, now Time) error {
	return s.submit(write{game: id, statement: notePresence(id, who, now)})
}

func notePresence(id game.ID, who online.PlayerID, now Time) statement {
	return sqlOf("INSERT INTO presence VALUES ($1, $2, $3) ON CONFLICT (log, player) DO UPDATE SET heard = $3",
		id, who, now)
}

// LastHeard says when each player of a game or a tournament was last noted.
func (s *Store) LastHeard(ctx context.Context, id game.ID) (map[online.PlayerID]Time, error) {
	type presence struct {
		who  online.PlayerID
		when Time
	}
	q := sqlOf("SELECT player, heard FROM presence WHERE log = $1", id)
	all, err := readRows(ctx, s, q, func(rows *sql.Rows, p *presence) error { return rows.Scan(&p.who, &p.when) })
	heard := map[online.PlayerID]Time{}
	for _, p := range all {
		heard[p.who] = p.when
	}
	return heard, err
}

// Activity says when a tournament's entrants were connected.
type Activity struct {
	Heard   Time // when enough of them last were
	Resumed Time // when the last pause ended
}

// NoteActivity keeps a tournament's Activity, unless another server has kept a later one.
func (s *Store) NoteActivity(id wire.TournamentID, a Activity) error {
	note := sqlOf("UPDATE tournaments SET heard = $2, resumed = $3 WHERE id = $1 AND heard < $2",
		id, a.Heard, a.Resumed)
	return s.submitIfNeeded(write{game: game.ID(id), statement: note})
}

// Activity returns what NoteActivity has kept.
func (s *Store) Activity(ctx context.Context, id wire.TournamentID) (Activity, error) {
	q := sqlOf("SELECT heard, resumed FROM tournaments WHERE id = $1", id)
	all, err := readRows(ctx, s, q, func(rows *sql.Rows, a *Activity) error { return rows.Scan(&a.Heard, &a.Resumed) })
	if len(all) == 0 {
		return Activity{}, err
	}
	return all[0], nil
}
