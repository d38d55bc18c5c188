package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/ship"
)

// parseFleet reads "4,3,2" or "Tug:2,Ark:5", or a mix of both.
func parseFleet(text string) ([]ship.Class, error) {
	entries := strings.FieldsFunc(trimSpaceAround(text, ":"), func(r rune) bool { return r == ',' || r == ' ' })
	if len(entries) == 0 || len(entries) > MaxShips {
		return nil, fmt.Errorf("%w: it has %d ships, and a fleet has 1 to %d", ErrFleet, len(entries), MaxShips)
	}
	var fleet []ship.Class
	for _, entry := range entries {
		name, digits, named := strings.Cut(entry, ":")
		if !named {
			name, digits = "", entry
		}
		length, err := strconv.Atoi(digits)
		if err != nil || length < 1 || length > MaxSide {
			return nil, fmt.Errorf("%w: %.30q needs a length from 1 to %d, as in 4,3,2 or Tug:2,Ark:5", ErrFleet, entry, MaxSide)
		}
		if named {
			if err := checkName(fleet, name); err != nil {
				return nil, err
			}
		}
		fleet = append(fleet, ship.Class{Name: ship.Name(name), Length: length})
	}
	return withUsualNames(fleet), nil
}

func checkName(fleet []ship.Class, name string) error {
	// Marks are how many scripts write vowels and accents, but none starts a word.
	plain := strings.TrimLeftFunc(name, unicode.IsMark) == name &&
		!strings.ContainsFunc(name, func(r rune) bool { return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) })
	switch {
	case name == "" || !plain:
		return fmt.Errorf("%w: the name %.30q is not made of letters and digits", ErrFleet, name)
	case utf8.RuneCountInString(name) > MaxNameLen:
		return fmt.Errorf("%w: the name %.30q is longer than %d characters", ErrFleet, name, MaxNameLen)
	case nameIsTaken(fleet, name):
		return fmt.Errorf("%w: two ships are named %s", ErrFleet, name)
	}
	return nil
}

func nameIsTaken(fleet []ship.Class, name string) bool {
	return slices.ContainsFunc(fleet, func(class ship.Class) bool {
		return strings.EqualFold(string(class.Name), name)
	})
}

func fleetOf(lengths ...int) []ship.Class {
	fleet := make([]ship.Class, len(lengths))
	for i, length := range lengths {
		fleet[i].Length = length
	}
	return withUsualNames(fleet)
}

// withUsualNames names the ships that have only a length.
func withUsualNames(fleet []ship.Class) []ship.Class {
	for i, class := range fleet {
		if class.Name == "" {
			fleet[i].Name = freeName(fleet, usualNames(class.Length))
		}
	}
	return fleet
}

// freeName returns the first of some names that no ship has. When they run out
// it numbers the first: Cruiser, Cruiser2.
func freeName(fleet []ship.Class, names []string) ship.Name {
	for _, name := range names {
		if !nameIsTaken(fleet, name) {
			return ship.Name(name)
		}
	}
	for n := 2; ; n++ {
		number := strconv.Itoa(n)
		name := fmt.Sprintf("%.*s%s", MaxNameLen-len(number), names[0], number)
		if !nameIsTaken(fleet, name) {
			return ship.Name(name)
		}
	}
}

// usualNames is part of the record format: a record may give bare lengths.
func usualNames(length int) []string {
	switch length {
	case 1:
		return []string{"Gunboat", "Launch", "Pinnace", "Tender"}
	case 2:
		return []string{"Destroyer", "Corvette", "Minesweeper"}
	case 3:
		return []string{"Submarine", "Frigate"}
	case 4:
		return []string{"Cruiser"}
	case 5:
		return []string{"Battleship"}
	}
	return []string{"Carrier"}
}
