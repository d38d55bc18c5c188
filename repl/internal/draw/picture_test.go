package draw_test

import (
	"fmt"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/rulestest"
)

func TestEveryPictureFitsTheWidthAndAClickFindsTheSquareThatIsDrawnThere(t *testing.T) {
	for seed := range game.Seed(150) {
		dice := seed.Rand()
		v := game.View{Rules: rulestest.Set(dice, 26, 20), Side: game.One}
		size := v.Rules.Size
		s := battle(v)
		if seed%3 == 0 {
			s = scene.OfPlacing(v)
		}
		s.Focus = dice.IntN(2)
		at := space.Coord{Row: 1 + dice.IntN(size.Rows), Col: 1 + dice.IntN(size.Cols)}
		s.Pointer.Squares = []space.Coord{at}
		columns := max(30, 2*size.Cols+4) + dice.IntN(2)*dice.IntN(100)

		pictures := draw.Screen{Columns: columns, Terminal: true}.Pictures(s)
		if barest := len(pictures[len(pictures)-1].Lines); barest > size.Rows+2 {
			t.Errorf("seed %d: a board of %v takes %d lines at %d columns", seed, size, barest, columns)
		}
		for _, p := range pictures {
			found := 0
			for row, line := range p.Lines {
				if draw.Width(line) > columns {
					t.Fatalf("seed %d: this is over %d columns:\n%s", seed, columns, line)
				}
				for column, r := range []rune(line) {
					if clicked, _ := p.SquareAt(row, column); r == '+' && clicked == at {
						found++
					}
				}
			}
			if found != 1 {
				t.Fatalf("seed %d: a click on the cursor misses %v in %q", seed, at, p.Lines)
			}
		}
	}
}

// BenchmarkPictures is most of the work that each key makes in fullscreen.
func BenchmarkPictures(b *testing.B) {
	set, _ := rules.Named("russian")
	s := battle(game.View{Rules: set, Side: game.One})
	for _, columns := range []int{40, 80} {
		b.Run(fmt.Sprint(columns), func(b *testing.B) {
			for b.Loop() {
				draw.Screen{Palette: draw.Palette{Colour: true}, Columns: columns, Terminal: true}.Pictures(s)
			}
		})
	}
}
