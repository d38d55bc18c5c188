package repl

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// This file holds the commands as they are when the games are on a server.

// onlineGame takes the place of a table. It is a match.GameControls.
type onlineGame struct {
	seat       player.Remote
	sawPlacing bool          // or else the fleet is not known to have been placed by hand
	notes      record.Record // of which berths were dealt, and nothing else
	finished   record.Record // once it has been fetched
}

func (g *onlineGame) Undo(game.Side, int) (int, error) {
	return 0, errors.New("a shot on a server cannot be undone")
}

func (g *onlineGame) NoteHelp(help record.Help) {
	g.seat.NoteHelp(help)
}

func (g *onlineGame) NoteDealt(side game.Side, berths []ship.Ship) {
	g.notes = g.notes.WithDealt(side, berths...)
}

func (g *onlineGame) NoteChosen(side game.Side, berth ship.Ship) {
	g.notes = g.notes.WithChosen(side, berth)
}

func (g *onlineGame) Dice(game.Side, int) game.Seed {
	return game.NewSeed()
}

// playOnline takes a bare "play", after a game against a person, as a rematch.
func (s *session) playOnline(args string) error {
	if (args == "" || args == "again") && s.match.CanBeRematched() {
		return s.rematch("")
	}
	if err := s.lobby.Choose(args); err != nil {
		return err
	}
	seat, err := s.config.Server.Play(s.ctx, s.lobby.Rules, s.lobby.Opponent())
	if err != nil {
		return err
	}
	s.console.Say("", "A new game: "+s.nextGame()+".")
	return s.sitOnline(seat)
}

func (s *session) rematch(string) error {
	if s.online == nil {
		return s.play("")
	}
	seat, err := s.online.seat.Rematch(s.ctx)
	if err != nil {
		return err
	}
	if s.match.AgainstRemotePerson() {
		s.console.Say("", "A new game: a rematch. It begins once you have both asked for it.")
	} else {
		s.console.Say("", "A new game: a rematch.")
	}
	return s.sitOnline(seat)
}

func (s *session) sitOnline(seat player.Remote) error {
	g := &onlineGame{seat: seat}
	setup := match.Setup{Console: s.console, Seats: []player.Seat{seat}, GameControls: g}
	setup.OnEnd = func(player.State) []string { return s.keepOnline(g) }
	m, err := match.Begin(s.ctx, setup, math.MaxInt)
	if err != nil {
		return err
	}
	s.match = m
	g.sawPlacing = m.In(match.Placing)
	s.online = g
	s.table = nil
	const invitation = "Send your friend this command, and place your fleet meanwhile:"
	link := seat.Link()
	switch {
	case link == "":
		s.console.Say(m.Introduction()...)
	case s.console.Fullscreen():
		s.console.Warn(invitation) // and each prompt gives the command
	default:
		s.console.Say(invitation, "battleship join "+link, "")
	}
	return nil
}

// keepOnline stores a finished game on this machine, and returns what to say of that.
func (s *session) keepOnline(g *onlineGame) (notice []string) {
	r, err := g.seat.Record(s.ctx)
	if err != nil {
		return []string{"The game is not stored here yet: " + prose.Plain(err.Error()) + ". Type resume to try again."}
	}
	if !r.Game.Over() { // it was abandoned
		return nil
	}
	r.Dealt = g.notes.Dealt
	if you, _ := r.Human(); !g.sawPlacing {
		r = r.WithDealt(you, r.Game.Fleet(you)...)
	}
	g.finished = r
	s.archive.NewAutosave().Save(r)
	return coach.NextLevel(r, s.archive.Recent)
}

// record returns the game in hand. A server gives that only once it is over.
func (s *session) record() (record.Record, error) {
	if s.online == nil {
		return s.table.Record(), nil
	}
	if s.online.finished.Game == nil {
		return record.Record{}, errors.New("a game on a server has a record only once it has been won")
	}
	return s.online.finished, nil
}

var errNoneOnline = errors.New("you have no unfinished game on this server: type play to start one")

func (s *session) resumeOnline(number int) error {
	seats, err := s.config.Server.Unfinished(s.ctx)
	if len(seats) == 0 {
		return cmp.Or(err, errNoneOnline)
	}
	if number < 1 || number > len(seats) {
		return fmt.Errorf("there is no game %d: type games to list them", number)
	}
	return s.sitOnline(seats[number-1])
}

func (s *session) listOnline() error {
	seats, err := s.config.Server.Unfinished(s.ctx)
	if len(seats) == 0 {
		return cmp.Or(err, errNoneOnline)
	}
	rows := [][]string{{"GAME", "RULES", "SHOTS", "AGAINST"}}
	for i, seat := range seats {
		state, err := seat.State(s.ctx, 0)
		if err != nil {
			return err
		}
		opponent := cmp.Or(state.Players[state.Side.Other()-game.One].Name, "nobody yet")
		shots := strconv.Itoa(len(state.By(state.Side)))
		rows = append(rows, []string{strconv.Itoa(i + 1), string(state.Rules.Name()), shots, opponent})
	}
	s.console.Say(s.console.Display().Table(rows)...)
	s.console.Say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}
