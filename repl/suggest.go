package repl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// unknown explains a line that is no command, outside a game.
func (s *session) unknown(word string) error {
	if slices.Contains(lobby.Words(), word) { // such as "hard" or "salvo"
		return fmt.Errorf("did you mean play %s?", word)
	}
	if near, ok := s.nearestWord(word); ok {
		return fmt.Errorf("%s is not a command: did you mean %s?", prose.Quote(word), near)
	}
	return errors.New("that is not a command: type play to start a game, or help")
}

// withSuggestion adds what was probably meant, if err is about a word that is no part of any move.
func (s *session) withSuggestion(err error) error {
	var word notation.UnknownWord
	if !errors.As(err, &word) {
		return err
	}
	near, ok := s.nearestWord(string(word))
	if ok && near != string(word) {
		return fmt.Errorf("%w or a command: did you mean %s?", err, near)
	}
	return fmt.Errorf("%w: type a letter and a number, like b2, or help", err)
}

// nearestWord guesses what a mistyped word was meant to be. It prefers a word that would
// work at this prompt.
func (s *session) nearestWord(word string) (string, bool) {
	words := s.firstWords()
	if s.app.Match.CanPlace() {
		words = append(words, notation.Directions()...)
	}
	return prose.Nearest(word, append(words, commandNames()...))
}

// firstWords lists the words that a line may begin with at this prompt.
func (s *session) firstWords() []string {
	var words []string
	for _, cmd := range commands() {
		if cmd.isUsable(s.app) {
			words = append(words, cmd.name)
		}
	}
	if s.app.Match.CanPlace() {
		for _, class := range s.app.Match.State().Rules.Fleet {
			words = append(words, string(class.Name))
		}
	}
	return words
}

// completions lists the words that Tab may offer, after the words that are already on the line.
func (s *session) completions(before []string) []string {
	if len(before) == 0 {
		return s.firstWords()
	}
	cmd, found := findCommand(notation.Fold(before[0]))
	if found && cmd.words != nil && cmd.when(s.app) == nil {
		return cmd.words(s.app)
	}
	if !found && s.app.Match.CanPlace() {
		return notation.Directions()
	}
	return nil
}
