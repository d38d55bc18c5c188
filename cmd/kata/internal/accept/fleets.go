package accept

import (
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

var beginner = sync.OnceValue(func() rules.Set {
	set, _ := rules.Named("beginner")
	return set
})

// fleet is a Destroyer and a Submarine.
type fleet [2]ship.Ship

// allFleets lists every legal one. There are few enough to try each against a program's answers.
var allFleets = sync.OnceValue(func() (all []fleet) {
	set := beginner()
	for _, destroyer := range berthsOf(set.Fleet[0]) {
		for _, submarine := range berthsOf(set.Fleet[1]) {
			if f := (fleet{destroyer, submarine}); set.CheckFleet(f[:]) == nil {
				all = append(all, f)
			}
		}
	}
	return all
})

func berthsOf(class ship.Class) (berths []ship.Ship) {
	for _, c := range beginner().Size.Coords() {
		for _, d := range []board.Direction{board.Right, board.Down} {
			berths = append(berths, ship.New(class.Name, c, d.From(c, class.Length-1)))
		}
	}
	return berths
}

func (f fleet) covers(c space.Coord) bool {
	return f[0].Covers(c) || f[1].Covers(c)
}

// answer is the true one to a shot, after some earlier ones.
func (f fleet) answer(c space.Coord, earlier []space.Coord) game.Outcome {
	isUnhit := func(other space.Coord) bool { return other != c && !slices.Contains(earlier, other) }
	for _, s := range f {
		switch {
		case !s.Covers(c):
		case slices.ContainsFunc(s.Squares(), isUnhit):
			return game.Hit
		default:
			return game.Sunk
		}
	}
	return game.Miss
}

// wholeGame returns the lines that start a game, place a fleet, and fire at every square.
// Those that are left when it ends go to the menu, where they must start nothing.
func wholeGame(own fleet, dice *rand.Rand) []string {
	lines := []string{"p"}
	for _, s := range own {
		lines = append(lines, s.Bow.String()+" "+s.Stern.String())
	}
	squares := beginner().Size.Coords()
	for _, i := range dice.Perm(len(squares)) {
		lines = append(lines, squares[i].String())
	}
	return lines
}

// stuttered types each shot of a whole game twice, so that misses, hits and sunk ships are all
// fired at again.
func stuttered(game []string) []string {
	const opening = 1 + len(fleet{})
	lines := slices.Clone(game[:opening])
	for _, shot := range game[opening:] {
		lines = append(lines, shot, shot)
	}
	return lines
}
