package arena

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Bench measures how many shots a player needs to sink fleets that do not fire
// back. Every player run on one Bench meets the same fleets.
type Bench struct {
	Rules  rules.Set
	Games  int
	Seed   game.Seed
	Fleets ai.Placing
	// Learn is how many of an opponent's fleets the shooter is shown
	// before each game. With 0, no fleet is ever revealed.
	Learn int
	// Progress, if set, is called after each game, from one goroutine at a time.
	Progress func()
}

// Score is what a Bench measured.
type Score struct {
	Shots      Histogram // for each fleet that was sunk
	MoveMicros Histogram // the time that each move took, by the clock
	Forfeits   Forfeits
}

// Run measures one shooter. If ctx ends, the score holds the games finished.
func (b Bench) Run(ctx context.Context, shooter Contender) (Score, error) {
	size := batchSize
	if b.Learn > 0 {
		size = 1 // each opponent meets a shooter that knows nothing yet
	}
	run := &benchRun{Bench: b, score: Score{Shots: Histogram{}, MoveMicros: Histogram{}}}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for from := 0; from < b.Games && running.Err() == nil; from += size {
		group.Go(func() error { return run.playBatch(running, shooter, from, min(b.Games, from+size)) })
	}
	err := group.Wait()
	return run.score, cmp.Or(context.Cause(ctx), err)
}

// benchRun is a Bench that is being run, on several cores.
type benchRun struct {
	Bench
	mu    sync.Mutex
	score Score
}

// playBatch has one entrant play the games numbered from first up to end.
func (r *benchRun) playBatch(ctx context.Context, shooter Contender, first, end int) error {
	entrant := shooter.New()
	defer entrant.Close()
	for n := first; n < end; n++ {
		opponent := r.Seed.Derive("opponent", n)
		if err := r.revealEarlierFleets(entrant, opponent); err != nil {
			return err
		}
		fleet, err := r.Fleets.Fleet(r.Rules, opponent, r.Learn)
		if err != nil {
			return err
		}
		p := &timed{Player: entrant.Enter(r.Rules, opponent.Derive("shooter", r.Learn))}
		v, fault := player.Shoot(p, r.Rules, fleet)
		entrant.Debrief(player.Debrief{View: v, Won: fault == nil, Forfeit: fault != nil})
		if ctx.Err() != nil {
			return ctx.Err() // a bot that we killed has not forfeited
		}
		r.count(len(v.Shots), p.moves, fault)
	}
	return nil
}

func (r *benchRun) count(shots int, moves []time.Duration, fault error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if fault != nil {
		r.score.Forfeits.add(fault.Error())
	} else {
		r.score.Shots[shots]++
	}
	for _, took := range moves {
		r.score.MoveMicros[micros(took)]++
	}
	if r.Progress != nil {
		r.Progress()
	}
}

// revealEarlierFleets takes an entrant through the games that it is to learn
// from. They need no shots: all that they teach is in the reveal.
func (b Bench) revealEarlierFleets(e player.Entrant, opponent game.Seed) error {
	for n := range b.Learn {
		fleet, err := b.Fleets.Fleet(b.Rules, opponent, n)
		if err != nil {
			return err
		}
		e.Enter(b.Rules, opponent.Derive("shooter", n))
		e.Debrief(player.Debrief{View: game.View{Rules: b.Rules, Side: game.One}, Enemy: fleet})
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
