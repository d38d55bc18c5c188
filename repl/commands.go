package repl

import (
	"errors"
	"fmt"
	"slices"

	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/notation"
)

// command is one row of the table that feeds dispatch, help and completion.
type command struct {
	name    string
	aliases []string
	args    string // as help shows them; a command without takes none
	about   string
	example string
	phases  phase
	run     func(s *session, args string) error
	words   func(s *session) []string // what Tab offers after the name
}

func commands() []command {
	const onBoard = inGame | finished
	return []command{
		{name: "play", aliases: []string{"p", "new"}, args: "[RULES] [LEVEL]", about: "start a game", example: "play salvo hard",
			phases: between, run: (*session).play, words: (*session).playWords},
		{name: "resume", aliases: []string{"continue"}, args: "[NUMBER|FILE]", about: "continue the last unfinished game, or another", example: "resume 2",
			phases: between, run: (*session).resume},
		{name: "games", aliases: []string{"list"}, args: "[all]", about: "list the unfinished games", example: "games all",
			phases: between, run: (*session).listGames},
		{name: "random", aliases: []string{"r"}, about: "place the other ships, or deal them all again",
			phases: placing | ready, run: (*session).random},
		{name: "clear", about: "take all your ships off the board",
			phases: placing | ready, run: (*session).clear},
		{name: "board", aliases: []string{"boards"}, about: "show the boards",
			phases: onBoard, run: (*session).board},
		{name: "fleet", aliases: []string{"ships"}, about: "show the state of the fleets",
			phases: onBoard, run: (*session).fleet},
		{name: "log", about: "list every shot so far",
			phases: arranged | finished, run: (*session).log},
		{name: "row", args: "LETTER [mine|enemy]", about: "describe a row", example: "row b mine",
			phases: onBoard, run: (*session).row, words: (*session).boardWords},
		{name: "column", aliases: []string{"col"}, args: "NUMBER [mine|enemy]", about: "describe a column", example: "column 5",
			phases: onBoard, run: (*session).column, words: (*session).boardWords},
		{name: "around", args: "SQUARE [mine|enemy]", about: "describe a square and its neighbours", example: "around b5 enemy",
			phases: onBoard, run: (*session).around, words: (*session).boardWords},
		{name: "hint", about: "name the best square, and say why",
			phases: arranged, run: (*session).hint},
		{name: "odds", about: "map the chance of a hit on every square",
			phases: arranged, run: (*session).odds},
		{name: "undo", args: "[TURNS]", about: "take back your last move and the reply", example: "undo 3",
			phases: inGame, run: (*session).undo},
		{name: "resign", aliases: []string{"surrender"}, about: "give up this game",
			phases: inGame, run: (*session).resign},
		{name: "save", args: "FILE", about: "write a copy of the game, to keep or share", example: "save mygame.txt",
			phases: onBoard, run: (*session).saveCopy},
		{name: "review", args: "[FILE]", about: "judge the shots of the last game, or of a file", example: "review mygame.txt",
			phases: between, run: (*session).review},
		{name: "replay", args: "[FILE]", about: "step through the last game, or a file", example: "replay mygame.txt",
			phases: between, run: (*session).replay},
		{name: "stats", about: "show your wins, streaks and hiding places",
			phases: anywhere, run: (*session).stats},
		{name: "forget", about: "make expert forget your earlier fleets",
			phases: between, run: (*session).forget},
		{name: "instructions", aliases: []string{"i", "rules"}, about: "explain the rules in force",
			phases: anywhere, run: (*session).instructions},
		{name: "help", aliases: []string{"?"}, args: "[COMMAND]", about: "list the commands, or explain one", example: "help undo",
			phases: anywhere, run: (*session).help, words: func(*session) []string { return commandNames(anywhere) }},
		{name: "quit", aliases: []string{"q", "exit"}, about: "leave; Ctrl-D does the same",
			phases: anywhere, run: (*session).quit},
	}
}

func findCommand(word string) (cmd command, found bool) {
	for _, cmd := range commands() {
		if cmd.name == word || slices.Contains(cmd.aliases, word) {
			return cmd, true
		}
	}
	return command{}, false
}

func commandNames(phases phase) (names []string) {
	for _, cmd := range commands() {
		if cmd.phases&phases != 0 {
			names = append(names, cmd.name)
		}
	}
	return names
}

// run runs a command, if it suits the moment and its arguments.
func (s *session) run(cmd command, args string) error {
	switch {
	case !s.in(cmd.phases):
		return fmt.Errorf("you can use %s only %s", cmd.name, s.whenToUse(cmd))
	case cmd.args == "" && !input.IsCourtesy(args):
		return fmt.Errorf("type %s with nothing after it", cmd.name)
	}
	return cmd.run(s, args)
}

func (s *session) whenToUse(cmd command) string {
	switch {
	case cmd.phases == between:
		return "between games: finish this one, resign or quit"
	case s.in(between):
		return "in a game: type play to start one"
	case s.in(placing):
		return "once your fleet is placed: type random to place the rest"
	}
	return "before the first shot"
}

// firstWords lists what a line may begin with at this prompt, squares apart.
func (s *session) firstWords() []string {
	words := commandNames(s.phase())
	if s.in(placing | ready) {
		for _, class := range s.match.Game.Rules().Fleet {
			words = append(words, string(class.Name))
		}
	}
	return words
}

// unknown explains a line that is no command, outside a game.
func (s *session) unknown(word string) error {
	if slices.Contains(s.playWords(), word) {
		return fmt.Errorf("did you mean play %s?", word)
	}
	if near, ok := s.nearest(word); ok {
		return fmt.Errorf("%.20q is not a command: did you mean %s?", word, near)
	}
	return errors.New("that is not a command: type play to start a game, or help")
}

// nearest prefers a word that would work at this prompt.
func (s *session) nearest(word string) (string, bool) {
	words := s.firstWords()
	if s.in(placing | ready) {
		words = append(words, notation.Directions()...)
	}
	return choice.Nearest(word, append(words, commandNames(anywhere)...))
}

// complete lists the words that Tab may offer after some finished ones.
func (s *session) complete(before []string) []string {
	if len(before) == 0 {
		return s.firstWords()
	}
	cmd, found := findCommand(notation.Fold(before[0]))
	switch {
	case found && cmd.words != nil && s.in(cmd.phases):
		return cmd.words(s)
	case !found && s.in(placing|ready):
		return notation.Directions()
	}
	return nil
}

func (s *session) quit(string) error {
	s.quitting = true
	return nil
}
