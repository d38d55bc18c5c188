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
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/battleship/battleship/rules/prose"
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

// Cache returns what KeepCache was last given, if anything.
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

// The settings. The files of the first three are empty, and are there while the setting is on.
const (
	Fullscreen   Setting = "fullscreen"
	ScreenReader Setting = "screen-reader"
	NoBell       Setting = "no-bell"
	Level        Setting = "level"
	Rules        Setting = "rules"
)

// Has reports whether a setting is on.
func (h Home) Has(s Setting) bool {
	return isOrdinary(h.path(string(s)))
}

// Switch turns one on or off. A choice is easily made again, so failing to keep it is no error.
func (h Home) Switch(s Setting, on bool) {
	if on && !h.Has(s) {
		put(h.path(string(s)), nil)
	} else if !on && h.Has(s) {
		os.Remove(h.path(string(s)))
	}
}

// Value returns what SetValue was last given.
func (h Home) Value(s Setting) string {
	data, err := readOrdinary(h.path(string(s)))
	if err != nil {
		return ""
	}
	text, _ := io.ReadAll(prose.Decode(bytes.NewReader(data)))
	return strings.TrimSpace(string(text))
}

// SetValue is Switch, for a setting that is text.
func (h Home) SetValue(s Setting, value string) {
	if h.Value(s) != value {
		put(h.path(string(s)), []byte(value+"\n"))
	}
}

// isOrdinary reports whether a path leads to a file that can safely be read. To
// open a named pipe would be to wait for ever.
func isOrdinary(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readOrdinary reads a file. Whatever else is there counts as absent.
func readOrdinary(path string) ([]byte, error) {
	if !isOrdinary(path) {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(path)
}

// isWritable reports whether a name in the data folder is an ordinary file, or can
// become one. It makes the folder if need be.
func (h Home) isWritable(name string) bool {
	if _, err := os.Lstat(h.path(name)); err == nil {
		return isOrdinary(h.path(name))
	}
	return makeFolderFor(h.path(name)) == nil
}

// unlessAbsent forgives a file for not being there yet.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}
