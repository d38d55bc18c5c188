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
	return fmt.Errorf("%w: %.30q needs a length from 1 to %d, as in 4,3,2 or Tug:2,Ark:5", ErrFleet, entry, MaxSide)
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
