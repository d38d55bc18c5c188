package report

import (
	"fmt"
	"strconv"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
)

// Tournament is the standings of a round robin.
type Tournament struct {
	Rules        string     `json:"rules"`
	Seed         game.Seed  `json:"seed"`
	GamesPerPair int        `json:"games_per_pair"`
	Games        int        `json:"games"` // those finished
	Interrupted  bool       `json:"interrupted"`
	Players      []Standing `json:"players"` // best first
}

// Standing is one row of a tournament's table.
type Standing struct {
	Name      player.Name `json:"name"`
	Games     int         `json:"games"`
	Wins      int         `json:"wins"`
	WinRate   float64     `json:"win_rate"`
	Interval  [2]float64  `json:"win_rate_interval"`
	MeanShots *float64    `json:"mean_shots"`
	// ClearLead is whether the lead over the next row can be trusted.
	ClearLead bool `json:"clear_lead"`
	Forfeited
}

// NewTournament makes the report of a tournament's standings.
func NewTournament(t arena.Tournament, standings []arena.Standing, interrupted bool) Tournament {
	r := Tournament{Rules: t.Rules.Brief(), Seed: t.Seed, GamesPerPair: t.Games, Interrupted: interrupted}
	for i, s := range standings {
		r.Games += s.Wins
		r.Players = append(r.Players, Standing{
			Name: s.Name, Games: s.Games, Wins: s.Wins, WinRate: s.WinRate(),
			Interval:  [2]float64{s.Interval().Low, s.Interval().High},
			MeanShots: mean(s.Shots),
			ClearLead: i+1 < len(standings) && s.ClearlyAbove(standings[i+1]),
			Forfeited: forfeited(s.Forfeits),
		})
	}
	return r
}

// Text writes the table, the doubtful leads and the forfeits.
func (r Tournament) Text(spoken bool) string {
	text := fmt.Sprintf("Tournament: %s, %s a pair, seed %d\n", r.Rules, games(r.GamesPerPair), r.Seed)
	if r.Interrupted {
		text += fmt.Sprintf("Interrupted: these are the standings after %s.\n", games(r.Games))
	}
	rows := [][]string{{"RANK", "WINS", "WIN RATE", "95% INTERVAL", "SHOTS", "FORFEITS", "PLAYER"}}
	notes, forfeits := "", ""
	for i, p := range r.Players {
		rows = append(rows, []string{strconv.Itoa(i + 1), strconv.Itoa(p.Wins), fmt.Sprintf("%.1f%%", 100*p.WinRate),
			fmt.Sprintf("%.1f to %.1f", 100*p.Interval[0], 100*p.Interval[1]), orDash("%.1f", p.MeanShots), strconv.Itoa(p.Forfeits), string(p.Name)})
		if i+1 < len(r.Players) && !p.ClearLead {
			notes += fmt.Sprintf("The lead of %s over %s is too small to trust.\n", p.Name, r.Players[i+1].Name)
		}
		forfeits += p.text(p.Name)
	}
	text += "\n" + table(rows, spoken)
	for _, part := range []string{notes, forfeits} {
		if part != "" {
			text += "\n" + part
		}
	}
	return text
}
