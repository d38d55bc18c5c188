package store

import (
	"context"
	"database/sql"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game"
)

// Tournament is what is settled when a tournament is opened, and its phase.
type Tournament struct {
	wire.Listing
	Opened  time.Time
	Seed    game.Seed
	Seconds int // for a move
	Levels  []ai.Level
}

// AddTournament returns ErrConflict if its id is taken.
func (s *Store) AddTournament(t Tournament) error {
	levels := ""
	for _, level := range t.Levels {
		levels += string(level) + " "
	}
	return s.submit(write{statement: sqlOf(`INSERT INTO tournaments
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9) ON CONFLICT DO NOTHING`,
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

func (s *Store) tournaments(ctx context.Context, clause string, args ...any) (list []Tournament, err error) {
	q := sqlOf("SELECT id, opened, name, rules, seed, games, seconds, levels, phase FROM tournaments "+clause, args...)
	err = s.query(ctx, q, func(rows *sql.Rows) error {
		var t Tournament
		var opened int64
		var levels string
		err := rows.Scan(&t.ID, &opened, &t.Name, &t.Rules, &t.Seed, &t.GamesPerPair, &t.Seconds, &levels, &t.Phase)
		t.Opened = time.UnixMilli(opened).UTC()
		for level := range strings.FieldsSeq(levels) {
			t.Levels = append(t.Levels, ai.Level(level))
		}
		list = append(list, t)
		return err
	})
	return list, err
}

// Playing lists the tournaments that have started and are not over.
func (s *Store) Playing(ctx context.Context) ([]wire.TournamentID, error) {
	return column[wire.TournamentID](ctx, s, sqlOf("SELECT id FROM tournaments WHERE phase = $1", wire.Playing))
}

// Round is an event of a tournament, with all that must be stored together with it.
type Round struct {
	Event
	Phase   wire.Stage  // after the event
	Entrant player.Name // who enters in it, if anybody does
	Games   []Game      // that it begins
	CheckAt Time        // for those games
}

// AppendRound is Append, for a tournament.
func (s *Store) AppendRound(id wire.TournamentID, r Round) error {
	then := []statement{sqlOf("UPDATE tournaments SET phase = $2 WHERE id = $1 AND phase <> $2", id, r.Phase)}
	if r.Entrant != "" {
		then = append(then, sqlOf("INSERT INTO entrants VALUES ($1, $2, 0) ON CONFLICT DO NOTHING", id, r.Entrant))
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

// NoteHeard keeps when an entrant asked for games. For anybody else it returns ErrConflict.
func (s *Store) NoteHeard(id wire.TournamentID, name player.Name, now Time) error {
	return s.submit(write{game: game.ID(id),
		statement: sqlOf("UPDATE entrants SET heard = $3 WHERE tournament = $1 AND name = $2", id, name, now)})
}

// HeardSince lists the entrants who have asked for games since some time.
func (s *Store) HeardSince(ctx context.Context, id wire.TournamentID, since Time) ([]player.Name, error) {
	q := sqlOf("SELECT name FROM entrants WHERE tournament = $1 AND heard >= $2", id, since)
	return column[player.Name](ctx, s, q)
}

// EnteredBy lists the tournaments that a player has entered.
func (s *Store) EnteredBy(ctx context.Context, name player.Name) ([]wire.TournamentID, error) {
	return column[wire.TournamentID](ctx, s, sqlOf("SELECT tournament FROM entrants WHERE name = $1", name))
}
