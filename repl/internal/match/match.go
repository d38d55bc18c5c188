// Package match plays one game at the keyboard. It turns lines into actions for a
// seat, and shows what comes back. It never holds the game itself, so it knows
// only what its seat may know.
package match

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/ship"
)

// GameControls is what a table on this machine offers beyond its seats.
type GameControls interface {
	// Undo takes back up to some turns of a side, and returns how many.
	Undo(side game.Side, turns int) (int, error)
	// NoteHelp records that the game has been made easier.
	NoteHelp(help record.Help)
	// NoteDealt records that dice chose some berths, before they are placed.
	NoteDealt(side game.Side, berths []ship.Ship)
	// NoteChosen records that the person chose one.
	NoteChosen(side game.Side, berth ship.Ship)
	// Dice returns the seed for a side's nth random fleet.
	Dice(side game.Side, n int) game.Seed
}

// Setup is what a match is handed.
type Setup struct {
	Console *console.Console
	// Seats is the person's seat, or two friends' seats with side One's first.
	Seats        []player.Seat
	GameControls GameControls
	Note         string // for the title
	// OnEnd, if set, is called once when the game is over. What it returns is
	// said after the result.
	OnEnd func(player.State) (notice []string)
}

// Match is a game as it is played at this keyboard.
type Match struct {
	ctx      context.Context
	console  *console.Console
	narrator narrate.Narrator
	controls GameControls
	onEnd    func(player.State) []string
	notice   []string // that it returned
	note     string
	friends  *friends      // nil unless two people share the keyboard
	remote   player.Remote // nil unless the seat is on a server
	cutOff   bool          // from that server, as the person has been told
	hurried  bool          // the person has been warned that their time for this move is short

	seat          player.Seat   // of whoever is at the keyboard
	state         player.State  // the latest from that seat
	shotsTold     int           // how many of its shots have been reported
	earlierFleets [][]ship.Ship // that side's fleet before each change, for undo
	partial       partial
	cursor        cursor
	lookingHome   bool          // the window has the player's own board in focus, for one prompt
	heldBack      []space.Coord // a volley that got a warning, and is fired if typed again
}

// Begin takes up a game, new or resumed, and shows how it stands. The first
// shots, as many as told, were reported in an earlier run.
func Begin(ctx context.Context, s Setup, told int) (*Match, error) {
	m := &Match{
		ctx: ctx, console: s.Console, controls: s.GameControls, onEnd: s.OnEnd, seat: s.Seats[0], shotsTold: told,
	}
	m.note = s.Note
	m.cursor = cursor{Match: m}
	m.remote, _ = m.seat.(player.Remote)
	if err := m.refresh(); err != nil {
		return nil, err
	}
	m.shotsTold = min(told, len(m.state.Shots))
	if len(s.Seats) == 2 {
		if err := m.seatFriends(s.Seats); err != nil {
			return nil, err
		}
	}
	if !m.In(Battle | FriendBattle) {
		m.showChange()
		return m, nil
	}
	recap := m.narrator.Recap(m.state.Rules, m.state.Shots[:m.shotsTold])
	m.console.Resumed(m.battleScene(), recap, m.reportShots())
	return m, nil
}

// View returns what the side at the keyboard may know.
func (m *Match) View() game.View {
	return m.state.View
}

// Players returns who is playing.
func (m *Match) Players() [2]record.Player {
	return m.state.Players
}

// Consult marks the game as helped, and returns the view for a coach to work from.
func (m *Match) Consult(help record.Help) game.View {
	m.controls.NoteHelp(help)
	return m.state.View
}

// Resign gives the game up, for the side at the keyboard.
func (m *Match) Resign() error {
	if err := m.do(player.Resign{}); err != nil {
		return err
	}
	m.showChange()
	return nil
}

// do is the one way in which a match acts. It shows nothing. Between friends it then
// passes the keyboard to whoever must fire.
func (m *Match) do(a player.Action) error {
	if err := m.retry(func() error { return m.seat.Do(m.ctx, a) }); err != nil {
		return inPlayersWords(err)
	}
	if err := m.refresh(); err != nil {
		return err
	}
	if m.In(FriendBattle) && m.state.Turn != m.state.Side {
		return m.passKeyboard(m.state.Turn)
	}
	return nil
}

// refresh fetches the seat's latest state.
func (m *Match) refresh() error {
	return m.fetch(0)
}

func (m *Match) fetch(after player.Version) error {
	return m.retry(func() error {
		state, err := m.seat.State(m.ctx, after)
		if err == nil {
			m.adopt(state)
		}
		return err
	})
}

// adopt takes up a new state.
func (m *Match) adopt(state player.State) {
	before := m.state
	m.state = state
	if !slices.Equal(before.Fleet, state.Fleet) || len(before.Shots) != len(state.Shots) || before.Side != state.Side {
		m.partial = partial{}
		m.hurried = false
	}
	m.narrator = narrate.New(m.console, state.Players)
	if m.remote != nil && before.Version > 0 {
		m.noteRestore(before)
		m.announceOpponent(before)
		m.announceCompany(before.Company)
	}
}

// showChange shows how the game stands, and the shots that are new.
func (m *Match) showChange() {
	switch {
	case m.In(Finished):
		m.showEnd()
	case m.In(Arranging):
		m.console.Placing(m.state.View)
		m.turnToEnemy()
	default:
		m.console.Moved(m.battleScene(), m.reportShots())
	}
}

func (m *Match) showEnd() {
	m.console.EndPrivate()
	if m.onEnd != nil {
		m.notice = m.onEnd(m.state)
	}
	if m.state.Result.Winner == 0 {
		m.console.Say("The game was given up before it began, so nobody wins. Type p for another.")
		return
	}
	m.narrator.End(m.state, m.state.Shots[m.shotsTold:])
	m.console.Say(m.notice...)
	m.tellScore()
	again, word := "p for another game", "p"
	if m.AgainstRemotePerson() {
		again, word = "rematch to play again", "rematch"
	}
	whole := []string{"Type " + again + ", review to judge your shots, stats, or q to quit."}
	brief := []string{"Type " + word + ", review, stats or quit."}
	m.console.Tell(console.Message{whole, brief, brief, nil})
}

// ShowResult shows again how a finished game ended.
func (m *Match) ShowResult() {
	if m.In(Finished) && m.state.Result.Winner != 0 {
		m.narrator.End(m.state, nil)
		m.console.Say(m.notice...)
	}
}

// reportShots returns the reports of the shots that have not been told of.
func (m *Match) reportShots() console.Message {
	news := m.state.Shots[m.shotsTold:]
	m.shotsTold = len(m.state.Shots)
	return m.narrator.Shots(m.state.View, news)
}

func (m *Match) battleScene() scene.Scene {
	s := m.narrator.Battle(m.state.View)
	who := m.narrator.Matchup()
	if m.friends != nil {
		s.Focus = int(m.state.Side.Other() - game.One)
		who = m.name() + " to fire at " + m.narrator.Actor(m.state.Side.Other()).Whose + " waters"
	}
	s.Title = fmt.Sprintf("Turn %d, %s rules, %s", turnNumber(m.state.View), m.state.Rules.Name(), cmp.Or(m.note, who))
	return s
}

// turnNumber is the number of the side's next volley.
func turnNumber(v game.View) int {
	turn := 1
	for _, volley := range v.Volleys() {
		if volley[0].By == v.Side {
			turn++
		}
	}
	return turn
}

func (m *Match) unplaced() []ship.Class {
	return m.state.Rules.Unplaced(m.state.Fleet)
}
