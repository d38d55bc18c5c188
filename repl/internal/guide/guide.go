// Package guide explains how to play, with examples that suit the rules in force.
package guide

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// Daily explains the game of the day.
func Daily() []string {
	return []string{
		"Five ships are hidden in straight lines, and nobody fires back. Sink them all.",
		"Your score is the shots that better aim would have saved, so 0 is perfect.",
		"At the end you also see par, which is how many shots expert needs.",
		"Sink the fleet at your first try on the day, and your streak grows.",
		Firing(rules.Classic(), 1),
	}
}

// Placing shows how to place one ship.
func Placing(class ship.Class, size board.Size) string {
	const orRandom = "Or r places ships at random."
	if class.Length == 1 {
		return fmt.Sprintf("To place the %s, type a square, like a1. %s", class.Name, orRandom)
	}
	ends, direction := placementAtA1(class, size)
	return fmt.Sprintf("To place the %s, type %s or a1 %s. %s", class.Name, ends, direction, orRandom)
}

// Moving shows how to change a complete fleet, which can be done until some event.
func Moving(set rules.Set, until string) string {
	ends, _ := placementAtA1(set.Fleet[0], set.Size)
	return fmt.Sprintf("Until %s, r deals again, and %s %s moves that ship.", until, set.Fleet[0].Name, ends)
}

// Firing shows how to fire a volley of some size.
func Firing(set rules.Set, due int) string {
	if due <= 1 {
		return "To fire, type a square, like b2."
	}
	squares := set.Size.Coords()
	salvo := strings.ToLower(space.Join(squares[:min(due, len(squares))]))
	return "To fire a salvo, type its squares, like " + salvo + ", or one at a time."
}

// placementAtA1 returns the ends and the direction of a placement that starts at A1.
func placementAtA1(class ship.Class, size board.Size) (ends, direction string) {
	a1 := space.Coord{Row: 1, Col: 1}
	d := board.Right
	if class.Length > size.Cols {
		d = board.Down
	}
	return strings.ToLower("a1 " + d.From(a1, class.Length-1).String()), notation.Directions()[d]
}

// Instructions explains a whole rule set.
func Instructions(c *console.Console, set rules.Set) {
	var fleet []string
	for _, class := range set.Fleet {
		fleet = append(fleet, fmt.Sprintf("%s %d", class.Name, class.Length))
	}
	corner := space.Coord{Row: set.Size.Rows, Col: set.Size.Cols}
	c.Say("",
		c.Heading(fmt.Sprintf("How to play: %s rules", set.Name())),
		"Sink the enemy's fleet before it sinks yours. You fire first.",
		fmt.Sprintf("Rows are letters and columns are numbers, from A1 at the top left to %v.", corner),
		"Each side hides: "+strings.Join(fleet, ", ")+".",
		"A ship lies in one row or column. "+touchRule(set.Touch),
		firingRule(set.Firing),
		"Each shot is a miss or a hit. "+announceRule(set.Announce),
		"",
		Placing(set.Fleet[0], set.Size),
		Firing(set, set.VolleySize(len(set.Fleet), 0)),
		"A mistake never costs a turn. Type help for the commands.",
		"")
}

func touchRule(touch rules.Touch) string {
	if touch == rules.NoTouching {
		return "Ships may not touch, even at corners."
	}
	return "Ships may touch, but not overlap."
}

func firingRule(firing rules.Firing) string {
	switch firing {
	case rules.Again:
		return "The sides take turns, and a hit earns another shot."
	case rules.Salvo:
		return "Each turn is a salvo: one shot for each of your ships afloat."
	case rules.Single:
		return "The sides take turns, one shot each."
	}
	return fmt.Sprintf("Each turn is a salvo of %s shots, or of as many as are left.", firing)
}

func announceRule(announce rules.Announce) string {
	if announce == rules.OnHit {
		return "A ship is named at every hit."
	}
	return "A ship is named when it sinks."
}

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

// RulesChoice is RulesLine, but says outright that three of the rule sets are only sizes, and not levels.
func RulesChoice(name rules.Name) string {
	switch name {
	case "beginner":
		return "a tiny board, 4x4"
	case "intermediate":
		return "a small board, 8x8"
	case "advanced":
		return "a large board, 12x12"
	case "russian":
		return "ships apart; a hit shoots again"
	}
	return RulesLine(name)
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
		about = "Expert shoots to corner your ships, and learns where you hide them and how you search. " +
			"If you place your whole fleet with random, it is told that, and nothing else."
	}
	return []string{about, "No level can see your ships.", "  Example: play " + string(level)}
}

// Online explains how to play somebody on another machine.
func Online(isOnServer bool) []string {
	lines := []string{"If a friend has sent you a link, paste it at the menu. Or type join, and its code."}
	if !isOnServer {
		lines = []string{"If a friend has sent you a link, paste it at the menu.",
			"Otherwise one of you runs a server, and then the command that it prints:", "  battleshipd --listen :8080"}
	}
	return append(lines, "On a server, play friend gives you a link to send, "+
		"and play anyone pairs you with the next who asks.")
}
