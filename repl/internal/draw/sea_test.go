package draw_test

import (
	"testing"

	"github.com/battleship/battleship/repl/internal/draw"
)

func TestTheEnemySeaShowsOnlyWhatWasAnnounced(t *testing.T) {
	v := view(t, "beginner", "A1-A2 B1-B3", "C1-C2 D1-D3", "C1 A1 C2 A2 A4 B2 D1 D4")
	wantLines(t, draw.EnemySea(v).Grid(draw.Palette{}, 1, 4),
		"   1 2 3 4",
		"A  . . . o",
		"B  . . . .",
		"C  # # . .",
		"D [X]. . .")
}

func TestTheEnemySeaShowsWaterThatMustBeEmpty(t *testing.T) {
	v := view(t, "size=3 fleet=1,1 touch=no", "A1 C3", "A1 C3", "A1 B2")
	wantLines(t, draw.EnemySea(v).Grid(draw.Palette{}, 1, 3),
		"   1 2 3",
		"A [#]~ .",
		"B  ~ ~ .",
		"C  . . .")
}

func TestTheOwnSeaShowsShipsAndTheEnemysShots(t *testing.T) {
	v := view(t, "beginner", "A1-A2 B1-B3", "C1-C2 D1-D3", "C1 A1 C2 A2 A4 B2 D1 D4")
	wantLines(t, draw.OwnSea(v).Grid(draw.Palette{}, 1, 4),
		"   1 2 3 4",
		"A  # # . .",
		"B  S X S .",
		"C  . . . .",
		"D  . . .[o]")
}
