package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
)

func (s *session) board(string) error {
	switch s.phase() {
	case placing:
		s.showBoards()
	case finished:
		s.reveal(s.match.Record, s.match.you)
	default:
		s.showBattle()
	}
	return nil
}

func (s *session) fleet(string) error {
	if s.in(placing) {
		s.showBoards()
	} else {
		s.show(s.display().Fleets(s.match.view()))
	}
	return nil
}

func (s *session) log(string) error {
	shots := s.match.view().Shots
	if len(shots) == 0 {
		s.say("Nobody has fired yet.")
		return nil
	}
	rows := [][]string{{"SHOT", "BY", "RESULT"}}
	for i, shot := range shots {
		rows = append(rows, []string{strconv.Itoa(i + 1), strings.ToLower(actorOf(s.match.Record, shot.By).name), shot.String()})
	}
	s.show(s.display().Table(rows))
	return nil
}

func (*session) boardWords() []string {
	return []string{"mine", "enemy"}
}

// boards is which boards a question is about.
type boards struct{ enemy, own bool }

// whichBoards takes the words that name a board out of a question. With none,
// it is about both.
func (s *session) whichBoards(args string) (which boards, rest string) {
	for _, word := range notation.Words(args) {
		switch word {
		case "mine", "my", "me", "own", "your", "yours", "you":
			which.own = true
		case "enemy", "theirs", "their", "computer", "opponent":
			which.enemy = true
		case "on", "of", "the", "board", "waters", "fleet", "please":
		default:
			rest += " " + word
		}
	}
	if which == (boards{}) {
		which = boards{enemy: !s.in(placing), own: true}
	}
	return which, strings.TrimSpace(rest)
}

func (s *session) row(args string) error {
	which, rest := s.whichBoards(args)
	row, ok := input.ReadRow(rest)
	if !ok {
		return errors.New("a row is a letter, as in: row b")
	}
	last := space.Coord{Row: row, Col: s.match.Game.Rules().Size.Cols}
	return s.describe(which, "row "+strings.ToUpper(rest), board.Line(space.Coord{Row: row, Col: 1}, last))
}

func (s *session) column(args string) error {
	which, rest := s.whichBoards(args)
	col, ok := input.ReadColumn(rest)
	if !ok {
		return errors.New("a column is a number, as in: column 2")
	}
	last := space.Coord{Row: s.match.Game.Rules().Size.Rows, Col: col}
	return s.describe(which, fmt.Sprint("column ", col), board.Line(space.Coord{Row: 1, Col: col}, last))
}

func (s *session) around(args string) error {
	which, rest := s.whichBoards(args)
	size := s.match.Game.Rules().Size
	squares, err := notation.ReadVolley(rest)
	if err != nil {
		return err
	}
	if len(squares) != 1 {
		return errors.New("name one square, as in: around b2")
	}
	centre := squares[0]
	return s.describe(which, fmt.Sprint("waters around ", centre), slices.Insert(size.Around(centre), 0, centre))
}

func (s *session) describe(which boards, title string, squares []space.Coord) error {
	v := s.match.view()
	if !v.Rules.Size.Contains(squares[0]) {
		return fmt.Errorf("%s would be %w", title, rules.ErrOffBoard)
	}
	if which.enemy {
		s.say("Enemy " + title + ": " + speak.Enemy(v, squares))
	}
	if which.own {
		s.say("Your " + title + ": " + speak.Own(v, squares))
	}
	return nil
}
