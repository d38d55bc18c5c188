package coach

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules/game"
)

// Hinter gives the hints of one game.
type Hinter struct {
	Coach          analysis.Coach
	gaveSmallPrint bool
}

// Hint names the squares that expert would fire at next, and says why. Some of a salvo may have
// been aimed already.
func (h *Hinter) Hint(c *console.Console, v game.View, aimed []space.Coord) {
	a := h.Coach.Advise(v)
	if len(aimed) > 0 {
		rest := slices.DeleteFunc(a.Volley, func(at space.Coord) bool { return slices.Contains(aimed, at) })
		c.Say(fmt.Sprintf("Try %s, to go with %s.", space.Join(rest[:v.Due-len(aimed)]), space.Join(aimed)))
		return
	}
	more := ""
	if !h.gaveSmallPrint {
		more = smallPrint(a)
		h.gaveSmallPrint = more != ""
	}
	c.Say("Try " + reason(v, a) + more)
}

// Explain returns expert's squares, a colon and the whole reason.
func Explain(coach analysis.Coach, v game.View) string {
	a := coach.Advise(v)
	return reason(v, a) + smallPrint(a)
}

func reason(v game.View, a analysis.Advice) string {
	if len(a.Volley) == 1 {
		return fmt.Sprintf("%v: %s.", a.Volley[0], merit(v, a))
	}
	return fmt.Sprintf("%s: %v leads because %s.", space.Join(a.Volley), a.Volley[0], merit(v, a))
}

// smallPrint says why those are not just the likeliest squares, if they are not.
func smallPrint(a analysis.Advice) string {
	likeliest := a.Odds.Best(len(a.Volley))
	least := a.Odds.At(likeliest[len(likeliest)-1])
	if slices.ContainsFunc(a.Volley[1:], func(at space.Coord) bool { return a.Odds.At(at) < least }) {
		return defence(a) + " The rest are not just the likeliest: expert picks each allowing for those before it."
	}
	return defence(a)
}

// merit says what is good about the first square.
func merit(v game.View, a analysis.Advice) string {
	at := a.Volley[0]
	if a.Odds.At(at) == 1 {
		return "every layout that fits has a ship there"
	}
	chance := speak.Percent(a.Odds.At(at))
	if !a.Odds.Exact {
		chance = "an estimated " + chance
	}
	chart := v.Chart()
	if hit, found := hitBeside(chart, at, 2); found {
		return fmt.Sprintf("it continues your line of hits from %v, with %s to hit", hit, chance)
	}
	if hit, found := hitBeside(chart, at, 1); found {
		return fmt.Sprintf("it lies beside your hit at %v, with %s to hit", hit, chance)
	}
	if a.Reason == analysis.IsLikeliest {
		return fmt.Sprintf("no square has more ways to hold a ship, with %s to hit", chance)
	}
	return fmt.Sprintf("it has %s to hit", chance)
}

// defences says why a choice is better than the likeliest square.
var defences = map[analysis.Reason]string{
	analysis.IsAsLikely: "that is too close to matter",
	analysis.IsFavoured: "that is for a random fleet: whoever chooses theirs is likelier to hide at SQUARE",
	analysis.Finishes:   "SQUARE may be part of a ship that you have hit, which must be sunk anyway",
	analysis.AlsoHunts:  "a miss at SQUARE would do more to find the ships that you have not hit",
	analysis.FindsShort: "SQUARE is likelier to hold a LENGTH-square ship, and the shortest takes longest to find",
	analysis.IsOnNet:    "SQUARE fits the net: the fewest squares that a LENGTH-square ship cannot slip between",
	analysis.FitsLater:  "expert also counts what a miss leaves for later shots, and then SQUARE comes first",
}

func defence(a analysis.Advice) string {
	likeliest := a.Odds.Best(1)[0]
	chance := speak.Percent(a.Odds.At(likeliest))
	if slices.Contains(a.Volley, likeliest) || chance == speak.Percent(a.Odds.At(a.Volley[0])) {
		return ""
	}
	blanks := strings.NewReplacer("SQUARE", a.Volley[0].String(), "LENGTH", strconv.Itoa(a.Shortest))
	return fmt.Sprintf(" %v has %s, but %s.", likeliest, chance, blanks.Replace(defences[a.Reason]))
}

// hitBeside returns a neighbour of c that begins a line of one or two hits.
func hitBeside(chart game.Chart, c space.Coord, length int) (hit space.Coord, found bool) {
	for _, d := range board.Directions() {
		if chart.At(d.From(c, 1)) == game.Damaged && chart.At(d.From(c, length)) == game.Damaged {
			return d.From(c, 1), true
		}
	}
	return space.Coord{}, false
}
