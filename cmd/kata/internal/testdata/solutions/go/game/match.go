package game

import "battleship/board"

// outcome is how a match ended, for the player.
type outcome int

const (
	abandoned outcome = iota
	won
	lost
)

// match is one game, from placing the ships to the last shot.
type match struct {
	console
	opponent Opponent
	mine     *board.Board // the player's ships
	theirs   *board.Board // the computer's ships
}

// newMatch starts with an empty board for the player, and a hidden fleet for the computer.
func newMatch(c console, opponent Opponent) *match {
	return &match{
		console:  c,
		opponent: opponent,
		mine:     &board.Board{},
		theirs:   opponent.NewGame(),
	}
}

// battle takes turns until one side has no ships, or the input ends.
func (m *match) battle() outcome {
	for {
		m.show(drawBoth(m.mine, m.theirs, hideShips))
		m.say("Afloat: your %s; the computer's %s.", afloat(m.mine), afloat(m.theirs))
		if !m.playerTurn() {
			return abandoned
		}
		if m.theirs.AllSunk() {
			m.say("You win!")
			return won
		}
		m.computerTurn()
		if m.mine.AllSunk() {
			m.say("You lose.")
			return lost
		}
	}
}

// playerTurn asks until the player has fired one shot, or the input ends.
func (m *match) playerTurn() bool {
	return m.insist("Your shot?", "No shot", func(line string) error {
		target, err := board.ParseSquare(line)
		if err != nil {
			return err
		}
		result, err := m.theirs.Fire(target)
		if err != nil {
			return err
		}
		m.say("You fire at %v: %s", target, result)
		return nil
	})
}

// computerTurn fires the computer's shot, and tells it the answer.
func (m *match) computerTurn() {
	target := m.opponent.Aim()
	result, _ := m.mine.Fire(target) // Aim never repeats a square
	m.say("Computer fires at %v: %s", target, result)
	m.opponent.Learn(target, result)
}
