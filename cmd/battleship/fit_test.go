//go:build linux

package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/slowtest"
)

// enter types a line, and returns the screen at the next prompt.
func (term *terminal) enter(line string) string {
	term.Helper()
	term.entered++
	mark := fmt.Sprint("#", term.entered) // a comment, typed ahead
	term.press("\x15"+line+"\r"+mark).await("a prompt", func() bool {
		return strings.HasSuffix(strings.ReplaceAll(term.text(), "\n", ""), mark)
	})
	return term.text()
}

var firstRow = regexp.MustCompile(`(^|  )A[ \[][ \[]`)

// boardsOn reads every board of some size that is whole on a screen, with its numbers and letters.
func boardsOn(screen string, size board.Size) (boards []map[space.Coord]byte) {
	lines := strings.Split(screen, "\n")
	for top := 0; top+size.Rows < len(lines); top++ {
		for _, at := range firstRow.FindAllStringIndex(lines[top+1], -1) {
			for _, pitch := range []int{2, 3} {
				if b := boardAt(lines[top:], at[1]-3, pitch, size); b != nil {
					boards = append(boards, b)
				}
			}
		}
	}
	return boards
}

func boardAt(lines []string, left, pitch int, size board.Size) map[space.Coord]byte {
	at := func(line, column int) byte { return (lines[line] + strings.Repeat(" ", 200))[column] }
	squares := map[space.Coord]byte{}
	for _, c := range size.Coords() {
		column := left + 3 + pitch*(c.Col-1)
		units := byte('0' + c.Col%10)
		isNumbered := at(0, column) == units || size.Cols == 10 && at(0, column+1) == units
		if squares[c] = at(c.Row, column); !isNumbered || at(c.Row, left) != byte('A'+c.Row-1) || squares[c] == ' ' {
			return nil
		}
	}
	return squares
}

// wantWaters checks for the board that has been fired at on just some squares.
func wantWaters(t *testing.T, screen string, size board.Size, fired []space.Coord) {
	t.Helper()
	isThatBoard := func(squares map[space.Coord]byte) bool {
		for c, symbol := range squares {
			if slices.Contains(fired, c) == strings.ContainsRune(".~", rune(symbol)) {
				return false
			}
		}
		return true
	}
	if !slices.ContainsFunc(boardsOn(screen, size), isThatBoard) {
		t.Fatalf("the board to fire at is not whole:\n%s", screen)
	}
}

// playInView plays to the end, with a slip or a question now and then, and checks each prompt.
// If there is room for them, the shots must be in view too.
func playInView(t *testing.T, term *terminal, set rules.Set, hasRoom bool) {
	if screen := term.enter("p"); len(boardsOn(screen, set.Size)) == 0 {
		t.Fatalf("there is no board to place on:\n%s", screen)
	}
	screen := term.enter("r")
	asides := []string{"oops", "oops", "oops", "oops", "help", "fleet", "log", "i", "", "hint", "help all", "row a"}
	untried := set.Size.Coords()
	var fired []space.Coord
	for turn := 0; !strings.Contains(screen, "Menu> #"); turn++ {
		wantWaters(t, screen, set.Size, fired)
		if turn%8 == 3 {
			for _, aside := range asides[:min(len(asides), turn+2)] {
				screen = term.enter(aside)
				wantWaters(t, screen, set.Size, fired)
			}
		}
		due := 1
		fmt.Sscanf(screen[strings.LastIndex(screen, "\nFire")+1:], "Fire %d", &due)
		volley := untried[:due]
		untried, fired = untried[due:], append(fired, volley...)
		if screen = term.enter(space.Join(volley)); strings.Contains(screen, "No ship can be at "+volley[0].String()+".") {
			screen = term.enter(space.Join(volley))
		}
		if told := regexp.MustCompile(`You fire at ` + volley[0].String() + `:|You (win|lose)|You: \d+ shots?, \d+ hits?, \d+ sunk`); hasRoom && !told.MatchString(screen) {
			t.Fatalf("the shot at %v is not in view:\n%s", volley[0], screen)
		}
	}
	if len(boardsOn(screen, set.Size)) == 0 || hasRoom && !regexp.MustCompile(`\nYou (win|lose)`).MatchString(screen) {
		t.Errorf("the end is not in view:\n%s", screen)
	}
}

func inBothModes(t *testing.T, name string, test func(t *testing.T, mode string)) {
	for _, mode := range []string{"--fullscreen=false", "--fullscreen"} {
		t.Run(name+" "+mode, func(t *testing.T) {
			t.Parallel()
			test(t, mode)
		})
	}
}

func TestTheBoardIsWholeAtEveryPromptUnderEveryRuleSet(t *testing.T) {
	for _, name := range rules.Names() {
		for _, columns := range []int{80, 40} {
			inBothModes(t, fmt.Sprint(name, " ", columns), func(t *testing.T, mode string) {
				if name != "beginner" {
					slowtest.Only(t)
				}
				set, _ := rules.Named(name)
				playInView(t, play(t, columns, mode, "--no-save", "--level", "hard", "--rules", string(name)), set, true)
			})
		}
	}
}

func TestTheBoardIsWholeOnAnyWindowThatCanHoldIt(t *testing.T) {
	slowtest.Only(t)
	for _, window := range []struct {
		rules         string
		columns, rows int
		hasRoom       bool
	}{
		{"size=10 fleet=4,3", 24, 12, false},
		{"size=10 fleet=4,3", 30, 16, true},
		{"size=4x26 fleet=9,9,9", 55, 7, false},
		{"size=26x3 fleet=20,20", 20, 28, false},
		{"size=18 fleet=9,9,9,9,9,9,9,9,9,9,5,5,5,5,5,5,5,5,5,5 firing=salvo", 40, 26, true},
	} {
		inBothModes(t, fmt.Sprint(window), func(t *testing.T, mode string) {
			set, _ := rules.Parse("classic " + window.rules)
			flags := strings.Fields("--" + strings.ReplaceAll(window.rules, " ", " --") + " --no-save --seed 1 --level hard " + mode)
			playInView(t, startIn(t, command(t, flags...), window.columns, window.rows).at("Menu>"), set, window.hasRoom)
		})
	}
}

func TestEachFriendSeesTheBoardThatTheyFireAt(t *testing.T) {
	inBothModes(t, "advanced", func(t *testing.T, mode string) {
		term := play(t, 40, mode)
		size := board.Size{Rows: 12, Cols: 12}
		for _, line := range []string{"p advanced friend", "r", "done", "r"} {
			term.enter(line)
		}
		wantWaters(t, term.enter("done"), size, nil)
		wantWaters(t, term.enter("a1"), size, nil)
		wantWaters(t, term.enter("b2"), size, []space.Coord{{Row: 1, Col: 1}})
		wantWaters(t, term.enter("c3"), size, []space.Coord{{Row: 2, Col: 2}})
	})
}

func TestWhatDoesNotFitComesAPageAtATime(t *testing.T) {
	inBothModes(t, "instructions", func(t *testing.T, mode string) {
		term := play(t, 40, mode)
		term.enter("p")
		pages := term.enter("i")
		for page := pages; strings.Contains(page[strings.LastIndex(page, "\nJ "):], "Press Enter for more"); pages += page {
			page = term.enter("")
		}
		for _, words := range []string{"How to play", "Each side hides", "not overlap", "A mistake never"} {
			if !strings.Contains(pages, words) {
				t.Errorf("%q is on no page:\n%s", words, pages)
			}
		}
	})
}

func TestTheMenuFitsAndANarrowWindowCanShowYourOwnBoard(t *testing.T) {
	inBothModes(t, "advanced", func(t *testing.T, mode string) {
		term := play(t, 40, mode).shows("BATTLESHIP").shows("help online")
		term.enter("p advanced")
		term.enter("r")
		if screen := term.enter("board mine"); !strings.Contains(screen, "YOUR FLEET\n") {
			t.Error(screen)
		}
		wantWaters(t, term.enter("oops"), board.Size{Rows: 12, Cols: 12}, nil)
		term.enter("menu")
		term.shows("r, resume").shows("help online").shows("Type r to resume")
	})
}

func TestHelpAndReportsFit40Columns(t *testing.T) {
	for _, line := range []string{
		"--help", "enter --help", "bench --help", "bench hard --games 20", "check cat", "--rules chess",
		"tournament --games 2 easy medium hard a-bot-with-a-long-name=easy easy easy easy easy easy",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, strings.Fields(line)...)
			cmd.Env = append(cmd.Env, "TERM=dumb")
			term := start(t, cmd, 40)
			term.await("the exit", term.hasExited).tty.WriteString("THE END")
			lines := strings.Split(term.shows("THE END").output(), "\r\n")
			if len(lines) < 4 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > 40 }) {
				t.Error(strings.Join(lines, "\n"))
			}
		})
	}
}

func TestAMapOfOddsThatDoesNotFitLeavesTheBoardInView(t *testing.T) {
	inBothModes(t, "18x18", func(t *testing.T, mode string) {
		term := startIn(t, command(t, mode, "--size", "18", "--fleet", "2"), 40, 30).at("Menu>")
		term.enter("p")
		term.enter("r")
		wantWaters(t, term.enter("odds"), board.Size{Rows: 18, Cols: 18}, nil)
		term.shows("CHANCE OF A HIT")
	})
}
