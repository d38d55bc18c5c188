package bot

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// formatFleet writes the placements in the order of the rule set's fleet.
func formatFleet(set rules.Set, fleet []ship.Ship) string {
	var placements []string
	for _, class := range set.Fleet {
		for _, s := range fleet {
			if s.Name == class.Name {
				placements = append(placements, s.String())
			}
		}
	}
	return strings.Join(placements, " ")
}

// parseFleet reads what formatFleet writes, and has the rules judge it.
func parseFleet(set rules.Set, text string) ([]ship.Ship, error) {
	fleet, err := notation.ReadPlacements(text)
	if rules.IsRefusal(err) {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf(`%w %.40q to "place": %w`, ErrUnreadable, text, err)
	}
	if len(fleet) != len(set.Fleet) {
		return nil, fmt.Errorf("illegal fleet %.40q: it needs one placement for each ship, %d in all",
			text, len(set.Fleet))
	}
	for i, class := range set.Fleet {
		fleet[i].Name = class.Name
	}
	if err := set.CheckFleet(fleet); err != nil {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	return fleet, nil
}
