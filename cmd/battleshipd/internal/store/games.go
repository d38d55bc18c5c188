package store

import (
	"cmp"
	"context"
	"database/sql"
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

// AddGame returns ErrConflict if its id, or the seek, is taken. The seek may be empty.
func (s *Store) AddGame(g Game, seek Seek, checkAt Time) error {
	return s.submit(write{game: g.ID, statement: g.insert(seek, checkAt)})
}

func (g Game) insert(seek Seek, checkAt Time) statement {
	return sqlOf(`INSERT INTO games
		VALUES ($1, $2, $3, $4, $5, $6, nullif($7, ''), $8, $9, nullif($10, ''), $11, $12, $13, $14, NULL, NULL)
		ON CONFLICT DO NOTHING`,
		g.ID, g.Began.UnixMilli(), g.Rules, g.Seed, g.Seconds, g.Level, g.Invite, g.First, g.Second, seek, checkAt,
		g.Tournament, cmp.Or(g.Starter, game.One), g.Previous)
}

// Game returns a game's settings.
func (s *Store) Game(ctx context.Context, id game.ID) (Game, error) {
	return first(s.games(ctx, "id = $1", id))
}

// GamesInPlay lists up to 60 unfinished games that have two players, the newest first. They
// are those of one tournament, unless its id is empty.
func (s *Store) GamesInPlay(ctx context.Context, id wire.TournamentID) ([]Game, error) {
	return s.games(ctx, `check_at IS NOT NULL AND (second <> '' OR level <> '') AND $1 IN ('', tournament)
		ORDER BY began DESC, id LIMIT 60`, id)
}

func (s *Store) games(ctx context.Context, where string, args ...any) (games []Game, err error) {
	q := sqlOf(`SELECT id, began, rules, seed, seconds, level, coalesce(invite, ''), first, second, tournament,
		starter, previous FROM games WHERE `+where, args...)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var g Game
		var began int64
		err := rows.Scan(&g.ID, &began, &g.Rules, &g.Seed, &g.Seconds, &g.Level, &g.Invite, &g.First, &g.Second,
			&g.Tournament, &g.Starter, &g.Previous)
		g.Began = time.UnixMilli(began).UTC()
		games = append(games, g)
		return err
	})
	return games, err
}

// MaxEvents is the most that are read at a time.
const MaxEvents = 2000

// Events returns some of the events that come after some number.
func (s *Store) Events(ctx context.Context, id game.ID, after int) (events []Event, err error) {
	q := sqlOf(`SELECT number, at, steps FROM events WHERE game = $1 AND number > $2
		ORDER BY number LIMIT $3`, id, after, MaxEvents)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var e Event
		err := rows.Scan(&e.Number, &e.At, &e.Steps)
		events = append(events, e)
		return err
	})
	return events, err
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

// CheckAt says when an unfinished game's clock is next to be looked at.
func (s *Store) CheckAt(id game.ID, when Time) error {
	return s.submit(write{game: id,
		statement: sqlOf("UPDATE games SET check_at = $2 WHERE id = $1 AND check_at IS NOT NULL", id, when)})
}

// KeepSeeking is CheckAt for a game that is still waiting under a seek. For any other it
// returns ErrConflict.
func (s *Store) KeepSeeking(id game.ID, until Time) error {
	return s.submit(write{game: id,
		statement: sqlOf("UPDATE games SET check_at = $2 WHERE id = $1 AND seek IS NOT NULL", id, until)})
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
