package store

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"time"

	"github.com/battleship/battleship/rules/game/record"
)

// Games that can be resumed are kept apart from the rest, so that starting the
// program never has to look through the player's history.
const (
	unfinished = "unfinished"
	finished   = "games"
)

// Slot is the file of one game that this run is playing.
type Slot struct {
	home Home
	name string
}

// NewSlot returns a slot that no other run has. Names sort by time.
func (h Home) NewSlot(now time.Time) Slot {
	return Slot{h, fmt.Sprintf("%s-%06x.txt", now.UTC().Format("20060102-150405.000000"), rand.IntN(1<<24))}
}

func (s Slot) in(folder string) string {
	return s.home.path(filepath.Join(folder, s.name))
}

// Save stores a game that can be resumed, and files it away once it is over.
func (s Slot) Save(r record.Record) error {
	// Writing first and moving after leaves exactly one copy at every moment.
	if err := put(s.in(unfinished), r.Text()); err != nil || !r.Game.Over() {
		return err
	}
	if err := makeDirFor(s.in(finished)); err != nil {
		return err
	}
	return os.Rename(s.in(unfinished), s.in(finished))
}

// Archive stores a game that will never be resumed, whether it is over or not.
func (s Slot) Archive(r record.Record) error {
	return put(s.in(finished), r.Text())
}

// Claim moves an unfinished game into this slot, and returns it as it is now.
func (s Slot) Claim(path string) (record.Record, error) {
	if err := os.Rename(path, s.in(unfinished)); err != nil {
		return record.Record{}, err
	}
	return record.Load(s.in(unfinished))
}

// HasUnfinished reports whether there is a game to resume. It takes no longer
// with thousands than with one.
func (h Home) HasUnfinished() bool {
	dir, err := os.Open(h.path(unfinished))
	if err != nil {
		return false
	}
	defer dir.Close()
	for {
		names, err := dir.Readdirnames(1)
		if err != nil || isRecord(names[0]) {
			return err == nil
		}
	}
}

// Unfinished lists the files of the games to resume, the last played first.
func (h Home) Unfinished() ([]string, error) {
	paths, err := h.list(unfinished)
	played := map[string]time.Time{}
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			played[path] = info.ModTime()
		}
	}
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(played[b].Compare(played[a]), cmp.Compare(b, a)) })
	return paths, err
}

// Finished lists the files of all other games, oldest first.
func (h Home) Finished() ([]string, error) {
	return h.list(finished)
}

func (h Home) list(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(h.path(folder))
	for _, entry := range entries {
		if isRecord(entry.Name()) {
			paths = append(paths, h.path(filepath.Join(folder, entry.Name())))
		}
	}
	return paths, unlessAbsent(err)
}

func isRecord(name string) bool {
	return !strings.HasPrefix(name, ".") && strings.EqualFold(filepath.Ext(name), ".txt")
}

// unlessAbsent forgives a file for not being there yet.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}
