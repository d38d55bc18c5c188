// Package arena plays many games on all cores, and keeps their statistics.
//
// Work is cut into batches whose size does not depend on the number of cores,
// and every game has its own seed, so a seed gives the same results anywhere.
// Only totals are kept, so memory does not grow with the number of games.
package arena

import (
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/series"
)

// batchSize is the most games that one entrant plays in a row.
const batchSize = 100

// Contender is a player that can be entered in several series at once.
type Contender struct {
	Name player.Name
	New  func() series.Entrant
}
