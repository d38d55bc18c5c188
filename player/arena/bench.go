package arena

import (
	"context"
	"sync"
	"time"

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
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	score, size := Score{Shots: Histogram{}, MoveMicros: Histogram{}}, batchSize
	if b.Learn > 0 {
		size = 1 // each opponent meets a shooter that knows nothing yet
	}
	var mu sync.Mutex
	inParallel(ctx, batches(b.Games, size), func(batch int) {
		entrant, times := shooter.New(), Histogram{}
		defer entrant.Close()
		for n := batch * size; n < min(b.Games, (batch+1)*size); n++ {
			shots, forfeit, err := b.meet(ctx, entrant, b.Seed.Derive("opponent", n), times)
			if err != nil {
				fail(err)
				break
			}
			mu.Lock()
			if forfeit != nil {
				score.Forfeits.add(forfeit.Error())
			} else {
				score.Shots[shots]++
			}
			if b.Progress != nil {
				b.Progress()
			}
			mu.Unlock()
		}
		mu.Lock()
		defer mu.Unlock()
		score.MoveMicros.merge(times)
	})
	return score, context.Cause(ctx)
}

// meet shows the shooter an opponent's earlier fleets, and plays the next one.
// The earlier games need no shots: all that they teach is in the reveal.
func (b Bench) meet(ctx context.Context, e player.Entrant, opponent game.Seed, times Histogram) (shots int, forfeit, err error) {
	for n := 0; n <= b.Learn; n++ {
		fleet, err := b.Fleets.Fleet(b.Rules, opponent, n)
		if err != nil {
			return 0, nil, err
		}
		shooter := e.Enter(b.Rules, opponent.Derive("shooter", n))
		d := player.Debrief{View: game.View{Rules: b.Rules, Side: game.One}, Enemy: fleet}
		if n == b.Learn {
			d.View, forfeit = player.Shoot(timed{shooter, times}, b.Rules, fleet)
			d.Enemy, d.Won, d.Forfeit, shots = nil, forfeit == nil, forfeit != nil, len(d.View.Shots)
		}
		e.Debrief(d)
	}
	return shots, forfeit, ctx.Err()
}

// timed is a player whose every aim is timed.
type timed struct {
	player.Player
	times Histogram
}

func (t timed) Aim(v game.View) ([]space.Coord, error) {
	start := time.Now()
	volley, err := t.Player.Aim(v)
	t.times[micros(time.Since(start))]++
	return volley, err
}
