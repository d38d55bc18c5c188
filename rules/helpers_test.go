package rules_test

import (
	"math/rand/v2"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

func squares(text string) []space.Coord {
	list, _ := space.ParseList(text)
	return list
}

// placement makes a ship from its ends, such as "A1-A3".
func placement(name ship.Name, ends string) ship.Ship {
	list := squares(ends)
	return ship.New(name, list[0], list[len(list)-1])
}

func rngFrom(seed uint64) *rand.Rand {
	return rand.New(rand.NewPCG(seed, 0))
}
