package repl_test

import (
	"bytes"
	"flag"
	"fmt"
	"html"
	"image/color"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	uv "github.com/charmbracelet/ultraviolet"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/game/solo"
)

var pictures = flag.String("pictures", "", "a folder to draw the game's screens in, as SVG files")

// film is the cells of a window, each time that it changed.
type film struct {
	frames [][][]uv.Cell
	times  []time.Time
}

func (f *film) shoot(w *window) {
	frame := make([][]uv.Cell, w.rows)
	for y := range frame {
		for x := range w.columns {
			frame[y] = append(frame[y], *w.screen.CellAt(x, y))
		}
	}
	if last := len(f.frames) - 1; last >= 0 && f.times[last].Equal(time.Now()) {
		f.frames[last] = frame
		return
	}
	f.frames, f.times = append(f.frames, frame), append(f.times, time.Now())
}

// blocks gives the parts of a cell that each block character fills: x, y, width and height.
// A terminal draws those itself, so that they join up.
var blocks = map[string][4]int{
	"█": {0, 0, 10, 20}, "▀": {0, 0, 10, 10}, "▄": {0, 10, 10, 10}, "▌": {0, 0, 5, 20}, "▐": {5, 0, 5, 20},
	"▗": {5, 10, 5, 10}, "▖": {0, 10, 5, 10},
}

// svg draws each frame over the one before, at its time, and then begins again.
func (f *film) svg(text, paper string) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-10 -10 %d %d" width="%[1]d" height="%[2]d" `+
		`font-family="DejaVu Sans Mono,Menlo,Consolas,monospace" font-size="16" text-anchor="middle" shape-rendering="crispEdges">`+
		`<rect x="-10" y="-10" width="100%%" height="100%%" fill="%s"/>`, 10*len(f.frames[0][0])+20, 20*len(f.frames[0])+20, paper)
	total := time.Since(f.times[0]).Seconds()
	for i, frame := range f.frames {
		out.WriteString("\n<g>")
		if i > 0 {
			fmt.Fprintf(&out, `<animate attributeName="opacity" values="0;1" keyTimes="0;%.4f" dur="%.1fs" calcMode="discrete" repeatCount="indefinite"/>`,
				f.times[i].Sub(f.times[0]).Seconds()/total, total)
		}
		shapes, letters := map[string]string{}, map[string]string{} // by their attributes
		var marks bytes.Buffer
		for y, row := range frame {
			for x, cell := range row {
				if i > 0 && cell.Equal(&f.frames[i-1][y][x]) || i == 0 && cell.Equal(&uv.EmptyCell) {
					continue
				}
				fg, bg := hex(cell.Style.Fg, text), hex(cell.Style.Bg, paper)
				if cell.Style.Attrs&uv.AttrReverse != 0 {
					fg, bg = bg, fg
				}
				shapes[bg] += fmt.Sprintf("M%d %dh10v20h-10z", 10*x, 20*y)
				look := fmt.Sprintf(`fill="%s"`, fg)
				if cell.Style.Attrs&uv.AttrBold != 0 {
					look += ` font-weight="bold"`
				} else if cell.Style.Attrs&uv.AttrFaint != 0 {
					look += ` opacity=".6"`
				}
				if b, isBlock := blocks[cell.Content]; isBlock {
					letters[look] += fmt.Sprintf(`<path d="M%d %dh%dv%dh-%[3]dz"/>`, 10*x+b[0], 20*y+b[1], b[2], b[3])
				} else if cell.Content != " " {
					letters[look] += fmt.Sprintf(`<text x="%d" y="%d">%s</text>`, 10*x+5, 20*y+15, html.EscapeString(cell.Content))
				}
			}
		}
		for _, fill := range slices.Sorted(maps.Keys(shapes)) {
			fmt.Fprintf(&out, `<path fill="%s" d="%s"/>`, fill, shapes[fill])
		}
		for _, look := range slices.Sorted(maps.Keys(letters)) {
			fmt.Fprintf(&marks, "<g %s>%s</g>", look, letters[look])
		}
		out.WriteString(marks.String() + "</g>")
	}
	return append(out.Bytes(), "</svg>\n"...)
}

func hex(c color.Color, otherwise string) string {
	if c == nil {
		return otherwise
	}
	r, g, b, _ := c.RGBA()
	return fmt.Sprintf("#%02x%02x%02x", r>>8, g>>8, b>>8)
}

func (f *film) save(t *testing.T, name string, isLight bool) {
	text, paper := "#d8dee6", "#14181f"
	if isLight {
		text, paper = "#202428", "#fbfaf6"
	}
	if err := os.WriteFile(filepath.Join(*pictures, name+".svg"), f.svg(text, paper), 0o644); err != nil {
		t.Fatal(err)
	}
}

// winningShots returns a lucky way to win the first game of a config.
func winningShots(t *testing.T, config repl.Config) []string {
	path := filepath.Join(t.TempDir(), "game.txt")
	typed(t, config, "p", "r", "save "+path)
	r, err := record.Load(path)
	if err != nil {
		t.Fatal(err)
	}
	var luckiest []game.Shot
	for seed := range game.Seed(40) {
		v, _ := solo.Shoot(ai.New(ai.Hard, seed, ai.Habits{}).Aim, r.Game.Rules(), r.Game.Fleet(game.Two))
		if luckiest == nil || len(v.Shots) < len(luckiest) {
			luckiest = v.Shots
		}
	}
	var shots []string
	for _, shot := range luckiest {
		shots = append(shots, shot.At.String())
	}
	return shots
}

func TestPicturesOfEachScreen(t *testing.T) {
	if *pictures == "" {
		t.Skip("it runs with -pictures FOLDER")
	}
	terminals := map[string][]string{
		"true": modern, "256": {"TERM=xterm-256color", "LANG=C.UTF-8"}, "16": {"TERM=xterm", "LANG=C.UTF-8"},
		"none": {"NO_COLOR=1", "LANG=C.UTF-8"}, "ascii": {"TERM=xterm"}, "ascii-none": {"NO_COLOR=1"},
	}
	for kind, env := range terminals {
		for _, size := range [][2]int{{40, 24}, {80, 24}, {120, 40}, {160, 50}} {
			inBubble(t, fmt.Sprint(kind, "-", size[0]), func(t *testing.T) {
				config := seeded("classic")
				config.Now = time.Now
				shots := winningShots(t, config)
				p := open(t, config, size[0], size[1], env...)
				picture := func(name string) {
					var f film
					f.shoot(p.window)
					name = fmt.Sprintf("%s-%dx%d-%s", kind, size[0], size[1], name)
					f.save(t, name+"-dark", false)
					f.save(t, name+"-light", true)
				}
				picture("menu")
				p.press("\r")
				picture("levels")
				p.press("\r\r\t" + down + down + "\r" + right + right + down)
				picture("placing")
				p.press("\x15clear\rr\r")
				picture("ready")
				sinkings := 0
				for i, shot := range shots {
					p.tap(shot + "\r")
					if strings.Contains(p.after(400).text(), "sunk the") {
						if sinkings++; sinkings == 2 {
							picture("sinking")
						}
					}
					p.after(1500)
					if i == 2*len(shots)/3 {
						p.press(left)
						picture("battle")
						p.press("\x15")
					}
				}
				picture("win")
				p.press("p expert\rr\rodds\r")
				picture("odds")
				p.press("help\r")
				picture("help")
				for _, at := range rules.Classic().Size.Coords() {
					if !strings.Contains(p.text(), "Menu>") {
						p.press(at.String() + "\r")
					}
				}
				picture("loss")
				p.press("review\r")
				picture("review")
				p.press("stats\r")
				picture("stats")
			})
		}
	}
}

func TestPictureForTheREADME(t *testing.T) {
	if *pictures == "" {
		t.Skip("it runs with -pictures FOLDER")
	}
	synctest.Test(t, func(t *testing.T) {
		config := seeded("classic")
		config.Now, config.Level = time.Now, ai.Hard
		shots := winningShots(t, config)
		p := open(t, config, 80, 24)
		var f film
		f.shoot(p.window)
		p.mu.Lock()
		p.onWrite = func() { f.shoot(p.window) }
		p.mu.Unlock()
		p.after(1800).press("\r").tap("\r").after(1200).tap("r").after(400).press("\r")
		for _, shot := range shots {
			p.tap(shot).after(300).tap("\r").after(720)
			if strings.Contains(p.text(), "SUNK") {
				p.after(900)
			}
		}
		p.after(6000)
		f.save(t, "game", false)
	})
}
