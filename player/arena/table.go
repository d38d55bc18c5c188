package arena

import (
	"cmp"
	"slices"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
)

// Result is what a table needs to know of a game.
type Result struct {
	Winner, Loser int    // as indexes of Tournament.Players
	Shots         int    // the winner's, if it sank the fleet
	Forfeit       string // why the loser was put out, if it was
}

// ResultOf returns the result of a finished game, whose side One is the first of a pair.
func ResultOf(g *game.Game, pair Pair) Result {
	side, _ := g.Winner()
	r := Result{Winner: pair[side-game.One], Loser: pair[side.Other()-game.One]}
	if c, conceded := g.Concession(); conceded {
		r.Forfeit = cmp.Or(c.Forfeit, "resigned")
	} else {
		r.Shots = g.Fired(side)
	}
	return r
}

// Table adds up results, in any order. It is not safe for concurrent use.
type Table struct {
	rows []Standing
}

// NewTable returns the table of a tournament before its first game.
func (t Tournament) NewTable() Table {
	rows := make([]Standing, len(t.Players))
	for i, p := range t.Players {
		rows[i] = Standing{Name: p.Name, Shots: Histogram{}, Player: i, WinsOver: map[int]int{}}
	}
	return Table{rows}
}

// Add counts one game.
func (t Table) Add(r Result) {
	t.AddMany(r, 1)
}

// AddMany counts some games that ended alike.
func (t Table) AddMany(r Result, games int) {
	winner, loser := &t.rows[r.Winner], &t.rows[r.Loser]
	winner.Games += games
	loser.Games += games
	winner.Wins += games
	winner.WinsOver[r.Loser] += games
	if r.Forfeit != "" {
		loser.Forfeits.add(r.Forfeit, games)
	} else {
		winner.Shots[r.Shots] += games
	}
}

// Standings lists the players, best first. They hold good until the next Add.
func (t Table) Standings() []Standing {
	byWinRate := func(a, b Standing) int { return b.Wins*max(1, a.Games) - a.Wins*max(1, b.Games) }
	return slices.SortedStableFunc(slices.Values(t.rows), byWinRate)
}

// Standing is one player's results.
type Standing struct {
	Name        player.Name
	Games, Wins int
	Shots       Histogram // in the games that it won by sinking the fleet
	Forfeits    Forfeits
	Player      int         // its index in Tournament.Players
	WinsOver    map[int]int // its wins over each of the others, by that index
}

// WinRate is the share of its games that the player won.
func (s Standing) WinRate() float64 {
	return float64(s.Wins) / float64(max(1, s.Games))
}

// Interval is where the true win rate lies.
func (s Standing) Interval() Interval {
	return wilson(s.Wins, s.Games)
}

// ClearlyAbove reports whether a lead over another player can be trusted. That is
// judged on their games against each other.
func (s Standing) ClearlyAbove(other Standing) bool {
	if s.WinsOver == nil { // a standing made by hand has only its totals
		return s.Interval().Low > other.Interval().High
	}
	return beyondChance(s.WinsOver[other.Player], other.WinsOver[s.Player])
}
