// Package server plays games that are kept on a server. It adds to an ordinary match all that
// only online play needs: waiting for the other player, their news, a clock, and a lost connection.
package server

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Host is the host.Host for games on a server.
type Host struct {
	Client  online.Server
	Console *console.Console
	Lobby   *lobby.Lobby
	Archive *archive.Archive // which gets a copy of each game that is finished
	Flags   string           // that the person must add, to come back
	Unseen  []game.ID        // the games whose ends are news, even in a run that does not save

	inHand, left game.ID       // the game that is being played, and the last that was left for later
	others       []online.Seat // the other unfinished games, as of the last CatchUp
	isListed     bool          // the server answered then
	awaited      []turn        // that the person has been told of
	stopWatching func()

	stored map[game.ID]bool // the games that are in the archive; nil until it is needed
	missed online.Seat      // the latest game that ended out of sight, until it has been shown
}

// New implements host.Host.
func (h *Host) New(ctx context.Context) (host.Game, error) {
	seat, err := h.Client.Play(ctx, h.Lobby.Rules, h.Lobby.Opponent(), h.Lobby.Pace)
	if err != nil {
		return nil, err
	}
	h.Console.Say("", "A new game: "+h.nextGame()+".")
	return h.At(seat), nil
}

// At returns the game in which the person has a seat.
func (h *Host) At(seat online.Seat) host.Game {
	return &Game{host: h, seat: seat}
}

// Latest implements host.Host. If there is none, it shows the end of one that the person has missed.
func (h *Host) Latest(ctx context.Context) (host.Game, error) {
	seats, err := h.unfinished(ctx)
	if err == nil {
		return h.At(h.mostUrgent(seats)), nil
	}
	if h.missed != nil {
		return h.At(h.missed), nil
	}
	return nil, err
}

func (h *Host) unfinished(ctx context.Context) ([]online.Seat, error) {
	seats, err := h.Client.Unfinished(ctx)
	if len(seats) > 0 {
		return seats, nil
	}
	if err != nil {
		return nil, err
	}
	return nil, errors.New("you have no unfinished game on this server: type play to start one")
}

// List implements host.Host. A server keeps few enough to show them all.
func (h *Host) List(ctx context.Context, _ bool) error {
	seats, err := h.unfinished(ctx)
	if err != nil {
		return err
	}
	rows := [][]string{{"GAME", "RULES", "SHOTS", "AGAINST", "TURN"}}
	for i, seat := range seats {
		state := seat.Latest()
		opponent, turn := opponentIn(state).Name, "theirs"
		if opponent == "" {
			opponent = "nobody yet"
		}
		if state.MustMove {
			turn = "yours"
		}
		shots := strconv.Itoa(len(state.By(state.Side)))
		rows = append(rows,
			[]string{strconv.Itoa(i + 1), string(state.Rules.Name()), shots, opponent, turn + clockOf(h.Console, seat)})
	}
	h.Console.Say(h.Console.Display().Table(rows)...)
	h.Console.Say("Type resume and a game's number to continue it, as in: resume 1")
	return nil
}

// Numbered implements host.Host.
func (h *Host) Numbered(ctx context.Context, number int) (host.Game, error) {
	seats, err := h.unfinished(ctx)
	if err != nil {
		return nil, err
	}
	if number < 1 || number > len(seats) {
		return nil, fmt.Errorf("there is no game %d: type games to list them", number)
	}
	return h.At(seats[number-1]), nil
}

// Delete implements host.Host.
func (h *Host) Delete(int) error {
	return errors.New("a game on a server cannot be deleted: resume it, and resign")
}

// Menu implements host.Host. If the server was slow to say, there may be a game to resume.
func (h *Host) Menu() host.Menu {
	people := []host.Entry{
		{Words: "play friend", Meaning: "get a link to send"},
		{Words: "play anyone", Meaning: "the next who asks"},
	}
	canResume := len(h.others) > 0 || !h.isListed || h.missed != nil
	return host.Menu{NextGame: h.nextGame(), CanResume: canResume, AboutResume: h.aboutResume, People: people}
}

func (h *Host) nextGame() string {
	opponent := strings.Replace(string(h.Lobby.Opponent()), "friend", "a friend", 1)
	return fmt.Sprintf("%s rules, against %s, online", h.Lobby.Rules.Name(), opponent)
}

// findStored is for a game that was over before this run saw it, and so may have been kept already.
func (h *Host) findStored() {
	if h.stored == nil {
		h.stored = h.Archive.IDs()
	}
}

// keep stores a finished game, and reports whether it is new. One that was abandoned is not kept.
func (h *Host) keep(seat online.Seat, r record.Record) bool {
	if !r.Game.Over() || h.stored[r.Game.ID()] {
		seat.NoteKept()
		return false
	}
	autosave := h.Archive.NewAutosave()
	autosave.Save(r)
	if autosave.IsOnDisk() {
		seat.NoteKept()
	}
	if h.stored != nil {
		h.stored[r.Game.ID()] = true
	}
	return true
}
