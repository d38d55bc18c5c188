package store

import (
	"context"
	"database/sql"
	"time"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// NoteSeen keeps when a player last pressed a key over SSH.
func (s *Store) NoteSeen(who online.PlayerID, when time.Time) error {
	note := sqlOf("UPDATE players SET seen = $2 WHERE id = $1 AND seen < $2", who, when.UnixMilli())
	return unlessConflict(s.submit(write{statement: note}))
}

// Unseen lists the games of a player's that have ended since the time that NoteSeen has kept.
func (s *Store) Unseen(ctx context.Context, who online.PlayerID) ([]game.ID, error) {
	const since = "SELECT id FROM games WHERE ended > (SELECT seen FROM players WHERE id = $1)"
	return column[game.ID](ctx, s, sqlOf(since+" AND first = $1 UNION ALL "+since+" AND second = $1", who))
}

// Dailies lists a player's first tries at the daily game.
func (s *Store) Dailies(ctx context.Context, who online.PlayerID) (list []online.Daily, err error) {
	q := sqlOf("SELECT day, record, closed, sunk FROM dailies WHERE player = $1", who)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var d online.Daily
		err := rows.Scan(&d.Day, &d.Record, &d.IsClosed, &d.IsSunk)
		list = append(list, d)
		return err
	})
	return list, err
}

// SaveDaily stores a first try. It returns ErrConflict if that day's is closed.
func (s *Store) SaveDaily(who online.PlayerID, d online.Daily) error {
	return s.submit(write{statement: sqlOf(`INSERT INTO dailies VALUES ($1, $2, $3, $4, $5)
		ON CONFLICT (player, day) DO UPDATE SET record = $3, closed = $4, sunk = $5 WHERE NOT dailies.closed`,
		who, d.Day, d.Record, d.IsClosed, d.IsSunk)})
}
