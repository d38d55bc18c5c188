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

// Beat notes that a server is up, which each must do every second or so. It returns how
// far the games' clock is behind the wall's.
func (s *Store) Beat(ctx context.Context, now time.Time) (lost time.Duration, err error) {
	err = s.submit(write{statement: sqlOf(`UPDATE clock
		SET lost = lost + CASE WHEN beat > 0 AND beat < $2 THEN $1 - beat ELSE 0 END, beat = $1
		WHERE beat < $1`, now.UnixMilli(), now.Add(-longestBeat).UnixMilli())})
	if err != nil && err != ErrConflict { // another server's beat may be later
		return 0, err
	}
	milliseconds, err := single[int64](ctx, s, sqlOf("SELECT lost FROM clock"))
	return time.Duration(milliseconds) * time.Millisecond, err
}

// NoteHeard keeps when an entrant asked for games. For anybody else it returns ErrConflict.
func (s *Store) NoteHeard(id wire.TournamentID, who online.PlayerID, now Time) error {
	return s.submit(write{game: game.ID(id),
		statement: sqlOf("UPDATE presence SET heard = $3 WHERE log = $1 AND player = $2", id, who, now)})
}

// NoteWaiting keeps when a player began to wait on a game.
func (s *Store) NoteWaiting(id game.ID, who online.PlayerID, now Time) error {
	return s.submit(write{game: id, statement: notePresence(id, who, now)})
}

func notePresence(id game.ID, who online.PlayerID, now Time) statement {
	return sqlOf("INSERT INTO presence VALUES ($1, $2, $3) ON CONFLICT (log, player) DO UPDATE SET heard = $3",
		id, who, now)
}

// HeardSince lists the players of a game or a tournament who have been noted since some time.
func (s *Store) HeardSince(ctx context.Context, id game.ID, since Time) ([]online.PlayerID, error) {
	query := sqlOf("SELECT player FROM presence WHERE log = $1 AND heard >= $2", id, since)
	return column[online.PlayerID](ctx, s, query)
}

// Activity says when a tournament's entrants were connected.
type Activity struct {
	Heard   Time // from any of them, last
	Resumed Time // when the last silence ended
}

// NoteActivity keeps that an entrant was heard. A silence is a gap of more than some length.
func (s *Store) NoteActivity(id wire.TournamentID, heard Time, silence time.Duration) error {
	err := s.submit(write{game: game.ID(id), statement: sqlOf(`UPDATE tournaments
		SET resumed = CASE WHEN heard < $3 THEN $2 ELSE resumed END, heard = $2 WHERE id = $1 AND heard < $2`,
		id, heard, heard.Add(-silence))})
	if err == ErrConflict { // another server has heard one since
		return nil
	}
	return err
}

// Activity returns what NoteActivity has kept.
func (s *Store) Activity(ctx context.Context, id wire.TournamentID) (a Activity, err error) {
	q := sqlOf("SELECT heard, resumed FROM tournaments WHERE id = $1", id)
	err = s.query(ctx, q, func(rows *sql.Rows) error { return rows.Scan(&a.Heard, &a.Resumed) })
	return a, err
}
