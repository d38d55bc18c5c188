package board_test

import (
	"fmt"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

func ExampleBoard() {
	b := board.New(board.Size{Rows: 4, Cols: 4})
	b2 := space.Coord{Row: 2, Col: 2}
	b.Occupy(b2)
	b.Attack(b2)
	fmt.Println(b.Size(), b.At(b2).Hit())
	// Output: 4x4 true
}

func ExampleSize_Around() {
	size := board.Size{Rows: 4, Cols: 4}
	fmt.Println(size.Around(space.Coord{Row: 1, Col: 2}))
	// Output: [A1 A3 B1 B2 B3]
}

func ExampleDirection_From() {
	fmt.Println(board.Down.From(space.Coord{Row: 1, Col: 2}, 3))
	// Output: D2
}
