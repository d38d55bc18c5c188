package store

import (
	"context"
	"database/sql"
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
	return err
}

// Listen calls changed for each game that another server changes, until ctx ends. It
// calls missed whenever it has not been listening, and so any game may have changed.
func (s *Store) Listen(ctx context.Context, changed func(game.ID), missed func()) {
	for s.Shared() && ctx.Err() == nil {
		s.listenUntilCutOff(ctx, changed, missed)
		select {
		case <-ctx.Done():
		case <-time.After(time.Second / 2):
		}
	}
}

func (s *Store) listenUntilCutOff(ctx context.Context, changed func(game.ID), missed func()) {
	conn, err := pgx.ConnectConfig(ctx, s.postgres)
	if err != nil {
		return
	}
	defer conn.Close(context.WithoutCancel(ctx))
	if _, err := conn.Exec(ctx, "LISTEN battleship"); err != nil {
		return
	}
	missed()
	for {
		notice, err := conn.WaitForNotification(ctx)
		if err != nil {
			return
		}
		if sender, games, _ := strings.Cut(notice.Payload, " "); sender != s.name {
			for id := range strings.FieldsSeq(games) {
				changed(game.ID(id))
			}
		}
	}
}
