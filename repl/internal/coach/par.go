package coach

import (
	"context"
	"fmt"
	"math"
	"sync"

	"github.com/battleship/battleship/rules/game"
)

// pars keeps each par that has been worked out, since a server's visitors all ask for the same one.
var pars = struct {
	sync.Mutex
	byFleet map[string]int
}{byFleet: map[string]int{}}

// Par is the shots that expert needs against the fleet of a daily game, on average.
func Par(ctx context.Context, g *game.Game) (int, error) {
	pars.Lock()
	defer pars.Unlock()
	fleet := g.Fleet(game.Two)
	key := fmt.Sprint(fleet)
	if par, isKnown := pars.byFleet[key]; isKnown {
		return par, nil
	}
	t, err := try(ctx, g, fleet, func() {})
	if err != nil {
		return 0, err
	}
	par := int(math.Round(t.Mean))
	pars.byFleet[key] = par
	return par, nil
}
