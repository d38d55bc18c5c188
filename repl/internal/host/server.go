package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// Server is the Host for games on a server.
type Server struct {
	Client  player.Server
	Console *console.Console
	Lobby   *lobby.Lobby
	Archive *archive.Archive // which gets a copy of each game that is finished
	Flags   string           // that bring the person back here
}

// New implements Host.
func (s Server) New(ctx context.Context) (Game, error) {
	seat, err := s.Client.Play(ctx, s.Lobby.Rules, s.Lobby.Opponent())
	if err != nil {
		return nil, err
	}
	s.Console.Say("", "A new game: "+s.Menu().NextGame+".")
	return s.At(seat), nil
}

// At returns the game in which the person has a seat.
func (s Server) At(seat player.Remote) Game {
	return &serverGame{host: s, seat: seat}
}

// Latest implements Host.
func (s Server) Latest(ctx context.Context) (Game, error) {
	return s.Numbered(ctx, 1)
}

func (s Server) unfinished(ctx context.Context) ([]player.Remote, error) {
	seats, err := s.Client.Unfinished(ctx)
	if len(seats) == 0 {
		return nil, cmp.Or(err, errors.New("you have no unfinished game on this server: type play to start one"))
	}
	return seats, nil
}

// List implements Host. A server keeps few enough to show them all.
func (s Server) List(ctx context.Context, _ bool) error {
	seats, err := s.unfinished(ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"GAME", "RULES", "SHOTS", "AGAINST"}}
	for i, seat := range seats {
		state, err := seat.State(ctx, 0)
		if err != nil {
			return err
		}
		opponent := cmp.Or(state.Players[state.Side.Other()-game.One].Name, "nobody yet")
		shots := strconv.Itoa(len(state.By(state.Side)))
		rows = append(rows, []string{strconv.Itoa(i + 1), string(state.Rules.Name()), shots, opponent})
	}
	s.Console.Say(s.Console.Display().Table(rows)...)
	s.Console.Say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}

// Numbered implements Host.
func (s Server) Numbered(ctx context.Context, number int) (Game, error) {
	seats, err := s.unfinished(ctx)
	if err != nil {
		return nil, err
	}
	if number < 1 || number > len(seats) {
		return nil, fmt.Errorf("there is no game %d: type games to list them", number)
	}
	return s.At(seats[number-1]), nil
}

// Menu implements Host. It always offers to resume, since asking the server would hold up the menu.
func (s Server) Menu() Menu {
	opponent := strings.Replace(string(s.Lobby.Opponent()), "friend", "a friend", 1)
	people := [2]Entry{{"play friend", "get a link to send"}, {"play anyone", "the next who asks"}}
	return Menu{fmt.Sprintf("%s rules, against %s, online", s.Lobby.Rules.Name(), opponent), true, people}
}

// serverGame is a seat on a server. It is also the match's GameControls.
type serverGame struct {
	host       Server
	seat       player.Remote
	match      *match.Match
	sawPlacing bool          // or else the fleet is not known to have been placed by hand
	notes      record.Record // of which berths were dealt, and nothing else
	finished   record.Record // once it has been fetched
}

func (g *serverGame) Begin(ctx context.Context) (_ *match.Match, err error) {
	c := g.host.Console
	setup := match.Setup{Console: c, Seats: []player.Seat{g.seat}, GameControls: g}
	setup.OnEnd = func(player.State) []string { return g.keep(ctx) }
	if g.match, err = match.Begin(ctx, setup, math.MaxInt); err != nil {
		return nil, err
	}
	g.sawPlacing = g.match.In(match.Placing)
	const invitation = "Send your friend this command, and place your fleet meanwhile:"
	switch {
	case g.Reminder() == "":
		c.Say(g.match.Introduction()...)
	case c.Fullscreen():
		c.Warn(invitation) // and each prompt gives the command
	default:
		c.Say(invitation, g.Reminder(), "")
	}
	return g.match, nil
}

// keep stores a finished game on this machine, and returns what to say of that.
func (g *serverGame) keep(ctx context.Context) (notice []string) {
	r, err := g.seat.Record(ctx)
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
	g.host.Archive.NewAutosave().Save(r)
	return coach.NextLevel(r, g.host.Archive.Recent)
}

func (g *serverGame) Reminder() string {
	if g.seat.Link() == "" {
		return ""
	}
	return "battleship join " + g.seat.Link()
}

func (g *serverGame) Record() (record.Record, error) {
	if g.finished.Game == nil {
		return record.Record{}, errors.New("a game on a server has a record only once it has been won")
	}
	return g.finished, nil
}

func (g *serverGame) Rematch(ctx context.Context) (Game, error) {
	seat, err := g.seat.Rematch(ctx)
	if err != nil {
		return nil, err
	}
	if g.match.AgainstRemotePerson() {
		g.host.Console.Say("", "A new game: a rematch. It begins once you have both asked for it.")
	} else {
		g.host.Console.Say("", "A new game: a rematch.")
	}
	return g.host.At(seat), nil
}

func (g *serverGame) Leave() (notice []string, err error) {
	return []string{"Your game goes on, and so does any clock. Type r to come back."}, nil
}

func (g *serverGame) Quit() (notice []string) {
	return []string{
		"Your game goes on, and so does any clock. To come back to it, run:", "battleship resume " + g.host.Flags,
	}
}

func (g *serverGame) Undo(game.Side, int) (int, error) {
	return 0, errors.New("a shot on a server cannot be undone")
}

func (g *serverGame) NoteHelp(help record.Help) {
	g.seat.NoteHelp(help)
}

func (g *serverGame) NoteDealt(side game.Side, berths []ship.Ship) {
	g.notes = g.notes.WithDealt(side, berths...)
}

func (g *serverGame) NoteChosen(side game.Side, berth ship.Ship) {
	g.notes = g.notes.WithChosen(side, berth)
}

func (g *serverGame) Dice(game.Side, int) game.Seed {
	return game.NewSeed()
}
