package store

import (
	"context"
	"database/sql"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// Backup copies a SQLite database, which a server may be using, to a file that must be new.
func Backup(ctx context.Context, path, copyPath string) error {
	if isPostgres(path) {
		return errors.New("a PostgreSQL database is copied with pg_dump")
	}
	if err := checkLog(path); err != nil {
		return err
	}
	return CreateWhole(copyPath, func(file *os.File) error {
		db := openToRead(path)
		defer db.Close()
		if _, err := db.ExecContext(ctx, "VACUUM INTO $1", file.Name()); err != nil {
			return fmt.Errorf("cannot copy %s: %w", path, err)
		}
		return nil
	})
}

func openToRead(path string) *sql.DB {
	db, _ := sql.Open("sqlite", sqliteAddress(path)+"&mode=ro") // which fails only for an unknown driver
	return db
}

// Restore puts a backup in the place of a SQLite database that no server is using. It returns where it has kept
// the database that was there, if there was one.
func Restore(ctx context.Context, path, backupPath string) (kept string, err error) {
	if isPostgres(path) {
		return "", errors.New("a PostgreSQL database is put back with pg_restore")
	}
	if err := checkBackup(ctx, backupPath); err != nil {
		return "", fmt.Errorf("cannot restore %s: %w", backupPath, err)
	}
	path, lock, err := lockSQLite(path)
	if errors.Is(err, errInUse) {
		return "", errors.New("a server is using the database: stop it first")
	}
	if err != nil {
		return "", err
	}
	defer lock.Unlock()
	next := path + ".restoring"
	os.Remove(next) // in case a restore was killed
	defer os.Remove(next)
	if err := Backup(ctx, backupPath, next); err != nil {
		return "", err
	}
	if kept, err = keepAsItIs(path); err != nil {
		return "", err
	}
	// A kill between these two steps leaves a mix, which checkLog refuses. The other way round, it would leave
	// the old database without its latest moves, and nobody would notice.
	if err := os.Rename(next, path); err != nil {
		return "", err
	}
	if err := os.Remove(path + logSuffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return "", err
	}
	return kept, nil
}

func checkBackup(ctx context.Context, path string) error {
	if err := checkLog(path); err != nil {
		return err
	}
	db := openToRead(path)
	defer db.Close()
	var version int
	const ours = "SELECT max(number) FROM migrations, clock"
	if err := db.QueryRowContext(ctx, ours).Scan(&version); err != nil {
		return fmt.Errorf("it is not a whole backup of a server's SQLite database (%w)", err)
	}
	var verdict string
	if err := db.QueryRowContext(ctx, "PRAGMA integrity_check(1)").Scan(&verdict); err != nil || verdict != "ok" {
		return errors.New("it is damaged")
	}
	return checkVersion(version)
}

// keepAsItIs copies a database and its log byte for byte, since they may be too damaged to open.
func keepAsItIs(path string) (kept string, err error) {
	if isEmpty(path) {
		return "", nil
	}
	kept = path + time.Now().Format(".replaced-2006-01-02-150405.000")
	for _, suffix := range []string{"", logSuffix} {
		if isEmpty(path + suffix) {
			continue
		}
		err := CreateWhole(kept+suffix, func(file *os.File) error {
			original, err := os.Open(path + suffix)
			if err != nil {
				return err
			}
			defer original.Close()
			_, err = io.Copy(file, original)
			return err
		})
		if err != nil {
			return "", err
		}
	}
	return kept, nil
}

func isEmpty(path string) bool {
	info, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0
}

// SQLite keeps the latest changes in a log beside the database, and a server that is killed leaves that behind.
// SQLite would apply it to any file that had been copied over the database, and so corrupt that. To tell such a
// mix, each start is counted both in the file's header and in the row that goes into the log every second.
const logSuffix = "-wal"

// countStart makes sure that the header has the new count before the row does.
func (s *Store) countStart(ctx context.Context) error {
	starts, err := single[int64](ctx, s, sqlOf("SELECT starts + 1 FROM clock"))
	if err != nil {
		return err
	}
	if _, err := s.writer.ExecContext(ctx, fmt.Sprint("PRAGMA user_version = ", starts)); err != nil {
		return err
	}
	var isBusy bool // as it is while a long backup is being taken
	err = s.writer.QueryRowContext(ctx, "PRAGMA wal_checkpoint(FULL)").Scan(&isBusy, new(int), new(int))
	if err != nil || isBusy {
		return err
	}
	_, err = s.writer.ExecContext(ctx, "UPDATE clock SET starts = $1", starts)
	return err
}

// checkLog refuses a database that has another one's log beside it. It changes neither.
func checkLog(path string) error {
	const journalModeAt, withoutLog, userVersionAt = 18, 1, 60 // see sqlite.org/fileformat2.html
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	var header [100]byte
	_, err = io.ReadFull(file, header[:])
	file.Close()
	if err != nil || isEmpty(path+logSuffix) {
		return nil // SQLite itself explains a file that is too short
	}
	db := openToRead(path)
	defer db.Close()
	var starts uint32
	db.QueryRow("SELECT starts FROM clock").Scan(&starts) // an older version has no count
	if header[journalModeAt] == withoutLog || binary.BigEndian.Uint32(header[userVersionAt:]) < starts {
		return fmt.Errorf("%s%s belongs to another database than %[1]s, as when a backup has been copied over that. "+
			"Put the backup back with: battleshipd restore FILE", path, logSuffix)
	}
	return nil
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
	defer file.Close()
	if err := fill(file); err != nil {
		return err
	}
	if err := file.Sync(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	if _, err := os.Lstat(path); err == nil {
		return errExists
	}
	return os.Rename(file.Name(), path)
}
