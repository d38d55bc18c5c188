package archive

import (
	"slices"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
)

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
	if a.noSave {
		if r.Game.Over() {
			a.unstored = append(a.unstored, r)
		}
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
