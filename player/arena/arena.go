// Package arena plays many games on all cores, and keeps their statistics.
//
// Work is cut into batches whose size does not depend on the number of cores,
// and every game has its own seed, so a seed gives the same results anywhere.
// Only totals are kept, so memory does not grow with the number of games.
package arena

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/battleship/battleship/player"
)

// batchSize is the most games that one entrant plays in a row.
const batchSize = 100

// Contender is a player that can be entered in several series at once.
type Contender struct {
	Name player.Name
	New  func() player.Entrant
}

// inParallel calls do for 0 to jobs-1 on all cores, until ctx ends.
func inParallel(ctx context.Context, jobs int, do func(job int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		group.Go(func() {
			for job := int(next.Add(1)) - 1; job < jobs && ctx.Err() == nil; job = int(next.Add(1)) - 1 {
				do(job)
			}
		})
	}
	group.Wait()
}

func batches(games, size int) int {
	return (games + size - 1) / size
}
