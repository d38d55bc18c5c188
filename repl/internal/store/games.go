package store

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Games that can be resumed are kept apart from the rest, so that starting the
// program never has to look through the player's history.
const (
	unfinished = "unfinished"
	finished   = "games"
)

// HasUnfinished reports whether there is a game to resume. It takes no longer
// with thousands than with one.
func (h Home) HasUnfinished() bool {
	for entry := range entriesOf(h.path(unfinished)) {
		if isRecord(h.path(unfinished), entry) {
			return true
		}
	}
	return false
}

// Unfinished lists the files of the games to resume, the one played last first.
func (h Home) Unfinished() ([]string, error) {
	paths, err := h.list(unfinished)
	slices.Reverse(paths)
	return paths, err
}

// Finished lists the files of all other games, in the order they were played.
func (h Home) Finished() ([]string, error) {
	return h.list(finished)
}

// list returns the records of a folder in the order they were last played. Files
// that the game did not name come before all others.
func (h Home) list(folder string) ([]string, error) {
	if h == "" {
		return nil, nil
	}
	entries, err := os.ReadDir(h.path(folder)) // which sorts them by name
	latest := h.latestIn(folder)
	var strays, ours, last []string
	for _, entry := range entries {
		if !isRecord(h.path(folder), entry) {
			continue
		}
		path := filepath.Join(h.path(folder), entry.Name())
		if entry.Name() == latest {
			last = append(last, path)
		} else if IsOurs(path) {
			ours = append(ours, path)
		} else {
			strays = append(strays, path)
		}
	}
	return slices.Concat(strays, ours, last), unlessAbsent(err)
}

func isRecord(folder string, entry fs.DirEntry) bool {
	name := entry.Name()
	if strings.HasPrefix(name, ".") || !strings.EqualFold(filepath.Ext(name), ".txt") {
		return false
	}
	return entry.Type().IsRegular() || isOrdinary(filepath.Join(folder, name))
}

// entriesOf reads a folder a few entries at a time, in no order. One that cannot
// be read has none.
func entriesOf(path string) iter.Seq[fs.DirEntry] {
	return func(yield func(fs.DirEntry) bool) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return
		}
		folder, err := os.Open(path)
		if err != nil {
			return
		}
		defer folder.Close()
		for err == nil {
			var entries []fs.DirEntry
			entries, err = folder.ReadDir(16)
			for _, entry := range entries {
				if !yield(entry) {
					return
				}
			}
		}
	}
}
