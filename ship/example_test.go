package ship_test

import (
	"fmt"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

func ExampleShip() {
	a1, a2 := space.Coord{Row: 1, Col: 1}, space.Coord{Row: 1, Col: 2}
	destroyer := ship.New("Destroyer", a2, a1)
	waters := board.New(board.Size{Rows: 4, Cols: 4})
	waters.Attack(a1)
	fmt.Println(destroyer, destroyer.Damage(waters), destroyer.Sunk(waters))
	// Output: A1-A2 1 false
}

func ExampleGap() {
	long := ship.New("Cruiser", space.Coord{Row: 2, Col: 1}, space.Coord{Row: 2, Col: 4})
	for _, c := range []space.Coord{{Row: 2, Col: 3}, {Row: 3, Col: 5}, {Row: 4, Col: 1}} {
		fmt.Println(c, ship.Gap(long, ship.New("Dinghy", c, c)))
	}
	// Output:
	// B3 0
	// C5 1
	// D1 2
}

func ExampleClass_Berths() {
	fmt.Println(ship.Class{Name: "Destroyer", Length: 2}.Berths(board.Size{Rows: 2, Cols: 2}))
	fmt.Println(ship.Class{Name: "Dinghy", Length: 1}.Berths(board.Size{Rows: 2, Cols: 2}))
	// Output:
	// [A1-A2 A1-B1 A2-B2 B1-B2]
	// [A1 A2 B1 B2]
}

func ExampleWithout() {
	fleet := []ship.Ship{{Name: "Tug"}, {Name: "Ark"}}
	fmt.Println(ship.Without(fleet, "Tug")[0].Name, len(fleet))
	// Output: Ark 2
}
