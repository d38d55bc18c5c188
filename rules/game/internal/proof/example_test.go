package proof_test

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/internal/proof"
	"github.com/battleship/battleship/ship"
)

// A Destroyer sinks at A2, between hits at A1 and A3. It lies on A1-A2 or on
// A2-A3, and the Submarine covers the hit that is left over. Only A2 is a wreck
// either way.
//
// Then a miss at B3 leaves the Submarine no way to cover A3. So the Destroyer does.
func ExampleEvidence_Wrecks() {
	set, _ := rules.Named("beginner")
	squares, _ := space.ParseList("A1 A3 A2 B3")
	var misses []space.Coord
	evidence := proof.Evidence{
		Rules:   set,
		Hits:    []proof.Hit{{At: squares[0]}, {At: squares[1]}, {At: squares[2], Ship: "Destroyer", Sank: true}},
		Afloat:  []ship.Class{{Name: "Submarine", Length: 3}},
		IsWater: func(c space.Coord) bool { return !set.Size.Contains(c) || slices.Contains(misses, c) },
	}
	fmt.Println(evidence.Wrecks())

	misses = append(misses, squares[3])
	fmt.Println(evidence.Wrecks())
	// Output:
	// [A2]
	// [A2 A3]
}
