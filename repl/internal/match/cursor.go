package match

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// cursor is a console.Cursor. It only reads and writes the line at the prompt, so whatever
// is pointed at is then run just as if it had been typed.
type cursor struct {
	*Match
	at      space.Coord // where it was last; zero until it has been anywhere
	upright bool        // a ship lies downwards from there

	isOnOwnBoard bool // the window has the player's own board in focus, for one prompt
}

// follow moves to the square that ends a line, if one does, and returns what comes before
// that. It reports whether a square after that would make a move.
func (c *cursor) follow(typed string) (before string, hasSquare, ok bool) {
	words := strings.Fields(typed)
	last := func() string { return notation.Fold(words[len(words)-1]) }
	if len(words) > 1 && (last() == "right" || last() == "down") {
		c.upright = last() == "down"
		words = words[:len(words)-1]
	}
	wantsAnother := c.CanFire() && c.state.Due > 1 && strings.HasSuffix(typed, " ")
	if len(words) > 0 && !wantsAnother {
		if at, err := space.Parse(last()); err == nil && c.state.Rules.Size.Contains(at) {
			c.at = at
			hasSquare = true
			words = words[:len(words)-1]
		}
	}
	before = strings.Join(append(words, ""), " ")
	order, err := c.parse(before + "A1")
	return before, hasSquare, err == nil && !c.isOnOwnBoard && (c.CanFire() || c.isPlacing(order))
}

func (c *cursor) isPlacing(order notation.Order) bool {
	return c.Phase() == Placing || c.CanPlace() && order.Place && !order.Fire
}

// write returns the line for where the cursor is.
func (c *cursor) write(before string) string {
	line := before + c.at.String()
	order, _ := c.parse(line)
	_, isEnd := c.oneEnd(order)
	switch {
	case !isEnd || !c.isPlacing(order):
		return line
	case c.upright:
		return line + " down"
	}
	return line + " right"
}

func (c *cursor) Step(typed string, d board.Direction) (string, bool) {
	before, _, ok := c.follow(typed)
	if !ok {
		return typed, false
	}
	if next := d.From(c.at, 1); c.state.Rules.Size.Contains(next) {
		c.at = next
	}
	c.appear()
	return c.write(before), true
}

func (c *cursor) appear() {
	if c.at == (space.Coord{}) {
		c.at = space.Coord{Row: 1, Col: 1}
	}
}

func (c *cursor) Jump(typed string, to space.Coord) (string, bool) {
	before, _, ok := c.follow(typed)
	if !ok {
		return typed, false
	}
	c.at = to
	return c.write(before), true
}

// Turn leaves Tab to complete a word that has been begun.
func (c *cursor) Turn(typed string) (string, bool) {
	before, hasSquare, ok := c.follow(typed)
	order, _ := c.parse(before + "A1")
	if !ok || !c.isPlacing(order) || before != "" && !hasSquare {
		return typed, false
	}
	c.upright = !c.upright
	c.appear()
	return c.write(before), true
}

func (c *cursor) Preview(s scene.Scene, typed string) (scene.Scene, string) {
	before, hasSquare, ok := c.follow(typed)
	if c.isOnOwnBoard {
		return s, c.Console.Paint(draw.Splash, "Enter goes back to the enemy's waters.")
	}
	if !ok {
		return s, ""
	}
	hint := "Arrows or a click aim. Enter fires."
	if hasSquare {
		hint = "Enter or a second click fires."
	}
	if !c.state.MustMove {
		hint = "You can aim while you wait."
	}
	s.Pointer.Aimed = c.partial.aimed
	judge := c.judgeShots
	if order, _ := c.parse(before + "A1"); c.isPlacing(order) {
		hint = "Arrows move, Tab turns, Enter places."
		if hasSquare {
			hint = "Click again to place; right click turns."
		}
		s.Focus = slices.IndexFunc(s.Boards[:], func(b scene.Board) bool { return b.Open })
		s.Chances = nil
		judge = c.judgePlacement
	}
	if c.partial.hasFirstEnd() {
		s.Pointer.Aimed = []space.Coord{c.partial.firstEnd.Ship.Bow}
	}
	line, _ := c.withFirstEnd(typed)
	order, err := c.parse(line)
	if err != nil {
		return s, c.Console.Paint(draw.Splash, hint)
	}
	if s.Pointer.Squares, err = judge(order); err != nil {
		s.Pointer.Misfit = true
		return s, c.Console.Paint(draw.Danger, prose.Sentence(inPlayersWords(err).Error()))
	}
	return s, c.Console.Paint(draw.Splash, hint)
}

// judgeShots returns the squares of an order, and why they could not be fired at.
func (c *cursor) judgeShots(order notation.Order) ([]space.Coord, error) {
	volley, _ := order.Volley()
	all := volley
	if c.isPartOfSalvo(volley) {
		all = slices.Concat(c.partial.aimed, volley)
	}
	return volley, rules.CheckVolley(c.state.EnemyWaters(), all, len(all))
}

// judgePlacement returns the squares that an order's ship would lie on, and why it could not.
func (c *cursor) judgePlacement(order notation.Order) ([]space.Coord, error) {
	if end, isEnd := c.oneEnd(order); isEnd {
		return end.Squares(), nil
	}
	placement, err := order.Ship(c.state.Rules, c.state.Fleet)
	if placement == (ship.Ship{}) {
		squares, _ := order.Volley()
		return squares, err
	}
	if err != nil {
		return placement.Squares(), err
	}
	return placement.Squares(), c.state.Rules.CheckPlacement(ship.Without(c.state.Fleet, placement.Name), placement)
}
