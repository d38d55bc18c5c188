// Package rules is the only judge. It holds the rule sets, decides whether a
// placement or a shot is legal, and arranges legal fleets at random.
package rules

import (
	"slices"
	"strconv"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// The limits of a rule set.
const (
	MinSide    = 2  // rows, and columns
	MaxSide    = 26 // one row for each letter
	MaxShips   = 20
	MaxNameLen = 20 // characters in a ship's name
)

// Set is the rules of one game. Other files of this package read one from text, and write it back.
type Set struct {
	Size     board.Size
	Fleet    []ship.Class // in placing order
	Touch    Touch
	Firing   Firing
	Announce Announce
}

// Touch says whether ships may lie next to each other.
type Touch string

// The choices of Touch.
const (
	MayTouch   Touch = "yes"
	NoTouching Touch = "no" // not even at corners
)

// Announce says when a ship's name is given away.
type Announce string

// The choices of Announce.
const (
	OnSinking Announce = "sunk"
	OnHit     Announce = "hit"
)

// Name is the name of a rule set.
type Name string

// Custom is the name of every rule set that is not built in.
const Custom Name = "custom"

// Names lists the built-in rule sets.
func Names() []Name {
	return []Name{"classic", "beginner", "intermediate", "advanced", "tabletop", "salvo", "russian"}
}

// Classic returns the default rule set. fleetOf makes a ship of each length, and gives it a name.
func Classic() Set {
	return Set{
		Size:     square(10),
		Fleet:    fleetOf(5, 4, 3, 3, 2),
		Touch:    MayTouch,
		Firing:   Single,
		Announce: OnSinking,
	}
}

// Named returns a built-in rule set. The name may be in any letter case.
func Named(name Name) (Set, error) {
	name, err := prose.Pick("rule set", string(name), Names())
	if err != nil {
		return Set{}, err
	}
	s := Classic()
	switch name {
	case "beginner":
		s.Size = square(4)
		s.Fleet = fleetOf(2, 3)
	case "intermediate":
		s.Size = square(8)
		s.Fleet = fleetOf(2, 3, 4)
	case "advanced":
		s.Size = square(12)
		s.Fleet = fleetOf(2, 3, 4, 5)
	case "tabletop":
		s.Announce = OnHit
		for i, name := range []ship.Name{"Carrier", "Battleship", "Cruiser", "Submarine"} {
			s.Fleet[i].Name = name
		}
	case "salvo":
		s.Firing = Salvo
	case "russian":
		s.Fleet = fleetOf(4, 3, 3, 2, 2, 2, 1, 1, 1, 1)
		s.Touch = NoTouching
		s.Firing = Again
	}
	return s, nil
}

func square(side int) board.Size {
	return board.Size{Rows: side, Cols: side}
}

// Name returns the name of the built-in rule set that s equals, or Custom.
func (s Set) Name() Name {
	for _, name := range Names() {
		if builtIn, _ := Named(name); s.Equal(builtIn) {
			return name
		}
	}
	return Custom
}

// Clone returns a copy of the rule set that has its own list of ships.
func (s Set) Clone() Set {
	s.Fleet = slices.Clone(s.Fleet)
	return s
}

// Equal reports whether two rule sets are the same in every part.
func (s Set) Equal(other Set) bool {
	return s.Size == other.Size && slices.Equal(s.Fleet, other.Fleet) &&
		s.Touch == other.Touch && s.Firing == other.Firing && s.Announce == other.Announce
}

// Clash reports whether two ships lie too close together for these rules.
func (s Set) Clash(a, b ship.Ship) bool {
	return ship.Gap(a, b) <= s.margin()
}

// margin is the width of the water that must lie between two ships.
func (s Set) margin() int {
	if s.Touch == NoTouching {
		return 1
	}
	return 0
}

// Firing says how many shots a turn holds. Besides the choices below it can be a number, such
// as "3", for a salvo of that many.
type Firing string

// The choices of Firing that have names.
const (
	Single Firing = "single"
	Again  Firing = "again" // a hit earns another shot
	Salvo  Firing = "salvo" // one shot for each of your ships afloat
)

// MaxVolley is the most shots that a turn can hold.
const MaxVolley = MaxShips

// ShipSquares is how many squares a fleet covers.
func (s Set) ShipSquares() (total int) {
	for _, class := range s.Fleet {
		total += class.Length
	}
	return total
}

// VolleySize is how many shots a side fires in one move. It depends on how many of its own
// ships are afloat, and on how many shots it has fired, since no square is fired at twice.
func (s Set) VolleySize(afloat, fired int) int {
	if !s.HasSalvos() {
		return 1
	}
	shots := afloat
	if s.Firing != Salvo {
		shots, _ = strconv.Atoi(string(s.Firing)) // it is a number, such as "3"
	}
	return min(shots, s.Size.Rows*s.Size.Cols-fired)
}

// HasSalvos reports whether a move can hold more than one shot.
func (s Set) HasSalvos() bool {
	return s.Firing != Single && s.Firing != Again
}
