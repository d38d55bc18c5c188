package repl_test

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheDailyGameEndsWithParAndAResultThatNamesNoSquare(t *testing.T) {
	t.Parallel()
	config, _ := stored(t, "beginner") // the day's rules are classic, whatever is chosen
	const fleet = "d2 e2 f2 g2 h2 e4 e5 e6 e7 b5 b6 b7 d8 d9 d10 h9 i9"
	out := typed(t, config, strings.Fields("daily a1 "+fleet+" menu review")...)
	wantIn(t, out, "today's fleet is still to play", "\nDaily 2026-03-14: 18 shots, par 35. Streak: 1 day.",
		"today's fleet is sunk", "Review of your shots")
	wantIn(t, out, "\nA  o . . .", "\nD  .[X]. .") // only the latest shot has brackets
	wantNotIn(t, out, "fires at", "YOUR FLEET", "Hiding")
	_, toPaste, _ := strings.Cut(out, "To paste:\n")
	toPaste, _, _ = strings.Cut(toPaste, "Type p")
	if toPaste != "Battleship 2026-03-14: 18 (-17)\n.xxxx#xxx# xx#xx#x#\n" ||
		regexp.MustCompile(`[A-J]\d`).MatchString(toPaste) {
		t.Errorf("the result to paste is %q", toPaste)
	}
}
