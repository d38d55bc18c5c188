package screen

import (
	"image/color"
	"runtime"
	"strings"

	"github.com/charmbracelet/colorprofile"
	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/repl/internal/draw"
)

// ink is what a colour is used for. Whatever is drawn in a light or a dark ink is also given a
// background, so the screen needs no word of whether the terminal itself is light or dark.
type ink int

const (
	plain ink = iota // the terminal's own colour
	sky
	sea
	paleSea // every other square
	shallows
	foam
	hull
	deck
	fire
	flame // the one ink that is readable on a plain background, light or dark
	spark
	wreck
	ember
	gold // for the cursor, and for nothing else on a board
	white
	black
	likely
	likeliest
	inks // how many there are
)

// shades gives each ink in true colour, in the palette of 256, and in the basic 16.
var shades = [inks]struct {
	rgb       ansi.RGBColor
	of256     ansi.IndexedColor
	ofSixteen ansi.BasicColor
}{
	sky:       {rgb(0x14, 0x24, 0x3c), 17, ansi.Black},
	sea:       {rgb(0x12, 0x41, 0x6e), 24, ansi.Blue},
	paleSea:   {rgb(0x17, 0x4b, 0x7c), 24, ansi.Blue},
	shallows:  {rgb(0x2f, 0x74, 0xad), 31, ansi.Blue},
	foam:      {rgb(0xbf, 0xe3, 0xff), 153, ansi.BrightWhite},
	hull:      {rgb(0xb4, 0xbe, 0xc9), 250, ansi.White},
	deck:      {rgb(0x66, 0x72, 0x7f), 242, ansi.BrightBlack},
	fire:      {rgb(0xc8, 0x28, 0x1e), 160, ansi.Red},
	flame:     {rgb(0xee, 0x64, 0x20), 202, ansi.BrightRed},
	spark:     {rgb(0xff, 0xe9, 0xa0), 229, ansi.BrightYellow},
	wreck:     {rgb(0x3c, 0x20, 0x18), 235, ansi.Black},
	ember:     {rgb(0xe0, 0x8a, 0x62), 173, ansi.White},
	gold:      {rgb(0xff, 0xd2, 0x3f), 220, ansi.BrightYellow},
	white:     {rgb(0xff, 0xff, 0xff), 231, ansi.BrightWhite},
	black:     {rgb(0x10, 0x10, 0x10), 16, ansi.Black},
	likely:    {rgb(0x5c, 0xc0, 0xd4), 80, ansi.Cyan},
	likeliest: {rgb(0xdc, 0xf7, 0xfb), 195, ansi.White},
}

func rgb(r, g, b uint8) ansi.RGBColor {
	return ansi.RGBColor{R: r, G: g, B: b}
}

// glyphs is the characters that are drawn with. Each is one cell wide. Every state of a square has
// its own, so colour only repeats what they say.
type glyphs struct {
	water, miss, empty, ship, bow, hit, wreck, aimed string
	selected, more                                   string
	// ends gives what is drawn to the left and the right of the middle of a ship's square.
	ends map[part][2]string
}

var (
	unicodeGlyphs = glyphs{
		water: "·", miss: "○", empty: "~", ship: "■", bow: "▲", hit: "✸", wreck: "×", aimed: "◎",
		selected: "►", more: "▼",
		ends: map[part][2]string{
			bowAcross: {"◀", "█"}, middleAcross: {"█", "█"}, sternAcross: {"█", "▌"}, whole: {"◀", "▌"},
			bowDown: {"▗", "▖"}, middleDown: {"▐", "▌"}, sternDown: {"▐", "▌"},
		},
	}
	asciiGlyphs = glyphs{
		water: ".", miss: "o", empty: "~", ship: "=", bow: "^", hit: "X", wreck: "#", aimed: "*",
		selected: ">", more: "v",
		ends: map[part][2]string{
			bowAcross: {"<", "="}, middleAcross: {"=", "="}, sternAcross: {"=", "|"}, whole: {"<", "|"},
			bowDown: {"/", `\`}, middleDown: {"|", "|"}, sternDown: {"|", "|"},
		},
	}
)

// Theme is the colours and the characters that a terminal can show.
type Theme struct {
	glyphs
	colours    [inks]color.Color // all nil if there is no colour
	HasUnicode bool
}

// ThemeFor reads what a terminal can show from its environment.
func ThemeFor(getenv func(name string) string, useColour bool) Theme {
	t := Theme{glyphs: asciiGlyphs, HasUnicode: speaksUTF8(getenv)}
	if t.HasUnicode {
		t.glyphs = unicodeGlyphs
	}
	if !useColour {
		return t
	}
	var env []string
	for _, name := range []string{"TERM", "COLORTERM", "WT_SESSION"} {
		env = append(env, name+"="+getenv(name))
	}
	depth := colorprofile.Env(env)
	for i := plain + 1; i < inks; i++ {
		switch depth {
		case colorprofile.TrueColor:
			t.colours[i] = shades[i].rgb
		case colorprofile.ANSI256:
			t.colours[i] = shades[i].of256
		default:
			t.colours[i] = shades[i].ofSixteen
		}
	}
	return t
}

func speaksUTF8(getenv func(name string) string) bool {
	if getenv("TERM") == "linux" { // whose font lacks most of the shapes
		return false
	}
	for _, name := range []string{"LC_ALL", "LC_CTYPE", "LANG"} {
		if locale := strings.ToLower(getenv(name)); locale != "" {
			return strings.Contains(locale, "utf-8") || strings.Contains(locale, "utf8")
		}
	}
	return runtime.GOOS == "windows"
}

func (t *Theme) hasColour() bool {
	return t.colours[sea] != nil
}

// pen is how some characters are drawn.
type pen struct {
	fg, bg ink
	attrs  uint8
}

var (
	faint    = pen{attrs: uv.AttrFaint}
	bold     = pen{attrs: uv.AttrBold}
	alarm    = pen{fg: flame, attrs: uv.AttrBold}
	burning  = pen{fg: white, bg: fire, attrs: uv.AttrBold}
	selected = pen{fg: black, bg: gold}
)

func (t *Theme) style(p pen) uv.Style {
	if p.bg == gold && !t.hasColour() {
		p.attrs |= uv.AttrReverse
	}
	return uv.Style{Fg: t.colours[p.fg], Bg: t.colours[p.bg], Attrs: p.attrs}
}

// paint returns text with the escape sequences that draw it with a pen.
func (t *Theme) paint(p pen, text string) string {
	style := t.style(p)
	return style.Styled(text)
}

// canvas is the cells of a window, and the theme to draw on them with.
type canvas struct {
	*Theme
	cells uv.ScreenBuffer
}

func (c canvas) put(x, y int, glyph string, p pen) {
	c.cells.SetCell(x, y, &uv.Cell{Content: glyph, Width: 1, Style: c.style(p)})
}

// write draws a line, which may be painted. It returns the column after the line's end.
func (c canvas) write(x, y int, line string) int {
	end := x + draw.Width(line)
	uv.NewStyledString(line).Draw(c.cells, uv.Rect(x, y, end-x, 1).Intersect(c.cells.Bounds()))
	return end
}

// writeLines draws as many lines as an area holds, and returns the rest of the area.
func (c canvas) writeLines(area uv.Rectangle, lines []string) uv.Rectangle {
	for _, line := range lines[:min(len(lines), max(0, area.Dy()))] {
		c.write(area.Min.X, area.Min.Y, ansi.Truncate(line, area.Dx(), ""))
		area.Min.Y++
	}
	return area
}

// pixels fills an area with a picture that has two pixels in each cell, one above the other.
// Without Unicode or colour, it makes do with the lower of each two.
func (c canvas) pixels(area uv.Rectangle, inkAt func(x, y int) ink) {
	for y := range area.Dy() {
		for x := range area.Dx() {
			upper, lower := inkAt(x, 2*y), inkAt(x, 2*y+1)
			glyph, p := " ", pen{bg: lower}
			if !c.hasColour() {
				glyph, p = c.texture(upper, lower), pen{}
			} else if c.HasUnicode && upper != lower {
				glyph, p = "▀", pen{fg: upper, bg: lower}
			}
			c.put(area.Min.X+x, area.Min.Y+y, glyph, p)
		}
	}
}

// texture stands in for two pixels, where there is no colour.
func (c canvas) texture(upper, lower ink) string {
	isSolid := func(i ink) bool { return i == hull || i == deck || i == gold || i == white }
	switch {
	case lower == wreck && c.HasUnicode:
		return "░"
	case lower == wreck:
		return ":"
	case isSolid(lower) && !c.HasUnicode:
		return "H"
	case !c.HasUnicode:
		return " "
	case isSolid(upper) && isSolid(lower):
		return "█"
	case isSolid(upper):
		return "▀"
	case isSolid(lower):
		return "▄"
	}
	return " "
}
