package aim

import (
	"github.com/battleship/battleship/player/ai/internal/odds"
	"github.com/battleship/battleship/rules"
)

// net finds the squares that belong in a small set of shots which no ship of
// some length can slip through. On an open board that is the chequerboard, or
// every third diagonal; among misses and wrecks it bends to fit.
//
// Each placement tells each of its squares how safely that square can be left out,
// which is when another of its squares is likely to be in; each square is
// reluctant to be in at all. A few rounds of these messages (belief propagation)
// settle on a chance for each square.
type net struct {
	squares []odds.Square // of each placement in turn
	safely  []float64     // for each of those, what its placement tells it
	out     heat          // by square: the odds that it is left out
}

// These were tuned with the huntWeights. More rounds gain nothing.
const (
	rounds       = 4
	reluctance   = 3.3   // the odds against a square being in, if no placement needs it
	strictness   = 0.978 // how nearly it is forbidden to leave a placement uncovered
	inertia      = 0.22  // how much of its last message a placement repeats
	firstMessage = 0.75  // what a placement says before it has heard anything
)

// compute works out the net for ships of one length.
func (n *net) compute(p *odds.Position, length int) {
	n.squares = n.squares[:0]
	n.safely = n.safely[:0]
	placements := p.Unhit()
	for i := range placements {
		placement := &placements[i]
		if int(placement.Length) == length && placement.Chance > odds.Negligible {
			for at := placement.First; at < placement.End; at += placement.Step {
				n.squares = append(n.squares, at)
				n.safely = append(n.safely, firstMessage)
			}
		}
	}
	n.out.reset(len(p.Tried))
	n.updateSquares()
	for range rounds {
		n.updatePlacements(length)
		n.updateSquares()
	}
}

// updatePlacements has each placement say, to each of its squares, how likely it is that one of
// the others is in.
func (n *net) updatePlacements(length int) {
	var buffer [rules.MaxSide]float64
	against := buffer[:length] // one over the chance that the square is left out
	for from := 0; from < len(n.squares); from += length {
		squares := n.squares[from:][:length]
		safely := n.safely[from:][:length]
		product := 1.0
		for i, at := range squares {
			against[i] = 1 + safely[i]/n.out[at]
			product *= against[i]
		}
		allOut := strictness / product
		for i := range safely {
			safely[i] = inertia*safely[i] + (1-inertia)*(1-allOut*against[i])
		}
	}
}

// updateSquares has each square combine what its placements have told it.
func (n *net) updateSquares() {
	for at := range n.out {
		n.out[at] = reluctance
	}
	for i, at := range n.squares {
		n.out[at] *= n.safely[i]
	}
}

// chanceIn is the chance that a square is in the net.
func (n *net) chanceIn(at int) float64 {
	return 1 / (1 + n.out[at])
}
