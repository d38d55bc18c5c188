package coach

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules/game/record"
)

// enoughWins is how many it takes for the next level to be suggested.
const enoughWins = 3

// NextLevel suggests a harder level, if the game just played was a win, and among the recent
// games, which include it, the person has beaten that level often and tried no harder one.
func NextLevel(latest record.Record, recent func() []record.Record) []string {
	levels := ai.Levels()
	level, won := levelAndResult(latest)
	if !won || level < 0 || level == len(levels)-1 {
		return nil
	}
	wins, losses := 0, 0
	for _, r := range recent() {
		other, won := levelAndResult(r)
		switch {
		case other > level:
			return nil
		case other == level && won:
			wins++
		case other == level:
			losses++
		}
	}
	if wins < enoughWins || wins <= losses {
		return nil
	}
	return []string{fmt.Sprintf("That is %d wins against %s. Ready for more? Type play %s.",
		wins, levels[level], levels[level+1])}
}

// levelAndResult returns the opponent's place among the levels, or -1, and whether the person won.
func levelAndResult(r record.Record) (level int, won bool) {
	you, _ := r.Players.Human()
	opponent := r.Players.Opponent()
	winner, over := r.Game.Winner()
	if opponent.Kind != record.Computer || !over {
		return -1, false
	}
	return slices.Index(ai.Levels(), ai.Level(opponent.Name)), winner == you
}

// LevelAbove returns the level that is one harder than a player, if that is a level and not the hardest.
func LevelAbove(p record.Player) (ai.Level, bool) {
	levels := ai.Levels()
	i := slices.Index(levels, ai.Level(p.Name))
	if p.Kind != record.Computer || i < 0 || i == len(levels)-1 {
		return "", false
	}
	return levels[i+1], true
}
