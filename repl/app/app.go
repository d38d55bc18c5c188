// Package app puts the parts of the program together for the loop: the console, the choices for
// the next game, and the game in hand. It also has the commands that go beyond a plain game, with
// a file for the coach, one for saved games, one for online play and one for settings.
package app

import (
	"context"
	"errors"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/term"
)

// App is one run of the program.
type App struct {
	Console *console.Console // the keyboard and the screen
	Lobby   *lobby.Lobby     // the rules and the opponent for the next game
	Match   *match.Match     // the game in hand, or the one just finished, or an empty Match

	ctx      context.Context
	config   Config
	quitting bool
	left     *match.Match // the last match that was left for later

	game    host.Game  // the game in hand, where it is kept; nil if there is none
	host    host.Host  // keeps the new games
	local   host.Local // keeps the games that are never on a server
	archive *archive.Archive

	knowsOfHelp bool // the person has been told what help does to this game
	hinter      *coach.Hinter
	practised   int // rounds, so that a seed gives each its own positions
}

// New returns an App, which must be closed. Complete may be nil, or lists the words that Tab offers.
func New(ctx context.Context, config Config, complete term.Completer) *App {
	config = config.withDefaults()
	c := config.newConsole(ctx, complete)
	a := &App{Console: c, Match: &match.Match{}, ctx: ctx, config: config}
	a.Lobby = &lobby.Lobby{Rules: config.Rules, Level: config.Level, Seed: config.Seed, Adjust: config.Adjust}
	if config.Opponent != nil {
		a.Lobby.Bot = config.Opponent.Name()
	}
	a.archive = archive.New(c, config.home(), config.Files, config.NoSave, config.Now)
	a.archive.Dailies = config.Dailies
	a.archive.LoadDailies(ctx) // if this fails, daily tries again and says why
	a.local = host.Local{
		Console: c, Lobby: a.Lobby, Archive: a.archive, Memory: archive.NewMemory(c, config.home(), config.NoSave),
		Bot: config.Opponent, Now: config.Now, Limit: a.limit,
	}
	a.host = a.local
	if config.Server != nil {
		a.useServer(config.Server)
	}
	return a
}

// NewGame begins a game. The words, such as "salvo hard", choose its rules and its opponent.
func (a *App) NewGame(words string) error {
	if (words == "" || strings.EqualFold(words, "again")) && a.hasMetPersonOnline() {
		return Rematch(a, "")
	}
	if err := a.Lobby.Choose(words); err != nil {
		return err
	}
	a.rememberChoices()
	return a.begin(a.host.New(a.ctx))
}

// begin takes a game in hand, unless there was an error in getting it.
func (a *App) begin(g host.Game, err error) error {
	if err != nil {
		return err
	}
	m, err := g.Begin(a.ctx)
	if err != nil {
		return err
	}
	if a.left != nil {
		m.KeepPartialMove(a.left)
	}
	a.game = g
	a.Match = m
	a.knowsOfHelp = false
	a.hinter = &coach.Hinter{Coach: coach.Against(m.State().Players.Opponent())}
	a.catchUp() // since which games are out of sight has changed
	return nil
}

// LeaveGame leaves any game in hand for later, and returns what to say of that.
func (a *App) LeaveGame() (notice []string, err error) {
	if !a.Match.InGame() {
		return nil, nil
	}
	notice, err = a.game.Leave()
	if err != nil {
		return nil, err
	}
	a.left = a.Match
	a.Match = &match.Match{}
	a.game = nil
	return notice, nil
}

// Restart begins another game like the one in hand, which is left for later.
func Restart(a *App, _ string) error {
	if a.Match.InGame() && a.isAgainstPersonOnline() {
		return errors.New("you cannot restart a game against a person: resign, and then type rematch")
	}
	if a.InDaily() {
		return errors.New("to try a day's fleet again, finish or resign, and type daily")
	}
	if a.game != nil && !a.isAgainstPersonOnline() && !a.isDaily() {
		a.Lobby.Repeat(a.Match.State().Rules, a.Match.State().Players)
	}
	notice, err := a.LeaveGame()
	if err != nil {
		return err
	}
	if notice != nil {
		a.Console.Say("The game that you left can be resumed from the menu.")
	}
	return a.NewGame("")
}

// ReadLine shows a prompt and returns the next line, or io.EOF at the end of input.
// Each line is also a chance to try again a save that failed.
func (a *App) ReadLine(prompt string) (line string, err error) {
	a.archive.TellOfOutage()
	if a.Console.Fullscreen() && (a.game == nil || a.Match.Menu != nil) {
		a.Match.Menu = a.firstMenu() // afresh, since the last line may have changed what it offers
	}
	if a.game != nil {
		line, err = a.game.ReadLine(prompt)
	} else {
		line, err = a.Console.AskAt(screen.View{Menu: a.Match.Menu}, prompt, nil)
	}
	if err == nil && !a.Match.InGame() {
		a.catchUp()
	}
	a.archive.Flush()
	return line, err
}

// Play carries out a move in the game in hand. Online, it may have to wait for its turn.
func (a *App) Play(move match.Move) error {
	return a.game.Play(move)
}

// Refuse tells the person why something was not done, unless the program is stopping.
func (a *App) Refuse(err error) {
	if a.ctx.Err() == nil {
		a.Console.Page("") // a refusal does not need the page that its command may have opened
		a.Console.Refuse(err)
	}
}

// Quit has the program stop after this line.
func (a *App) Quit() {
	a.quitting = true
}

// Running reports whether there is still someone to play with.
func (a *App) Running() bool {
	return !a.quitting && a.ctx.Err() == nil && a.Console.Attended()
}

// SaveAndLeave saves what there is to save, and says how to come back to a game that is not over.
func (a *App) SaveAndLeave() {
	a.Console.EndPrivate()
	wasFullscreen := a.Console.Fullscreen()
	a.Console.SetFullscreen(false) // so that the last words stay on the screen
	var notice []string
	if a.Match.InGame() {
		if aimed := a.Match.Aimed(); len(aimed) > 0 {
			notice = []string{"The salvo was not whole, so nothing was fired at " + space.Join(aimed) + "."}
		}
		notice = append(notice, a.game.Quit()...)
	} else if wasFullscreen {
		a.Match.ShowResult()
	}
	a.archive.Close()
	a.local.Memory.Flush() // if this fails again, the person has already been told
	a.Console.Say(notice...)
}

// Once does one thing with no loop, such as Stats.
func Once(ctx context.Context, config Config, do func(a *App) error) error {
	a := New(ctx, config, nil)
	defer a.Console.Close()
	if err := do(a); err != nil {
		return err
	}
	return a.Console.Close()
}

// Ask asks one question before the loop begins. It fails if the person leaves.
func Ask(ctx context.Context, config Config, prompt string) (string, error) {
	c := config.withDefaults().newConsole(ctx, nil)
	defer c.Close()
	return c.Ask(prompt)
}
