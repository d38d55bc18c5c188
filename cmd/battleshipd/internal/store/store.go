// Package store keeps the server's players, games and tournaments, in SQLite or PostgreSQL. It
// judges nothing. A write that returns nil is durable.
package store

import (
	"context"
	"crypto/rand"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofrs/flock"
	pgx "github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/pgconn"
	"github.com/jackc/pgx/v5/stdlib"
	_ "modernc.org/sqlite"

	"github.com/battleship/battleship/rules/game"
)

// The errors that are no fault of the database.
var (
	ErrConflict = errors.New("another write came first")
	ErrNotFound = errors.New("not found")
	ErrNewer    = errors.New("from a newer version of Battleship")
)

// timeout is how long the database may take over anything.
const timeout = 5 * time.Second

// Store is a database. It is safe for concurrent use.
type Store struct {
	// OnCommit, if it is set before the first write, is told of each commit that is made.
	OnCommit func(took time.Duration, changed []game.ID)

	reader, writer *sql.DB
	postgres       *pgx.ConnConfig // nil for SQLite
	lock           *flock.Flock    // nil for PostgreSQL
	name           string          // tells this server's notices from others'
	unheard        atomic.Int64    // since when its notices have not come back, or 0
	known          knownPlayers

	writes  chan *write
	closing chan struct{}
	writing sync.WaitGroup
}

// Open opens a SQLite file or a postgres:// URL, and brings its schema up to date.
func Open(ctx context.Context, address string) (*Store, error) {
	s := &Store{name: rand.Text(), writes: make(chan *write), closing: make(chan struct{})}
	open := s.openSQLite
	if isPostgres(address) {
		open = s.openPostgres
	}
	if err := open(address); err != nil {
		return nil, err
	}
	s.writer.SetMaxOpenConns(1)
	s.reader.SetMaxOpenConns(8)
	s.reader.SetMaxIdleConns(8)
	err := s.migrate(ctx)
	if err == nil && !s.Shared() {
		err = s.countStart(ctx)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("cannot use the database %s: %w", s.describe(address), err)
	}
	s.writing.Go(s.commitInGroups)
	return s, nil
}

// isPostgres reports whether an address is a URL, or settings such as "host=db user=ann".
var isPostgres = regexp.MustCompile(`://|(^|\s)(host|hostaddr|port|dbname|user|password|service)\s*=`).MatchString

func sqliteAddress(path string) string {
	file := url.URL{Path: filepath.ToSlash(path)}
	return "file:" + file.EscapedPath() + "?_pragma=busy_timeout(5000)"
}

var errInUse = errors.New("another server is using")

// lockSQLite makes the file if need be, and returns its real path, by which every way to it has the same lock.
func lockSQLite(path string) (realPath string, lock *flock.Flock, err error) {
	if path, err = filepath.Abs(path); err != nil {
		return "", nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return "", nil, err
	}
	// It holds hidden fleets, and SQLite would let everyone read a file that it made.
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return "", nil, err
	}
	file.Close()
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return "", nil, err
	}
	lock = flock.New(path + ".lock")
	locked, err := lock.TryLock()
	if err == nil && !locked {
		err = fmt.Errorf("%w %s: only PostgreSQL can be shared", errInUse, path)
	}
	return path, lock, err
}

func (s *Store) openSQLite(path string) (err error) {
	if path, s.lock, err = lockSQLite(path); err != nil {
		return err
	}
	if err := checkLog(path); err != nil {
		s.lock.Unlock()
		return err
	}
	address := sqliteAddress(path) + "&_pragma=journal_mode(wal)&_pragma=synchronous(full)&_txlock=immediate" +
		"&_pragma=temp_store(memory)" + // or each group of moves would write a temporary file too
		"&_pragma=fullfsync(on)" // without which macOS leaves a commit in the drive's cache
	s.writer, _ = sql.Open("sqlite", address) // which fails only for an unknown driver
	s.reader, _ = sql.Open("sqlite", address)
	return nil
}

func (s *Store) openPostgres(address string) (err error) {
	if s.postgres, err = pgx.ParseConfig(address); err != nil {
		// The error would repeat the address, and perhaps its password.
		return errors.New("the database is a file, or a URL like postgres://user:password@host/database")
	}
	s.postgres.ConnectTimeout = timeout
	// Behind PgBouncer each transaction may get another connection. So no statement is prepared on
	// one, and any notice that comes for somebody else's LISTEN is dropped.
	s.postgres.DefaultQueryExecMode = pgx.QueryExecModeCacheDescribe
	pooled := s.postgres.Copy()
	pooled.OnNotification = func(*pgconn.PgConn, *pgconn.Notification) {}
	s.writer = stdlib.OpenDB(*pooled)
	s.reader = stdlib.OpenDB(*pooled)
	return nil
}

// describe names the database for an error, and leaves out any password.
func (s *Store) describe(address string) string {
	if s.Shared() {
		return s.postgres.Database + " on " + s.postgres.Host
	}
	return address
}

// Shared reports whether other servers may be writing to the database too.
func (s *Store) Shared() bool {
	return s.postgres != nil
}

// Close finishes the commit in hand, and lets the database go.
func (s *Store) Close() {
	close(s.closing)
	s.writing.Wait()
	s.reader.Close()
	s.writer.Close()
	if s.lock != nil {
		s.lock.Unlock()
	}
}

// readRows returns the rows of a result, each as scan has filled it in.
func readRows[T any](ctx context.Context, s *Store, q statement, scan func(*sql.Rows, *T) error) (all []T, err error) {
	ctx, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	rows, err := s.reader.QueryContext(ctx, q.text, q.args...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var row T
		if err := scan(rows, &row); err != nil {
			return nil, err
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// column returns a result of one column.
func column[T ~string | ~int64](ctx context.Context, s *Store, q statement) ([]T, error) {
	return readRows(ctx, s, q, func(rows *sql.Rows, value *T) error { return rows.Scan(value) })
}

// single returns a result of one value, or ErrNotFound.
func single[T ~string | ~int64](ctx context.Context, s *Store, q statement) (T, error) {
	return first(column[T](ctx, s, q))
}

// first returns the first of some rows, or ErrNotFound.
func first[T any](rows []T, err error) (row T, _ error) {
	if err != nil {
		return row, err
	}
	if len(rows) == 0 {
		return row, ErrNotFound
	}
	return rows[0], nil
}

// statement is SQL, with $1 and so on for its arguments.
type statement struct {
	text string
	args []any // as database/sql takes them
}

func sqlOf(text string, args ...any) statement {
	return statement{text: text, args: args}
}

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
	if err := checkVersion(applied); err != nil {
		return err
	}
	names := migrationNames()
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

func checkVersion(applied int) error {
	if known := len(migrationNames()); applied > known {
		return fmt.Errorf("it is %w (schema version %d; this one knows up to %d)", ErrNewer, applied, known)
	}
	return nil
}

func migrationNames() []string {
	names, _ := fs.Glob(migrations, "migrations/*.sql")
	return names
}
