package store

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"strings"
)

// migrations are applied in the order of their names. One that has been released must
// never change.
//
//go:embed migrations
var migrations embed.FS

// migrate applies the missing migrations in one transaction, so a crash leaves either
// the old schema or the new.
func (s *Store) migrate(ctx context.Context) error {
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	setUp := "CREATE TABLE IF NOT EXISTS migrations (number BIGINT PRIMARY KEY)"
	if s.Shared() {
		setUp = "SELECT pg_advisory_xact_lock(2026); " + setUp // servers may start together
	}
	if _, err := tx.ExecContext(ctx, setUp); err != nil {
		return err
	}
	var applied int
	if err := tx.QueryRowContext(ctx, "SELECT coalesce(max(number), 0) FROM migrations").Scan(&applied); err != nil {
		return err
	}
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	if applied > len(names) {
		return fmt.Errorf("it is %w (schema version %d; this one knows up to %d)", ErrNewer, applied, len(names))
	}
	for number := applied + 1; number <= len(names); number++ {
		data, _ := migrations.ReadFile(names[number-1])
		script := fmt.Sprintf("%s\nINSERT INTO migrations VALUES (%d)", data, number)
		if !s.Shared() {
			script = strings.ReplaceAll(script, "/* WITHOUT ROWID */", "WITHOUT ROWID")
		}
		if _, err := tx.ExecContext(ctx, script); err != nil {
			return err
		}
	}
	return tx.Commit()
}
