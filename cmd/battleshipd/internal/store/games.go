package store

import (
	"context"
	"database/sql"
	"fmt"
	"math"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Game is what is settled when a game is made.
type Game struct {
	ID       game.ID
	Began    time.Time
	Rules    string // as a record writes them
	Seed     game.Seed
	Seconds  int      // for a move
	Level    ai.Level // if side Two is the computer
	Invite   wire.Invite
	First    online.PlayerID
	Starter  game.Side // which fires first
	Previous game.ID   // if it is a rematch

	// In a tournament both players are known at once, and side One may be a level too.
	Tournament wire.TournamentID
	Second     online.PlayerID
}

// Seek is what two players must both ask for to be paired. Only one game at a time can
// be waiting under it.
type Seek string

// Event is one change to a game or a tournament. They are numbered from 1, and never change.
type Event struct {
	Number int
	At     Time
	Steps  string
}

// AddGame stores a new game. It returns ErrConflict if its id, or the seek, is taken. The seek may be empty.
func (s *Store) AddGame(g Game, seek Seek, checkAt Time) error {
	return s.submit(write{game: g.ID, statement: g.insert(seek, checkAt)})
}

func (g Game) insert(seek Seek, checkAt Time) statement {
	if g.Starter == 0 {
		g.Starter = game.One
	}
	return sqlOf(`INSERT INTO games
		VALUES ($1, $2, $3, $4, $5, $6, nullif($7, ''), $8, $9, nullif($10, ''), $11, $12, $13, $14, NULL, NULL)
		ON CONFLICT DO NOTHING`,
		g.ID, g.Began.UnixMilli(), g.Rules, g.Seed, g.Seconds, g.Level, g.Invite, g.First, g.Second, seek, checkAt,
		g.Tournament, g.Starter, g.Previous)
}

// Game returns a game's settings.
func (s *Store) Game(ctx context.Context, id game.ID) (Game, error) {
	return first(s.games(ctx, "id = $1", id))
}

// GamesInPlay lists up to 24 unfinished games that have two players, the newest first. They
// are those of one tournament, unless its id is empty.
func (s *Store) GamesInPlay(ctx context.Context, id wire.TournamentID) ([]Game, error) {
	return s.games(ctx, `check_at IS NOT NULL AND (second <> '' OR level <> '') AND $1 IN ('', tournament)
		ORDER BY began DESC, id LIMIT 24`, id)
}

func (s *Store) games(ctx context.Context, where string, args ...any) ([]Game, error) {
	q := sqlOf(`SELECT id, began, rules, seed, seconds, level, coalesce(invite, ''), first, second, tournament,
		starter, previous FROM games WHERE `+where, args...)
	return readRows(ctx, s, q, func(rows *sql.Rows, g *Game) error {
		var began int64
		err := rows.Scan(&g.ID, &began, &g.Rules, &g.Seed, &g.Seconds, &g.Level, &g.Invite, &g.First, &g.Second,
			&g.Tournament, &g.Starter, &g.Previous)
		g.Began = time.UnixMilli(began).UTC()
		return err
	})
}

// MaxEvents is the most events that are read at a time.
const MaxEvents = 2000

// Events returns some of the events that come after some number.
func (s *Store) Events(ctx context.Context, id game.ID, after int) ([]Event, error) {
	q := sqlOf(`SELECT number, at, steps FROM events WHERE game = $1 AND number > $2
		ORDER BY number LIMIT $3`, id, after, MaxEvents)
	return readRows(ctx, s, q, func(rows *sql.Rows, e *Event) error { return rows.Scan(&e.Number, &e.At, &e.Steps) })
}

// Append adds an event, or returns ErrConflict if its number is taken. After any other
// error it may or may not have been added.
func (s *Store) Append(id game.ID, e Event) error {
	return s.submit(write{game: id, event: &e})
}

// AppendJoin is Append for the event that seats the second player.
func (s *Store) AppendJoin(id game.ID, e Event, second online.PlayerID, checkAt Time) error {
	seat := sqlOf("UPDATE games SET second = $2, seek = NULL, check_at = $3 WHERE id = $1", id, second, checkAt)
	return s.submit(write{game: id, event: &e, then: []statement{seat}})
}

// AppendEnd is Append for the event that ends the game.
func (s *Store) AppendEnd(id game.ID, e Event, ended time.Time, winner game.Side) error {
	end := sqlOf("UPDATE games SET seek = NULL, check_at = NULL, ended = $2, winner = $3 WHERE id = $1",
		id, ended.UnixMilli(), int(winner))
	return s.submit(write{game: id, event: &e, then: []statement{end}})
}

// CheckAt says when a game's clock is next to be looked at, unless it has ended.
func (s *Store) CheckAt(id game.ID, when Time) error {
	check := sqlOf("UPDATE games SET check_at = $2 WHERE id = $1 AND check_at IS NOT NULL", id, when)
	return s.submitIfNeeded(write{game: id, statement: check})
}

// KeepSeeking is CheckAt, but only for a game that is still waiting under a seek.
func (s *Store) KeepSeeking(id game.ID, until Time) error {
	check := sqlOf("UPDATE games SET check_at = $2 WHERE id = $1 AND seek IS NOT NULL", id, until)
	return s.submitIfNeeded(write{game: id, statement: check})
}

// ToCheck lists some of the games whose time to be looked at has come.
func (s *Store) ToCheck(ctx context.Context, now Time) ([]game.ID, error) {
	return column[game.ID](ctx, s, sqlOf("SELECT id FROM games WHERE check_at <= $1 ORDER BY check_at LIMIT 2000", now))
}

// IsDue reports whether ToCheck would list a game.
func (s *Store) IsDue(ctx context.Context, id game.ID, now Time) (bool, error) {
	ids, err := column[game.ID](ctx, s, sqlOf("SELECT id FROM games WHERE id = $1 AND check_at <= $2", id, now))
	return len(ids) > 0, err
}

// Unfinished lists a player's unfinished games, the newest first.
func (s *Store) Unfinished(ctx context.Context, who online.PlayerID) ([]game.ID, error) {
	return column[game.ID](ctx, s, sqlOf(`SELECT id FROM (
		SELECT id, began FROM games WHERE first = $1 AND check_at IS NOT NULL UNION ALL
		SELECT id, began FROM games WHERE second = $1 AND check_at IS NOT NULL
	) AS mine ORDER BY began DESC, id`, who))
}

// CountUnfinished counts everybody's unfinished games.
func (s *Store) CountUnfinished(ctx context.Context) (int64, error) {
	return single[int64](ctx, s, sqlOf("SELECT count(*) FROM games WHERE check_at IS NOT NULL"))
}

// Invited returns the game that an invite is to.
func (s *Store) Invited(ctx context.Context, invite wire.Invite) (game.ID, error) {
	return single[game.ID](ctx, s, sqlOf("SELECT id FROM games WHERE invite = $1", invite))
}

// Seeking returns the game that is waiting under a seek.
func (s *Store) Seeking(ctx context.Context, seek Seek) (game.ID, error) {
	return single[game.ID](ctx, s, sqlOf("SELECT id FROM games WHERE seek = $1", seek))
}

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

// FinishedGames lists up to limit finished games, the last to end first.
func (s *Store) FinishedGames(ctx context.Context, f Finished, limit int) ([]Bookmark, error) {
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
	return readRows(ctx, s, q, func(rows *sql.Rows, b *Bookmark) error { return rows.Scan(&b.Ended, &b.ID) })
}

// Meeting is a finished game between two people.
type Meeting struct {
	ID     game.ID
	Winner sql.Null[game.Side] // null for a game from before it was kept
}

// Meetings lists the finished games outside tournaments that two players had on those sides.
func (s *Store) Meetings(ctx context.Context, one, two online.PlayerID) ([]Meeting, error) {
	q := sqlOf(`SELECT id, winner FROM games
		WHERE first = $1 AND second = $2 AND ended IS NOT NULL AND tournament = ''`, one, two)
	return readRows(ctx, s, q, func(rows *sql.Rows, m *Meeting) error { return rows.Scan(&m.ID, &m.Winner) })
}

// GamesToDelete chooses some finished games, for Count and Delete.
type GamesToDelete struct {
	where statement
}

// EndedBefore chooses the games that ended before some time, except those of a tournament that is still being
// played.
func EndedBefore(t time.Time) GamesToDelete {
	return GamesToDelete{where: sqlOf("ended < $1 AND tournament NOT IN (SELECT id FROM tournaments WHERE phase <> $2)",
		t.UnixMilli(), wire.Finished)}
}

// PlayedIn chooses all of a tournament's finished games.
func PlayedIn(id wire.TournamentID) GamesToDelete {
	return GamesToDelete{where: sqlOf("tournament = $1 AND ended IS NOT NULL", id)}
}

// Count counts the games that Delete would delete.
func (s *Store) Count(ctx context.Context, d GamesToDelete) (int, error) {
	n, err := single[int64](ctx, s, sqlOf("SELECT count(*) FROM games WHERE "+d.where.text, d.where.args...))
	return int(n), err
}

// Delete deletes games a few at a time, so that no move waits long. It stops when there are none
// left, or well before a request would be cut off.
func (s *Store) Delete(ctx context.Context, d GamesToDelete) error {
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
		if err := s.submitIfNeeded(w); err != nil {
			return err
		}
	}
	return nil
}

func deleteLog(id game.ID) []statement {
	return []statement{sqlOf("DELETE FROM events WHERE game = $1", id),
		sqlOf("DELETE FROM presence WHERE log = $1", id)}
}
