package wire

import (
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/prose"
)

// Standing is one row of a tournament's table.
type Standing struct {
	Rank      int         `json:"rank"` // which is shared by those with the same win rate
	Name      player.Name `json:"name"`
	Command   string      `json:"command"` // or the name of a level
	Games     int         `json:"games"`
	Wins      int         `json:"wins"`
	WinRate   float64     `json:"win_rate"`
	Interval  [2]float64  `json:"win_rate_interval"`
	MeanShots *float64    `json:"mean_shots"`
	// ClearLead is whether the lead over the next row can be trusted.
	ClearLead bool `json:"clear_lead"`
	Forfeited
}

// Forfeited is the games that a player was put out of.
type Forfeited struct {
	Forfeits int             `json:"forfeits"`
	Reasons  []ForfeitReason `json:"forfeit_reasons"`
}

// ForfeitReason is one cause of forfeits.
type ForfeitReason struct {
	Reason string `json:"reason"`
	Games  int    `json:"games"`
}

// ForfeitedOf sums up a player's forfeits.
func ForfeitedOf(f arena.Forfeits) Forfeited {
	all := Forfeited{Forfeits: f.Count, Reasons: []ForfeitReason{}}
	for _, r := range f.Reasons() {
		all.Reasons = append(all.Reasons, ForfeitReason{prose.Plain(r.Text), r.Games})
	}
	return all
}

// Standings makes the rows and the cross table of a report. Neither is nil.
func Standings(commands []string, standings []arena.Standing) ([]Standing, [][]int) {
	rows := make([]Standing, len(standings))
	cross := make([][]int, len(standings))
	for i, s := range standings {
		rows[i] = Standing{
			Rank:      i + 1,
			Name:      s.Name,
			Command:   prose.Plain(commands[s.Player]),
			Games:     s.Games,
			Wins:      s.Wins,
			WinRate:   s.WinRate(),
			Interval:  [2]float64{s.Interval().Low, s.Interval().High},
			MeanShots: Mean(s.Shots),
			ClearLead: i+1 < len(standings) && s.ClearlyAbove(standings[i+1]),
			Forfeited: ForfeitedOf(s.Forfeits),
		}
		if i > 0 && rows[i].WinRate == rows[i-1].WinRate {
			rows[i].Rank = rows[i-1].Rank
		}
		for _, other := range standings {
			cross[i] = append(cross[i], s.WinsOver[other.Player])
		}
	}
	return rows, cross
}

// Mean is null in JSON, and a dash in a table, when there is nothing to average.
func Mean(h arena.Histogram) *float64 {
	if h.Count() == 0 {
		return nil
	}
	m := h.Mean()
	return &m
}
