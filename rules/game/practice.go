package game

import (
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// Practice is shooting at a fleet that does not shoot back, which is how a
// player's aim is measured. The shooter is side One and never loses a ship.
type Practice struct {
	rules  rules.Set
	target navy
	shots  []Shot
}

// NewPractice hides a whole, legal fleet.
func NewPractice(set rules.Set, fleet []ship.Ship) (*Practice, error) {
	if err := set.CheckFleet(fleet); err != nil {
		return nil, err
	}
	return &Practice{rules: set, target: newNavy(set.Size, fleet)}, nil
}

// Fire plays one volley and returns the answers. A refusal changes nothing.
func (p *Practice) Fire(volley []space.Coord) ([]Shot, error) {
	if p.Over() {
		return nil, ErrOver
	}
	if err := rules.CheckVolley(p.target.waters, volley, p.due()); err != nil {
		return nil, err
	}
	shots := p.target.receive(One, volley, p.rules.Announce)
	p.shots = append(p.shots, shots...)
	return shots, nil
}

// Over reports whether the whole fleet is sunk.
func (p *Practice) Over() bool {
	return len(p.shots) > 0 && p.shots[len(p.shots)-1].Outcome == Sunk && p.target.afloat() == 0
}

// View returns all that the shooter may know.
func (p *Practice) View() View {
	set := p.rules
	set.Fleet = slices.Clone(set.Fleet)
	return View{Rules: set, Side: One, Shots: slices.Clone(p.shots), Due: p.due()}
}

func (p *Practice) due() int {
	return p.rules.VolleySize(len(p.rules.Fleet), len(p.shots))
}
