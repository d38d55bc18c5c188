package store

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/rules/game/record"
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

// Finished lists the files of the games that are over or cannot be resumed, in the order of play.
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

// A game's file is named for a time, so that names sort in the order of play. The
// clock cannot be trusted with that alone. So a note beside each folder holds the
// name that was given last, and each new name is later than that one. A game that
// is saved, and is not the one in the note, takes a new name.

const (
	nameLayout = "20060102-150405.000000"
	notePrefix = "latest-"
)

// Slot is the file of one game that this run is playing.
type Slot struct {
	home         Home
	folder, name string // empty until the first save
}

// NewSlot returns a slot for a game that has no file yet.
func (h Home) NewSlot() *Slot {
	return &Slot{home: h}
}

// Claim moves an unfinished game into a slot that no other run has, and returns
// the game as it is now.
func (h Home) Claim(path string, now time.Time) (*Slot, record.Record, error) {
	s := &Slot{home: h, folder: unfinished, name: filepath.Base(path)}
	if err := s.moveTo(unfinished, now); err != nil {
		return nil, record.Record{}, err
	}
	r, err := record.Load(s.path())
	return s, r, err
}

// Save stores a game. One that is over, or cannot be resumed, goes with the finished.
func (s *Slot) Save(r record.Record, resumable bool, now time.Time) error {
	destination := unfinished
	if r.Game.Over() || !resumable {
		destination = finished
	}
	if s.name == "" {
		s.folder = destination
		s.name = s.home.nextName(destination, now)
	}
	// Writing first and moving after leaves exactly one copy at every moment.
	if err := put(s.path(), r.Text()); err != nil {
		return err
	}
	if s.folder == destination && s.name == s.home.latestIn(destination) {
		return nil
	}
	return s.moveTo(destination, now)
}

func (s *Slot) path() string {
	return s.home.path(filepath.Join(s.folder, s.name))
}

func (s *Slot) moveTo(folder string, now time.Time) error {
	moved := *s
	moved.folder = folder
	moved.name = s.home.nextName(folder, now)
	if err := makeFolderFor(moved.path()); err != nil {
		return err
	}
	if err := os.Rename(s.path(), moved.path()); err != nil {
		return err
	}
	left := filepath.Dir(s.path())
	*s = moved
	if err := syncFolder(filepath.Dir(s.path())); err != nil {
		return err
	}
	return syncFolder(left)
}

// nextName returns a name that is later than the last in a folder, and notes it.
func (h Home) nextName(folder string, now time.Time) string {
	if latest, ok := timeOf(h.latestIn(folder)); ok && now.Before(latest.Add(time.Microsecond)) {
		now = latest.Add(time.Microsecond)
	}
	const suffixes = 0x1000000 // six hex digits, so that two runs do not choose the same name
	name := fmt.Sprintf("%s-%06x.txt", now.UTC().Format(nameLayout), rand.IntN(suffixes))
	// Without the note only the order could suffer, so failing to write it is no error.
	if h.isWritable(notePrefix + folder) {
		os.WriteFile(h.path(notePrefix+folder), []byte(name), 0o600)
	}
	return name
}

// latestIn returns the name that was last given to a game in a folder.
func (h Home) latestIn(folder string) string {
	name, _ := readOrdinary(h.path(notePrefix + folder))
	return string(name)
}

// IsOurs reports whether this program named a file. Any other was put in the folder by hand.
func IsOurs(path string) bool {
	_, named := timeOf(filepath.Base(path))
	return named
}

// timeOf returns the time in a name that nextName gave.
func timeOf(name string) (t time.Time, ok bool) {
	t, err := time.Parse(nameLayout, name[:min(len(name), len(nameLayout))])
	return t, err == nil
}
