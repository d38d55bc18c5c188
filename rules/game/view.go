package game

import (
	"slices"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/ship"
)

// Outcome is what a shot did.
type Outcome int

// The outcomes.
const (
	Miss Outcome = iota
	Hit
	Sunk
)

// String returns "miss", "hit" or "sunk".
func (o Outcome) String() string {
	switch o {
	case Miss:
		return "miss"
	case Hit:
		return "hit"
	}
	return "sunk"
}

// Shot is one shot as it was announced.
type Shot struct {
	By      Side
	At      space.Coord
	Outcome Outcome
	Ship    ship.Name // empty unless the rules give it away
}

// String writes the announcement, such as "B5 miss" or "C2 sunk Destroyer".
func (s Shot) String() string {
	if s.Ship == "" {
		return s.At.String() + " " + s.Outcome.String()
	}
	return s.At.String() + " " + s.Outcome.String() + " " + string(s.Ship)
}

// View is all that one side may know. It is the only thing a player is shown,
// so no player can cheat.
type View struct {
	Rules rules.Set
	Side  Side        // whose view this is
	Fleet []ship.Ship // that side's own ships
	Shots []Shot      // both sides' shots, in order
	Due   int         // how many shots that side's next volley must have
}

// By lists the shots that one side has fired.
func (v View) By(side Side) []Shot {
	shots := make([]Shot, 0, len(v.Shots))
	for _, shot := range v.Shots {
		if shot.By == side {
			shots = append(shots, shot)
		}
	}
	return shots
}

// Volleys groups the shots of both sides into the moves that they were fired in.
func (v View) Volleys() [][]Shot {
	var volleys [][]Shot
	for i, shot := range v.Shots {
		// After a salvo the turn always passes, so one side's shots in a row are one salvo.
		isSameSalvo := i > 0 && v.Rules.HasSalvos() && v.Shots[i-1].By == shot.By
		if isSameSalvo {
			last := len(volleys) - 1
			volleys[last] = append(volleys[last], shot)
		} else {
			volleys = append(volleys, []Shot{shot})
		}
	}
	return volleys
}

// Follows reports whether the view has all the shots of an earlier one. It does not after an undo.
func (v View) Follows(earlier View) bool {
	n := len(earlier.Shots)
	return len(v.Shots) >= n && slices.Equal(v.Shots[:n], earlier.Shots)
}

// Untried lists the enemy's squares that have not been fired at.
func (v View) Untried() []space.Coord {
	return v.shotsChart().Marked(Untried) // a chart has a mark for each square
}

// Afloat lists the enemy's ships that have not been announced sunk.
func (v View) Afloat() []ship.Class {
	var sunk []ship.Name
	for _, shot := range v.Shots {
		if shot.By == v.Side && shot.Outcome == Sunk {
			sunk = append(sunk, shot.Ship)
		}
	}
	var afloat []ship.Class
	for _, class := range v.Rules.Fleet {
		if !slices.Contains(sunk, class.Name) {
			afloat = append(afloat, class)
		}
	}
	return afloat
}

// Waters returns the side's own board, with its ships and the shots it has taken.
func (v View) Waters() *board.Board {
	waters := newNavy(v.Rules.Size, v.Fleet).waters
	for _, shot := range v.By(v.Side.Other()) {
		waters.Attack(shot.At)
	}
	return waters
}

// EnemyWaters returns the enemy's board, as far as the side's own shots show it.
func (v View) EnemyWaters() *board.Board {
	waters := board.New(v.Rules.Size)
	for _, shot := range v.By(v.Side) {
		waters.Attack(shot.At)
		if shot.Outcome != Miss {
			waters.Occupy(shot.At)
		}
	}
	return waters
}
