// Package archive keeps the person's games: it saves each as it is played, finds
// the one to resume or replay, and says so when any of that fails.
package archive

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Archive is the data folder, as the person meets it.
type Archive struct {
	console *console.Console
	home    store.Home
	noSave  bool
	now     func() time.Time

	unsaved []*Autosave // the games whose latest moves are not on disk, oldest first
	outage  error       // why not
}

// New returns the archive in a data folder. With noSave it never writes there.
func New(c *console.Console, home store.Home, noSave bool, now func() time.Time) *Archive {
	return &Archive{console: c, home: home, noSave: noSave, now: now}
}

// HasUnfinished reports whether there is a game to resume.
func (a *Archive) HasUnfinished() bool {
	return a.home.HasUnfinished()
}

// Flush writes every game that is waiting to be saved. It warns once when an
// outage begins, and says when it is over.
func (a *Archive) Flush() {
	var failure error
	a.unsaved = slices.DeleteFunc(a.unsaved, func(s *Autosave) bool {
		err := s.write()
		failure = cmp.Or(failure, err)
		return err == nil
	})
	if failure != nil && a.outage == nil {
		a.console.Say("Warning: cannot save, but play goes on (" + prose.Plain(failure.Error()) + ").")
	}
	if failure == nil && a.outage != nil {
		a.console.Say("Saving works again, and no move was lost.")
	}
	a.outage = failure
}

// Close is the last chance to save. It says plainly what has been lost.
func (a *Archive) Close() {
	a.Flush()
	if a.outage != nil {
		a.console.Say(fmt.Sprintf("Not saved: the latest moves of %s are lost (%s).",
			prose.Count(len(a.unsaved), "game"), prose.Plain(a.outage.Error())))
	}
	if !a.noSave {
		a.home.Sweep()
	}
}

// Open returns the record in a file, or without a path the last game finished.
func (a *Archive) Open(path string) (record.Record, error) {
	if path != "" {
		return load(path)
	}
	paths, err := a.home.Finished()
	for _, path := range slices.Backward(paths) {
		r, err := load(path)
		if err == nil {
			return r, nil
		}
		if store.IsOurs(path) {
			a.console.Refuse(err)
		}
	}
	return record.Record{}, cmp.Or(err, errors.New("there is no finished game yet: play one, or name a record file"))
}

// load puts words before the file's name, which must not gain a capital.
func load(path string) (record.Record, error) {
	r, err := record.Load(path)
	if err != nil {
		return r, fmt.Errorf("cannot open %w", err)
	}
	return r, nil
}
