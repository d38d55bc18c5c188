package home

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/battleship/battleship/rules/notation"
)

// Profile is one of the people who share a data folder. The zero value is whoever gives no name.
type Profile struct {
	name string
}

// ParseProfile reads a profile's name. Letter case makes no difference to its folder.
func ParseProfile(text string) (Profile, error) {
	name := strings.Join(strings.Fields(text), " ")
	if !regexp.MustCompile(`^[\pL\pN][\pL\pM\pN _'’-]{0,19}$`).MatchString(name) {
		return Profile{}, fmt.Errorf("%.30q is not a name of 1 to 20 letters, digits, spaces and _ ' -", text)
	}
	return Profile{name}, nil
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
