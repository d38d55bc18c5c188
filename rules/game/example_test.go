package game_test

import (
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

func ExamplePerSide() {
	names := game.PerSide[string]{One: "Ann", Two: "Bo"}
	fmt.Println(names.Of(game.One), "plays", names.Of(game.One.Other()))
	// Output: Ann plays Bo
}

// On a board of 2x2, each side has one ship of one square.
func ExampleGame() {
	set, _ := rules.Parse("size=2 fleet=Tug:1")
	a1 := space.Coord{Row: 1, Col: 1}
	b2 := space.Coord{Row: 2, Col: 2}

	g := game.New("example", set, game.One)
	g.Place(game.One, ship.New("Tug", a1, a1))
	g.Place(game.Two, ship.New("Tug", b2, b2))

	fmt.Println(g.Fire(game.One, []space.Coord{a1}))
	fmt.Println(g.Fire(game.One, []space.Coord{b2}))
	fmt.Println(g.Fire(game.Two, []space.Coord{a1}))
	fmt.Println(g.Winner())
	// Output:
	// [A1 miss] <nil>
	// [] it is the other side's turn
	// [A1 sunk Tug] <nil>
	// 2 true
}

// Nothing has been fired at but C3, which was a hit.
func ExampleView_Chart() {
	c3 := space.Coord{Row: 3, Col: 3}
	v := game.View{Rules: rules.Classic(), Side: game.One, Shots: []game.Shot{{By: game.One, At: c3, Outcome: game.Hit}}}
	fmt.Println(v.Chart().Marked(game.Damaged), len(v.Untried()))
	// Output: [C3] 99
}

func ExampleSeed() {
	seed := game.Seed(7)
	fmt.Println(seed.Rand().IntN(1000) == seed.Rand().IntN(1000))
	fmt.Println(seed.Derive("aim", 1) == seed.Derive("aim", 2))
	// Output:
	// true
	// false
}
