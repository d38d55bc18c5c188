package stats

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/rules/game/record"
)

// Praise returns what to say after a game that has just been stored. For a win, that is any first
// or best, and the offer of the next level. A script or a screen reader gets only coach.NextLevel.
func Praise(c *console.Console, a *archive.Archive, r record.Record) []string {
	if !c.IsWatched() {
		return coach.NextLevel(r, a.Recent)
	}
	latest := resultOf(r)
	if !latest.Won {
		return nil
	}
	var sentences []string
	if !latest.Helped && !a.HasUnsaved() {
		games, _ := a.Finished()
		results := decodeCache(a.Cache()).readAll(games)
		keepCache(a, results)
		sentences = firstOrBest(latest, results)
	}
	if next, found := coach.LevelAbove(r.Players.Opponent()); found {
		sentences = append(sentences, fmt.Sprintf("Ready for more? Try play %s.", next))
	}
	if len(sentences) == 0 {
		return nil
	}
	return []string{c.Heading(strings.Join(sentences, " "))}
}

// firstOrBest compares a win with all the results, among which it is itself.
func firstOrBest(win *result, all []*result) []string {
	wins, sinkings, asQuick := 0, 0, 0
	for _, r := range all {
		if r.Won && !r.Helped && r.Level == win.Level {
			wins++
		}
		if r.Key == win.Key && r.Shots > 0 {
			sinkings++
			if r.Shots <= win.Shots {
				asQuick++
			}
		}
	}
	if wins == 1 {
		return []string{fmt.Sprintf("Your first win against %s!", win.Level)}
	}
	if sinkings > 1 && asQuick == 1 {
		return []string{fmt.Sprintf("Your best against %s: you have never needed so few shots!", win.Level)}
	}
	return nil
}
