package games

import (
	"context"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Charted adds to a state what its shots prove about each side's waters, for a client that
// knows no rules.
func (gs *Games) Charted(ctx context.Context, s wire.State) (wire.State, error) {
	m, err := gs.look(ctx, s.ID)
	if err != nil {
		return s, err
	}
	shots := m.game.View(game.One).Shots
	shots = shots[:min(len(shots), len(s.Shots))] // the game may have gone on since
	for _, attacker := range []game.Side{game.Two, game.One} {
		s.Charts = append(s.Charts, chartOf(game.View{Rules: m.game.Rules(), Side: attacker, Shots: shots}))
	}
	return s, nil
}

func chartOf(attacker game.View) wire.Chart {
	symbols := map[game.Mark]byte{game.Untried: '.', game.Missed: 'o', game.Damaged: 'x', game.Wrecked: '#',
		game.Empty: '-'}
	marks, owners, size := attacker.Chart(), attacker.SunkShips(), attacker.Rules.Size
	var chart wire.Chart
	squaresOf := map[ship.Name][]space.Coord{}
	for row := range slices.Chunk(size.Coords(), size.Cols) {
		var line []byte
		for _, c := range row {
			line = append(line, symbols[marks.At(c)])
			squaresOf[owners[c]] = append(squaresOf[owners[c]], c)
		}
		chart.Rows = append(chart.Rows, string(line))
	}
	var wrecks []ship.Ship
	for _, class := range attacker.Rules.Fleet {
		if squares := squaresOf[class.Name]; len(squares) == class.Length {
			wrecks = append(wrecks, ship.Ship{Name: class.Name, Bow: squares[0], Stern: squares[class.Length-1]})
		}
	}
	chart.Wrecks = wire.Draft(attacker.Rules, wrecks)
	return chart
}
