// Package narrate tells what happens in a game: who fired where, and who won.
//
// Scripts rely on how its lines begin: "Placed", "You fire at", "Computer fires
// at", "You win", "You lose", and between friends "Red fires at" and "Red wins".
// So those beginnings are never coloured, and no other line may begin like them.
package narrate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// StaysHidden closes whatever is told of a game that is not over.
const StaysHidden = "The game is unfinished, so the enemy fleet stays hidden."

// DailyPlayer holds the other side of a daily game.
var DailyPlayer = record.Player{Kind: record.Computer, Name: "daily"}

// Narrator tells of one game.
type Narrator struct {
	console *console.Console
	players record.Players
}

// New returns the narrator of a game between two players.
func New(c *console.Console, players record.Players) Narrator {
	return Narrator{console: c, players: players}
}

// Matchup says who plays: "against medium", or "Red against Blue".
func (n Narrator) Matchup() string {
	if n.players.BetweenFriends() {
		return n.Actor(game.One).Name + " against " + n.Actor(game.Two).Name
	}
	opponent := n.players.Opponent()
	if opponent == DailyPlayer {
		return "against the daily fleet"
	}
	if opponent.Name == "" {
		return "against nobody yet"
	}
	return "against " + opponent.Name
}

// Placed reports ships that have been put on the board.
func Placed(ships []ship.Ship) []string {
	var reports []string
	for _, s := range ships {
		reports = append(reports, fmt.Sprintf("Placed %s on %v", s.Name, s))
	}
	return reports
}

// Shots reports shots, a line for each, with as much as the viewer may be told.
func (n Narrator) Shots(viewer game.View, shots []game.Shot) []string {
	var reports []string
	for _, run := range runsOf(shots) {
		if n.console.IsListenedTo() {
			run = hitsFirst(run)
		}
		for _, shot := range run {
			end := "."
			if shot.Outcome == game.Sunk {
				end = "!"
			}
			badge := n.console.Display().Badge(shot.Outcome, n.isWelcome(shot.By))
			reports = append(reports, n.Actor(shot.By).Does("fire")+" at "+n.answer(viewer, shot)+end+badge)
		}
	}
	return reports
}

// hitsFirst spares a listener the wait for what matters.
func hitsFirst(shots []game.Shot) []game.Shot {
	isMiss := func(s game.Shot) bool { return s.Outcome == game.Miss }
	isHit := func(s game.Shot) bool { return !isMiss(s) }
	return append(slices.DeleteFunc(slices.Clone(shots), isMiss), slices.DeleteFunc(slices.Clone(shots), isHit)...)
}

// runsOf cuts shots wherever the other side takes over.
func runsOf(shots []game.Shot) (runs [][]game.Shot) {
	for i, shot := range shots {
		if i == 0 || shot.By != shots[i-1].By {
			runs = append(runs, nil)
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], shot)
	}
	return runs
}

// answer is "B5: miss" or "C2: hit on your Cruiser".
func (n Narrator) answer(viewer game.View, shot game.Shot) string {
	answer := fmt.Sprintf("%v: %v", shot.At, shot.Outcome)
	struck := n.struckShip(viewer, shot)
	switch {
	case shot.Outcome == game.Sunk:
		return answer + " " + struck
	case struck != "":
		return answer + " on " + struck
	}
	return answer
}

// isWelcome reports whether a side's success is good news. With no "you", anyone's is.
func (n Narrator) isWelcome(side game.Side) bool {
	you, found := n.You()
	return !found || side == you
}

// struckShip is "your Cruiser" or the like, or empty if the ship is not known.
func (n Narrator) struckShip(viewer game.View, shot game.Shot) string {
	whose := n.Actor(shot.By.Other()).Whose
	if shot.By != viewer.Side && !n.players.BetweenFriends() {
		for _, own := range viewer.Fleet {
			if own.Covers(shot.At) {
				return whose + " " + n.console.Paint(draw.Danger, string(own.Name))
			}
		}
	}
	if shot.Ship == "" {
		return ""
	}
	return whose + " " + n.console.Paint(draw.Friendly, string(shot.Ship))
}

// Recap recalls the last two volleys among some shots.
func (n Narrator) Recap(set rules.Set, shots []game.Shot) (lines []string) {
	volleys := game.View{Rules: set, Shots: shots}.Volleys()
	for _, shot := range slices.Concat(volleys[max(0, len(volleys)-2):]...) {
		lines = append(lines, fmt.Sprintf("Earlier, %s shot: %v.", n.Actor(shot.By).Whose, shot))
	}
	return lines
}

// Actor is how a side is spoken of.
type Actor struct {
	Name  string // "You", "Computer" or "Red"
	Whose string // "your", "the enemy" or "Red's"
}

// Does writes the actor with a verb: "You fire", but "Computer fires".
func (a Actor) Does(verb string) string {
	if a.Name == "You" {
		return "You " + verb
	}
	return a.Name + " " + verb + "s"
}

// Actor returns how one side is spoken of.
func (n Narrator) Actor(side game.Side) Actor {
	p := n.players.Of(side)
	you, hasYou := n.You()
	if hasYou && side == you {
		return Actor{Name: "You", Whose: "your"}
	}
	if hasYou && p.Kind != record.Human {
		return Actor{Name: "Computer", Whose: "the enemy"}
	}
	name := p.Name
	if name == "" {
		name = "Player"
	}
	if name == "Player" || name == n.players.Of(side.Other()).Name {
		name += fmt.Sprint(" ", int(side))
	}
	if MimicsReport(name) {
		name = `Player "` + name + `"`
	}
	return Actor{Name: name, Whose: name + "'s"}
}

// You returns the side that is spoken to as "you", or else One and false. Between
// friends there is none, and nor is there between two programs.
func (n Narrator) You() (side game.Side, found bool) {
	if n.players.BetweenFriends() {
		return game.One, false
	}
	return n.players.Human()
}

// MimicsReport reports whether a line that begins with a name could be taken for one of
// those that scripts rely on.
func MimicsReport(name string) bool {
	words := notation.Words(name)
	if len(words) == 0 {
		return false
	}
	if words[0] == "you" || words[0] == "computer" || strings.HasPrefix(words[0], "placed") {
		return true
	}
	return slices.ContainsFunc(words[1:], func(word string) bool {
		return word == "fires" || word == "wins" || word == "layouts"
	})
}
