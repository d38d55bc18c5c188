package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
)

// Backup copies a SQLite database, which a server may be using, to a file that must be new.
func Backup(ctx context.Context, path, copyPath string) error {
	if isURL(path) {
		return errors.New("a PostgreSQL database is copied with pg_dump")
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	// SQLite takes a file that is empty, and would let everyone read one that it made.
	file, err := os.OpenFile(copyPath, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	db, _ := sql.Open("sqlite", sqliteAddress(path)+"&mode=ro")
	defer db.Close()
	if _, err := db.ExecContext(ctx, "VACUUM INTO $1", copyPath); err != nil {
		file.Close()
		os.Remove(copyPath)
		return fmt.Errorf("cannot copy %s: %w", path, err)
	}
	return file.Sync()
}
