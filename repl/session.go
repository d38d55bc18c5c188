package repl

import (
	"fmt"
	"slices"

	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/notation"
)

// session is one run of the loop. Its methods here are the steps that loop.go takes.
type session struct {
	app           *app.App // the console, the game in hand, and the choices for the next game
	examplesShown match.ExamplesShown
}

// stage says whether a game is being played.
type stage int

const (
	betweenGames stage = iota
	inGame
)

// in reports whether the session is at some stage.
func (s *session) in(wanted stage) bool {
	if s.app.Match.InGame() {
		return wanted == inGame
	}
	return wanted == betweenGames
}

// running reports whether there is anyone left to play with.
func (s *session) running() bool {
	return s.app.Running()
}

// prompt says what the next line should be, and gives an example the first time.
func (s *session) prompt() string {
	if s.in(inGame) {
		s.app.Match.ShowExamplesOnce(s.examplesShown)
	}
	return s.app.Match.Prompt()
}

// readLine shows a prompt and returns the next line, or io.EOF at the end of input.
func (s *session) readLine(prompt string) (string, error) {
	return s.app.ReadLine(prompt)
}

// refuseIf tells the person why something was not done, if there is an error.
func (s *session) refuseIf(err error) {
	if err != nil {
		s.app.Refuse(err)
	}
}

// isMove reports whether a line is written like a shot, or like the placement of a ship.
func (s *session) isMove(line string) bool {
	return s.in(inGame) && s.app.Match.IsMove(line)
}

// move places a ship or fires, or says why it cannot.
func (s *session) move(line string) error {
	move, err := s.app.Match.Read(line)
	if err != nil {
		return s.withSuggestion(err) // adds "did you mean...?"
	}
	return s.app.Play(move) // which passes it on to Match.Play
}

// run runs a command, if it can be used now and with these arguments.
func (s *session) run(cmd command, args string) error {
	cmd = cmd.meantNow(s.app)
	if err := cmd.when(s.app); err != nil {
		return fmt.Errorf("you can use %s only %w", cmd.name, err)
	}
	if cmd.args == "" && !input.IsCourtesy(args) { // that is nothing, or a word such as "please"
		return fmt.Errorf("type %s with nothing after it", cmd.name)
	}
	if cmd.harmsYou && slices.Contains(notation.Words(args), "enemy") {
		return fmt.Errorf("you can use %s only for yourself", cmd.name)
	}
	return cmd.run(s.app, input.WithoutPlease(args))
}
