// Package home finds the data folder, which the game and the server share.
package home

import (
	"path/filepath"
	"runtime"
)

// Folder returns the data folder that an environment names, or "" if it names none.
func Folder(getenv func(name string) string) string {
	if dir := getenv("BATTLESHIP_HOME"); dir != "" {
		return dir
	}
	switch {
	case runtime.GOOS == "windows":
		return below(getenv("LocalAppData"), "")
	case filepath.IsAbs(getenv("XDG_DATA_HOME")):
		return below(getenv("XDG_DATA_HOME"), "")
	case runtime.GOOS == "darwin":
		return below(getenv("HOME"), "Library/Application Support")
	}
	return below(getenv("HOME"), ".local/share")
}

func below(base, usual string) string {
	if base == "" {
		return ""
	}
	return filepath.Join(base, usual, "battleship")
}
