package stats

import (
	"cmp"
	"maps"
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/notation"
)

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
		r.Groups = append(r.Groups, Group{key, *s.groups[key]})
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
