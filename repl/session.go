package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/coach"

	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/notation"
)

// session is one run of the loop. It holds the parts, and hands each line to one.
type session struct {
	ctx     context.Context
	config  Config
	console *console.Console
	lobby   *lobby.Lobby
	archive *archive.Archive
	host    host.Host  // of new games
	local   host.Local // of a game from a file, wherever the others are

	// The game in hand, or the one just finished. Both are nil before the first, and a
	// nil match knows that its phase is NoGame.
	game   host.Game
	match  *match.Match
	hinter *coach.Hinter
	left   *match.Match // the last that was left for later

	taught    match.Phase // the phases whose prompt has had its example
	practised int         // rounds, so that a seed gives each its own positions
	quitting  bool
	atMenu    bool // which has just been shown
}

// inGame is every phase in which a game is being played. Lesson 10 uses this name.
const inGame = match.InGame

func newSession(ctx context.Context, config Config) *session {
	config = config.withDefaults()
	s := &session{ctx: ctx, config: config}
	s.console = config.newConsole(ctx, s.completions)
	s.archive = config.newArchive(s.console)
	s.lobby = &lobby.Lobby{Rules: config.Rules, Level: config.Level, Seed: config.Seed, Adjust: config.Adjust}
	if config.Opponent != nil {
		s.lobby.Bot = config.Opponent.Name()
	}
	s.local = host.Local{
		Console: s.console, Lobby: s.lobby, Archive: s.archive, Bot: config.Opponent, Now: config.Now,
		Limit:  config.Limit,
		Memory: archive.NewMemory(s.console, config.home(), config.NoSave),
	}
	s.host = s.local
	if config.Server != nil {
		s.lobby.Online = true
		s.host = &host.Server{
			Client: config.Server, Console: s.console, Lobby: s.lobby, Archive: s.archive, Flags: config.profileFlag(),
		}
	}
	config.chooseScreen(s.console)
	s.console.SetBell(!config.home().Has(store.NoBell))
	return s
}

// loopAndLeave runs the loop, and then saves what there is to save.
func (s *session) loopAndLeave() error {
	defer s.console.Close() // even a panic gives the terminal back
	err := s.loop()
	s.console.EndPrivate()
	var notice []string
	if s.in(inGame) {
		if aimed := s.match.Aimed(); len(aimed) > 0 {
			notice = []string{"The salvo was not whole, so nothing was fired at " + space.Join(aimed) + "."}
		}
		notice = append(notice, s.game.Quit()...)
	} else if s.console.Fullscreen() { // whose screen is about to go
		s.match.ShowResult()
	}
	s.archive.Close()
	s.local.Memory.Flush() // if this fails again, the person has already been told
	s.console.Say(notice...)
	return cmp.Or(err, s.console.Close())
}

// running reports whether there is anyone left to play with.
func (s *session) running() bool {
	return !s.quitting && s.ctx.Err() == nil && s.console.Attended()
}

// in reports whether the session is in any of some phases.
func (s *session) in(phases match.Phase) bool {
	return s.match.In(phases)
}

// prompt says what the next line should be, and gives an example the first time.
func (s *session) prompt() string {
	if !s.in(inGame) {
		return match.MenuPrompt
	}
	if !s.in(s.taught) {
		examples := s.match.Examples()
		s.console.Tell(console.Message{examples, examples, examples[:1]})
		s.taught |= s.match.Phase()
	}
	if reminder := s.game.Reminder(); reminder != "" && s.console.Fullscreen() {
		s.console.Warn(reminder) // since there is no scrolling back to it
	}
	if s.in(match.Ready) {
		s.taught |= match.Battle // the example of a shot has just been given
	}
	return s.match.Prompt()
}

// readLine shows a prompt and returns the next line, or io.EOF at the end of input.
// Each line is also a chance to save what an outage has held up.
func (s *session) readLine(prompt string) (line string, err error) {
	s.archive.TellOfOutage()
	s.offerButtons()
	if s.match != nil {
		line, err = s.match.ReadLine(prompt, s.offerButtons)
	} else {
		line, err = s.console.Ask(prompt)
	}
	if err == nil && !s.in(inGame) {
		s.host.CatchUp(s.ctx)
	}
	s.archive.Flush()
	return line, err
}

// refuseIf tells the person why something was not done, unless they have left.
func (s *session) refuseIf(err error) {
	if err != nil && s.ctx.Err() == nil {
		s.console.Refuse(err)
	}
}

// isMove reports whether a line can be read as a ship's berth or as shots.
func (s *session) isMove(line string) bool {
	return s.in(inGame) && s.match.IsMove(line)
}

// move places a ship or fires, or says why it cannot and what was probably meant.
func (s *session) move(line string) error {
	err := s.match.Move(line)
	var word notation.UnknownWord
	if !errors.As(err, &word) {
		return err
	}
	if near, ok := s.nearestWord(string(word)); ok && near != string(word) {
		return fmt.Errorf("%w or a command: did you mean %s?", err, near)
	}
	return fmt.Errorf("%w: type a letter and a number, like b2, or help", err)
}
