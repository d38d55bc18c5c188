package ai

import (
	"cmp"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// countBudget is enough work to count any classic position exactly.
const countBudget = 450_000_000

// Odds is the chance of a ship on each square, taking every layout that fits
// the answers so far to be equally likely.
type Odds struct {
	Layouts float64 // how many fit: a whole number if Exact, and rough if not
	Exact   bool    // counted, not estimated

	size    board.Size
	chances []float64
	untried []space.Coord
}

// OddsOf works out the odds from what one side has seen.
func OddsOf(v game.View) Odds {
	return oddsWithin(v, countBudget)
}

func oddsWithin(v game.View, budget int) Odds {
	var p odds.Position
	p.Read(v, nil)
	layouts, exact := p.Count(budget)
	return Odds{Layouts: layouts, Exact: exact, size: p.Size, chances: p.Chances(), untried: v.Untried()}
}

// At returns the chance, from 0 to 1, that a ship lies on c.
func (o Odds) At(c space.Coord) float64 {
	if !o.size.Contains(c) {
		return 0
	}
	// Rounding makes squares that are equal by symmetry compare as equal.
	const grain = 1e12
	return min(1, float64(int64(o.chances[odds.SquareOf(o.size, c)]*grain+0.5))/grain)
}

// Best lists at most n untried squares, likeliest first.
func (o Odds) Best(n int) []space.Coord {
	best := slices.Clone(o.untried)
	slices.SortStableFunc(best, func(a, b space.Coord) int { return cmp.Compare(o.At(b), o.At(a)) })
	return best[:min(n, len(best))]
}
