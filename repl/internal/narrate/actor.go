package narrate

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
)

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
	if you, found := n.You(); found && side == you {
		return Actor{"You", "your"}
	} else if found && p.Kind != record.Human {
		return Actor{"Computer", "the enemy"}
	}
	name := cmp.Or(p.Name, "Player")
	if name == "Player" || name == n.players.Of(side.Other()).Name {
		name += fmt.Sprint(" ", int(side))
	}
	if MimicsReport(name) {
		name = `Player "` + name + `"`
	}
	return Actor{name, name + "'s"}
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
