package arena

import (
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
	"github.com/battleship/battleship/ship"
)

// Bench measures how many shots a player needs to sink fleets that do not fire
// back. Every player run on one Bench meets the same fleets, unless it is attacked.
type Bench struct {
	Rules  rules.Set
	Games  int
	Seed   game.Seed
	Fleets placing.Way
	// Learn is how many of an opponent's fleets the shooter is shown
	// before each game. With 0, no fleet is ever revealed.
	Learn int
	// Progress, if set, is called after each game, from one goroutine at a time.
	Progress func()
	// Attack, if set, chooses the fleets to suit the shooter, in place of Fleets and Learn.
	Attack Attack
	// Search is how many games may be spent in looking for the Hardest.
	Search int
}

// Total is how many games are played, with those of an attack that do not count.
func (b Bench) Total() int {
	switch b.Attack {
	case Watcher:
		return b.Games + warmUp*((b.Games+gamesPerWatcher-1)/gamesPerWatcher)
	case Hardest:
		return b.Games + b.rounds()*candidates*gamesPerRound
	}
	return b.Games
}

// Score is what a Bench measured.
type Score struct {
	Shots      Histogram // for each fleet that was sunk
	MoveMicros Histogram // the time that each move took, by the clock
	Forfeits   Forfeits
	Hardest    []ship.Ship // the fleet that the search found, if there was one
	Uncounted  int         // the games that an attack spent in getting ready
}

// Run measures one shooter. If ctx ends, the score holds the games finished.
func (b Bench) Run(ctx context.Context, shooter Contender) (Score, error) {
	run := &benchRun{Bench: b, shooter: shooter, score: Score{Shots: Histogram{}, MoveMicros: Histogram{}}}
	var err error
	switch {
	case b.Attack == Watcher:
		err = run.inBatches(ctx, gamesPerWatcher, run.watch)
	case b.Attack == Hardest:
		run.score.Hardest, err = run.search(ctx)
		if err == nil {
			err = run.inBatches(ctx, batchSize, run.playBatch)
		}
	case b.Learn > 0:
		err = run.inBatches(ctx, 1, run.playBatch) // each opponent meets a shooter that knows nothing yet
	default:
		err = run.inBatches(ctx, batchSize, run.playBatch)
	}
	if ctx.Err() != nil {
		return run.score, context.Cause(ctx)
	}
	return run.score, err
}

// benchRun is a Bench that is being run, on several cores.
type benchRun struct {
	Bench
	shooter Contender
	mu      sync.Mutex
	score   Score
}

// batch has one entrant play the games numbered from first up to end.
type batch func(ctx context.Context, entrant series.Entrant, first, end int) error

func (r *benchRun) inBatches(ctx context.Context, size int, play batch) error {
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < r.Games && running.Err() == nil; from += size {
		group.Go(func() error {
			entrant := r.shooter.New()
			defer entrant.Close()
			return play(running, entrant, from, min(r.Games, from+size))
		})
	}
	return group.Wait()
}

// playBatch is a batch against opponents that do not react.
func (r *benchRun) playBatch(ctx context.Context, entrant series.Entrant, first, end int) (err error) {
	for n := first; n < end; n++ {
		opponent := r.Seed.Derive("opponent", n)
		fleet := r.score.Hardest
		if fleet == nil {
			if err := r.revealEarlierFleets(entrant, opponent); err != nil {
				return err
			}
			if fleet, err = r.Fleets.Fleet(r.Rules, opponent, r.Learn); err != nil {
				return err
			}
		}
		played := r.shoot(entrant, opponent.Derive("shooter", r.Learn), fleet)
		if ctx.Err() != nil {
			return ctx.Err() // a bot that we killed has not forfeited
		}
		r.count(played)
	}
	return nil
}

// benchGame is one game of a bench.
type benchGame struct {
	game.View
	moves []time.Duration
	fault error
}

func (b Bench) shoot(entrant series.Entrant, seed game.Seed, fleet []ship.Ship) benchGame {
	p := &timed{Player: entrant.Enter(b.Rules, seed)}
	v, fault := solo.Shoot(p.Aim, b.Rules, fleet)
	ending := series.Ending{View: v, Won: fault == nil, Forfeit: fault != nil}
	if b.Attack == Watcher {
		ending.Enemy = fleet
	}
	entrant.Finish(ending)
	return benchGame{View: v, moves: p.moves, fault: fault}
}

// skip notes a game that does not count.
func (r *benchRun) skip() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.score.Uncounted++
	if r.Progress != nil {
		r.Progress()
	}
}

func (r *benchRun) count(played benchGame) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if played.fault != nil {
		r.score.Forfeits.add(played.fault.Error(), 1)
	} else {
		r.score.Shots[len(played.Shots)]++
	}
	for _, took := range played.moves {
		r.score.MoveMicros[micros(took)]++
	}
	if r.Progress != nil {
		r.Progress()
	}
}

// revealEarlierFleets takes an entrant through the games that it is to learn
// from. They need no shots: all that they teach is in the reveal.
func (b Bench) revealEarlierFleets(e series.Entrant, opponent game.Seed) error {
	for n := range b.Learn {
		fleet, err := b.Fleets.Fleet(b.Rules, opponent, n)
		if err != nil {
			return err
		}
		e.Enter(b.Rules, opponent.Derive("shooter", n))
		e.Finish(series.Ending{View: game.View{Rules: b.Rules, Side: game.One}, Enemy: fleet})
	}
	return nil
}

// timed is a player whose every aim is timed.
type timed struct {
	player.Player
	moves []time.Duration
}

func (t *timed) Aim(v game.View) ([]space.Coord, error) {
	start := time.Now()
	volley, err := t.Player.Aim(v)
	t.moves = append(t.moves, time.Since(start))
	return volley, err
}
