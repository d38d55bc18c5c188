package computer

import (
	"slices"
	"strings"
	"testing"

	"battleship/board"
)

func TestFiresAtEverySquareOnce(t *testing.T) {
	p := New(dice(1))
	p.NewGame()
	seen := map[board.Square]int{}
	for range 16 {
		s := p.Aim()
		p.Learn(s, board.Miss)
		seen[s]++
	}
	for _, s := range board.Squares() {
		if seen[s] != 1 {
			t.Errorf("fired at %v %d times", s, seen[s])
		}
	}
}

var (
	b2 = board.Square{Row: 1, Col: 1}
	b3 = board.Square{Row: 1, Col: 2}
)

// wantAims checks every square that the player aims at, over many tries.
func wantAims(t *testing.T, p *Player, want string) {
	t.Helper()
	var names []string
	for range 300 {
		names = append(names, p.Aim().String())
	}
	slices.Sort(names)
	if got := strings.Join(slices.Compact(names), " "); got != want {
		t.Errorf("aims at %s, want %s", got, want)
	}
}

func TestFollowsUpAHit(t *testing.T) {
	p := New(dice(1))
	p.NewGame()
	p.Learn(b2, board.Hit)
	p.Learn(b3, board.Miss)
	wantAims(t, p, "A2 B1 C2")
}

func TestFollowsALineOfHits(t *testing.T) {
	p := New(dice(1))
	p.NewGame()
	p.Learn(b2, board.Hit)
	p.Learn(b3, board.Hit)
	wantAims(t, p, "B1 B4")
}

func TestSearchesAgainAfterSinking(t *testing.T) {
	p := New(dice(1))
	p.NewGame()
	p.Learn(b2, board.Hit)
	p.Learn(b3, board.Sunk)
	wantAims(t, p, "A1 A2 A3 A4 B1 B4 C1 C2 C3 C4 D1 D2 D3 D4")
}
