package repl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

func findCommand(word string) (cmd command, found bool) {
	for _, cmd := range commands() {
		if cmd.name == word || slices.Contains(cmd.aliases, word) {
			cmd.typed = word
			return cmd, true
		}
	}
	return command{}, false
}

// meantNow tells apart the commands that share an alias: r is resume between games, and
// otherwise random.
func (s *session) meantNow(cmd command) command {
	for _, other := range commands() {
		if slices.Contains(other.aliases, cmd.typed) && (other.phases == match.Between) == s.in(match.Between) {
			return other
		}
	}
	return cmd
}

func commandNames() (names []string) {
	for _, cmd := range commands() {
		names = append(names, cmd.name)
	}
	return names
}

// offers reports whether a command could be used now.
func (s *session) offers(cmd command) bool {
	if s.match.AgainstRemotePerson() {
		return s.in(cmd.phases) && !cmd.coaches
	}
	return s.in(cmd.phases) && !cmd.online && (s.lobby.Online || !cmd.onServer)
}

// run runs a command, if it suits the moment and its arguments.
func (s *session) run(cmd command, args string) error {
	cmd = s.meantNow(cmd)
	if cmd.coaches && s.match.AgainstRemotePerson() {
		return fmt.Errorf("you can use %s only against the computer", cmd.name)
	}
	if cmd.online && !s.match.AgainstRemotePerson() {
		return fmt.Errorf("you can use %s only in a game with a person online", cmd.name)
	}
	if !s.in(cmd.phases) {
		return fmt.Errorf("you can use %s only %s", cmd.name, s.whenToUse(cmd))
	}
	if cmd.args == "" && !input.IsCourtesy(args) {
		return fmt.Errorf("type %s with nothing after it", cmd.name)
	}
	if cmd.ownOnly && slices.Contains(notation.Words(args), "enemy") {
		return fmt.Errorf("you can use %s only for yourself", cmd.name)
	}
	if !s.in(inGame) {
		s.console.Unstage() // the last game's boards
	}
	return cmd.run(s, input.WithoutPlease(args))
}

// whenToUse explains why a command does not suit the moment.
func (s *session) whenToUse(cmd command) string {
	friendsOnly := cmd.phases&^match.Friends == 0
	switch {
	case cmd.phases == match.Between:
		return "between games: finish this one, resign, or type menu"
	case friendsOnly && !s.in(match.Friends):
		return "in a game with a friend"
	case cmd.phases == match.Finished:
		return "at the end of a game"
	case s.in(match.Between):
		return "in a game: type play to start one"
	case s.in(match.Friends) && cmd.phases&match.Battle != 0 && cmd.phases&match.FriendBattle == 0:
		return "against the computer"
	case s.in(match.FriendPlacing) && cmd.phases&match.FriendReady == 0:
		return "in battle, once you have both placed your fleets"
	case s.in(match.Incomplete):
		return "once your fleet is placed: type random to place the rest"
	case s.in(match.FriendReady):
		return "in battle: type done first"
	case s.in(match.FriendBattle):
		return "while you place your fleet"
	}
	return "before the first shot"
}

// unknown explains a line that is no command, outside a game.
func (s *session) unknown(word string) error {
	if slices.Contains(lobby.Words(), word) {
		return fmt.Errorf("did you mean play %s?", word)
	}
	if near, ok := s.nearestWord(word); ok {
		return fmt.Errorf("%.20q is not a command: did you mean %s?", word, near)
	}
	return errors.New("that is not a command: type play to start a game, or help")
}

// firstWords lists what a line may begin with at this prompt, squares apart.
func (s *session) firstWords() []string {
	var words []string
	for _, cmd := range commands() {
		if s.offers(cmd) {
			words = append(words, cmd.name)
		}
	}
	if s.in(match.Arranging) {
		for _, class := range s.match.View().Rules.Fleet {
			words = append(words, string(class.Name))
		}
	}
	return words
}

// nearestWord guesses what a slip was meant to be. It prefers a word that would
// work at this prompt.
func (s *session) nearestWord(word string) (string, bool) {
	words := s.firstWords()
	if s.in(match.Arranging) {
		words = append(words, notation.Directions()...)
	}
	return prose.Nearest(word, append(words, commandNames()...))
}

// completions lists the words that Tab may offer after some finished ones.
func (s *session) completions(before []string) []string {
	if len(before) == 0 {
		return s.firstWords()
	}
	cmd, found := findCommand(notation.Fold(before[0]))
	switch {
	case found && cmd.words != nil && s.in(cmd.phases):
		return cmd.words(s)
	case !found && s.in(match.Arranging):
		return notation.Directions()
	}
	return nil
}
