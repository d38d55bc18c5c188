package habit

import (
	"math"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// search is the order in which an opponent looks for ships. Like Lateness it keeps the mean time of a shot, as a
// share of the board's squares. It allows for games that end before the search does, as most do.
type search struct {
	times map[space.Coord]float64
	end   float64 // of their longest search. Only squares that they have never searched have a later time
}

// searchIn looks at the last ten games. Its end is 0 if they show no search.
func searchIn(size board.Size, seen []Game) search {
	recent := seen[max(0, len(seen)-10):]
	timeOf := func(shots int) float64 { return float64(shots) / float64(size.Rows*size.Cols) }
	fired := map[space.Coord][]float64{}
	s := search{times: map[space.Coord]float64{}}
	for _, g := range recent {
		for n, c := range g.Search {
			fired[c] = append(fired[c], timeOf(n))
		}
		s.end = max(s.end, timeOf(len(g.Search)))
	}
	for c, times := range fired {
		usual := mean(times)
		for _, g := range recent {
			if !slices.Contains(g.Search, c) { // so it would have come no sooner than that game's end
				times = append(times, max(usual, timeOf(len(g.Search))))
			}
		}
		s.times[c] = mean(times)
	}
	searched := slices.DeleteFunc(size.Coords(), func(c space.Coord) bool { return fired[c] == nil })
	for _, c := range size.Coords() {
		if fired[c] == nil && len(searched) > 0 {
			s.times[c] = s.guess(c, searched)
		}
	}
	return s
}

// guess puts a square that they have never searched after the end. It is the further after if they come late to
// the squares near it, or if they have come nowhere near.
func (s search) guess(c space.Coord, searched []space.Coord) float64 {
	const near, timeForAStep = 2, 0.02
	var nearby []float64
	nearest := math.MaxInt
	for _, other := range searched {
		nearest = min(nearest, board.Distance(c, other))
		if board.Distance(c, other) <= near {
			nearby = append(nearby, s.times[other])
		}
	}
	if nearest > near {
		return 2*s.end + timeForAStep*float64(nearest)
	}
	return s.end + mean(nearby)
}

// findsAll is when they would have found every one of some ships.
func (s search) findsAll(ships []ship.Ship) (last float64) {
	for _, placement := range ships {
		found := math.Inf(1)
		for _, c := range placement.Squares() {
			found = min(found, s.times[c])
		}
		last = max(last, found)
	}
	return last
}

// findsAllBackwards is the same, if they began at the end of their search.
func (s search) findsAllBackwards(ships []ship.Ship) (last float64) {
	for _, placement := range ships {
		found := math.Inf(1)
		for _, c := range placement.Squares() {
			if s.times[c] < s.end {
				found = min(found, s.end-s.times[c])
			}
		}
		if !math.IsInf(found, 1) { // or else it lies beyond the end, where they would begin
			last = max(last, found)
		}
	}
	return last
}

// delay is how much later they would find one fleet than an average one, within the part of the search that is known.
func (s search) delay(fleet []ship.Ship, others [][]ship.Ship) float64 {
	var times []float64
	for _, other := range others {
		times = append(times, min(s.end, s.findsAll(other)))
	}
	return min(s.end, s.findsAll(fleet)) - mean(times)
}

func mean(values []float64) (total float64) {
	for _, value := range values {
		total += value
	}
	return total / float64(len(values))
}
