// Package stats sums up a player's finished games. The field names in its JSON
// are a promise to other programs.
package stats

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/rules/notation"
)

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
	Daily   Daily    `json:"daily"`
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

	sinkings int // the wins by sinking a whole fleet
	shots    int // in all of those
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

// Load sums up the finished games.
func Load(ctx context.Context, c *console.Console, a *archive.Archive, now time.Time) (Report, error) {
	games, err := a.Finished()
	if err != nil {
		return Report{}, err
	}
	results := decodeCache(a.Cache()).readAll(games)
	report := sumUp(results)
	report.Lost.Games, err = shotsLost(ctx, c, report.Lost.results)
	if err == nil {
		report.Daily, err = sumUpDaily(ctx, c, a, results, now)
	}
	keepCache(a, results) // even if the coach was interrupted, its work is worth keeping
	return report, err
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

// sums is a Report while its games are being added up.
type sums struct {
	report  Report
	groups  map[Key]*Tally
	hiding  map[board.Size]*Hiding
	wins    map[string][]int     // the shots of each win without help, by rules
	judged  map[string][]*result // the latest games whose shots lost are wanted, by rules
	friends map[string]*Friend   // by folded name
}

func (s *sums) add(r *result) {
	switch {
	case r.err != nil:
		s.report.Damaged = append(s.report.Damaged, r.err.Error())
	case r.Winner != "":
		s.report.Friends.Games++
		s.friend(r.Winner).Wins++
		s.friend(r.Loser).Losses++
	case r.Counts:
		s.addGame(r)
		s.addFleet(r)
	}
}

func (s *sums) friend(name string) *Friend {
	key := notation.Fold(name)
	if s.friends[key] == nil {
		s.friends[key] = &Friend{Name: name}
	}
	return s.friends[key]
}

func (s *sums) addGame(r *result) {
	if s.groups[r.Key] == nil {
		s.groups[r.Key] = &Tally{}
	}
	s.groups[r.Key].add(r)
	if r.Helped {
		s.report.Helped.add(r)
		return
	}
	s.report.add(r)
	if r.IsLong {
		latest := append(s.judged[r.Rules], r)
		s.judged[r.Rules] = latest[max(0, len(latest)-trendLength):]
		s.report.Lost.Rules = r.Rules
	}
	if r.Shots > 0 {
		s.wins[r.Rules] = append(s.wins[r.Rules], r.Shots)
		s.report.Trend.Rules = r.Rules
	}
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
	t.MeanShots = new(float64(t.shots) / float64(t.sinkings))
	if t.BestShots == nil || r.Shots < *t.BestShots {
		t.BestShots = new(r.Shots)
	}
}

func (s *sums) addFleet(r *result) {
	if r.Squares == "" {
		return
	}
	h := s.hiding[r.Size]
	if h == nil {
		h = &Hiding{Rows: r.Size.Rows, Cols: r.Size.Cols}
		for range h.Rows {
			h.Squares = append(h.Squares, make([]int, h.Cols))
		}
		s.hiding[r.Size] = h
	}
	h.Fleets++
	for i := 0; i < len(r.Squares); i += 2 {
		row, col := r.Squares[i]-'A', r.Squares[i+1]-'A'
		h.Squares[row][col]++
	}
}

// finish puts everything in order. Its lists are empty, not nil, for the JSON's sake.
func (s *sums) finish() Report {
	r := s.report
	r.Damaged = append([]string{}, r.Damaged...)
	latest := s.wins[r.Trend.Rules]
	r.Trend.Shots = append([]int{}, latest[max(0, len(latest)-trendLength):]...)

	r.Lost.results = s.judged[r.Lost.Rules]

	r.Groups = []Group{}
	for _, key := range slices.SortedFunc(maps.Keys(s.groups), compareKeys) {
		r.Groups = append(r.Groups, Group{Key: key, Tally: *s.groups[key]})
	}
	r.Hiding = []Hiding{}
	for _, h := range slices.SortedFunc(maps.Values(s.hiding), compareHiding) {
		r.Hiding = append(r.Hiding, *h)
	}
	r.Friends.Players = []Friend{}
	for _, f := range slices.SortedFunc(maps.Values(s.friends), compareFriends) {
		r.Friends.Players = append(r.Friends.Players, *f)
	}
	return r
}

func compareKeys(a, b Key) int {
	if a.Helped && !b.Helped {
		return 1
	}
	if b.Helped && !a.Helped {
		return -1
	}
	strength := func(k Key) int { return slices.Index(ai.Levels(), ai.Level(k.Level)) }
	return cmp.Or(cmp.Compare(a.Rules, b.Rules), strength(a)-strength(b), cmp.Compare(a.Level, b.Level))
}

func compareHiding(a, b *Hiding) int {
	return cmp.Or(b.Fleets-a.Fleets, b.Rows-a.Rows, b.Cols-a.Cols)
}

func compareFriends(a, b *Friend) int {
	return cmp.Or(b.Wins-a.Wins, a.Losses-b.Losses, cmp.Compare(a.Name, b.Name))
}
