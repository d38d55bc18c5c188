package screen

import (
	"slices"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/battleship/battleship/repl/internal/draw"
)

// Menu is a list to choose from, with the arrows or the mouse.
type Menu struct {
	Heading  string // may be empty
	Items    []Item
	Selected int
}

// Item is a row of a menu. It opens another menu if it can, or else enters its line at the prompt.
type Item struct {
	Name, About string
	Line        string
	Open        func() Menu
	Live        func() string // if it is set, and does not return "", that stands for About; it may change each second
}

func (m Menu) asItIsNow() Menu {
	m.Items = slices.Clone(m.Items)
	for i, item := range m.Items {
		if item.isLive() {
			m.Items[i].About = item.Live()
		}
	}
	return m
}

func (item Item) isLive() bool {
	return item.Live != nil && item.Live() != ""
}

// drawMenu draws the menu that is open, under the game's title.
func (w *Window) drawMenu(c canvas) {
	const headingRows, textRows, bottomRows, tall = 2, 2, 2, 40
	window := c.cells.Bounds()
	menu := w.menus[len(w.menus)-1].asItIsNow()
	spacing := 1 + min(1, window.Dy()/tall)
	body := uv.Rect(0, 0, window.Dx(), window.Dy()-bottomRows)
	spare := body.Dy() - headingRows - spacing*len(menu.Items) - textRows
	if menu.Heading == "" {
		spare++
	}
	nameWidth, aboutWidth := 0, 0
	for _, item := range menu.Items {
		nameWidth = max(nameWidth, draw.Width(item.Name)+2)
		aboutWidth = max(aboutWidth, draw.Width(item.About)+1)
	}
	width := min(window.Dx(), len(" > ")+nameWidth+aboutWidth)
	left := (window.Dx() - width) / 2
	if spare > 0 {
		body.Min.Y = c.poster(spare) + spacing
	}
	if spare > 0 && menu.Heading != "" {
		c.write(max(0, window.Dx()-draw.Width(menu.Heading))/2, body.Min.Y, c.paint(bold, menu.Heading))
		body.Min.Y += spacing
	}
	first := max(0, menu.Selected-max(0, body.Dy()-2)) // in a very short window, the list scrolls
	for i := first; i < len(menu.Items) && body.Dy() > min(1, i-first); i++ {
		lines := c.menuRow(menu.Items[i], i == menu.Selected, nameWidth, width)
		area := uv.Rect(left, body.Min.Y, width, len(lines)).Intersect(body)
		c.writeLines(area, lines)
		w.targets = append(w.targets, target{area: area, item: i + 1})
		body.Min.Y += len(lines) + spacing - 1
	}
	if body.Dy() > textRows {
		body.Min.Y++
	}
	body.Min.X = max(0, min(left, window.Dx()-76))
	w.drawButtons(c, w.drawText(c, body), true, "Arrows and Enter, or click. q quits.", false)
}

// menuRow returns the lines of an item. In a narrow window there may be two.
func (c canvas) menuRow(item Item, isSelected bool, nameWidth, width int) []string {
	name := draw.PadRight(item.Name, nameWidth)
	if !isSelected {
		return draw.Wrap("   "+c.paint(bold, name)+item.About, width, 3+nameWidth)
	}
	lines := draw.Wrap(" "+c.selected+" "+name+item.About, width, 3+nameWidth)
	for i, line := range lines {
		lines[i] = c.paint(selected, draw.PadRight(line, width))
	}
	return lines
}

// choose acts on an item of the open menu. It returns the line to enter, if there is one.
func (w *Window) choose(i int) string {
	menu := &w.menus[len(w.menus)-1]
	menu.Selected = i
	item := menu.Items[i]
	switch {
	case item.Open != nil:
		next := item.Open()
		next.Items = append(next.Items, Item{Name: "back"})
		w.menus = append(w.menus, next)
		w.Clear()
		return ""
	case item.Line == "":
		w.closeMenu()
	}
	return item.Line
}

func (w *Window) closeMenu() {
	if len(w.menus) > 1 {
		w.menus = w.menus[:len(w.menus)-1]
	}
}

// warship is the picture under the title: # is its hull, and = what stands on that.
var warship = []string{
	"                     =                ",
	"                    ===  ==           ",
	"                   ####  ==           ",
	"      ====##  ===########==##  ##==== ",
	"###      ####   ############## ###    ",
	"  ####################################",
	"    ################################# ",
}

// poster draws the game's title across the top of the window, as large as some rows allow.
// It returns how many it has used.
func (c canvas) poster(rows int) int {
	const title, seaPixels = "BATTLESHIP", 3
	width := c.cells.Width()
	scale := min(4, width/wordWidth(title), 2*rows/7) // of the letters, which are 7 pixels high with their margins
	if scale == 0 || scale == 1 && !c.HasUnicode {
		c.titleBar("")
		return 1
	}
	shipScale := max(1, scale/2)
	sceneTop := 7 * scale
	height := sceneTop + (len(warship)+seaPixels)*shipScale // in pixels
	if height > 2*rows || !c.HasUnicode {
		height = sceneTop
	}
	titleLeft, shipLeft := (width-wordWidth(title)*scale)/2, (width-len(warship[0])*shipScale)/2
	c.pixels(uv.Rect(0, 0, width, (height+1)/2), func(x, y int) ink {
		row, col := (y-sceneTop)/shipScale, (x-shipLeft)/shipScale
		switch {
		case x >= titleLeft && isInWord(title, (x-titleLeft)/scale, y/scale-1):
			return gold
		case y < sceneTop || height == sceneTop:
			return sky
		case row == len(warship) && x/shipScale%8 < 3: // the crest of a wave
			return shallows
		case row >= len(warship):
			return sea
		case x < shipLeft || col >= len(warship[row]) || warship[row][col] == ' ':
			return sky
		case warship[row][col] == '#':
			return hull
		}
		return deck
	})
	return (height + 1) / 2
}

// font is the large letters, each five rows of three pixels.
var font = map[byte]string{
	'A': ".#. #.# ### #.# #.#", 'B': "##. #.# ##. #.# ##.", 'C': ".## #.. #.. #.. .##", 'D': "##. #.# #.# #.# ##.",
	'E': "### #.. ##. #.. ###", 'F': "### #.. ##. #.. #..", 'H': "#.# #.# ### #.# #.#", 'I': "### .#. .#. .#. ###",
	'L': "#.. #.. #.. #.. ###", 'O': "### #.# #.# #.# ###", 'P': "##. #.# ##. #.. #..", 'R': "##. #.# ##. #.# #.#",
	'S': ".## #.. .#. ..# ##.", 'T': "### .#. .#. .#. .#.", 'V': "#.# #.# #.# #.# .#.", 'Y': "#.# #.# .#. .#. .#.",
}

// letterWidth counts the gap after a letter.
const letterWidth = 4

func wordWidth(word string) int {
	return letterWidth*len(word) - 1
}

// isInWord reports whether a pixel is part of a word in large letters.
func isInWord(word string, x, y int) bool {
	if x < 0 || x >= wordWidth(word) || y < 0 || y >= 5 || x%letterWidth == letterWidth-1 {
		return false
	}
	return font[word[x/letterWidth]][y*letterWidth+x%letterWidth] == '#'
}
