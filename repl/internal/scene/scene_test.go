package scene_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// boards returns side Two's waters, open and hidden, after it has lost its Tug and had its Ark hit.
func boards(t *testing.T, announce string) (open, hidden scene.Board) {
	t.Helper()
	r, err := record.Read(strings.NewReader(`battleship record 1
		rules size=4 fleet=Tug:2,Ark:3 firing=again announce=` + announce + `
		player 1 human
		player 2 computer easy
		1 place Tug C1-C2
		1 place Ark D1-D3
		2 place Tug A1-A2
		2 place Ark B1-B3
		1 fire A1
		1 fire A2
		1 fire B1`))
	if err != nil {
		t.Fatal(err)
	}
	open = scene.Board{Whose: "Enemy", View: r.Game.View(game.Two), Open: true}
	hidden = scene.Board{Whose: "Enemy", View: open.View}
	hidden.View.Fleet = nil
	return open, hidden
}

func wantConditions(t *testing.T, b scene.Board, tug, ark string) {
	t.Helper()
	if gotTug, gotArk := b.Condition("Tug").String(), b.Condition("Ark").String(); gotTug != tug || gotArk != ark {
		t.Errorf("the Tug is %q and the Ark %q, want %q and %q", gotTug, gotArk, tug, ark)
	}
}

func TestAnOpenBoardShowsEveryHit(t *testing.T) {
	open, _ := boards(t, "sunk")
	wantConditions(t, open, "sunk", "1 hit")
}

func TestAHiddenBoardShowsOnlyWhatWasAnnounced(t *testing.T) {
	_, hidden := boards(t, "sunk")
	wantConditions(t, hidden, "sunk", "afloat")
	_, hidden = boards(t, "hit")
	wantConditions(t, hidden, "sunk", "1 hit")
}

func TestAnOpenBoardIsAFleetAndAHiddenOneIsWaters(t *testing.T) {
	if open, hidden := boards(t, "sunk"); open.Title() != "Enemy fleet" || hidden.Title() != "Enemy waters" {
		t.Errorf("the titles are %q and %q", open.Title(), hidden.Title())
	}
}

func TestTheAttackerKnowsTheShotsButNotTheShips(t *testing.T) {
	open, _ := boards(t, "sunk")
	if v := open.Attacker(); v.Side != game.One || len(v.Shots) != 3 || len(v.Fleet) != 0 {
		t.Errorf("got %+v, want side One with three shots and no ships", v)
	}
}

func TestASoloSceneShowsOnlyItsFirstBoard(t *testing.T) {
	s := scene.Scene{IsSolo: true, Boards: [2]scene.Board{{Owner: "enemy"}, {Owner: "you"}}}
	if shown := s.Shown(); len(shown) != 1 || shown[0].Owner != "enemy" {
		t.Errorf("it shows %+v", shown)
	}
}
