// Package game talks to the player. It is the only package that reads or prints.
package game

import (
	"bufio"
	"io"
	"strings"

	"battleship/board"
)

// Opponent is the other side. It is never shown the player's board.
type Opponent interface {
	// NewGame forgets the last game, and gives a board with a fleet hidden on it.
	NewGame() *board.Board
	// Aim chooses a square that it has not fired at in this game.
	Aim() board.Square
	// Learn tells it what that shot found.
	Learn(board.Square, board.Result)
}

// Game is the whole program: the menu, and the matches started from it.
type Game struct {
	console
	opponent     Opponent
	wins, losses int
}

// New makes a game that reads lines from in and prints to out.
func New(in io.Reader, out io.Writer, opponent Opponent) *Game {
	return &Game{console: console{in: bufio.NewScanner(in), out: out}, opponent: opponent}
}

// Run shows the menu until the player quits or the input ends.
func (g *Game) Run() {
	g.say("Welcome to Battleship!")
	for {
		line, ok := g.ask("(p)lay, (i)nstructions or (q)uit?")
		if !ok {
			return
		}
		switch strings.ToLower(line) {
		case "p", "play":
			if !g.play() {
				return
			}
		case "i", "instructions":
			g.say(instructions)
		case "q", "quit":
			return
		default:
			g.say("Please type p, i or q.")
		}
	}
}

// play runs one match. It reports false if the input ends first.
func (g *Game) play() bool {
	g.say("A new game begins.")
	m := newMatch(g.console, g.opponent)
	if !m.placeFleet() {
		return false
	}
	switch m.battle() {
	case abandoned:
		return false
	case won:
		g.wins++
	case lost:
		g.losses++
	}
	g.show(drawBoth(m.mine, m.theirs, showShips))
	g.say("Games so far: you %d, computer %d", g.wins, g.losses)
	return true
}
