// Package stats sums up a player's finished games. The field names in its JSON
// are a promise to other programs.
package stats

import "github.com/battleship/battleship/board"

// trendLength is how many wins the trend looks back over.
const trendLength = 30

// Report is everything that the stats command shows.
type Report struct {
	Tally            // the games played without help
	Helped  Tally    `json:"helped"`
	Groups  []Group  `json:"groups"`
	Trend   Trend    `json:"trend"`
	Lost    Lost     `json:"shots_lost"`
	Hiding  []Hiding `json:"hiding"` // the most played board first
	Friends Friends  `json:"friends"`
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

// Lost is the shots lost in the latest games without help, oldest first, under the rules of the
// last such game. It leaves out games that were too short for a verdict.
type Lost struct {
	Rules string    `json:"rules"`
	Games []float64 `json:"games"`

	results []*result
}

// Hiding is how many of the fleets that the player placed by hand lay on each square of one board.
type Hiding struct {
	Rows    int     `json:"rows"`
	Cols    int     `json:"cols"`
	Fleets  int     `json:"fleets"`
	Squares [][]int `json:"squares"`
}

// Friends is the games between two people, at one keyboard or online. They count nowhere else.
type Friends struct {
	Games   int      `json:"games"`
	Players []Friend `json:"players"` // the most wins first
}

// Friend is the games under one name, in any letter case.
type Friend struct {
	Name   string `json:"name"`
	Wins   int    `json:"wins"`
	Losses int    `json:"losses"`
}

func (t *Tally) add(r *result) {
	t.Games++
	if !r.Won {
		t.Losses++
		t.Streak = 0
		return
	}
	t.Wins++
	t.Streak++
	t.BestStreak = max(t.BestStreak, t.Streak)
	if r.Shots == 0 {
		return
	}
	t.sinkings++
	t.shots += r.Shots
	mean := float64(t.shots) / float64(t.sinkings)
	t.MeanShots = &mean
	if shots := r.Shots; t.BestShots == nil || shots < *t.BestShots {
		t.BestShots = &shots
	}
}

// sumUp adds up some results, given oldest first.
func sumUp(results []*result) Report {
	s := sums{
		groups:  map[Key]*Tally{},
		hiding:  map[board.Size]*Hiding{},
		wins:    map[string][]int{},
		judged:  map[string][]*result{},
		friends: map[string]*Friend{},
	}
	for _, r := range results {
		s.add(r)
	}
	return s.finish()
}
