package space_test

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
)

func ExampleSpace() {
	b5, _ := space.Parse("b5")
	s := space.Space{Coord: b5, Occupied: true}
	fmt.Println(s.Coord, s.Hit())
	s.Attacked = true
	fmt.Println(s.Coord, s.Hit())
	// Output:
	// B5 false
	// B5 true
}
