package board_test

import (
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
)

func TestASquareOffTheBoardIsNeverTakenForAnother(t *testing.T) {
	a5 := space.Coord{Row: 1, Col: 5} // where B1 would be, if rows wrapped round
	for name, use := range map[string]func(*board.Board){
		"At":     func(b *board.Board) { b.At(a5) },
		"Occupy": func(b *board.Board) { b.Occupy(a5) },
		"Attack": func(b *board.Board) { b.Attack(a5) },
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if recover() == nil {
					t.Error("A5 was accepted on a board of 4x4")
				}
			}()
			use(board.New(board.Size{Rows: 4, Cols: 4}))
		})
	}
}
