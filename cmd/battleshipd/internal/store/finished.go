package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Finished chooses some finished games. What is left zero chooses all.
type Finished struct {
	Player     online.PlayerID
	Tournament wire.TournamentID // or wire.NoTournament
	After      Bookmark
}

// Bookmark is a game's place in the order of finished games, which is the newest first.
type Bookmark struct {
	Ended int64
	ID    game.ID
}

// FinishedGames lists up to some number of them.
func (s *Store) FinishedGames(ctx context.Context, f Finished, limit int) (list []Bookmark, err error) {
	if f.After == (Bookmark{}) {
		f.After.Ended = math.MaxInt64
	}
	q := sqlOf("SELECT ended, id FROM games WHERE ended <= $1 AND (ended < $1 OR id < $2)", f.After.Ended, f.After.ID)
	if f.Tournament == wire.NoTournament {
		q.text += " AND tournament = ''"
	} else if f.Tournament != "" {
		q.text += " AND tournament = $3"
		q.args = append(q.args, f.Tournament)
	}
	if f.Player != "" {
		q.args = append(q.args, f.Player)
		q.text = fmt.Sprintf("%[1]s AND first = $%[2]d UNION ALL %[1]s AND second = $%[2]d", q.text, len(q.args))
	}
	q.text += fmt.Sprint(" ORDER BY ended DESC, id DESC LIMIT ", limit)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var b Bookmark
		err := rows.Scan(&b.Ended, &b.ID)
		list = append(list, b)
		return err
	})
	return list, err
}

// Meeting is a finished game between two people.
type Meeting struct {
	ID     game.ID
	Winner sql.Null[game.Side] // null for a game from before it was kept
}

// Meetings lists those outside tournaments in which one was side One, and the other side Two.
func (s *Store) Meetings(ctx context.Context, one, two online.PlayerID) (list []Meeting, err error) {
	q := sqlOf(`SELECT id, winner FROM games
		WHERE first = $1 AND second = $2 AND ended IS NOT NULL AND tournament = ''`, one, two)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var m Meeting
		err := rows.Scan(&m.ID, &m.Winner)
		list = append(list, m)
		return err
	})
	return list, err
}

// Doomed is some finished games that are to be deleted.
type Doomed struct {
	where statement
}

// EndedBefore leaves out the games of a tournament that is still being played.
func EndedBefore(t time.Time) Doomed {
	return Doomed{sqlOf("ended < $1 AND tournament NOT IN (SELECT id FROM tournaments WHERE phase <> $2)",
		t.UnixMilli(), wire.Finished)}
}

// PlayedIn is all of a tournament's.
func PlayedIn(id wire.TournamentID) Doomed {
	return Doomed{sqlOf("tournament = $1 AND ended IS NOT NULL", id)}
}

// Count counts them.
func (s *Store) Count(ctx context.Context, d Doomed) (int, error) {
	n, err := single[int64](ctx, s, sqlOf("SELECT count(*) FROM games WHERE "+d.where.text, d.where.args...))
	return int(n), err
}

// Delete deletes a few at a time, so that no move waits long. It stops when there are none left,
// or well before a request would be cut off.
func (s *Store) Delete(ctx context.Context, d Doomed) error {
	for start := time.Now(); time.Since(start) < timeout; {
		ids, err := column[game.ID](ctx, s,
			sqlOf("SELECT id FROM games WHERE "+d.where.text+" LIMIT 100", d.where.args...))
		if err != nil || len(ids) == 0 {
			return err
		}
		w := write{statement: sqlOf("DELETE FROM games WHERE id = $1", ids[0])}
		for _, id := range ids {
			w.then = append(append(w.then, sqlOf("DELETE FROM games WHERE id = $1", id)), deleteLog(id)...)
		}
		if err := s.submit(w); err != nil && err != ErrConflict {
			return err
		}
	}
	return nil
}

func deleteLog(id game.ID) []statement {
	return []statement{sqlOf("DELETE FROM events WHERE game = $1", id),
		sqlOf("DELETE FROM presence WHERE log = $1", id)}
}
