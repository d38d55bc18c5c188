package console

import (
	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
)

// Display turns each thing that happens into lines. draw.Screen does that with
// grids, and speak.Voice with sentences, so no other code asks which is in use.
//
// Reports are sentences that every display must give, in order.
type Display interface {
	// Prompt ends the words of a prompt.
	Prompt(text string) string
	// Entry is a row of a menu, whose words take up to some width.
	Entry(width int, word, meaning string) []string
	// Table is rows under the first, their heading.
	Table(rows [][]string) []string

	// Placing is a fleet that is being placed.
	Placing(v game.View) []string
	// Rearranged follows a change to that fleet.
	Rearranged(v game.View, reports []string) []string

	// Boards is both boards, when they have been asked for.
	Boards(s scene.Scene) []string
	// Fleets is the state of every ship.
	Fleets(s scene.Scene) []string
	// Moved follows shots that are fired, or taken back. When a battle is taken up, the recap
	// tells of its latest shots.
	Moved(s scene.Scene, recap, reports []string) []string

	// Badge follows the report of a shot that has struck. Welcome says that it is good news for the viewer.
	Badge(outcome game.Outcome, welcome bool) string
	// Banner stands above the result of a game.
	Banner(won bool) []string

	// Odds is the chance of a hit on each untried square.
	Odds(v game.View, chances map[space.Coord]float64, summary []string) []string
	// Example is the enemy's waters before a shot, with some squares that would have been better.
	Example(v game.View, fired space.Coord, better []space.Coord) []string
	// Hiding is the share of the player's fleets that lay on each square.
	Hiding(size board.Size, shares map[space.Coord]float64, summary string) []string
	// Trend is some figures, oldest first.
	Trend(values []int) []string
	// Bar is a share from 0 to 1, in a table.
	Bar(share float64) string
	// Misses is how well each miss of a game was aimed.
	Misses(ratings []draw.Rating) []string
}
