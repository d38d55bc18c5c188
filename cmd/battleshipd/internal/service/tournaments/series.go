package tournaments

import (
	"fmt"
	"maps"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// series is the games of one pair, which are played one after another. The two take turns to fire
// first, so a game's number, modulo 2, says who does.
type series struct {
	pair    arena.Pair
	number  int            // of the game in play, or the least that the next can have
	game    game.ID        // the one in play, if any
	begunAt online.Version // of that game

	left, forfeited [2]int               // games, by who fires first
	results         map[arena.Result]int // how many games had each
}

func (s series) gamesLeft() int {
	return s.left[0] + s.left[1]
}

func (s series) nextNumber() int {
	if s.left[s.number%2] == 0 {
		return s.number + 1
	}
	return s.number
}

// gameID is that of a series' next game.
func (c *tournament) gameID(s series) game.ID {
	return game.ID(games.KeyOf(fmt.Sprint(c.ID, " ", c.Seed, " ", s.pair, " ", s.nextNumber())))
}

// seats returns side One and side Two of a series' games. To clients, a level is side Two.
func (c *tournament) seats(s series) arena.Pair {
	if c.entrants[s.pair[0]].level != "" && c.entrants[s.pair[1]].level == "" {
		return arena.Pair{s.pair[1], s.pair[0]}
	}
	return s.pair
}

func (c *tournament) nextGame(s series, wall time.Time) store.Game {
	pairing := c.plan().Pairing(s.pair, s.nextNumber())
	seats := c.seats(s)
	if seats != s.pair {
		pairing.First = pairing.First.Other()
	}
	one, two := c.entrants[seats[0]], c.entrants[seats[1]]
	if one.level == "" { // the tournament's seed may be known, if it was over once before
		pairing.Seed = game.NewSeed()
	}
	return store.Game{
		ID: c.gameID(s), Began: wall, Rules: c.Rules, Seed: pairing.Seed, Seconds: c.Seconds, Tournament: c.ID,
		First: one.id, Second: two.id, Level: two.level, Starter: pairing.First,
	}
}

func (c *tournament) begin(s *series) {
	s.game = c.gameID(*s)
	s.number = s.nextNumber()
	s.begunAt = c.version()
	for _, i := range s.pair {
		c.entrants[i].playing++
	}
}

func (c *tournament) finish(r result) {
	s := &c.series[r.Series]
	c.count(s, arena.Result{Winner: r.Winner, Loser: r.Loser, Shots: r.Shots, Forfeit: r.Forfeit}, s.number%2, 1)
	s.game = ""
	s.number++
	winner, loser := &c.entrants[r.Winner], &c.entrants[r.Loser]
	winner.playing--
	loser.playing--
	if r.Forfeit == wire.OutOfTime {
		loser.late++
	} else {
		winner.late = 0
		loser.late = 0
	}
}

// walkOver goes by the same rule as a game does: of two who cannot play, the one that
// would have begun forfeits.
func (c *tournament) walkOver(w walkover) {
	s := &c.series[w.Series]
	for first, left := range s.left {
		loser := first
		if w.Reasons[loser] == "" {
			loser = 1 - first
		}
		if left > 0 {
			c.count(s, arena.Result{Winner: s.pair[1-loser], Loser: s.pair[loser], Forfeit: w.Reasons[loser]}, first,
				left)
		}
	}
}

func (c *tournament) count(s *series, r arena.Result, first, games int) {
	c.table.AddMany(r, games)
	c.played += games
	s.results[r] += games
	s.left[first] -= games
	if r.Forfeit != "" {
		s.forfeited[first] += games
	}
}

// replayable counts the forfeits of a pair who could both play again.
func (c *tournament) replayable(s series) int {
	if c.entrants[s.pair[0]].removed || c.entrants[s.pair[1]].removed {
		return 0
	}
	return s.forfeited[0] + s.forfeited[1]
}

// replay takes those games out of the table, so that they are still to be played.
func (c *tournament) replay() {
	c.replayed = c.latest
	c.table = c.plan().NewTable()
	for i := range c.series {
		s := &c.series[i]
		if n := c.replayable(*s); n > 0 {
			c.played -= n
			s.left = [2]int{s.left[0] + s.forfeited[0], s.left[1] + s.forfeited[1]}
			s.forfeited = [2]int{}
			maps.DeleteFunc(s.results, func(r arena.Result, _ int) bool { return r.Forfeit != "" })
		}
		for r, games := range s.results {
			c.table.AddMany(r, games)
		}
	}
	for i := range c.entrants {
		c.entrants[i].late = 0
	}
}
