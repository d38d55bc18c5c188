package repl_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// lastShot is a game that the person wins by firing at B3.
func lastShot(t *testing.T, level string) string {
	path := filepath.Join(t.TempDir(), "game.txt")
	os.WriteFile(path, fmt.Appendf(nil, `battleship record 1
		rules size=4 fleet=Tug:2,Ark:3,Yawl:2 firing=again
		player 1 human
		player 2 computer %s
		1 place Tug A1-A2
		1 place Ark B1-B3
		1 place Yawl D1-D2
		2 place Tug A1-A2
		2 place Ark B1-B3
		2 place Yawl D3-D4
		%s`, level, "1 fire A1\n1 fire A2\n1 fire B1\n1 fire B2\n1 fire D3\n1 fire D4"), 0o600)
	return "resume " + path
}

func TestSunkShipsThatTouchHaveTheirOwnLetters(t *testing.T) {
	out := typed(t, seeded("classic"), lastShot(t, "easy"), "b3")
	before, after, _ := strings.Cut(out, "Fire> b3")
	wantIn(t, before, "\nA [# #]. .", "\nB [X X]. .")
	wantIn(t, after, "\nA [t t]. .", "\nB [a a a].", "\nD  . .[# #]")
}

func TestAWinAndALossLookDifferent(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), lastShot(t, "easy"), "b3"), "* *  V I C T O R Y  * *")
	wantIn(t, typed(t, seeded("classic"), lastShot(t, "easy"), "resign"), "~ ~  defeat  ~ ~")
}

func TestAfterThreeWinsTheNextLevelIsSuggested(t *testing.T) {
	as, _ := household(t)
	const suggestion = "Ready for more?"
	win := []string{lastShot(t, "easy"), "b3"}
	for range 2 {
		wantNotIn(t, typed(t, as(""), win...), suggestion)
	}
	wantIn(t, typed(t, as(""), win...), "That is 3 wins against easy. Ready for more? Type play medium.")
	wantNotIn(t, typed(t, as(""), "p easy", "resign"), suggestion)
	wantNotIn(t, typed(t, as(""), append([]string{"p hard", "resign"}, win...)...), suggestion)
	wantIn(t, typed(t, seeded("classic"), win[0], win[1], win[0], win[1], win[0], win[1]), suggestion)
	best := lastShot(t, "expert")
	wantNotIn(t, typed(t, seeded("classic"), best, "b3", best, "b3", best, "b3"), suggestion)
}
