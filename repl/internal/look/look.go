// Package look answers questions about the boards in sight: a row, a column, or the waters around
// a square. They are how a person with a screen reader explores a position.
package look

import (
	"errors"
	"fmt"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
)

// Sight is the boards that one side may ask about.
type Sight struct {
	Console *console.Console
	Scene   scene.Scene
	Side    game.Side
	AtHome  bool // a question that names no board is about the side's own, and not both
}

// Answer is for a prompt with no table of commands. It reports whether the word was a question.
func (s Sight) Answer(word, args string) (asked bool) {
	var err error
	switch word {
	case "board":
		s.Console.Boards(s.Scene)
	case "fleet":
		s.Console.Say(s.Console.Display().Fleets(s.Scene)...)
	case "row":
		err = s.Row(args)
	case "column", "col":
		err = s.Column(args)
	case "around":
		err = s.Around(args)
	default:
		return false
	}
	if err != nil {
		s.Console.Refuse(err)
	}
	return true
}

// Row describes a row, given as in "b" or "b mine".
func (s Sight) Row(args string) error {
	boards, rest := s.Named(args)
	row, ok := input.ReadRow(rest)
	if !ok {
		return errors.New("a row is a letter, as in: row b")
	}
	first, last := space.Coord{Row: row, Col: 1}, space.Coord{Row: row, Col: s.size().Cols}
	return s.describe(boards, "row "+strings.ToUpper(rest), board.Line(first, last))
}

// Column describes a column, given as in "5" or "5 enemy".
func (s Sight) Column(args string) error {
	boards, rest := s.Named(args)
	col, ok := input.ReadColumn(rest)
	if !ok {
		return errors.New("a column is a number, as in: column 2")
	}
	first, last := space.Coord{Row: 1, Col: col}, space.Coord{Row: s.size().Rows, Col: col}
	return s.describe(boards, fmt.Sprint("column ", col), board.Line(first, last))
}

// Around describes a square and its neighbours.
func (s Sight) Around(args string) error {
	boards, rest := s.Named(args)
	squares, err := notation.ReadVolley(rest)
	if err != nil {
		return err
	}
	if len(squares) != 1 {
		return errors.New("name one square, as in: around b2")
	}
	centre := squares[0]
	squares = append(squares, s.size().Around(centre)...)
	return s.describe(boards, fmt.Sprint("waters around ", centre), squares)
}

// Named takes the words that name a board out of a question.
func (s Sight) Named(args string) (boards []scene.Board, rest string) {
	var enemy, own bool
	for _, word := range notation.Words(args) {
		switch word {
		case "mine", "my", "me", "own", "your", "yours", "you":
			own = true
		case "enemy", "theirs", "their", "computer", "opponent":
			enemy = true
		case "on", "of", "the", "board", "waters", "fleet", "please":
		default:
			rest += " " + word
		}
	}
	if !enemy && !own {
		own = true
		enemy = !s.AtHome
	}
	for _, b := range s.Scene.Shown() {
		isOwn := b.View.Side == s.Side
		if isOwn && own || !isOwn && enemy {
			boards = append(boards, b)
		}
	}
	return boards, strings.TrimSpace(rest)
}

func (s Sight) size() board.Size {
	return s.Scene.Rules().Size
}

func (s Sight) describe(boards []scene.Board, title string, squares []space.Coord) error {
	if !s.size().Contains(squares[0]) {
		return fmt.Errorf("%s would be %w", title, rules.ErrOffBoard)
	}
	if len(boards) == 0 {
		return errors.New("you have no ships in this game")
	}
	for _, b := range boards {
		s.Console.Say(b.Whose + " " + title + ": " + speak.Describe(b, squares))
	}
	return nil
}
