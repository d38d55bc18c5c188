package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Backup copies a SQLite database, which a server may be using, to a file that must be new.
func Backup(ctx context.Context, path, copyPath string) error {
	if isPostgres(path) {
		return errors.New("a PostgreSQL database is copied with pg_dump")
	}
	if _, err := os.Stat(path); err != nil {
		return err
	}
	return CreateWhole(copyPath, func(file *os.File) error {
		db, _ := sql.Open("sqlite", sqliteAddress(path)+"&mode=ro")
		defer db.Close()
		if _, err := db.ExecContext(ctx, "VACUUM INTO $1", file.Name()); err != nil {
			return fmt.Errorf("cannot copy %s: %w", path, err)
		}
		return nil
	})
}

// CreateWhole makes a new file that only its owner can read. The file gets its name once it is
// complete, so a kill or a full disk never leaves a part of it there.
func CreateWhole(path string, fill func(*os.File) error) error {
	errExists := &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
	if _, err := os.Lstat(path); err == nil {
		return errExists
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".unfinished-*")
	if err != nil {
		return &fs.PathError{Op: "create", Path: path, Err: errors.Unwrap(err)}
	}
	defer os.Remove(file.Name())
	if err := cmp.Or(fill(file), file.Sync(), file.Close()); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return errExists
	}
	return os.Rename(file.Name(), path)
}
