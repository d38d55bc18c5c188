package computer

import (
	"math/rand"
	"slices"

	"battleship/board"
)

// Player is the computer's side of the game.
type Player struct {
	dice    *rand.Rand
	untried []board.Square
	hits    []board.Square // hits that are worth following up
}

// New makes a player whose luck all comes from dice.
func New(dice *rand.Rand) *Player {
	return &Player{dice: dice}
}

// NewGame starts afresh, and gives a board with a fleet hidden on it.
func (p *Player) NewGame() *board.Board {
	p.untried = board.Squares()
	p.hits = nil
	return HideFleet(p.dice)
}

// Aim chooses a square that has not been tried.
func (p *Player) Aim() board.Square {
	if ends := p.lineEnds(); len(ends) > 0 {
		return pick(ends, p.dice)
	}
	if near := p.besideHits(); len(near) > 0 {
		return pick(near, p.dice)
	}
	return pick(p.untried, p.dice)
}

// Learn tells the player what its shot found.
func (p *Player) Learn(s board.Square, result board.Result) {
	i := slices.Index(p.untried, s)
	p.untried = slices.Delete(p.untried, i, i+1)
	switch result {
	case board.Hit:
		p.hits = append(p.hits, s)
	case board.Sunk:
		// Some hits may have been on the other ship. The search will find it again.
		p.hits = nil
	}
}

// besideHits lists the untried squares that touch a hit.
func (p *Player) besideHits() []board.Square {
	var near []board.Square
	for _, hit := range p.hits {
		for _, s := range hit.Neighbours() {
			if slices.Contains(p.untried, s) {
				near = append(near, s)
			}
		}
	}
	return near
}

// lineEnds lists the untried squares that would continue a line of two hits.
func (p *Player) lineEnds() []board.Square {
	var ends []board.Square
	for _, hit := range p.hits {
		for _, next := range hit.Neighbours() {
			beyond := board.Square{Row: 2*next.Row - hit.Row, Col: 2*next.Col - hit.Col}
			if slices.Contains(p.hits, next) && slices.Contains(p.untried, beyond) {
				ends = append(ends, beyond)
			}
		}
	}
	return ends
}
