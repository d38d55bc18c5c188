package web

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// sea is one side's board, ready to be drawn.
type sea struct {
	Owner   player.Name
	Afloat  int
	Columns []int
	Rows    []seaRow
}

type seaRow struct {
	Letter  string
	Squares []square
}

// square has a symbol of its own for each kind, which is a class of the style sheet, so
// that colour only repeats it.
type square struct {
	Kind, Symbol, Words string
	Latest              bool
}

func seaOf(sight games.Sight, owner game.Side) sea {
	attacker := game.View{Rules: sight.Rules, Side: owner.Other(), Shots: sight.Shots}
	chart := attacker.Chart()
	fleet := sight.Fleets[owner-game.One]
	s := sea{Owner: sight.State.Players[owner-game.One], Afloat: len(attacker.Afloat())}
	for col := range sight.Rules.Size.Cols {
		s.Columns = append(s.Columns, col+1)
	}
	for row := range slices.Chunk(sight.Rules.Size.Coords(), sight.Rules.Size.Cols) {
		drawn := seaRow{Letter: row[0].String()[:1]}
		for _, c := range row {
			drawn.Squares = append(drawn.Squares, squareOf(c, chart, fleet))
		}
		s.Rows = append(s.Rows, drawn)
	}
	for _, shot := range latestVolley(sight) {
		s.Rows[shot.At.Row-1].Squares[shot.At.Col-1].Latest = shot.By != owner
	}
	return s
}

// squareOf goes by the chart, and by the fleet if that has been revealed.
func squareOf(c space.Coord, chart game.Chart, fleet []ship.Ship) square {
	words := func(what string) string { return fmt.Sprint(c, " ", what) }
	i := slices.IndexFunc(fleet, func(s ship.Ship) bool { return s.Covers(c) })
	isUntried := func(c space.Coord) bool { return chart.At(c) == game.Untried }
	mark := chart.At(c)
	switch {
	case mark == game.Missed:
		return square{Kind: "miss", Symbol: "•", Words: words("miss")}
	case mark == game.Wrecked, i >= 0 && !slices.ContainsFunc(fleet[i].Squares(), isUntried):
		return square{Kind: "sunk", Symbol: "#", Words: words("sunk")}
	case mark == game.Damaged:
		return square{Kind: "hit", Symbol: "×", Words: words("hit")}
	case i >= 0:
		return square{Kind: "ship", Symbol: fmt.Sprintf("%.1s", fleet[i].Name), Words: words(string(fleet[i].Name))}
	}
	return square{Kind: "water", Words: c.String()}
}
