// Package store keeps the player's games, and what Expert has learned, on disk.
//
// No two runs ever write the same game file: a run that resumes a game first
// renames it to a name of its own. So there are no locks to go stale, and a game
// played in two terminals at once simply becomes two games.
package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
)

// ErrNoHome means that the environment names no folder for user data.
var ErrNoHome = errors.New("there is no home folder: set BATTLESHIP_HOME")

// Home is the data folder. Nothing is created until something is saved. The
// empty Home holds nothing, and cannot be written.
type Home string

// Locate finds the data folder from environment variables.
func Locate(getenv func(string) string) Home {
	if dir := getenv("BATTLESHIP_HOME"); dir != "" {
		return Home(dir)
	}
	base, below := getenv("HOME"), ".local/share"
	switch xdg := getenv("XDG_DATA_HOME"); {
	case runtime.GOOS == "windows":
		base, below = getenv("LocalAppData"), ""
	case filepath.IsAbs(xdg):
		base, below = xdg, ""
	case runtime.GOOS == "darwin":
		below = "Library/Application Support"
	}
	if base == "" {
		return ""
	}
	return Home(filepath.Join(base, below, "battleship"))
}

func (h Home) path(name string) string {
	if h == "" {
		return ""
	}
	return filepath.Join(string(h), name)
}

const cacheFile = "stats.cache"

// Cache returns what KeepCache was last given, if anything.
func (h Home) Cache() []byte {
	cache, _ := os.ReadFile(h.path(cacheFile))
	return cache
}

// KeepCache stores data that only saves time, so failing to is no error.
func (h Home) KeepCache(cache []byte) {
	put(h.path(cacheFile), cache)
}

// put writes a file in the data folder, for its owner's eyes only.
func put(path string, data []byte) error {
	if err := makeDirFor(path); err != nil {
		return err
	}
	return Replace(path, data, 0o600)
}

func makeDirFor(path string) error {
	if path == "" {
		return ErrNoHome
	}
	return os.MkdirAll(filepath.Dir(path), 0o700)
}

// Replace writes a file so that, whenever the program or the power is cut off,
// it holds either all the old data or all the new.
func Replace(path string, data []byte, perm fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), ".saving-*")
	if err != nil {
		return blame(path, err)
	}
	_, err = temp.Write(data)
	temp.Chmod(perm) // not every file system has permissions
	for _, later := range []error{temp.Sync(), temp.Close()} {
		if err == nil {
			err = later
		}
	}
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
		return blame(path, err)
	}
	return nil
}

// blame names the file that was wanted, not the temporary one.
func blame(path string, err error) error {
	if cause := errors.Unwrap(err); cause != nil {
		err = cause
	}
	return &fs.PathError{Op: "write", Path: path, Err: err}
}
