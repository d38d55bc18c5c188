package repl

import (
	"io"
	"strings"

	"github.com/battleship/battleship/repl/internal/input"
)

// loop runs one line after another. A mistake is explained and never ends it.
func (s *session) loop() error {
	for s.running() {
		line, err := s.readLine(s.prompt())
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		s.refuseIf(s.execute(line))
	}
	return nil
}

// execute runs a line as a move if it is one, and otherwise as a command. Moves
// come first because "q 5" is a square, not a way to quit.
func (s *session) execute(line string) error {
	word, args := input.Command(line)
	if word == "" || strings.HasPrefix(strings.TrimSpace(line), "#") {
		return nil
	}
	if cmd, found := findCommand(word); found && !s.isMove(line) {
		return s.run(cmd, args)
	}
	if s.in(inGame) {
		return s.move(line)
	}
	return s.unknown(word)
}
