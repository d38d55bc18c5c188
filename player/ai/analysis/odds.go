package analysis

import (
	"cmp"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules/game"
)

// effort is the work allowed for one position: to count it, or failing that to walk among its layouts.
type effort struct{ count, walk int }

// fullEffort is enough to count any classic position exactly.
var fullEffort = effort{count: 450_000_000, walk: 12_000}

// Odds is the chance of a ship on each square, taking every layout that fits
// the answers so far to be equally likely. Even an estimate is 0 or 1 only where
// that is proven, and adds up to the ship squares that are left.
type Odds struct {
	Layouts float64 // how many fit: a whole number if Exact, and rough if not
	Exact   bool    // counted, not estimated

	size    board.Size
	chances []float64
	untried []space.Coord
}

// OddsOf works out the odds from what one side has seen.
func OddsOf(v game.View) Odds {
	return oddsWithin(v, fullEffort)
}

func oddsWithin(v game.View, e effort) Odds {
	var p odds.Position
	p.Read(v, nil)
	o := Odds{size: p.Size, untried: v.Untried()}
	if o.Layouts, o.Exact = p.Count(e.count); o.Exact {
		o.chances = p.Chances()
	} else {
		p.Refine(e.walk)
		o.chances = p.CalibratedChances()
	}
	return o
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
