package match

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/ship"
)

// cursor is a screen.Cursor. It only reads and writes the line at the prompt, so whatever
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
	c.rest(typed)
	if next := d.From(c.at, 1); c.state.Rules.Size.Contains(next) {
		c.at = next
	}
	c.appear()
	return c.write(before), true
}

// appear starts a cursor that has not been anywhere in the middle of the board.
func (c *cursor) appear() {
	if size := c.state.Rules.Size; c.at == (space.Coord{}) {
		c.at = space.Coord{Row: (size.Rows + 1) / 2, Col: (size.Cols + 1) / 2}
	}
}

// Resting offers a place for the next ship: the nearest to the cursor where it fits.
func (c *cursor) Resting() string {
	if c.Phase() != Placing || c.partial.hasFirstEnd() || c.isOnOwnBoard {
		return ""
	}
	squares := c.state.Rules.Size.Coords()
	nearestFirst := func(a, b space.Coord) int { return board.Distance(c.at, a) - board.Distance(c.at, b) }
	slices.SortStableFunc(squares, nearestFirst)
	for _, trial := range []cursor{*c, {Match: c.Match, upright: !c.upright}} {
		for _, trial.at = range squares {
			order, _ := c.parse(trial.write(""))
			if _, err := c.judgePlacement(order); err == nil {
				return trial.write("")
			}
		}
	}
	return ""
}

// rest moves the cursor to the ship that is shown while nothing is typed.
func (c *cursor) rest(typed string) {
	if typed == "" {
		c.follow(c.Resting())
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

func (c *cursor) PickUp(at space.Coord) (string, bool) {
	for _, s := range c.state.Fleet {
		if s.Covers(at) && c.CanPlace() {
			c.at, c.upright = s.Bow, s.Bow.Row != s.Stern.Row
			return c.write(string(s.Name) + ": "), true
		}
	}
	return "", false
}

// Turn leaves Tab to complete a word that has been begun.
func (c *cursor) Turn(typed string) (string, bool) {
	before, hasSquare, ok := c.follow(typed)
	order, _ := c.parse(before + "A1")
	if !ok || !c.isPlacing(order) || before != "" && !hasSquare {
		return typed, false
	}
	c.rest(typed)
	c.upright = !c.upright
	c.appear()
	return c.write(before), true
}

func (c *cursor) Preview(s scene.Scene, typed string) (scene.Scene, string) {
	before, hasSquare, ok := c.follow(typed)
	if c.isOnOwnBoard {
		return s, "Enter goes back to the enemy's waters."
	}
	if !ok {
		return s, ""
	}
	if order, _ := c.parse(before + "A1"); c.isPlacing(order) {
		return c.previewShip(s, typed)
	}
	s.Pointer.Aimed = c.partial.aimed
	hint := "Aim with the arrows or the mouse, or type a square."
	if !c.state.MustMove {
		hint = "You can aim while you wait."
	} else if hasSquare && len(c.partial.aimed)+len(strings.Fields(typed)) < c.state.Due {
		hint = "Enter or a second click aims a shot."
	} else if hasSquare {
		hint = "Enter or a second click fires."
	}
	order, err := c.parse(typed)
	if err != nil {
		return s, hint
	}
	s.Pointer.Squares, _ = order.Volley()
	all := s.Pointer.Squares
	if c.isPartOfSalvo(all) {
		all = slices.Concat(c.partial.aimed, all)
	}
	return withRefusal(s, hint, rules.CheckVolley(c.state.EnemyWaters(), all, len(all)))
}

func (c *cursor) previewShip(s scene.Scene, typed string) (scene.Scene, string) {
	hint := "Enter or a second click places. Tab turns."
	if typed == "" {
		hint = "Arrows or a click move it. Tab turns. Enter places."
		typed = c.Resting()
	}
	s.Focus = slices.IndexFunc(s.Boards[:], func(b scene.Board) bool { return b.Open })
	s.Chances = nil
	if c.partial.hasFirstEnd() {
		s.Pointer.Aimed = []space.Coord{c.partial.firstEnd.Ship.Bow}
	}
	line, _ := c.withFirstEnd(typed)
	order, err := c.parse(line)
	if err != nil {
		return s, hint
	}
	s.Pointer.Ship, err = c.judgePlacement(order)
	s.Pointer.Squares = s.Pointer.Ship.Squares()
	if s.Pointer.Ship == (ship.Ship{}) {
		s.Pointer.Squares, _ = order.Volley()
	}
	return withRefusal(s, hint, err)
}

// withRefusal marks the move as one that would be refused, if there is a reason, and gives that as the hint.
func withRefusal(s scene.Scene, hint string, reason error) (scene.Scene, string) {
	if reason == nil {
		return s, hint
	}
	s.Pointer.Misfit = true
	return s, prose.Sentence(inPlayersWords(reason).Error())
}

// judgePlacement returns the ship that an order would place, and why it could not.
func (c *cursor) judgePlacement(order notation.Order) (ship.Ship, error) {
	if end, isEnd := c.oneEnd(order); isEnd {
		return end, nil
	}
	s, err := order.Ship(c.state.Rules, c.state.Fleet)
	if err != nil {
		return s, err
	}
	return s, c.state.Rules.CheckPlacement(ship.Without(c.state.Fleet, s.Name), s)
}
