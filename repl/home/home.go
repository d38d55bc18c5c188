// Package home finds the data folder, which the game and the server share.
package home

import (
	"fmt"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"

	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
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

// below returns the game's folder in the usual place below a base, or "" if there is no base.
func below(base, usual string) string {
	if base == "" {
		return ""
	}
	return filepath.Join(base, usual, "battleship")
}

// Profile is one of the people who share a data folder. The zero value is whoever gives no name.
type Profile struct {
	name string
}

// profileName is a letter or digit, and up to 19 more letters, accents, digits, spaces or joining marks.
// It is compiled where it is used, since compiling it here would double the time that the game takes to start.
const profileName = `^[\pL\pN][\pL\pM\pN _'’-]{0,19}$`

// ParseProfile reads a profile's name. Letter case makes no difference to its folder.
func ParseProfile(text string) (Profile, error) {
	name := strings.Join(strings.Fields(text), " ")
	if !regexp.MustCompile(profileName).MatchString(name) {
		return Profile{}, fmt.Errorf("%s is not a name of 1 to 20 letters, digits, spaces and _ ' -",
			prose.QuoteLong(text))
	}
	return Profile{name: name}, nil
}

// String returns the name as it was typed.
func (p Profile) String() string {
	return p.name
}

// Folder returns the profile's own data folder, or "" if the environment names none.
func (p Profile) Folder(getenv func(name string) string) string {
	shared := Folder(getenv)
	if shared == "" || p.name == "" {
		return shared
	}
	// The prefix keeps it clear of the other files, and of names such as "con" on Windows.
	return filepath.Join(shared, "profile-"+strings.ReplaceAll(notation.Fold(p.name), "’", "'"))
}
