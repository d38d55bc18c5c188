package wire

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// Rules is a rule set, spelled out.
type Rules struct {
	Rows     int            `json:"rows"`
	Cols     int            `json:"cols"`
	Fleet    []Class        `json:"fleet"`
	Touch    rules.Touch    `json:"touch"`
	Firing   rules.Firing   `json:"firing"`
	Announce rules.Announce `json:"announce"`
}

// Class is one ship of a rule set.
type Class struct {
	Name   ship.Name `json:"name"`
	Length int       `json:"length"`
}

// RulesOf spells out a rule set.
func RulesOf(set rules.Set) Rules {
	r := Rules{Rows: set.Size.Rows, Cols: set.Size.Cols, Touch: set.Touch, Firing: set.Firing, Announce: set.Announce}
	for _, class := range set.Fleet {
		r.Fleet = append(r.Fleet, Class{class.Name, class.Length})
	}
	return r
}

// Texts writes each of some squares or placements. The list is never nil.
func Texts[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// Placements writes a fleet in the order of its rules, which is what names its ships.
func Placements(set rules.Set, fleet []ship.Ship) []string {
	place := func(s ship.Ship) int {
		return slices.IndexFunc(set.Fleet, func(class ship.Class) bool { return class.Name == s.Name })
	}
	return Texts(slices.SortedFunc(slices.Values(fleet), func(a, b ship.Ship) int { return place(a) - place(b) }))
}

// ReadPlacements undoes Placements, for a whole fleet. It does not judge where the ships lie.
func ReadPlacements(set rules.Set, text string) ([]ship.Ship, error) {
	fleet, err := notation.ReadPlacements(text)
	if err != nil {
		return nil, err
	}
	if len(fleet) != len(set.Fleet) {
		return nil, rules.ErrMissingShip
	}
	for i := range fleet {
		fleet[i].Name = set.Fleet[i].Name
	}
	return fleet, nil
}

// unplaced stands for a ship that has no placement yet.
const unplaced = "-"

// Draft is Placements, for a fleet that may lack some ships.
func Draft(set rules.Set, fleet []ship.Ship) []string {
	placements := slices.Repeat([]string{unplaced}, len(set.Fleet))
	for i, class := range set.Fleet {
		if j := slices.IndexFunc(fleet, func(s ship.Ship) bool { return s.Name == class.Name }); j >= 0 {
			placements[i] = fleet[j].String()
		}
	}
	return placements
}

// ReadDraft undoes Draft.
func ReadDraft(set rules.Set, placements []string) (fleet []ship.Ship, err error) {
	if len(placements) != len(set.Fleet) {
		return nil, fmt.Errorf("a draft has a place or %q for each of the %d ships", unplaced, len(set.Fleet))
	}
	for i, text := range placements {
		if text == unplaced {
			continue
		}
		s, err := notation.ReadShip(string(set.Fleet[i].Name)+" "+text, set)
		if err != nil {
			return nil, err
		}
		fleet = append(fleet, s)
	}
	return fleet, nil
}
