package archive

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Finished is a game that is over, or cannot be resumed.
type Finished struct {
	Path   string // or none, in a run that does not save
	record *record.Record
}

// Load reads it.
func (f Finished) Load() (record.Record, error) {
	if f.Path == "" {
		return *f.record, nil
	}
	return record.Load(f.Path)
}

// Finished lists them in the order that they were played.
func (a *Archive) Finished() ([]Finished, error) {
	paths, err := a.home.Finished()
	games := make([]Finished, len(paths))
	for i, path := range paths {
		games[i].Path = path
	}
	for _, r := range a.unstored {
		games = append(games, Finished{record: &r})
	}
	return games, err
}

// Open returns the record in a file or with a number in the history, or without either the last game finished.
func (a *Archive) Open(path string) (record.Record, error) {
	if number, err := strconv.Atoi(path); err == nil {
		if isFile, _ := a.files.Exists(path); !isFile {
			return a.openNumbered(number)
		}
	}
	if path != "" {
		return load(a.files, path)
	}
	games, err := a.Finished()
	for _, g := range slices.Backward(games) {
		r, err := g.Load()
		if err == nil {
			return r, nil
		}
		if store.IsOurs(g.Path) {
			a.console.Refuse(fmt.Errorf("cannot open %w", err))
		}
	}
	return record.Record{}, cmp.Or(err, errNoFinished)
}

// Recent returns the last dozen finished games that can be read, the oldest first.
func (a *Archive) Recent() (recent []record.Record) {
	const dozen = 12
	games, _ := a.Finished()
	for _, g := range games[max(0, len(games)-dozen):] {
		if r, err := g.Load(); err == nil {
			recent = append(recent, r)
		}
	}
	return recent
}

// IDs reads every finished game, to find which they are.
func (a *Archive) IDs() map[game.ID]bool {
	ids := map[game.ID]bool{}
	games, _ := a.Finished()
	for _, g := range games {
		if r, err := g.Load(); err == nil {
			ids[r.Game.ID()] = true
		}
	}
	for _, s := range a.unsaved {
		ids[s.latest.Game.ID()] = true
	}
	return ids
}

// Cache returns what KeepCache was last given, if anything.
func (a *Archive) Cache() []byte {
	return a.home.Cache()
}

// KeepCache stores what has been worked out from the finished games, to save time later.
func (a *Archive) KeepCache(data []byte) {
	if !a.noSave {
		a.home.KeepCache(data)
	}
}
