package screen

import (
	"fmt"
	"math"
	"slices"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/draw"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// square is all that is drawn on one square of a board.
type square struct {
	at     space.Coord
	symbol draw.Symbol // as the transcript would show it
	ship   ship.Ship   // that is known to lie here, or an empty Ship
	effect effect

	isLatest bool // it was fired at in the last turn
	isAimed  bool // it has been chosen for a salvo
	isCursor bool
	isGhost  bool // the ship is only under the cursor, and has not been put down
	isMisfit bool // the move under the cursor would be refused
}

// squaresOf lists the squares of a board in reading order, with all that may be shown of each.
func squaresOf(b scene.Board) []square {
	sea, ships := draw.OwnSea(b.View), b.View.Fleet
	if !b.Open {
		sea, ships = draw.EnemySea(b.Attacker()), provenWrecks(b.Attacker())
	}
	var squares []square
	for _, at := range b.View.Rules.Size.Coords() {
		sq := square{at: at, symbol: sea.Symbols[at], isLatest: slices.Contains(sea.Latest, at)}
		for _, s := range ships {
			if s.Covers(at) {
				sq.ship = s
			}
		}
		squares = append(squares, sq)
	}
	return squares
}

// provenWrecks lists the enemy's sunk ships of which every square is known.
func provenWrecks(v game.View) []ship.Ship {
	known := map[ship.Name][]space.Coord{}
	for at, name := range v.SunkShips() {
		known[name] = append(known[name], at)
	}
	var wrecks []ship.Ship
	for _, class := range v.Rules.Fleet {
		if s, err := rules.Shape(class, known[class.Name]); err == nil {
			wrecks = append(wrecks, s)
		}
	}
	return wrecks
}

// part is which square of its ship a square is.
type part int

const (
	noShip part = iota
	whole       // a ship of one square
	bowAcross
	middleAcross
	sternAcross
	bowDown
	middleDown
	sternDown
)

func (sq square) part() part {
	s := sq.ship
	isAcross := s.Bow.Row == s.Stern.Row
	switch {
	case s == ship.Ship{}:
		return noShip
	case s.Length() == 1:
		return whole
	case isAcross && sq.at == s.Bow:
		return bowAcross
	case isAcross && sq.at == s.Stern:
		return sternAcross
	case isAcross:
		return middleAcross
	case sq.at == s.Bow:
		return bowDown
	case sq.at == s.Stern:
		return sternDown
	}
	return middleDown
}

// water returns the ink of the sea under a square.
func (sq square) water() ink {
	switch {
	case sq.isLatest && sq.symbol == draw.Miss:
		return shallows
	case (sq.at.Row+sq.at.Col)%2 == 0:
		return paleSea
	}
	return sea
}

// mark returns the character in the middle of a square, and its pen.
func (t *Theme) mark(sq square) (string, pen) {
	glyph, p := t.ship, pen{fg: deck, bg: hull}
	if sq.part() == bowDown {
		glyph = t.bow
	}
	switch sq.symbol {
	case draw.Water:
		glyph, p = t.water, pen{fg: shallows, bg: sq.water()}
		if t.colours[sea] != t.colours[paleSea] { // the squares can be counted without dots
			glyph = " "
		} else if t.colours[sea] == t.colours[shallows] {
			p.fg = likely
		}
	case draw.Empty:
		glyph, p = t.empty, pen{fg: likely, bg: sq.water()}
	case draw.Miss:
		glyph, p = t.miss, pen{fg: foam, bg: sq.water()}
	case draw.Hit:
		glyph, p = t.hit, pen{fg: spark, bg: fire, attrs: uv.AttrBold}
	case draw.Wreck:
		glyph, p = t.wreck, pen{fg: ember, bg: wreck}
	}
	switch {
	case sq.isGhost && sq.isMisfit:
		return "!", selected
	case sq.isGhost:
		return t.ship, selected
	case sq.isCursor && sq.symbol == draw.Water:
		return "+", selected
	case sq.isCursor:
		return glyph, selected
	case sq.isAimed || sq.effect == incoming:
		return t.aimed, pen{fg: black, bg: foam}
	case sq.effect == flash:
		return glyph, pen{fg: fire, bg: white}
	case sq.effect == glow:
		return glyph, pen{fg: white, bg: flame}
	case sq.effect == splash:
		return t.miss, pen{fg: sea, bg: foam}
	}
	return glyph, p
}

// smallSquare draws a square that is one row high, and up to three columns wide.
func (c canvas) smallSquare(area uv.Rectangle, sq square) {
	x, y := area.Min.X, area.Min.Y
	glyph, p := c.mark(sq)
	if area.Dx() == 1 {
		c.put(x, y, glyph, p)
		return
	}
	ends, endPen := [2]string{" ", " "}, p
	switch {
	case sq.isCursor:
		ends = [2]string{"[", "]"}
	case sq.effect == flash || sq.effect == glow:
		ends = [2]string{c.hit, c.hit}
	case sq.isLatest && area.Dx() == 3 && sq.symbol != draw.Wreck && !sq.isGhost:
		ends = [2]string{"(", ")"}
	case sq.part() != noShip:
		ends, endPen = c.ends[sq.part()], pen{fg: p.bg, bg: sq.water()}
		if sq.symbol == draw.Wreck && !c.hasColour() {
			ends = [2]string{c.texture(wreck, wreck), c.texture(wreck, wreck)}
		}
	}
	c.put(x+1, y, glyph, p)
	for i, end := range ends {
		isSolid := end == "█" || !c.HasUnicode && sq.part() != noShip
		if i == 1 && area.Dx() == 2 && !sq.isCursor {
			return // that cell belongs to the next square
		}
		if end == "█" && c.hasColour() {
			end = " " // a background leaves no gap between the rows, as a character may
		}
		if isSolid {
			c.put(x+2*i, y, end, p)
		} else {
			c.put(x+2*i, y, end, endPen)
		}
	}
}

// largeSquare draws a square of two rows or more, as a small picture.
func (c canvas) largeSquare(area uv.Rectangle, sq square) {
	hasPixels := c.hasColour() && c.HasUnicode
	width, height := float64(area.Dx()), float64(2*area.Dy())
	c.pixels(area, func(x, y int) ink {
		// These run from -0.5 to 0.5, with 0 in the middle of the square.
		right, down := (float64(x)+0.5)/width-0.5, (float64(y)+0.5)/height-0.5
		isEdge := x == 0 || y == 0 || x == area.Dx()-1 || y == 2*area.Dy()-1
		if sq.isCursor && isEdge && hasPixels {
			return gold
		}
		if over := sq.markPixel(right, down); over != plain && hasPixels {
			return over
		}
		return sq.shipPixel(right, down)
	})
	glyph, p := c.mark(sq)
	isDrawn := hasPixels && sq.symbol != draw.Water && sq.symbol != draw.Empty && !sq.isAimed
	isHull := glyph == c.ship || glyph == c.bow
	if sq.isGhost && sq.isMisfit || !isDrawn && !isHull && glyph != " " && !(sq.isCursor && hasPixels) {
		c.put(area.Min.X+area.Dx()/2, area.Min.Y+(area.Dy()-1)/2, glyph, p)
	}
	if sq.symbol == draw.Hit && !hasPixels { // one character would be lost in so large a square
		inner := uv.Rect(area.Min.X+1, area.Min.Y, area.Dx()-2, area.Dy())
		c.cells.FillArea(&uv.Cell{Content: glyph, Width: 1, Style: c.style(p)}, inner)
	}
	if sq.isCursor && !hasPixels {
		for y := area.Min.Y; y < area.Max.Y; y++ {
			c.put(area.Min.X, y, "[", selected)
			c.put(area.Max.X-1, y, "]", selected)
		}
	}
}

// shipPixel returns the ink of the ship, or of the water round it, at a point of a large square.
func (sq square) shipPixel(right, down float64) ink {
	beam, turret := 0.38, 0.2 // half the width of each
	if sq.isGhost {
		beam = 0.26 // which leaves less to send at each move of the cursor
	}
	if sq.part() == noShip {
		if sq.symbol == draw.Wreck {
			return wreck
		}
		return sq.water()
	}
	along, across := right, math.Abs(down)
	if sq.ship.Bow.Row != sq.ship.Stern.Row {
		along, across = down, math.Abs(right)
	}
	fromBow := float64(board.Distance(sq.ship.Bow, sq.at)) + 0.5 + along
	fromStern := float64(sq.ship.Length()) - fromBow
	edge := min(beam, 0.07+0.34*fromBow, 0.12+fromStern) // a long point at the bow, and a blunt stern
	isTurret := max(math.Abs(along), across) < turret && fromBow > 1
	isBridge := math.Abs(fromBow-0.56*float64(sq.ship.Length())) < 0.45 && across < turret
	switch {
	case across > edge:
		return sq.water()
	case sq.isGhost:
		return gold
	case sq.effect == flash:
		return white
	case sq.effect == glow:
		return flame
	case sq.symbol == draw.Wreck:
		return wreck
	case isTurret || isBridge:
		return deck
	}
	return hull
}

// markPixel returns the ink of a splash, a fire or an ember at a point of a large square, or plain.
func (sq square) markPixel(right, down float64) ink {
	radius := math.Hypot(right, down)
	isCentre := max(math.Abs(right), math.Abs(down)) < 0.13
	// A fire is widest near its foot, and narrows to a tip.
	heat := math.Hypot(right*(1.15-1.2*down), (down-0.12)*0.75)
	switch {
	case sq.isGhost:
		return plain
	case sq.effect == flash && radius < 0.55:
		return white
	case sq.effect == splash && radius < 0.45:
		return foam
	case sq.symbol == draw.Miss && (isCentre || radius < 0.3 && sq.isLatest):
		return foam
	case sq.symbol == draw.Miss && radius < 0.3:
		return shallows
	case sq.symbol == draw.Hit && heat < 0.15:
		return spark
	case sq.symbol == draw.Hit && (heat < 0.3 || sq.effect == glow && radius < 0.55):
		return flame
	case sq.symbol == draw.Hit && heat < 0.47:
		return fire
	case sq.symbol == draw.Wreck && isCentre:
		return ember
	}
	return plain
}

// chanceSquare draws a square with its chance of a hit, in percent.
func (c canvas) chanceSquare(area uv.Rectangle, sq square, chance, best float64) {
	p := pen{fg: foam, bg: sq.water()}
	switch {
	case sq.isCursor:
		p = selected
	case chance > 0.95*best:
		p = pen{fg: black, bg: likeliest, attrs: uv.AttrBold}
	case chance > 0.75*best:
		p = pen{fg: black, bg: likely}
	case chance > 0.4*best:
		p = pen{fg: white, bg: shallows}
	}
	c.cells.FillArea(&uv.Cell{Content: " ", Width: 1, Style: c.style(p)}, area)
	figure := fmt.Sprintf("%2s", draw.Percent(chance))
	c.write(area.Min.X+(area.Dx()-2)/2, area.Min.Y+(area.Dy()-1)/2, c.paint(p, figure))
}
