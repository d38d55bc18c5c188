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

// numberRepeats tells apart ships that were given one name: Kreuzer, Kreuzer2.
// With different lengths they are more likely a slip, and are refused.
func numberRepeats(fleet []ship.Class) error {
	for i, class := range fleet {
		earlier, err := Set{Fleet: fleet[:i]}.Class(class.Name)
		if class.Name == "" || err != nil {
			continue
		}
		if earlier.Length != class.Length {
			return fmt.Errorf("%w: two ships are named %s, with different lengths", ErrFleet, class.Name)
		}
		fleet[i].Name = freeName(fleet, []string{string(class.Name)})
	}
	return nil
}

func checkName(name string) error {
	const joiners = "-'’" // as in Sous-marin
	isSymbol := func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune(joiners, r)
	}
	// Marks are how many scripts write vowels and accents, but none starts a word.
	first, _ := utf8.DecodeRuneInString(name)
	if name == "" || unicode.IsMark(first) || strings.Trim(name, joiners) != name ||
		strings.ContainsFunc(name, isSymbol) {
		return fmt.Errorf("%w: the name %.30q is not made of letters and digits", ErrFleet, name)
	}
	if utf8.RuneCountInString(name) > MaxNameLen {
		return fmt.Errorf("%w: the name %.30q is longer than %d characters", ErrFleet, name, MaxNameLen)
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
