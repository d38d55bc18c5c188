package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	pgx "github.com/jackc/pgx/v5"

	"github.com/battleship/battleship/rules/game"
)

// A commit costs about the same for one write as for a hundred. So while one is on its
// way to the disk the next writes queue up, and then all go together.

// maxGroup is the most writes in one commit. Their ids must fit one NOTIFY.
const maxGroup = 256

// write is an event or a statement, and then statements that are run only if that took
// effect. It must meet a conflict by changing no row: an error would fail its whole group.
type write struct {
	game      game.ID // or the tournament, that the write is about, if any
	event     *Event
	statement statement
	then      []statement

	applied bool
	done    chan error
}

// submit waits for the commit even if the caller has gone, so that its outcome is known.
func (s *Store) submit(w write) error {
	w.done = make(chan error, 1)
	select {
	case s.writes <- &w:
		return <-w.done
	case <-s.closing:
		return errors.New("the database is closed")
	}
}

// submitIfNeeded is for a write that need not be made if another has come first.
func (s *Store) submitIfNeeded(w write) error {
	if err := s.submit(w); err != ErrConflict {
		return err
	}
	return nil
}

func (s *Store) commitInGroups() {
	for {
		select {
		case first := <-s.writes:
			s.commitAndAnswer(s.withQueued(first))
		case <-s.closing:
			return
		}
	}
}

func (s *Store) withQueued(first *write) []*write {
	group := []*write{first}
	for len(group) < maxGroup {
		select {
		case w := <-s.writes:
			group = append(group, w)
		default:
			return group
		}
	}
	return group
}

func (s *Store) commitAndAnswer(group []*write) {
	start := time.Now()
	appended, err := s.commit(group)
	if err == nil && s.OnCommit != nil {
		s.OnCommit(time.Since(start), appended)
	}
	for _, w := range group {
		if err == nil && !w.applied {
			w.done <- ErrConflict
		} else {
			w.done <- err
		}
	}
}

// commit returns the games that it has added an event to.
func (s *Store) commit(group []*write) (appended []game.ID, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), timeout)
	defer cancel()
	// Servers that take their locks in one order cannot deadlock.
	slices.SortStableFunc(group, func(a, b *write) int { return cmp.Compare(a.game, b.game) })
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return nil, err
	}
	defer tx.Rollback()
	if s.Shared() { // a server that stalls here must not keep its locks from the others
		if _, err := tx.ExecContext(ctx, "SET LOCAL idle_in_transaction_session_timeout = '2s'"); err != nil {
			return nil, err
		}
	}
	if appended, err = s.appendEvents(ctx, tx, group); err != nil {
		return nil, err
	}
	for _, w := range group {
		if err := w.runStatements(ctx, tx); err != nil {
			return nil, err
		}
	}
	if err := s.notify(ctx, tx, appended); err != nil {
		return nil, err
	}
	return appended, tx.Commit()
}

// insertEvents is the one statement that every move needs. The events go as one JSON
// argument, since SQLite's driver binds many arguments slowly.
func (s *Store) insertEvents() string {
	rowsOf := "json_each"
	if s.Shared() {
		rowsOf = "jsonb_array_elements"
	}
	return `INSERT INTO events
		SELECT value->>0, CAST(value->>1 AS BIGINT), CAST(value->>2 AS BIGINT), value->>3 FROM ` + rowsOf + `($1)
		WHERE true ON CONFLICT DO NOTHING RETURNING game`
}

// appendEvents inserts the events whose numbers are free, and returns their games.
func (s *Store) appendEvents(ctx context.Context, tx *sql.Tx, group []*write) (appended []game.ID, err error) {
	var rows [][4]string
	owners := map[game.ID]*write{}
	for _, w := range group {
		if e := w.event; e != nil && owners[w.game] == nil {
			owners[w.game] = w
			rows = append(rows, [4]string{string(w.game), strconv.Itoa(e.Number), fmt.Sprint(e.At), e.Steps})
		}
	}
	if len(rows) == 0 {
		return nil, nil
	}
	argument, _ := json.Marshal(rows)
	result, err := tx.QueryContext(ctx, s.insertEvents(), string(argument))
	if err != nil {
		return nil, err
	}
	defer result.Close()
	for result.Next() {
		var id game.ID
		if err := result.Scan(&id); err != nil {
			return nil, err
		}
		owners[id].applied = true
		appended = append(appended, id)
	}
	return appended, result.Err()
}

func (w *write) runStatements(ctx context.Context, tx *sql.Tx) error {
	if w.event == nil {
		result, err := tx.ExecContext(ctx, w.statement.text, w.statement.args...)
		if err != nil {
			return err
		}
		changed, _ := result.RowsAffected() // which both drivers can tell
		w.applied = changed > 0
	}
	if !w.applied {
		return nil
	}
	for _, q := range w.then {
		if _, err := tx.ExecContext(ctx, q.text, q.args...); err != nil {
			return err
		}
	}
	return nil
}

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

// MissesNotices reports whether this server's own notices have stopped coming back to it.
func (s *Store) MissesNotices() bool {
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
