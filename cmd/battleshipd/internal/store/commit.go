package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/rules/game"
)

// A commit costs about the same for one write as for a hundred. So while one is on its
// way to the disk the next writes queue up, and then all go together.

// maxGroup is the most writes in one commit. Their ids must fit one NOTIFY.
const maxGroup = 256

// write is an event, a statement, or an event and a statement that depends on it. It
// must meet a conflict by changing no row: an error would fail its whole group.
type write struct {
	game      game.ID // that the write is about, if any
	event     *Event
	statement statement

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
	err := s.commit(group)
	if s.OnCommit != nil {
		s.OnCommit(time.Since(start))
	}
	for _, w := range group {
		if err == nil && !w.applied {
			w.done <- ErrConflict
		} else {
			w.done <- err
		}
	}
}

func (s *Store) commit(group []*write) error {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	// Servers that take their locks in one order cannot deadlock.
	slices.SortStableFunc(group, func(a, b *write) int { return cmp.Compare(a.game, b.game) })
	tx, err := s.writer.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer tx.Rollback()
	appended, err := appendEvents(ctx, tx, group)
	if err != nil {
		return err
	}
	for _, w := range group {
		if err := w.runStatement(ctx, tx); err != nil {
			return err
		}
	}
	if err := s.notify(ctx, tx, appended); err != nil {
		return err
	}
	return tx.Commit()
}

// appendEvents inserts the events whose numbers are free, and returns their games.
func appendEvents(ctx context.Context, tx *sql.Tx, group []*write) (appended []string, err error) {
	var rows []string
	var insert statement
	owners := map[game.ID]*write{}
	for _, w := range group {
		if w.event != nil && owners[w.game] == nil {
			owners[w.game] = w
			n := len(insert.args)
			rows = append(rows, fmt.Sprintf("($%d,$%d,$%d,$%d)", n+1, n+2, n+3, n+4))
			insert.args = append(insert.args, string(w.game), int64(w.event.Number), int64(w.event.At), w.event.Steps)
		}
	}
	if len(rows) == 0 {
		return nil, nil
	}
	insert.text = "INSERT INTO events VALUES " + strings.Join(rows, ",") + " ON CONFLICT DO NOTHING RETURNING game"
	result, err := tx.QueryContext(ctx, insert.text, insert.args...)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	for result.Next() {
		var id string
		if err := result.Scan(&id); err != nil {
			return nil, err
		}
		owners[game.ID(id)].applied = true
		appended = append(appended, id)
	}
	return appended, result.Err()
}

func (w *write) runStatement(ctx context.Context, tx *sql.Tx) error {
	if w.statement.text == "" || w.event != nil && !w.applied {
		return nil
	}
	result, err := tx.ExecContext(ctx, w.statement.text, w.statement.args...)
	if err != nil {
		return err
	}
	changed, err := result.RowsAffected()
	w.applied = w.applied || changed > 0
	return err
}
