package table_test

import (
	"context"
	"fmt"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// A person sits at side One, and the computer at side Two. Each has one ship of two squares.
func ExampleTable() {
	ctx := context.Background()
	set, _ := rules.Parse("size=3 fleet=Tug:2")
	r := record.Record{Game: game.New("example", set, game.One)}
	saveNothing := func(record.Record) {}

	t := table.New(r, time.Now, saveNothing)
	t.SeatComputer(ctx, game.Two, ai.New(ai.Easy, 1, ai.Habits{}))
	seat := t.Seat(game.One)

	a1 := space.Coord{Row: 1, Col: 1}
	a2 := space.Coord{Row: 1, Col: 2}
	seat.Do(ctx, player.Arrange{Fleet: []ship.Ship{ship.New("Tug", a1, a2)}})
	seat.Do(ctx, player.Fire{Volley: []space.Coord{a1}})

	state, _ := seat.State(ctx)
	fmt.Println(state.Phase, len(state.Shots), state.MustMove)
	// Output: battle 2 true
}
