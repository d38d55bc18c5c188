package screen_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/repl/internal/term"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/rulestest"
)

func themeOf(useColour bool, env ...string) screen.Theme {
	return screen.ThemeFor(func(name string) string {
		for _, variable := range env {
			if value, found := strings.CutPrefix(variable, name+"="); found {
				return value
			}
		}
		return ""
	}, useColour)
}

var themes = map[string]screen.Theme{
	"true colour":     themeOf(true, "TERM=xterm", "COLORTERM=truecolor", "LANG=de_DE.utf8"),
	"256 colours":     themeOf(true, "TERM=xterm-256color", "LANG=C.UTF-8"),
	"16 colours":      themeOf(true, "TERM=xterm", "LANG=C.UTF-8"),
	"no colour":       themeOf(false, "LANG=C.UTF-8"),
	"ASCII":           themeOf(true, "TERM=xterm", "LC_ALL=C", "LANG=C.UTF-8"),
	"ASCII no colour": themeOf(false, "LANG=C"),
}

// pointing is a cursor that writes the square that it is put on.
type pointing struct{ screen.Cursor }

func (pointing) PickUp(space.Coord) (string, bool) {
	return "", false
}

func (pointing) Jump(_ string, to space.Coord) (string, bool) { return to.String(), true }

func (pointing) Preview(s scene.Scene, typed string) (scene.Scene, string) {
	s.Pointer.Squares, _ = space.ParseList(typed)
	return s, ""
}

func battle(v game.View) *scene.Scene {
	s := narrate.Private(v)
	s.IsSolo = false
	return &s
}

func drawn(w *screen.Window, columns, rows int, typed string) uv.ScreenBuffer {
	cells := uv.NewScreenBuffer(columns, rows)
	w.Draw(cells, term.Typing{Text: typed})
	return cells
}

// squaresOn clicks on every cell of a window, and returns the cells of each square.
func squaresOn(w *screen.Window, cells uv.ScreenBuffer) map[string][]uv.Position {
	found := map[string][]uv.Position{}
	for y := range cells.Height() {
		for x := range cells.Width() {
			if square, effect := w.Press(term.Gesture{Kind: term.Click, Row: y, Column: x}, ""); effect == term.Typed {
				found[square] = append(found[square], uv.Pos(x, y))
			}
		}
	}
	return found
}

func TestTheBoardIsWholeInAnyWindowOfTheSizeThatTheManualGives(t *testing.T) {
	for seed := range game.Seed(150) {
		rng := seed.Rand()
		v := game.View{Rules: rulestest.Set(rng, 26, 20), Side: game.One}
		size := v.Rules.Size
		columns, rows := 2*size.Cols+4+rng.IntN(2)*rng.IntN(150), size.Rows+3+rng.IntN(2)*rng.IntN(50)
		s := battle(v)
		s.Focus = rng.IntN(2)
		w := screen.New(themes["ASCII no colour"])
		w.Say(strings.Repeat("A long message. ", rng.IntN(40)))
		w.Show(screen.View{Scene: s, Cursor: pointing{}}, "> ")
		at := space.Coord{Row: 1 + rng.IntN(size.Rows), Col: 1 + rng.IntN(size.Cols)}
		cells := drawn(w, columns, rows, at.String())
		squares := squaresOn(w, cells)
		for _, c := range size.Coords() {
			want := "."
			if c == at {
				want = "+"
			}
			if !slices.ContainsFunc(squares[c.String()], func(p uv.Position) bool { return cells.CellAt(p.X, p.Y).Content == want }) {
				t.Fatalf("seed %d: %v is not drawn as %s where a click finds it, at %dx%d:\n%s", seed, c, want, columns, rows, cells)
			}
		}
	}
}

func TestABoardThatIsTooLargeFollowsTheCursor(t *testing.T) {
	set, _ := rules.Parse("size=26")
	w := screen.New(themes["no colour"])
	w.Show(screen.View{Scene: battle(game.View{Rules: set, Side: game.One}), Cursor: pointing{}}, "> ")
	for _, square := range []string{"A1", "Z26", "M13", "A26"} {
		if cells := drawn(w, 40, 20, square); squaresOn(w, cells)[square] == nil || !strings.Contains(cells.String(), "[+") {
			t.Errorf("%s is not in view:\n%s", square, cells)
		}
	}
}

// everyKindOfSquare has water at A1, a miss at A2, a hit at B1, a ship at B2 and a wreck at D2.
func everyKindOfSquare() *scene.Scene {
	set, _ := rules.Named("beginner")
	fleet, _ := notation.ReadPlacements("D1-D2 B1-B3")
	fleet[0].Name, fleet[1].Name = "Destroyer", "Submarine"
	v := game.View{Rules: set, Side: game.One, Fleet: fleet}
	shots, _ := space.ParseList("A2 B1 D1 D2 C4")
	for _, at := range shots {
		v.Shots = append(v.Shots, game.Shot{By: game.Two, At: at})
	}
	s := battle(v)
	s.Focus = 1
	return s
}

func TestEveryKindOfSquareCanBeToldApartWithoutItsColour(t *testing.T) {
	for name, theme := range themes {
		for _, rows := range []int{14, 24} { // with small squares, and with large
			w := screen.New(theme)
			w.Show(screen.View{Scene: everyKindOfSquare(), Cursor: pointing{}}, "> ")
			cells := drawn(w, 80, rows, "A4")
			squares := squaresOn(w, cells)
			seen := map[string]string{}
			for _, square := range []string{"A1", "A2", "B1", "B2", "D2", "A4"} {
				shape := ""
				for _, p := range squares[square] {
					cell, first := cells.CellAt(p.X, p.Y), cells.CellAt(squares[square][0].X, squares[square][0].Y)
					shape += fmt.Sprint(cell.Content, cell.Style.Bg == first.Style.Bg)
				}
				if other := seen[shape]; other != "" {
					t.Errorf("%s, %d rows: %s has the same shape as %s:\n%s", name, rows, square, other, cells)
				}
				seen[shape] = square
			}
		}
	}
}

func TestATerminalIsSentOnlyWhatItCanShow(t *testing.T) {
	forbidden := map[string]string{
		"256 colours": `[34]8;2;`, "16 colours": `[34]8;`, "no colour": `[\[;](3|4|9|10)\d[;m]`,
		"ASCII": `[^\x00-\x7f]`, "ASCII no colour": `[^\x00-\x7f]|[\[;](3|4|9|10)\d[;m]`,
	}
	over := everyKindOfSquare()
	over.Result = &scene.Result{Lines: []string{"It is over."}}
	menu := &screen.Menu{Items: []screen.Item{{Name: "play"}}}
	for name, pattern := range forbidden {
		for _, view := range []screen.View{{Scene: everyKindOfSquare(), Cursor: pointing{}}, {Scene: over}, {Menu: menu}} {
			for _, size := range [][2]int{{40, 14}, {80, 24}, {160, 50}} {
				w := screen.New(themes[name])
				view.Buttons = screen.Buttons("help")
				w.Say(slices.Repeat([]string{"more than fits"}, 60)...)
				w.Show(view, "> ")
				if found := regexp.MustCompile(pattern).FindString(drawn(w, size[0], size[1], "A4").Render()); found != "" {
					t.Errorf("with %s, at %v, it is sent %q", name, size, found)
				}
			}
		}
	}
}

func TestThePromptIsOnTheLastRowOfAnyWindow(t *testing.T) {
	over := everyKindOfSquare()
	over.Result = &scene.Result{Lines: []string{"It is over."}}
	placing := scene.OfPlacing(over.Boards[1].View)
	menu := &screen.Menu{Heading: "Choose", Items: slices.Repeat([]screen.Item{{Name: "play", About: "a game"}}, 9), Selected: 8}
	for seed := range game.Seed(600) {
		rng := seed.Rand()
		views := []screen.View{{Scene: everyKindOfSquare(), Cursor: pointing{}}, {Scene: over}, {Scene: &placing}, {Menu: menu}}
		w := screen.New(themes["true colour"])
		w.OpenPage([]string{"", "Help"}[rng.IntN(2)])
		w.Say(strings.Repeat("Some 大和 words. ", rng.IntN(30)))
		w.Show(views[rng.IntN(len(views))], "> ")
		columns, rows := 1+rng.IntN(1+rng.IntN(120)), 1+rng.IntN(1+rng.IntN(50))
		last := drawn(w, columns, rows, "").Line(rows - 1).String()
		if strings.TrimSpace(last) != ">" && columns > 3 {
			t.Errorf("seed %d: at %dx%d the last row is %q", seed, columns, rows, last)
		}
	}
}
