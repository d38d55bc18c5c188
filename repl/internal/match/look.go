package match

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/speak"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
)

// ShowBoards shows the boards as they stand. In a window with room for only one, "mine" asks
// for the player's own.
func (m *Match) ShowBoards(args string) error {
	boards, rest := m.boardsNamed(args)
	if !input.IsCourtesy(rest) {
		return errors.New("type board, or board mine")
	}
	if m.In(Incomplete | FriendReady) {
		m.console.Placing(m.state.View)
		return nil
	}
	s := m.battleScene()
	if m.In(Finished) {
		s = m.narrator.Revealed(m.state.View, m.state.Result.Enemy)
	}
	if len(boards) == 1 && boards[0].View.Side == m.state.Side {
		s.Focus = slices.IndexFunc(s.Boards[:], func(b scene.Board) bool { return b.View.Side == m.state.Side })
		m.lookingHome = m.In(InGame)
	}
	m.console.Boards(s)
	return nil
}

// ShowFleets shows the state of every ship.
func (m *Match) ShowFleets() error {
	if m.In(Incomplete | FriendReady) {
		return m.ShowBoards("")
	}
	m.console.Say(m.console.Display().Fleets(m.narrator.Battle(m.state.View))...)
	return nil
}

// ShowLog lists every shot so far.
func (m *Match) ShowLog() error {
	if len(m.state.Shots) == 0 {
		m.console.Say("Nobody has fired yet.")
		return nil
	}
	rows := [][]string{{"SHOT", "BY", "RESULT"}}
	for i, shot := range m.state.Shots {
		by := m.narrator.Actor(shot.By).Name
		if m.friends == nil {
			by = strings.ToLower(by)
		}
		rows = append(rows, []string{strconv.Itoa(i + 1), by, shot.String()})
	}
	m.console.Say(m.console.Display().Table(rows)...)
	return nil
}

// Row describes a row, given as in "b" or "b mine".
func (m *Match) Row(args string) error {
	boards, rest := m.boardsNamed(args)
	row, ok := input.ReadRow(rest)
	if !ok {
		return errors.New("a row is a letter, as in: row b")
	}
	first, last := space.Coord{Row: row, Col: 1}, space.Coord{Row: row, Col: m.state.Rules.Size.Cols}
	return m.describe(boards, "row "+strings.ToUpper(rest), board.Line(first, last))
}

// Column describes a column, given as in "5" or "5 enemy".
func (m *Match) Column(args string) error {
	boards, rest := m.boardsNamed(args)
	col, ok := input.ReadColumn(rest)
	if !ok {
		return errors.New("a column is a number, as in: column 2")
	}
	first, last := space.Coord{Row: 1, Col: col}, space.Coord{Row: m.state.Rules.Size.Rows, Col: col}
	return m.describe(boards, fmt.Sprint("column ", col), board.Line(first, last))
}

// Around describes a square and its neighbours.
func (m *Match) Around(args string) error {
	boards, rest := m.boardsNamed(args)
	squares, err := notation.ReadVolley(rest)
	if err != nil {
		return err
	}
	if len(squares) != 1 {
		return errors.New("name one square, as in: around b2")
	}
	centre := squares[0]
	squares = append(squares, m.state.Rules.Size.Around(centre)...)
	return m.describe(boards, fmt.Sprint("waters around ", centre), squares)
}

// boardsNamed takes the words that name a board out of a question. With none, it
// is about both.
func (m *Match) boardsNamed(args string) (boards []scene.Board, rest string) {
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
		enemy = !m.In(Incomplete | FriendReady)
	}
	visible := m.narrator.Battle(m.state.View)
	if m.In(FriendPlacing | FriendReady) {
		visible = narrate.Private(m.state.View)
	}
	if m.In(Finished) {
		visible = m.narrator.Revealed(m.state.View, m.state.Result.Enemy)
	}
	for _, b := range visible.Boards {
		isOwn := b.View.Side == m.state.Side
		if isOwn && own || !isOwn && enemy {
			boards = append(boards, b)
		}
	}
	return boards, strings.TrimSpace(rest)
}

func (m *Match) describe(boards []scene.Board, title string, squares []space.Coord) error {
	if !m.state.Rules.Size.Contains(squares[0]) {
		return fmt.Errorf("%s would be %w", title, rules.ErrOffBoard)
	}
	for _, b := range boards {
		m.console.Say(b.Whose + " " + title + ": " + speak.Describe(b, squares))
	}
	return nil
}
