// Package match plays one game at the keyboard. It turns typed lines into actions for a
// seat, and shows what comes back. It never holds the game itself, so it knows
// only what its seat may know.
package match

import (
	"context"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// Match is a game as it is played at this keyboard. An empty Match stands for no game at all.
type Match struct {
	Setup // a field with no name, so m.Seat is short for m.Setup.Seat
	ctx   context.Context

	state     player.State // the latest from the seat
	shotsTold int          // how many of its shots have been reported
	notice    []string     // what OnEnd returned

	earlierFleets [][]ship.Ship // the fleet before each change to it, for undo
	partial       partialMove   // the part of a move that has been typed so far
	warnedOf      []space.Coord // a volley that got a warning, and is fired if it is typed again

	friends friends // empty unless two people share the keyboard

	// These are only for fullscreen.
	cursor cursor
	Menu   *screen.Menu // if set, it is shown in place of a game that is over
}

// Setup is what a match needs.
type Setup struct {
	Console  *console.Console
	Seat     player.Seat // the seat of the person at the keyboard
	Controls Controls

	// The rest may be left out.

	// OnEnd is called once, when the game is over. The lines that it returns follow the result.
	OnEnd func() []string
	// Subtitle stands over the boards, in place of words such as "against medium".
	Subtitle string
	// PlayAgain is the command to suggest for another game, if that is not p.
	PlayAgain string
}

// Controls is what a person can do to a game, besides making moves. A table.Table has these methods.
// It notes how each ship was placed because the expert level learns only from a person's own choices.
type Controls interface {
	// Undo takes back up to some turns of a side, and returns how many.
	Undo(side game.Side, turns int) (int, error)
	// FleetSeed returns the seed for a side's nth random fleet.
	FleetSeed(side game.Side, n int) game.Seed
	// NoteRandom records that some ships are about to be placed at random.
	NoteRandom(side game.Side, ships []ship.Ship)
	// NoteByHand records that a ship is about to be placed where the person chose.
	NoteByHand(side game.Side, s ship.Ship)
	// PlacedAtRandom returns how many of a side's ships lie where chance put them.
	PlacedAtRandom(side game.Side) int
}

// Begin takes up a game, new or resumed, and shows how it stands. The first shotsTold
// shots are not reported, because that was done when they were fired.
func Begin(ctx context.Context, setup Setup, shotsTold int) (*Match, error) {
	m := &Match{Setup: setup, ctx: ctx}
	if err := m.refresh(); err != nil {
		return nil, err
	}
	m.recallChanges()
	m.showStart(shotsTold)
	return m, nil
}

// State returns what the side at the keyboard may know.
func (m *Match) State() player.State {
	return m.state
}

// Resign gives the game up, for the side at the keyboard. A person is asked first, but a script is not.
func (m *Match) Resign() error {
	if m.Console.Interactive() && !m.Console.Confirm("Give up this game? To leave it for later, use menu instead.") {
		m.Console.Say("The game goes on.")
		return nil
	}
	if err := m.do(player.Resign{}); err != nil {
		return err
	}
	m.ShowChange()
	return nil
}

// do hands an action to the seat, and then looks at what has happened. It shows nothing.
func (m *Match) do(a player.Action) error {
	if err := m.Seat.Do(m.ctx, a); err != nil {
		return inPlayersWords(err)
	}
	if err := m.refresh(); err != nil {
		return err
	}
	return m.passKeyboardIfDue()
}

// refresh asks the seat for its latest state.
func (m *Match) refresh() error {
	state, err := m.Seat.State(m.ctx)
	if err != nil {
		return err
	}
	m.Update(state)
	return nil
}

// Update replaces what the match knows with a later state. It shows nothing.
func (m *Match) Update(state player.State) {
	before := m.state
	m.state = state
	if !slices.Equal(before.Fleet, state.Fleet) || len(before.Shots) != len(state.Shots) {
		m.partial = partialMove{} // it was meant for a position that has gone
	}
	if !state.Follows(before.View) { // shots were taken back, so there are no new ones to report
		m.shotsTold = len(state.Shots)
	}
}

// Phase is how far a match has got. It is finer than player.Phase.
type Phase int

// The phases, in order.
const (
	NoGame       Phase = iota
	Placing            // some ships are still to place
	Ready              // the fleet is complete, and nobody has fired: a ship can still be moved
	AwaitingDone       // instead of Ready, when two friends share the keyboard
	Battle
	Finished
)

// Phase returns how far the match has got.
func (m *Match) Phase() Phase {
	switch {
	case m.Seat == nil:
		return NoGame
	case m.state.Phase == player.Over:
		return Finished
	case m.BetweenFriends():
		return m.friendsPhase()
	case m.state.Phase == player.Placing && !m.isFleetComplete():
		return Placing
	case m.isFleetComplete() && len(m.state.Shots) == 0:
		return Ready
	}
	return Battle
}

// InGame reports whether a game has begun, and is not over.
func (m *Match) InGame() bool {
	return m.Phase() != NoGame && m.Phase() != Finished
}

// CanPlace reports whether a ship can be placed or moved.
func (m *Match) CanPlace() bool {
	return m.InGame() && m.Phase() != Battle
}

// CanFire reports whether the fleet is ready, so that a typed square is a shot.
func (m *Match) CanFire() bool {
	return m.Phase() == Ready || m.Phase() == Battle
}

func (m *Match) isFleetComplete() bool {
	return len(m.state.Fleet) == len(m.state.Rules.Fleet)
}
