// Package stats sums up a player's finished games. The field names in its JSON
// are a promise to other programs.
package stats

import (
	"cmp"
	"maps"
	"slices"

	"github.com/battleship/battleship/board"
)

// trendLength is how many wins the trend looks back over.
const trendLength = 30

// Report is everything that the stats command shows.
type Report struct {
	Tally           // the games played without help
	Helped Tally    `json:"helped"`
	Groups []Group  `json:"groups"`
	Trend  Trend    `json:"trend"`
	Hiding []Hiding `json:"hiding"` // the most played board first
	// Damaged says what is wrong with each file that could not be read.
	Damaged []string `json:"damaged"`
}

// Tally counts some games. Shots are those of the games won by sinking a fleet,
// and null if there are none.
type Tally struct {
	Games      int      `json:"games"`
	Wins       int      `json:"wins"`
	Losses     int      `json:"losses"`
	Streak     int      `json:"streak"`
	BestStreak int      `json:"best_streak"`
	MeanShots  *float64 `json:"mean_shots"`
	BestShots  *int     `json:"best_shots"`

	sinkings, shots int
}

// Group is the games against one opponent under one rule set.
type Group struct {
	Key
	Tally
}

// Key is what the games of a group have in common.
type Key struct {
	Level  string `json:"level"` // or "bot NAME"
	Rules  string `json:"rules"`
	Helped bool   `json:"helped"`
}

// Trend is the shots of the latest wins without help, oldest first, under the
// rules of the last such win.
type Trend struct {
	Rules string `json:"rules"`
	Shots []int  `json:"shots"`
}

// Hiding is how many of the player's fleets lay on each square of one board.
type Hiding struct {
	Rows    int     `json:"rows"`
	Cols    int     `json:"cols"`
	Fleets  int     `json:"fleets"`
	Squares [][]int `json:"squares"`
}

func (t *Tally) add(r result) {
	t.Games++
	if !r.Won {
		t.Losses, t.Streak = t.Losses+1, 0
		return
	}
	t.Wins, t.Streak = t.Wins+1, t.Streak+1
	t.BestStreak = max(t.BestStreak, t.Streak)
	if r.Shots > 0 {
		t.sinkings, t.shots = t.sinkings+1, t.shots+r.Shots
		mean := float64(t.shots) / float64(t.sinkings)
		if t.MeanShots = &mean; t.BestShots == nil || r.Shots < *t.BestShots {
			t.BestShots = &r.Shots
		}
	}
}

// Of reads the records in some files, given oldest first, and sums them up.
// If it returns a cache, passing that in next time saves most of the reading.
func Of(paths []string, cache []byte) (report Report, newCache []byte) {
	results, newCache := readAll(paths, cache)
	report = Report{Groups: []Group{}, Hiding: []Hiding{}, Damaged: []string{}}
	groups, hiding, wins := map[Key]*Tally{}, map[board.Size]*Hiding{}, map[string][]int{}
	for _, r := range results {
		if r.err != nil {
			report.Damaged = append(report.Damaged, r.err.Error())
		}
		if !r.Counts {
			continue
		}
		if groups[r.Key] == nil {
			groups[r.Key] = &Tally{}
		}
		groups[r.Key].add(r)
		addFleet(hiding, r)
		if r.Helped {
			report.Helped.add(r)
			continue
		}
		if report.add(r); r.Shots > 0 {
			wins[r.Rules], report.Trend.Rules = append(wins[r.Rules], r.Shots), r.Rules
		}
	}
	latest := wins[report.Trend.Rules]
	report.Trend.Shots = append([]int{}, latest[max(0, len(latest)-trendLength):]...)
	for _, key := range slices.SortedFunc(maps.Keys(groups), compareKeys) {
		report.Groups = append(report.Groups, Group{key, *groups[key]})
	}
	for _, h := range hiding {
		report.Hiding = append(report.Hiding, *h)
	}
	slices.SortFunc(report.Hiding, func(a, b Hiding) int { return cmp.Or(b.Fleets-a.Fleets, b.Rows-a.Rows, b.Cols-a.Cols) })
	return report, newCache
}

func addFleet(hiding map[board.Size]*Hiding, r result) {
	if len(r.Squares) == 0 {
		return
	}
	if hiding[r.Size] == nil {
		hiding[r.Size] = &Hiding{Rows: r.Size.Rows, Cols: r.Size.Cols}
		for range r.Size.Rows {
			hiding[r.Size].Squares = append(hiding[r.Size].Squares, make([]int, r.Size.Cols))
		}
	}
	hiding[r.Size].Fleets++
	for square := range slices.Chunk(r.Squares, 2) {
		hiding[r.Size].Squares[square[0]-1][square[1]-1]++
	}
}
