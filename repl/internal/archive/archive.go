// Package archive keeps the person's games: it saves each as it is played, finds
// the one to resume or replay, and says so when any of that fails. It keeps expert's Memory too.
package archive

import (
	"cmp"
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
	files   Files
	noSave  bool
	now     func() time.Time

	unsaved []*Autosave // the games whose latest moves are not on disk, oldest first
	outage  error       // why not

	aside    []Resumed       // the games left for later that are not on disk, the latest first
	unstored []record.Record // the games finished in a run that does not save

	tries map[time.Time]store.Try // at the daily fleet, in this run

	warned, warnedInPrivate bool // of this outage
}

// New returns the archive in a data folder. With noSave it never writes there.
func New(c *console.Console, home store.Home, files Files, noSave bool, now func() time.Time) *Archive {
	return &Archive{console: c, home: home, files: files, noSave: noSave, now: now, tries: map[time.Time]store.Try{}}
}

// HasUnfinished reports whether there is a game to resume.
func (a *Archive) HasUnfinished() bool {
	return len(a.aside) > 0 || a.home.HasUnfinished()
}

// SetAside keeps a game that could not be saved, to be resumed in this run.
func (a *Archive) SetAside(game Resumed) {
	a.aside = slices.Insert(a.aside, 0, game)
}

// Flush writes every game that is waiting to be saved.
func (a *Archive) Flush() {
	a.outage = nil
	a.unsaved = slices.DeleteFunc(a.unsaved, func(s *Autosave) bool {
		err := s.write()
		a.outage = cmp.Or(a.outage, err)
		return err == nil
	})
}

// TellOfOutage warns once when an outage has begun, and says when it is over. It belongs
// just before a prompt, where no board can scroll it away. A warning on a friend's
// private screen is wiped, so that one is given again.
func (a *Archive) TellOfOutage() {
	if a.outage == nil {
		if a.warned || a.warnedInPrivate {
			a.console.Say("Saving works again, and no move was lost.")
		}
		a.warned = false
		a.warnedInPrivate = false
		return
	}
	warned := &a.warned
	if a.console.InPrivate() {
		warned = &a.warnedInPrivate
	}
	if !*warned {
		a.console.Warn("Warning: cannot save, but play goes on (" + prose.Plain(a.outage.Error()) + ").")
	}
	*warned = true
}

// Close is the last chance to save. It says plainly what has been lost.
func (a *Archive) Close() {
	a.Flush()
	a.TellOfOutage()
	if a.outage != nil {
		a.console.Say(fmt.Sprintf("Not saved: the latest moves of %s are lost (%s).",
			prose.Count(len(a.unsaved), "game"), prose.Plain(a.outage.Error())))
	}
	if !a.noSave {
		a.home.Sweep()
	}
}

// IsKept reports whether what is finished in this run will be there in the next.
func (a *Archive) IsKept() bool {
	return !a.noSave
}

// load begins its error with words of its own, since a refusal's first letter is made a
// capital, and a file's name must be shown as it is.
func load(files Files, path string) (record.Record, error) {
	r, err := files.Load(path)
	if err != nil {
		return r, fmt.Errorf("cannot open %w", err)
	}
	return r, nil
}
