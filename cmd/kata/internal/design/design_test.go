package design_test

import (
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

func TestTheFactsOfADesign(t *testing.T) {
	facts := design.Of(gosrc.Files{
		"go.mod": "module sea\n",
		"main.go": `package main
import (out "fmt"; "os"; "sea/ship")
var score, _ = 0, 0
var errLost = out.Errorf("lost")
func main() {
	// Comments and blank lines do not count.

	out.Println(ship.Ship{})
	run(os.Stdin)
}`,
		"ship/ship.go": `package ship
import ("fmt"; "io"; "strings")
type Ship struct { bow, stern int; name string }
type Shooter interface { Fire() }
type Fleet[T any] []T
func (f Fleet[T]) Sunk() bool { return false }
func (s *Ship) Draw(w io.Writer) {
	fmt.Fprintln(w, s.name)
}
func (s Ship) String() string { var b strings.Builder; fmt.Fprint(&b, s.name); return b.String() }`,
		"ship/ship_test.go":  "package ship\nfunc TestShip(t *testing.T) { println() }\nfunc helper() {}",
		"ship/testdata/x.go": "package x\nfunc Ignored() {}",
		"broken/broken.go":   "package broken\nfunc (",
	})
	want := `20 lines of code, and 3 of tests, without comments and blank lines.

Packages and types:
  . (8 lines, 0 tests) uses ship
  broken (2 lines, 0 tests)
  ship (10 lines, 1 test)
    Ship: struct, 3 fields, 2 methods
    Shooter: interface, 1 method
    Fleet: []T, 1 method

Longest functions:
  4 lines: main, main.go:5
  3 lines: Ship.Draw, ship/ship.go:7
  1 line: Fleet.Sunk, ship/ship.go:6
  1 line: Ship.String, ship/ship.go:10

Functions that use the terminal itself:
  main, main.go:5

Functions that read or write what they are given:
  Ship.Draw, ship/ship.go:7

Variables outside functions: score
`
	if got := facts.Text(); got != want {
		t.Errorf("got:\n%s", got)
	}
}
