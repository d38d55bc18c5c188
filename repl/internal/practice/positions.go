package practice

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// round is how many positions are set at a time.
const round = 5

// Position is a game in which a side is about to fire.
type Position struct {
	game  *game.Game
	side  game.Side
	coach analysis.Coach
	fired []space.Coord // by the person, if it is from a game of theirs
}

func (p Position) view() game.View {
	return p.game.View(p.side)
}

// Mistakes draws a round from the person's worst in the latest of some games, given oldest first.
// It calls step after each game that it has to look at.
func Mistakes(games []record.Record, rng *rand.Rand, step func()) (positions []Position) {
	for _, r := range slices.Backward(games) {
		if len(positions) >= 3*round {
			break // enough for the next round to differ
		}
		positions = append(positions, worstOf(r)...)
		step()
	}
	rng.Shuffle(len(positions), func(i, j int) { positions[i], positions[j] = positions[j], positions[i] })
	return positions[:min(round, len(positions))]
}

func worstOf(r record.Record) (positions []Position) {
	you, played := r.Players.Human()
	if !played || r.Players.BetweenFriends() { // a friend's mistakes are not the person's
		return nil
	}
	adviser := coach.Against(r.Players.Of(you.Other()))
	losses := adviser.Losses(r.Game, you)
	moves := r.Game.Moves()
	lost := map[int]float64{}
	for n, move := range moves {
		if move.Side != you {
			continue
		}
		for _, l := range losses[:len(move.Shots)] {
			if l.Lost >= coach.RealMistake && l.Mistake != "" {
				lost[n] += l.Lost
			}
		}
		losses = losses[len(move.Shots):]
	}
	// The earlier of two is the more instructive: the later is often the same mistake again.
	worseFirst := func(a, b int) int { return cmp.Or(cmp.Compare(lost[b], lost[a]), a-b) }
	var taken []int
	for _, n := range slices.SortedFunc(maps.Keys(lost), worseFirst) {
		const apart = 6 // moves, or two boards would look alike
		isNear := func(other int) bool { return max(n-other, other-n) < apart }
		if len(taken) < round && !slices.ContainsFunc(taken, isNear) {
			taken = append(taken, n)
			positions = append(positions, Position{r.Game.After(n), you, adviser, moves[n].Volley})
		}
	}
	return positions
}

// fresh stops a game between two levels at a point where the best square is not a sure hit.
func fresh(set rules.Set, rng *rand.Rand) (p Position) {
	g := game.New("practice", set, game.One)
	level := func() *ai.AI { return ai.New(ai.Medium, game.Seed(rng.Int64()), ai.Habits{}) }
	player.Play(g, level(), level())
	moves := g.Moves()
	for range 20 {
		n := rng.IntN(len(moves))
		p = Position{game: g.After(n), side: moves[n].Side}
		if o := analysis.OddsOf(p.view()); n >= len(moves)/6 && o.At(o.Best(1)[0]) < 1 {
			break
		}
	}
	return p
}
