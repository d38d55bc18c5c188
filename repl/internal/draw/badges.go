package draw

import (
	"strings"

	"github.com/battleship/battleship/rules/game"
)

// Badge follows the report of a shot on a terminal. Its shape tells the outcome, and its
// colour whether that is good news.
func (sc Screen) Badge(outcome game.Outcome, welcome bool) string {
	tone := Bad
	if welcome {
		tone = Good
	}
	switch {
	case !sc.Terminal:
		return ""
	case outcome == game.Miss:
		return " " + sc.Paint(Splash, string(Miss))
	case outcome == game.Hit:
		return " " + sc.Paint(tone, ">X<")
	}
	return " " + sc.Paint(tone, "*###*")
}

// Banner stands above the result of a game.
func (sc Screen) Banner(won bool) []string {
	if won {
		return sc.bar(Good, "*", "V I C T O R Y")
	}
	return sc.bar(Bad, "~", "defeat")
}

func (sc Screen) bar(tone Tone, pattern, word string) []string {
	const widest = 50
	side := strings.Repeat(" "+pattern, max(0, min(widest, sc.Columns-1)-len(word)-4)/4)
	return []string{sc.Paint(tone, side+"  "+word+" "+side+" ")}
}
