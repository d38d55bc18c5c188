// Package practice sets the person positions to fire in, from their own mistakes or afresh, and
// scores and explains each answer. It stores nothing.
package practice

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player/ai/analysis"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/look"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/rules/prose"
)

// fullMarks is for an answer that loses nothing.
const fullMarks = 10

var errSkipped = errors.New("skipped")

// Run sets a round: the positions given, and then fresh ones under some rules.
func Run(c *console.Console, positions []Position, set rules.Set, rng *rand.Rand) (err error) {
	answered, points := 0, 0
	for n := 0; n < round && err == nil; n++ {
		if n == len(positions) {
			positions = append(positions, fresh(set, rng))
		}
		var volley []space.Coord
		volley, err = positions[n].ask(c, n+1)
		if err == errSkipped {
			err = nil
		} else if err == nil {
			answered++
			points += positions[n].score(c, volley)
			err = pause(c)
		}
	}
	if answered > 0 {
		c.Say(fmt.Sprintf("Practice: %d of %d points, in %s.",
			points, fullMarks*answered, prose.Count(answered, "position")))
	}
	if err == io.EOF {
		return nil
	}
	return err
}

// ask shows a position, and returns a legal volley, errSkipped, or io.EOF if the person leaves.
func (p Position) ask(c *console.Console, number int) ([]space.Coord, error) {
	v := p.view()
	boards := narrate.Private(v)
	boards.Title = fmt.Sprintf("Practice %d of %d, %s rules", number, round, v.Rules.Name())
	c.Boards(boards)
	source, wanted := "This position is fresh.", "the best square"
	if p.fired != nil {
		source = "This is from a game of yours."
	}
	if v.Due > 1 {
		wanted = fmt.Sprintf("the best %d squares, on one line", v.Due)
	}
	c.Say(fmt.Sprintf("%s Type %s, or skip or quit.", source, wanted))
	view := screen.View{Scene: &boards, Cursor: cursor{size: v.Rules.Size, due: v.Due}}
	view.Buttons = []screen.Button{{Label: "skip", Line: "skip"}, screen.Close}
	sight := look.Sight{Console: c, Scene: boards, Side: p.side}
	for {
		line, err := c.AskAt(view, "Your answer", nil)
		word, rest := input.Command(line)
		switch {
		case err != nil:
			return nil, err
		case isLeaving(word):
			return nil, io.EOF
		case word == "skip" || word == "next":
			return nil, errSkipped
		case word == "hint" || word == "odds":
			c.Say("You will see that once you have answered.")
		case word == "" || word == "help":
			c.Say(fmt.Sprintf("Type %s, or skip or quit.", wanted))
		case sight.Answer(word, rest):
		default:
			volley, err := p.read(line)
			if err == nil {
				return volley, nil
			}
			c.Refuse(err)
		}
	}
}

func isLeaving(word string) bool {
	return word == "q" || word == "quit" || word == "exit" || word == "menu" || word == "back"
}

// read returns the volley on a line, if it is a legal one.
func (p Position) read(line string) ([]space.Coord, error) {
	order, err := notation.ReadShots(line)
	if err != nil {
		return nil, err
	}
	volley, err := order.Volley()
	if err != nil {
		return nil, err
	}
	v := p.view()
	return volley, rules.CheckVolley(v.EnemyWaters(), volley, v.Due)
}

// score explains an answer, and returns its points. They go by what could be known, so it does not
// matter whether the shot would have hit.
func (p Position) score(c *console.Console, volley []space.Coord) int {
	v := p.view()
	losses := p.coach.Judge(v, volley)
	lost := 0.0
	var faults []string
	for i, l := range losses {
		lost += l.Expected
		if l.Expected >= coach.SmallMistake {
			faults = append(faults, fmt.Sprintf("%v loses %.1f of a shot%s.", volley[i], l.Expected, coach.Blame(l)))
		}
	}
	worst := slices.MaxFunc(losses, func(a, b analysis.Loss) int { return cmp.Compare(a.Expected, b.Expected) })
	if worst.Mistake != "" {
		faults = append(faults, coach.Cure(worst.Mistake))
	}
	// Few shots lose more than a half, so the square spreads the marks out.
	kept := 1 - lost/float64(len(volley))
	points := int(math.Round(fullMarks * kept * kept))
	coach.Map(c, v)
	verdict := "That is as good as expert's choice."
	if len(faults) > 0 {
		verdict = strings.Join(faults, " ")
	}
	c.Say(fmt.Sprintf("Score: %d of %d. %s", points, fullMarks, verdict))
	c.Say("Expert picks " + coach.Explain(p.coach, v))
	if p.fired != nil {
		c.Say("In the game, you fired at " + space.Join(p.fired) + ".")
	}
	return points
}

// pause leaves the explanation in view. A script has no need of that.
func pause(c *console.Console) error {
	if !c.Interactive() {
		return nil
	}
	line, err := c.Ask("Press Enter", "next", "quit")
	if word, _ := input.Command(line); isLeaving(word) {
		return io.EOF
	}
	return err
}

// cursor is a screen.Cursor for an answer. It moves the last square of the line.
type cursor struct {
	size board.Size
	due  int
}

func (c cursor) squares(typed string) []space.Coord {
	squares, _ := notation.ReadVolley(typed)
	return slices.DeleteFunc(squares, func(at space.Coord) bool { return !c.size.Contains(at) })
}

func (c cursor) Preview(s scene.Scene, typed string) (scene.Scene, string) {
	s.Pointer.Squares = c.squares(typed)
	return s, "Arrows or a click aim. Enter or a second click answers."
}

func (c cursor) Step(typed string, d board.Direction) (string, bool) {
	squares := c.squares(typed)
	if len(squares) == 0 {
		return "A1", true
	}
	if len(squares) < c.due && strings.HasSuffix(typed, " ") {
		squares = append(squares, squares[len(squares)-1])
	}
	if last := &squares[len(squares)-1]; c.size.Contains(d.From(*last, 1)) {
		*last = d.From(*last, 1)
	}
	return space.Join(squares), true
}

// Jump adds a square, and drops the oldest if there are then too many.
func (c cursor) Jump(typed string, to space.Coord) (string, bool) {
	squares := c.squares(typed)
	if !slices.Contains(squares, to) {
		squares = append(squares, to)
	}
	return space.Join(squares[max(0, len(squares)-c.due):]), true
}

func (c cursor) Turn(typed string) (string, bool) {
	return typed, false
}

func (c cursor) PickUp(space.Coord) (string, bool) {
	return "", false
}

func (c cursor) Resting() string {
	return ""
}
