package rules

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// parseFleet reads "4,3,2" or "Tug:2,Ark:5", or a mix of both.
func parseFleet(text string) ([]ship.Class, error) {
	text = strings.NewReplacer(";", ",", "=", ":").Replace(strings.Trim(text, "[]() "))
	var fleet []ship.Class
	for entry := range strings.SplitSeq(trimSpaceAround(text, ":"), ",") {
		ships, err := parseFleetEntry(entry)
		if err != nil {
			return nil, err
		}
		fleet = append(fleet, ships...)
	}
	if len(fleet) == 0 || len(fleet) > MaxShips {
		return nil, fmt.Errorf("%w: it has %d ships, and a fleet has 1 to %d", ErrFleet, len(fleet), MaxShips)
	}
	if err := numberRepeats(fleet); err != nil {
		return nil, err
	}
	return withUsualNames(fleet), nil
}

// parseFleetEntry reads what stands between two commas. Each length ends a ship,
// and the words before it are joined into its name, since records and the bot
// protocol need one word: "Patrol Boat:2" is the PatrolBoat.
func parseFleetEntry(entry string) (ships []ship.Class, err error) {
	name := ""
	for word := range strings.FieldsSeq(entry) {
		if count, length, ok := cutTimes(word); ok && name == "" {
			if count != length {
				return nil, eitherWayRound(count, length)
			}
			ships = append(ships, slices.Repeat([]ship.Class{{Length: length}}, count)...)
			continue
		}
		lastWord, digits, hasColon := strings.Cut(word, ":")
		if _, err := strconv.Atoi(word); err == nil {
			lastWord, digits = "", word
		} else if !hasColon {
			name = joinWords(name, word)
			continue
		}
		name = joinWords(name, lastWord)
		length, ok := parseShipLength(digits)
		if !ok {
			return nil, needsLength(word)
		}
		if name != "" || hasColon {
			if err := checkName(name); err != nil {
				return nil, err
			}
		}
		ships = append(ships, ship.Class{Name: ship.Name(name), Length: length})
		name = ""
	}
	if name != "" {
		return nil, needsLength(name)
	}
	return ships, nil
}

// joinWords starts each word after the first with a capital.
func joinWords(name, word string) string {
	if name == "" || word == "" {
		return name + word
	}
	first, size := utf8.DecodeRuneInString(word)
	return name + string(unicode.ToUpper(first)) + word[size:]
}

func parseShipLength(digits string) (length int, ok bool) {
	length, err := strconv.Atoi(digits)
	return length, err == nil && length >= 1 && length <= MaxSide
}

func needsLength(entry string) error {
	return fmt.Errorf("%w: %s needs a length from 1 to %d, as in 4,3,2 or Tug:2,Ark:5",
		ErrFleet, prose.QuoteLong(entry), MaxSide)
}

// cutTimes reads the two numbers of "2x3".
func cutTimes(word string) (a, b int, ok bool) {
	before, after, _ := strings.Cut(word, "x")
	a, firstOK := parseShipLength(before)
	b, secondOK := parseShipLength(after)
	return a, b, firstOK && secondOK
}

func eitherWayRound(a, b int) error {
	list := func(count, length int) string {
		return strings.Join(slices.Repeat([]string{strconv.Itoa(length)}, count), ",")
	}
	return fmt.Errorf("%w: %dx%d could be either way round: write %s or %s", ErrFleet, a, b, list(a, b), list(b, a))
}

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
		return fmt.Errorf("%w: the name %s is not made of letters and digits", ErrFleet, prose.QuoteLong(name))
	}
	if utf8.RuneCountInString(name) > MaxNameLen {
		return fmt.Errorf("%w: the name %s is longer than %d characters", ErrFleet, prose.QuoteLong(name), MaxNameLen)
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
