package repl

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/memory"
	"github.com/battleship/battleship/rules/notation"
)

// session is one run of the loop. It holds the parts, and hands each line to one.
type session struct {
	ctx     context.Context
	config  Config
	console *console.Console
	lobby   *lobby.Lobby
	archive *archive.Archive
	memory  *memory.Memory

	// The game in hand, or the one just finished. All are nil before the first, and a
	// nil match knows that its phase is NoGame.
	match    *match.Match
	table    *table.Table
	autosave *archive.Autosave
	online   *onlineGame // in place of the table and the autosave

	taught    match.Phase // the phases whose prompt has had its example
	practised int         // rounds, so that a seed gives each its own positions
	quitting  bool
}

// inGame is every phase in which a game is being played. Lesson 10 uses this name.
const inGame = match.InGame

func newSession(ctx context.Context, config Config) *session {
	config = config.withDefaults()
	s := &session{ctx: ctx, config: config}
	s.console = config.newConsole(ctx, s.completions)
	s.archive = archive.New(s.console, config.home(), config.NoSave, config.Now)
	s.memory = memory.New(s.console, config.home(), config.NoSave)
	s.lobby = &lobby.Lobby{Rules: config.Rules, Level: config.Level, Seed: config.Seed, Adjust: config.Adjust}
	s.lobby.Online = config.Server != nil
	if config.Opponent != nil {
		s.lobby.Bot = config.Opponent.Name()
	}
	s.chooseScreen()
	return s
}

// loopAndLeave runs the loop, and then saves what there is to save.
func (s *session) loopAndLeave() error {
	defer s.console.Close() // even a panic gives the terminal back
	err := s.loop()
	s.console.EndPrivate()
	if s.in(inGame) && s.online == nil {
		s.table.Save() // for the time played since the last move
	}
	s.archive.Close()
	s.memory.Flush() // if this fails again, the person has already been told
	if s.in(inGame) && s.online != nil {
		s.console.Say("Your game goes on, and so does any clock. To come back to it, run:",
			"battleship resume "+s.config.Server.Flags()+s.config.profileFlag())
	} else if s.in(inGame) && s.autosave.CanBeResumed() {
		s.console.Say("Your game is saved. Type resume next time to continue it.")
	}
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
	if s.online != nil && s.online.seat.Link() != "" && s.console.Fullscreen() {
		// There is no scrolling back to it.
		s.console.Warn("battleship join " + s.online.seat.Link())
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
	if s.in(inGame) {
		line, err = s.match.ReadLine(prompt)
	} else {
		line, err = s.console.Ask(prompt)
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
