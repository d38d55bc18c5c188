package draw_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/rulestest"
)

func TestGridsStayAlignedPastColumnNine(t *testing.T) {
	wantLines(t, draw.OwnSea(view(t, "size=2x10 fleet=2 firing=again", "A9-A10", "A1-A2", "B1 A9 B10")).Grid(draw.Palette{}, 1, 10),
		"   1 2 3 4 5 6 7 8 9 10",
		"A  . . . . . . . .[X]D",
		"B  . . . . . . . . .[o]")
	wantLines(t, draw.OwnSea(view(t, "size=2x26 fleet=3 firing=again", "A9-A11", "A1-A3", "B1 A9 A10 B8")).Grid(draw.Palette{}, 8, 11),
		"   8  9 10 11",
		"A  . [X  X] S",
		"B [o] .  .  .")
}

func TestEachShipHasALetterOfItsOwn(t *testing.T) {
	v := view(t, "size=2x5 fleet=Carrier:1,Cruiser:1,Ox:1,大和:1,Xebec:1", "A1 A2 A3 A4 A5", "", "")
	wantLines(t, draw.OwnSea(v).Grid(draw.Palette{}, 1, 5)[1:2], "A  C R A B E")
}

// battle returns the boards as one side sees them.
func battle(v game.View) scene.Scene {
	enemy := game.View{Rules: v.Rules, Side: v.Side.Other(), Shots: v.Shots}
	return scene.Scene{Boards: [2]scene.Board{
		{Owner: "enemy", Whose: "Enemy", View: enemy},
		{Owner: "you", Whose: "Your", View: v, Open: true},
	}}
}

func TestNamesInAnyScriptStayAligned(t *testing.T) {
	set, _ := rules.Parse("fleet=大和:5,Авро́ра:4,Tug:2")
	wantLines(t, draw.Screen{Columns: 80}.Fleets(battle(game.View{Rules: set, Side: game.One}))[1:5],
		"SHIP        ENEMY   YOU",
		"A 大和   5  afloat  afloat",
		"B Авро́ра 4  afloat  afloat",
		"T Tug    2  afloat  afloat")
}

func TestNothingIsWiderThanTheScreenAndColourChangesNoLayout(t *testing.T) {
	colour := regexp.MustCompile("\x1b\\[[0-9;]*m")
	for seed := range game.Seed(60) {
		v := rulestest.Game(seed).View(game.One)
		if seed%2 == 0 {
			v = game.View{Rules: rulestest.Set(seed.Rand(), 26, 20), Side: game.One}
			v.Rules.Fleet[0].Name = "大和大和大和大和大和大和大和大和大和大和"
		}
		for _, columns := range []int{30, 40, 57, 80, 200} {
			all := func(sc draw.Screen) []string {
				return slices.Concat(sc.Boards(battle(v)), sc.Placing(v), sc.Fleets(battle(v)), sc.Trend([]int{40, 55, 47}))
			}
			plain, painted := all(draw.Screen{Columns: columns}), all(draw.Screen{Columns: columns, Palette: draw.Palette{Colour: true}})
			for i, line := range plain {
				if draw.Width(line) > columns || strings.TrimSpace(colour.ReplaceAllString(painted[i], "")) != strings.TrimSpace(line) {
					t.Fatalf("seed %d at %d columns:\n%s\n%s", seed, columns, line, painted[i])
				}
			}
		}
	}
}

func TestWrapBreaksAtSpaces(t *testing.T) {
	wantLines(t, draw.Wrap("Computer fires at E4: hit on your Frigate.", 30, 2), "Computer fires at E4: hit on", "  your Frigate.")
	wantLines(t, draw.Wrap("Placed 大和大和大和 on A1", 10, 2), "Placed", "  大和大和", "  大和 on", "  A1")
	wantLines(t, draw.Wrap("Placed Tug on A1-A4", 17, 2), "Placed Tug on", "  A1-A4")
	for columns := range 6 {
		if got := strings.Join(draw.Wrap("大和 and more", columns, 16), ""); strings.ReplaceAll(got, " ", "") != "大和andmore" {
			t.Errorf("at %d columns: %q", columns, got)
		}
	}
}

func TestMissesAreEmojiUnlessTheTerminalLacksThem(t *testing.T) {
	ratings := append(make([]draw.Rating, 20), draw.Fair, draw.Poor)
	for sc, want := range map[draw.Screen]string{
		{}:                strings.Repeat("🟩", 20) + "\n🟨🟥",
		{OnlyASCII: true}: strings.Repeat("+", 20) + "\n-x",
	} {
		if got := strings.Join(sc.Misses(ratings)[:2], "\n"); got != want {
			t.Errorf("got\n%s", got)
		}
	}
}
