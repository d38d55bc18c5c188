package stats

import (
	"context"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/daily"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// result is the little that is kept of each game.
type result struct {
	Key
	Stamp   stamp
	Counts  bool       `json:",omitzero"` // one person played it to its end
	Won     bool       `json:",omitzero"`
	Shots   int        `json:",omitzero"` // 0 unless the person sank the whole fleet
	IsLong  bool       `json:",omitzero"` // it has enough shots to judge
	Lost    *float64   `json:",omitzero"` // the shots lost, once the coach has judged them
	Size    board.Size `json:",omitzero"` // if the fleet was placed by hand
	Squares string     `json:",omitzero"` // two letters for each that such a fleet covers: its row, and its column

	Winner, Loser string `json:",omitzero"` // if it was finished between friends

	Day time.Time `json:",omitzero"` // whose fleet a daily game was against

	game  archive.Finished
	isNew bool // some of it is not in the cache
	err   error
}

// readResult replays a record.
func readResult(g archive.Finished) *result {
	r, err := g.Load()
	if err != nil {
		return &result{err: err}
	}
	return resultOf(r)
}

func resultOf(r record.Record) *result {
	you, played := r.Players.Human()
	winner, over := r.Game.Winner()
	if !played || !over {
		return &result{}
	}
	if r.IsDaily() && (r.Daily.IsPractice || !daily.IsSunk(r)) {
		return &result{}
	}
	if r.IsDaily() {
		return &result{Key: Key{Helped: len(r.Help) > 0}, Day: r.Daily.Date}
	}
	if r.Players.Opponent().Kind == record.Human {
		return &result{Winner: friendName(r.Players.Of(winner)), Loser: friendName(r.Players.Of(winner.Other()))}
	}
	set := r.Game.Rules()
	key := Key{Level: levelOf(r.Players.Opponent()), Rules: set.Brief(), Helped: len(r.Help) > 0 || r.Chosen}
	res := &result{Key: key, Counts: true, Won: winner == you}
	res.IsLong = coach.IsEnough(r.Game.Fired(you), set)
	if _, conceded := r.Game.Concession(); res.Won && !conceded {
		res.Shots = r.Game.Fired(you)
	}
	if r.Game.Placed(you) && r.PlacedAtRandom(you) == 0 {
		res.Size = set.Size
		res.Squares = squaresOf(r.Game.Fleet(you))
	}
	return res
}

// nameOf makes a copy, since a part of a record's text would keep all of that text in memory.
func nameOf(p record.Player) string {
	return strings.Clone(p.Name)
}

func friendName(p record.Player) string {
	if p.Name == "" {
		return "you"
	}
	return nameOf(p)
}

func levelOf(opponent record.Player) string {
	if opponent.Kind == record.Computer {
		return nameOf(opponent)
	}
	return prose.Plain(string(opponent.Kind) + " " + opponent.Name)
}

func squaresOf(fleet []ship.Ship) string {
	var letters []byte
	for _, s := range fleet {
		for _, c := range s.Squares() {
			letters = append(letters, byte('A'+c.Row-1), byte('A'+c.Col-1))
		}
	}
	return string(letters)
}

// shotsLost returns the shots lost in each of some games. It asks the coach only about those that are
// not in the cache.
func shotsLost(ctx context.Context, c *console.Console, results []*result) ([]float64, error) {
	unknown := slices.DeleteFunc(slices.Clone(results), func(r *result) bool { return r.Lost != nil })
	if len(unknown) > 0 {
		if err := judgeAll(ctx, c, unknown); err != nil {
			return nil, err
		}
	}
	lost := []float64{}
	for _, r := range results {
		lost = append(lost, *r.Lost)
	}
	return lost, nil
}

func judgeAll(ctx context.Context, c *console.Console, results []*result) error {
	step, clear := c.Progress(len(results))
	defer clear()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range results {
		group.Go(func() error {
			defer step()
			return r.judge(ctx)
		})
	}
	return group.Wait()
}

func (r *result) judge(ctx context.Context) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	played, err := r.game.Load()
	if err != nil {
		return err
	}
	you, _ := played.Players.Human()
	_, lost := coach.ShotsLost(played.Game, you)
	r.Lost = &lost
	r.isNew = true
	return nil
}
