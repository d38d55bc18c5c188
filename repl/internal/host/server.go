package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Server is the Host for games on a server.
type Server struct {
	Client  player.Server
	Console *console.Console
	Lobby   *lobby.Lobby
	Archive *archive.Archive // which gets a copy of each game that is finished
	Flags   string           // that the person must add, to come back

	stored map[game.ID]bool // in the archive. It is nil until it is needed
	missed player.Remote    // the latest game that was, until it has been shown
}

// New implements Host.
func (s *Server) New(ctx context.Context) (Game, error) {
	seat, err := s.Client.Play(ctx, s.Lobby.Rules, s.Lobby.Opponent(), s.Lobby.Pace())
	if err != nil {
		return nil, err
	}
	s.Console.Say("", "A new game: "+s.nextGame()+".")
	return s.At(seat), nil
}

// At returns the game in which the person has a seat.
func (s *Server) At(seat player.Remote) Game {
	return &serverGame{host: s, seat: seat}
}

// Latest implements Host. If there is none, it shows the end of one that the person has missed.
func (s *Server) Latest(ctx context.Context) (Game, error) {
	g, err := s.Numbered(ctx, 1)
	if seat := s.missed; err != nil && seat != nil {
		s.missed = nil
		return s.At(seat), nil
	}
	return g, err
}

func (s *Server) unfinished(ctx context.Context) ([]player.Remote, error) {
	seats, err := s.Client.Unfinished(ctx)
	if len(seats) == 0 {
		return nil, cmp.Or(err, errors.New("you have no unfinished game on this server: type play to start one"))
	}
	return seats, nil
}

// List implements Host. A server keeps few enough to show them all.
func (s *Server) List(ctx context.Context, _ bool) error {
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
func (s *Server) Numbered(ctx context.Context, number int) (Game, error) {
	seats, err := s.unfinished(ctx)
	if err != nil {
		return nil, err
	}
	if number < 1 || number > len(seats) {
		return nil, fmt.Errorf("there is no game %d: type games to list them", number)
	}
	return s.At(seats[number-1]), nil
}

// Delete implements Host.
func (s *Server) Delete(int) error {
	return errors.New("a game on a server cannot be deleted: resume it, and resign")
}

// Menu implements Host. If the server is slow to say, there may be a game to resume.
func (s *Server) Menu(ctx context.Context) Menu {
	ctx, stop := context.WithTimeout(ctx, briefly/3)
	defer stop()
	seats, err := s.Client.Unfinished(ctx)
	people := [2]Entry{{"play friend", "get a link to send"}, {"play anyone", "the next who asks"}}
	return Menu{s.nextGame(), len(seats) > 0 || err != nil, people}
}

func (s *Server) nextGame() string {
	opponent := strings.Replace(string(s.Lobby.Opponent()), "friend", "a friend", 1)
	return fmt.Sprintf("%s rules, against %s, online", s.Lobby.Rules.Name(), opponent)
}

// briefly bounds a request that the person has not asked for, and would not want to wait on.
const briefly = 3 * time.Second

// CatchUp implements Host. If it fails, the next call tries again.
func (s *Server) CatchUp(ctx context.Context) {
	const told = 3
	ctx, stop := context.WithTimeout(ctx, briefly)
	defer stop()
	seats, _ := s.Client.Missed(ctx)
	var news []string
	for _, seat := range seats {
		r, err := seat.Record(context.WithoutCancel(ctx))
		if err != nil {
			break
		}
		s.findStored()
		you, _ := r.Human()
		if s.keep(seat, r.WithDealt(you, r.Game.Fleet(you)...)) {
			s.missed = seat
			news = append(news, narrate.Missed(s.Console, r))
		}
	}
	if s.Archive.IsKept() { // or they would be news in every run
		s.Console.Say(news[max(0, len(news)-told):]...)
	}
}

// findStored is for a game that was over before this run saw it, and so may have been kept already.
func (s *Server) findStored() {
	if s.stored == nil {
		s.stored = s.Archive.IDs()
	}
}

// keep stores a finished game, and reports whether it is new. One that was abandoned is not kept.
func (s *Server) keep(seat player.Remote, r record.Record) bool {
	if !r.Game.Over() || s.stored[r.Game.ID()] {
		seat.NoteKept()
		return false
	}
	autosave := s.Archive.NewAutosave()
	autosave.Save(r)
	if autosave.IsOnDisk() {
		seat.NoteKept()
	}
	if s.stored != nil {
		s.stored[r.Game.ID()] = true
	}
	return true
}
