package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Tournament is what is settled when a tournament is opened, and its phase.
type Tournament struct {
	wire.Listing
	Opened    time.Time
	Seed      game.Seed
	Seconds   int // for a move
	Levels    []ai.Level
	Cancelled sql.Null[bool] // null for a tournament from before that was kept
}

// AddTournament stores a new tournament. It returns ErrConflict if its id is taken.
func (s *Store) AddTournament(t Tournament) error {
	levels := ""
	for _, level := range t.Levels {
		levels += string(level) + " "
	}
	return s.submit(write{statement: sqlOf(`INSERT INTO tournaments
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, 0, 0, false) ON CONFLICT DO NOTHING`,
		t.ID, t.Opened.UnixMilli(), t.Name, t.Rules, t.Seed, t.GamesPerPair, t.Seconds, levels, t.Phase)})
}

// Tournament returns a tournament's settings.
func (s *Store) Tournament(ctx context.Context, id wire.TournamentID) (Tournament, error) {
	return first(s.tournaments(ctx, "WHERE id = $1", id))
}

// Tournaments lists up to 100 tournaments: those that are not over, and then the newest.
func (s *Store) Tournaments(ctx context.Context) ([]Tournament, error) {
	return s.tournaments(ctx, "ORDER BY phase = $1, opened DESC, id LIMIT 100", wire.Finished)
}

func (s *Store) tournaments(ctx context.Context, clause string, args ...any) ([]Tournament, error) {
	q := sqlOf(`SELECT id, opened, name, rules, seed, games, seconds, levels, phase, cancelled
		FROM tournaments `+clause, args...)
	return readRows(ctx, s, q, func(rows *sql.Rows, t *Tournament) error {
		var opened int64
		var levels string
		err := rows.Scan(&t.ID, &opened, &t.Name, &t.Rules, &t.Seed, &t.GamesPerPair, &t.Seconds, &levels, &t.Phase,
			&t.Cancelled)
		t.Opened = time.UnixMilli(opened).UTC()
		for level := range strings.FieldsSeq(levels) {
			t.Levels = append(t.Levels, ai.Level(level))
		}
		return err
	})
}

// Playing lists the tournaments that have started and are not over.
func (s *Store) Playing(ctx context.Context) ([]wire.TournamentID, error) {
	return column[wire.TournamentID](ctx, s, sqlOf("SELECT id FROM tournaments WHERE phase = $1", wire.Playing))
}

// Round is an event of a tournament, with all that must be stored together with it.
type Round struct {
	Event
	Phase     wire.Stage      // after the event
	Cancelled bool            // after the event
	Entrant   online.PlayerID // who enters in it, if anybody does
	Games     []Game          // that it begins
	CheckAt   Time            // for those games
}

// AppendRound adds an event to a tournament's log, or returns ErrConflict if its number is taken.
func (s *Store) AppendRound(id wire.TournamentID, r Round) error {
	then := []statement{sqlOf("UPDATE tournaments SET phase = $2, cancelled = $3 WHERE id = $1 AND phase <> $2",
		id, r.Phase, r.Cancelled)}
	if r.Entrant != "" {
		then = append(then, notePresence(game.ID(id), r.Entrant, 0))
	}
	for _, g := range r.Games {
		then = append(then, g.insert("", r.CheckAt))
	}
	return s.submit(write{game: game.ID(id), event: &r.Event, then: then})
}

// UnfinishedIn lists a tournament's games that have begun and not ended.
func (s *Store) UnfinishedIn(ctx context.Context, id wire.TournamentID) ([]game.ID, error) {
	return column[game.ID](ctx, s, sqlOf("SELECT id FROM games WHERE tournament = $1 AND check_at IS NOT NULL", id))
}

// EnteredBy lists the tournaments that a player has entered.
func (s *Store) EnteredBy(ctx context.Context, who online.PlayerID) ([]wire.TournamentID, error) {
	q := sqlOf("SELECT id FROM tournaments JOIN presence ON log = id WHERE player = $1", who)
	return column[wire.TournamentID](ctx, s, q)
}

// NoteCancelled fills in a Tournament's Cancelled, where that is null.
func (s *Store) NoteCancelled(id wire.TournamentID, cancelled bool) error {
	return s.submit(write{game: game.ID(id),
		statement: sqlOf("UPDATE tournaments SET cancelled = coalesce(cancelled, $2) WHERE id = $1", id, cancelled)})
}

// DeleteTournament deletes a tournament, but not its games. It returns ErrConflict if the tournament is being
// played, or is not there.
func (s *Store) DeleteTournament(id wire.TournamentID) error {
	row := sqlOf("DELETE FROM tournaments WHERE id = $1 AND phase <> $2", id, wire.Playing)
	return s.submit(write{game: game.ID(id), statement: row, then: append(deleteLog(game.ID(id)), countRemoval())})
}
