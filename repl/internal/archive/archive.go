// Package archive keeps the person's games: it saves each as it is played, finds
// the one to resume or replay, and says so when any of that fails. It keeps expert's Memory too.
package archive

import (
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Archive is the games in the data folder, and those of this run that are not on disk.
type Archive struct {
	// Dailies, if it is set in a run that does not save, keeps the first tries at the daily game.
	Dailies online.Dailies

	console *console.Console
	home    store.Home
	files   Files
	noSave  bool
	now     func() time.Time

	// An outage is a time in which saving fails.
	unsaved         []*Autosave // the games whose latest moves are not on disk, oldest first
	outage          error       // why those could not be saved
	warned          bool        // the person has been told of this outage
	warnedInPrivate bool        // they have been told on a private screen, which gets wiped

	aside    []Resumed                   // the games left for later that are not on disk, the latest first
	unstored []record.Record             // the games finished in a run that does not save
	tries    map[time.Time]store.Try     // this run's tries at the daily fleet, by day
	dailies  map[time.Time]record.Record // those that Dailies keeps
}

// New returns the archive in a data folder. With noSave it never writes there.
func New(c *console.Console, home store.Home, files Files, noSave bool, now func() time.Time) *Archive {
	return &Archive{
		console: c, home: home, files: files, noSave: noSave, now: now,
		tries: map[time.Time]store.Try{}, dailies: map[time.Time]record.Record{},
	}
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

// HasUnsaved reports whether some game is waiting to be written.
func (a *Archive) HasUnsaved() bool {
	return len(a.unsaved) > 0
}

// IsKept reports whether what is finished in this run will be there in the next.
func (a *Archive) IsKept() bool {
	return !a.noSave
}

// Autosave keeps one game on disk as it is played.
type Autosave struct {
	archive *Archive
	slot    *store.Slot
	latest  record.Record
	kept    bool // the game is on disk, or is waiting to be
}

// NewAutosave returns the autosave of a new game.
func (a *Archive) NewAutosave() *Autosave {
	return &Autosave{archive: a, slot: a.home.NewSlot()}
}

// Save stores the game as it now stands. If that fails the person is warned, and
// each later Flush tries again.
func (s *Autosave) Save(r record.Record) {
	a := s.archive
	if a.noSave && r.Game.Over() {
		a.unstored = append(a.unstored, r)
	}
	if a.noSave && !s.isNewsToDailies(r) {
		return
	}
	if !s.kept && !isWorthKeeping(r) {
		return
	}
	s.kept = true
	s.latest = r
	if hasWon(r) && r.Chosen && !r.Players.BetweenFriends() {
		a.console.Say("A game with a chosen seed is counted apart in your statistics.")
	}
	if !slices.Contains(a.unsaved, s) {
		a.unsaved = append(a.unsaved, s)
	}
	a.Flush()
}

// CanBeResumed reports whether the game is on disk as it stands, to be continued.
func (s *Autosave) CanBeResumed() bool {
	return s.IsOnDisk() && checkResumable(s.latest) == nil
}

// IsOnDisk reports whether the game has been stored as it stands.
func (s *Autosave) IsOnDisk() bool {
	return s.kept && !slices.Contains(s.archive.unsaved, s)
}

func (s *Autosave) write() error {
	if a := s.archive; a.noSave {
		s.latest.Game = s.latest.Game.Clone() // a new game may be played on in place
		a.dailies[s.latest.Daily.Date] = s.latest
		return a.saveDaily(s.latest.Daily.Date)
	}
	return s.slot.Save(s.latest, checkResumable(s.latest) == nil, s.archive.now())
}

// isWorthKeeping is false until a person has done something.
func isWorthKeeping(r record.Record) bool {
	you, _ := r.Players.Human()
	isFirstTry := r.IsDaily() && !r.Daily.IsPractice
	return r.Game.Over() || r.Game.Started() || isFirstTry || len(r.Game.Fleet(you)) > 0
}

func hasWon(r record.Record) bool {
	you, _ := r.Players.Human()
	winner, over := r.Game.Winner()
	return over && winner == you
}

// Flush writes every game that is waiting to be saved.
func (a *Archive) Flush() {
	a.outage = nil
	var failed []*Autosave
	for _, s := range a.unsaved {
		err := s.write()
		if err == nil {
			continue
		}
		failed = append(failed, s)
		if a.outage == nil {
			a.outage = err
		}
	}
	a.unsaved = failed
}

// TellOfOutage warns once when saving has begun to fail, and says when it works again. It belongs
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
	warning := "Warning: cannot save, but play goes on (" + prose.Plain(a.outage.Error()) + ")."
	if a.console.InPrivate() && !a.warnedInPrivate {
		a.console.Warn(warning)
		a.warnedInPrivate = true
	}
	if !a.console.InPrivate() && !a.warned {
		a.console.Warn(warning)
		a.warned = true
	}
}
