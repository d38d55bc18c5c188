package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"strings"
	"time"

	pgx "github.com/jackc/pgx/v5"

	"github.com/battleship/battleship/rules/game"
)

// notify tells the other servers, at the commit, which games have changed.
func (s *Store) notify(ctx context.Context, tx *sql.Tx, games []game.ID) error {
	if !s.Shared() || len(games) == 0 {
		return nil
	}
	words := []string{s.name}
	for _, id := range games {
		words = append(words, string(id))
	}
	_, err := tx.ExecContext(ctx, "SELECT pg_notify('battleship', $1)", strings.Join(words, " "))
	s.unheard.CompareAndSwap(0, time.Now().UnixMilli())
	return err
}

// IsDeaf reports whether this server's own notices have stopped coming back to it.
func (s *Store) IsDeaf() bool {
	since := s.unheard.Load()
	return since != 0 && time.Since(time.UnixMilli(since)) > timeout
}

// Listen calls changed for each game that another server changes, until ctx ends. It may miss
// any of them, as it does behind PgBouncer. Changed finds those.
func (s *Store) Listen(ctx context.Context, changed func(game.ID)) {
	for s.Shared() && ctx.Err() == nil {
		s.listenUntilCutOff(ctx, changed)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second / 2):
		}
	}
}

func (s *Store) listenUntilCutOff(ctx context.Context, changed func(game.ID)) {
	conn, err := pgx.ConnectConfig(ctx, s.postgres)
	if err != nil {
		return
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, "LISTEN battleship"); err != nil {
		return
	}
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		s.unheard.Store(0)
		if sender, games, _ := strings.Cut(notice.Payload, " "); sender != s.name {
			for id := range strings.FieldsSeq(games) {
				changed(game.ID(id))
			}
		}
	}
}

// Changed picks the logs that have more events than some known numbers. It is for PostgreSQL.
func (s *Store) Changed(ctx context.Context, known map[game.ID]int) ([]game.ID, error) {
	argument, _ := json.Marshal(known)
	return column[game.ID](ctx, s, sqlOf(`SELECT known.key FROM jsonb_each_text($1) AS known
		WHERE (SELECT max(number) FROM events WHERE game = known.key) > CAST(known.value AS BIGINT)`, string(argument)))
}
