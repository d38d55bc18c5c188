package arena

import (
	"context"
	"reflect"
	"slices"
	"testing"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game"
)

func TestFixturesPlayedElsewhereInAnyOrderGiveTheSameTable(t *testing.T) {
	event := Tournament{Rules: beginner(), Games: 6, Seed: 3, Players: []Contender{level(ai.Easy), quits(), level(ai.Hard)}}
	table := event.NewTable()
	for _, pair := range slices.Backward(event.Pairs()) {
		for n := range event.Games {
			f := event.Pairing(pair, n)
			g := game.New(f.ID, event.Rules, f.First)
			one := event.Players[pair[0]].New().Enter(event.Rules, f.Seed.Derive("side", 1))
			two := event.Players[pair[1]].New().Enter(event.Rules, f.Seed.Derive("side", 2))
			player.Play(g, one, two)
			table.Add(ResultOf(g, pair))
		}
	}
	if got, want := table.Standings(), event.Run(context.Background()); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestAResignationCountsAsAForfeitWithAReason(t *testing.T) {
	g := game.New("", beginner(), game.One)
	g.Concede(game.Concession{Side: game.One})
	if got, want := ResultOf(g, Pair{4, 2}), (Result{Winner: 2, Loser: 4, Forfeit: "resigned"}); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}
