package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// Local is the Host for games on this machine.
type Local struct {
	Console *console.Console
	Lobby   *lobby.Lobby
	Archive *archive.Archive
	Memory  *archive.Memory
	Bot     series.Entrant // plays in place of a level; may be nil
	Now     func() time.Time
	// Limit runs slow work, such as finding a par. A server may make it wait its turn.
	Limit func(ctx context.Context, work func(context.Context) error) error
}

// New implements Host.
func (l Local) New(context.Context) (Game, error) {
	l.Console.Say("", "A new game: "+l.nextGame()+".")
	return l.newLocalGame(l.Lobby.NewGame(l.Now()), l.Archive.NewAutosave()), nil
}

// Latest implements Host.
func (l Local) Latest(context.Context) (Game, error) {
	return l.resume(l.Archive.ResumeLatest())
}

// List implements Host.
func (l Local) List(_ context.Context, all bool) error {
	return l.Archive.List(all)
}

// Numbered implements Host.
func (l Local) Numbered(_ context.Context, number int) (Game, error) {
	return l.resume(l.Archive.ResumeNumber(number))
}

// Delete implements Host.
func (l Local) Delete(number int) error {
	return l.Archive.Delete(number)
}

// FromFile goes on with the game in a file of the person's own.
func (l Local) FromFile(path string) (Game, error) {
	return l.resume(l.Archive.ResumeFile(path))
}

// resume goes on with a saved game, unless there was an error in getting it.
func (l Local) resume(saved archive.Resumed, err error) (Game, error) {
	if err != nil {
		return nil, err
	}
	return l.newLocalGame(saved.Record, saved.Autosave), nil
}

// CatchUp implements Host. Nothing happens here while the person is away.
func (l Local) CatchUp(context.Context) News {
	return News{}
}

// Menu implements Host.
func (l Local) Menu() Menu {
	people := []Entry{
		{Words: "play friend", Meaning: "two at this keyboard"},
		{Words: "help online", Meaning: "on two machines"},
	}
	nothing := func() string { return "" }
	return Menu{NextGame: l.nextGame(), CanResume: l.Archive.HasUnfinished(), AboutResume: nothing, People: people}
}

func (l Local) nextGame() string {
	return fmt.Sprintf("%s rules, %s", l.Lobby.Rules.Name(), narrate.New(l.Console, l.Lobby.Players()).Matchup())
}

// newLocalGame puts a game on a table, which saves each change to it.
func (l Local) newLocalGame(r record.Record, autosave *archive.Autosave) Game {
	return &localGame{host: l, table: table.New(r, l.Now, autosave.Save), autosave: autosave}
}

// localGame is a table, and the file that it is saved in.
type localGame struct {
	host     Local
	table    *table.Table
	autosave *archive.Autosave
	match    *match.Match // nil until Begin
}

func (g *localGame) Begin(ctx context.Context) (*match.Match, error) {
	var err error
	r := g.table.Record()
	switch {
	case r.IsDaily():
		g.match, err = g.beginDaily(ctx, r)
	case r.Players.BetweenFriends():
		g.match, err = g.beginBetweenFriends(ctx, r)
	default:
		g.match, err = g.beginAgainstComputer(ctx, r)
	}
	return g.match, err
}

func (g *localGame) beginAgainstComputer(ctx context.Context, r record.Record) (*match.Match, error) {
	you, _ := r.Players.Human()
	if err := g.table.SeatComputer(ctx, you.Other(), g.opponent(r)); err != nil {
		return nil, err
	}
	setup := match.Setup{Console: g.host.Console, Seat: g.table.Seat(you), Controls: g.table, OnEnd: g.finish}
	return match.Begin(ctx, setup, len(r.Game.View(you).Shots))
}

func (g *localGame) beginBetweenFriends(ctx context.Context, r record.Record) (*match.Match, error) {
	g.table.Save()
	setup := match.Setup{Console: g.host.Console, Controls: g.table}
	seats := game.PerSide[player.Seat]{One: g.table.Seat(game.One), Two: g.table.Seat(game.Two)}
	return match.BeginBetweenFriends(ctx, setup, seats, len(r.Game.View(game.One).Shots))
}

// opponent returns the level or the bot that plays against the person.
func (g *localGame) opponent(r record.Record) player.Player {
	seed := r.Seed.Derive("computer", 0)
	if r.Players.Opponent().Kind == record.Bot {
		g.host.Console.Say("A game against a bot can be replayed and reviewed, but not undone or resumed.")
		return g.host.Bot.Enter(r.Game.Rules(), seed)
	}
	return ai.New(ai.Level(r.Players.Opponent().Name), seed, g.host.Memory.Recall(r))
}

// finish shows a finished game to the opponent, and returns what to say of that.
func (g *localGame) finish() (notice []string) {
	r := g.table.Record()
	if r.Players.Opponent().Kind == record.Bot {
		you, _ := r.Players.Human()
		g.host.Bot.Finish(series.EndingOf(r.Game, you.Other()))
	}
	return append(g.host.Memory.Learn(r), stats.Praise(g.host.Console, g.host.Archive, r)...)
}

// ReadLine never has news, since nothing happens here until the person moves.
func (g *localGame) ReadLine(prompt string) (string, error) {
	return g.match.ReadLine(prompt, nil)
}

func (g *localGame) Play(move match.Move) error {
	return g.match.Play(move)
}

func (g *localGame) NoteHelp(help record.Help) {
	g.table.NoteHelp(help)
}

func (g *localGame) Record() (record.Record, error) {
	return g.table.Record(), nil
}

func (g *localGame) Leave() (notice []string, err error) {
	r := g.table.Record()
	if r.Players.Opponent().Kind == record.Bot {
		return nil, errors.New("a game against a bot cannot be left for later: finish it, resign or quit")
	}
	g.host.Console.EndPrivate()
	g.table.Save()
	if g.autosave.CanBeResumed() {
		return []string{"Your game is saved. " + g.howToResume("r", "to resume")}, nil
	}
	if you, _ := r.Players.Human(); len(r.Game.Fleet(you)) == 0 && !r.IsDaily() {
		return nil, nil
	}
	if g.host.Lobby.Online && !r.IsDaily() {
		return nil, errors.New("a game that is not saved cannot be left for later here: finish it, resign or quit")
	}
	g.host.Archive.SetAside(archive.Resumed{Record: g.table.Record(), Autosave: g.autosave})
	return []string{"Your game is kept until you quit. " + g.howToResume("r", "to resume")}, nil
}

func (g *localGame) Quit() (notice []string) {
	g.table.Save() // for the time played since the last move
	if !g.autosave.CanBeResumed() {
		return nil
	}
	return []string{"Your game is saved. " + g.howToResume("resume", "next time to continue it")}
}

// howToResume names the usual command, unless that would look on a server first.
func (g *localGame) howToResume(usual, purpose string) string {
	switch {
	case !g.host.Lobby.Online:
		return "Type " + usual + " " + purpose + "."
	case g.table.Record().IsDaily():
		return "Type daily " + purpose + "."
	}
	return "To continue it, run battleship resume with no server."
}
