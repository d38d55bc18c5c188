package bot

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// formatFleet writes the berths in the order of the rule set's fleet.
func formatFleet(set rules.Set, fleet []ship.Ship) string {
	var berths []string
	for _, class := range set.Fleet {
		for _, s := range fleet {
			if s.Name == class.Name {
				berths = append(berths, s.String())
			}
		}
	}
	return strings.Join(berths, " ")
}

// parseFleet reads what formatFleet writes, and has the rules judge it.
func parseFleet(set rules.Set, text string) ([]ship.Ship, error) {
	berths := strings.Fields(strings.NewReplacer(",", " ", " - ", "-").Replace(text))
	ends := make([][]space.Coord, len(berths))
	for i, berth := range berths {
		var err error
		if ends[i], err = space.ParseList(berth); err != nil {
			return nil, fmt.Errorf(`%w %.40q to "place": %w`, ErrUnreadable, text, err)
		}
	}
	if len(berths) != len(set.Fleet) {
		return nil, fmt.Errorf("illegal fleet %.40q: it needs one berth for each ship, %d in all", text, len(set.Fleet))
	}
	var fleet []ship.Ship
	for i, class := range set.Fleet {
		s, err := rules.Shape(class, ends[i])
		if err == nil {
			err = set.CheckPlacement(fleet, s)
		}
		if err != nil {
			return nil, fmt.Errorf("illegal fleet: %w", err)
		}
		fleet = append(fleet, s)
	}
	return fleet, nil
}
