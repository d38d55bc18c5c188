package narrate

import (
	"slices"

	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Battle returns the boards of a game that is not over: the enemy's waters and the
// viewer's own fleet. Between friends it is only the two public boards.
func (n Narrator) Battle(viewer game.View) scene.Scene {
	s := Private(viewer)
	if n.players.BetweenFriends() {
		s = scene.Scene{Boards: [2]scene.Board{n.hidden(viewer, game.One), n.hidden(viewer, game.Two)}}
		if viewer.Side == game.One {
			s.Focus = 1
		}
	}
	return n.withReports(s, viewer)
}

// withReports adds the words that fullscreen needs, to tell of the shots on each board.
func (n Narrator) withReports(s scene.Scene, viewer game.View) scene.Scene {
	for i, b := range s.Boards {
		s.Boards[i].AttackerFires = n.Actor(b.View.Side.Other()).Does("fire")
	}
	s.Answer = func(shot game.Shot) string { return n.answer(viewer, shot) }
	return s
}

// Private returns the boards as the viewer alone may see them.
func Private(viewer game.View) scene.Scene {
	return scene.Scene{IsSolo: len(viewer.Fleet) == 0, Boards: [2]scene.Board{scene.Enemy(viewer), scene.Own(viewer)}}
}

// Revealed returns the boards with both fleets shown.
func (n Narrator) Revealed(viewer game.View, enemyFleet []ship.Ship) scene.Scene {
	s := n.withReports(Private(viewer), viewer)
	s.Boards[0].View.Fleet = enemyFleet
	s.Boards[0].Open = true
	if _, found := n.You(); found {
		return s
	}
	s.IsSolo = false
	for i, b := range s.Boards {
		s.Boards[i].Whose = n.Actor(b.View.Side).Whose
	}
	if n.players.BetweenFriends() && viewer.Side == game.One {
		slices.Reverse(s.Boards[:]) // each stays where it was in battle
	}
	return s
}

func (n Narrator) hidden(viewer game.View, owner game.Side) scene.Board {
	actor := n.Actor(owner)
	return scene.Board{Owner: actor.Name, Whose: actor.Whose, View: scene.Announced(viewer, owner)}
}
