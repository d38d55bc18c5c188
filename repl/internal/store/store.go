// Package store keeps the player's games, and what Expert has learned, on disk.
//
// No two runs ever write the same game file: a run that resumes a game first
// renames it to a name of its own. So games need no locks, and one that is played
// in two terminals at once simply becomes two games.
package store

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/rules/prose/utf"
)

// ErrNoHome means that the environment names no folder for user data.
var ErrNoHome = errors.New("there is no home folder: set BATTLESHIP_HOME")

// Home is the data folder. Nothing is created until something is saved. The
// empty Home holds nothing, and cannot be written.
type Home string

func (h Home) path(name string) string {
	if h == "" {
		return ""
	}
	return filepath.Join(string(h), name)
}

const cacheFile = "stats.cache"

// Cache returns the stored cache of statistics, or nil.
func (h Home) Cache() []byte {
	cache, _ := readOrdinary(h.path(cacheFile))
	return cache
}

// KeepCache stores data that only saves time, so failing to is no error.
func (h Home) KeepCache(cache []byte) {
	put(h.path(cacheFile), cache)
}

// Setting is a choice that is remembered, in a file of its name.
type Setting string

// The settings. The files of the first four are empty, and are there while the setting is on.
const (
	NoFullscreen Setting = "no-fullscreen"
	NoAnimation  Setting = "no-animation"
	ScreenReader Setting = "screen-reader"
	NoBell       Setting = "no-bell"
	Level        Setting = "level"
	Rules        Setting = "rules"
)

// Has reports whether a setting is on.
func (h Home) Has(s Setting) bool {
	return isOrdinary(h.path(string(s)))
}

// Switch turns a setting on or off. A choice is easily made again, so failing to keep it is no error.
func (h Home) Switch(s Setting, on bool) {
	if on && !h.Has(s) {
		put(h.path(string(s)), nil)
	} else if !on && h.Has(s) {
		os.Remove(h.path(string(s)))
	}
}

// Value returns the text of a setting, or "" if it has none.
func (h Home) Value(s Setting) string {
	data, err := readOrdinary(h.path(string(s)))
	if err != nil {
		return ""
	}
	text, _ := io.ReadAll(utf.Decode(bytes.NewReader(data)))
	return strings.TrimSpace(string(text))
}

// SetValue stores the text of a setting. Failing to is no error.
func (h Home) SetValue(s Setting, value string) {
	if h.Value(s) != value {
		put(h.path(string(s)), []byte(value+"\n"))
	}
}

// Try is how far the first try at a day's fleet has got. Each is kept in a small file named for its
// day, so that the menu need not read any game.
type Try string

// The tries.
const (
	NotBegun Try = ""
	Begun    Try = "begun"
	GivenUp  Try = "given up"
	Finished Try = "finished"
)

func dayFile(day time.Time) Setting {
	return Setting(filepath.Join("daily", day.Format(time.DateOnly)))
}

// Try returns how far the first try at a day's fleet has got.
func (h Home) Try(day time.Time) Try {
	return Try(h.Value(dayFile(day)))
}

// KeepTry stores how far the first try at a day's fleet has got.
func (h Home) KeepTry(day time.Time, try Try) {
	h.SetValue(dayFile(day), string(try))
}
