package guide

import (
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
)

// Each line here is short enough to follow its name in a menu of 40 columns.
var (
	levelLines = map[ai.Level]string{
		ai.Easy:   "shoots at random",
		ai.Medium: "follows up its hits",
		ai.Hard:   "plays the odds",
		ai.Expert: "learns where you hide",
	}
	rulesLines = map[rules.Name]string{
		"classic":      "10x10, five ships",
		"beginner":     "4x4, two ships",
		"intermediate": "8x8, three ships",
		"advanced":     "12x12, four ships",
		"tabletop":     "each hit names its ship",
		"salvo":        "a shot per ship afloat",
		"russian":      "ten ships; a hit repeats",
	}
)

// LevelLine sums up a level in a few words.
func LevelLine(level ai.Level) string {
	return levelLines[level]
}

// RulesLine sums up a built-in rule set in a few words.
func RulesLine(name rules.Name) string {
	return rulesLines[name]
}

// Level explains a level.
func Level(level ai.Level) []string {
	var about string
	switch level {
	case ai.Easy:
		about = "Easy shoots at random, even after a hit."
	case ai.Medium:
		about = "Medium shoots at random until it hits, and then beside its hits."
	case ai.Hard:
		about = "Hard finishes off a ship by the odds, but is a little careless in finding one."
	default:
		about = "Expert shoots to corner your ships, hides its own well, and remembers where you hide yours. " +
			"If you place your whole fleet with random, it is told that, and nothing else."
	}
	return []string{about, "No level can see your ships.", "  Example: play " + string(level)}
}

// Online explains how to play somebody on another machine.
func Online() []string {
	return []string{
		"To play somebody on another machine, one of you runs a server:",
		"  battleshipd --listen :8080",
		"It prints the command that joins it. There, play friend gives you a link to send, " +
			"and play anyone pairs you with the next who asks.",
	}
}
