package accept

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// referee goes through the lines of a run, and checks that each is followed by just the phrases
// that a correct game would print. It asks for nothing of a stage later than its own.
type referee struct {
	stage   Stage
	run     run
	left    []phrase         // not yet accounted for
	typed   int              // lines so far
	answers map[int][]string // by line
	fault   *Fault
	done    bool // the rest belongs to a later stage

	playing bool
	ended   bool // some game has
	match
}

// match is the game in hand.
type match struct {
	own        []ship.Ship
	possible   []fleet // of the enemy's, by the answers so far
	yours, its []space.Coord
	yourSunk   int // ships, by your shots
	itsSunk    int
}

// refereeOf returns the referee once it has been through a run.
func refereeOf(stage Stage, r run) *referee {
	ref := &referee{stage: stage, run: r, left: r.phrases, answers: map[int][]string{}}
	for _, line := range r.lines {
		if ref.fault != nil || ref.done {
			return ref
		}
		ref.typed++
		ref.follow(line)
	}
	if next, found := ref.peek(); found && ref.fault == nil && !ref.done {
		ref.fail(next, cmp.Or(r.rule, "once a game has ended, nobody fires"), "no placing or firing")
	}
	return ref
}

func (ref *referee) follow(line string) {
	switch {
	case !ref.playing && (line == "p" || line == "play"):
		ref.playing = true
		ref.match = match{possible: slices.Clone(allFleets())}
	case !ref.playing:
	case len(ref.own) < len(beginner().Fleet):
		ref.place(line)
	default:
		ref.fire(line)
	}
}

// peek returns the next phrase. It passes over a win or a loss where that could be part of a
// program's own instructions, or is the business of a later stage.
func (ref *referee) peek() (next phrase, found bool) {
	inBattle := ref.playing && len(ref.yours) > 0
	for ; len(ref.left) > 0; ref.left = ref.left[1:] {
		next = ref.left[0]
		if next.kind != win && next.kind != loss || inBattle && ref.stage == End {
			return next, true
		}
	}
	return phrase{}, false
}

// expect takes the next phrase, if it is as it should be.
func (ref *referee) expect(rule, expected string, isRight func(phrase) bool) (phrase, bool) {
	next, found := ref.peek()
	if !found || !isRight(next) {
		ref.fail(next, rule, expected)
		return next, false
	}
	ref.left = ref.left[1:]
	ref.answers[ref.typed-1] = append(ref.answers[ref.typed-1], next.text)
	return next, true
}

func (ref *referee) fail(got phrase, rule, expected string) {
	ref.fault = faultIn(ref.run, rule, expected, "no such line")
	switch {
	case got.text != "":
		ref.fault.Got = got.text
		ref.fault.printed = ref.run.output[:got.end]
	case ref.run.trouble != "":
		ref.fault = troubleOf(ref.run)
	}
	ref.fault.typed = ref.run.lines[:ref.linesBehind(got)]
	ref.fault.answers = ref.answers
}

// linesBehind returns how many lines it took to get a phrase. If the right one is missing, the
// phrase in its place answers a later line.
func (ref *referee) linesBehind(got phrase) int {
	if ref.run.rule != "" {
		return len(ref.run.lines) // which are few
	}
	if got.kind != yourShot {
		return ref.typed
	}
	return ref.typed + max(0, slices.Index(ref.run.lines[ref.typed-1:], got.square))
}

func (ref *referee) place(line string) {
	ends, err := space.ParseList(line)
	if err != nil || len(ends) != 2 {
		return
	}
	berth, err := rules.Shape(beginner().Fleet[len(ref.own)], ends)
	if err != nil || beginner().CheckPlacement(ref.own, berth) != nil {
		return
	}
	expected := fmt.Sprintf("Placed %s on %v", berth.Name, berth)
	rule := cmp.Or(ref.run.rule, "two ends place the next ship, and nothing else is placed or fired")
	if len(ref.own) == 0 && ref.ended {
		rule = "once a game has ended, nobody fires, and p starts a clean game"
	}
	ref.expect(rule, expected, func(p phrase) bool { return p.text == expected })
	ref.own = append(ref.own, berth)
}

func (ref *referee) fire(line string) {
	c, err := space.Parse(line)
	if err != nil || !beginner().Size.Contains(c) || slices.Contains(ref.yours, c) {
		return
	}
	expected := fmt.Sprintf("You fire at %v: miss, hit or sunk", c)
	rule := cmp.Or(ref.run.rule, "each new square is fired at, and a repeat fires nothing and does not cost the turn")
	shot, ok := ref.expect(rule, expected, func(p phrase) bool { return p.kind == yourShot && p.square == c.String() })
	if !ok || !ref.narrow(c, shot) {
		return
	}
	if ref.yourSunk == len(beginner().Fleet) {
		ref.finish(win)
		return
	}
	if ref.stage >= Computer {
		ref.reply()
		return
	}
	// A program may be further on than this stage, and its computer may have won.
	for next, _ := ref.peek(); next.kind == itsShot && !ref.done; next, _ = ref.peek() {
		ref.reply()
	}
}

// narrow keeps the fleets that would have given an answer, and reports whether there are any.
func (ref *referee) narrow(c space.Coord, shot phrase) bool {
	var answers []string
	ref.possible = slices.DeleteFunc(ref.possible, func(f fleet) bool {
		answer := f.answer(c, ref.yours).String()
		answers = append(answers, answer)
		return answer != shot.answer
	})
	if len(ref.possible) == 0 {
		slices.Sort(answers)
		expected := fmt.Sprintf("You fire at %v: %s", c, strings.Join(slices.Compact(answers), " or "))
		const rule = "the answers must all fit one legal fleet: a Destroyer of 2 and a Submarine of 3, " +
			"each in a straight line on the board, with no overlap. None fits all of these"
		ref.fail(shot, rule, expected)
		return false
	}
	ref.yours = append(ref.yours, c)
	if shot.answer == game.Sunk.String() {
		ref.yourSunk++
	}
	return true
}

func (ref *referee) reply() {
	shot, ok := ref.expect("the computer fires once after each shot that does not end the game",
		"Computer fires at a square", func(p phrase) bool { return p.kind == itsShot })
	if !ok {
		return
	}
	c, err := space.Parse(shot.square)
	truth := fleet(ref.own).answer(c, ref.its)
	switch {
	case err != nil || !beginner().Size.Contains(c) || slices.Contains(ref.its, c):
		ref.failFromComputer(shot, "the computer fires at a square on the board, and never repeats", "a new square")
	case shot.answer != truth.String():
		expected := fmt.Sprintf("%s %v: %v", itsShot, c, truth)
		ref.failFromComputer(shot, "the computer's shot gets its true answer", expected)
	case truth == game.Sunk:
		ref.itsSunk++
	}
	ref.its = append(ref.its, c)
	if ref.fault == nil && ref.itsSunk == len(ref.own) {
		ref.finish(loss)
	}
}

// failFromComputer leaves the fault for its own stage. Until then nothing more of this game
// can be judged, since there is no telling when the program thinks that it ends.
func (ref *referee) failFromComputer(got phrase, rule, expected string) {
	if ref.stage < Computer {
		ref.done = true
		return
	}
	ref.fail(got, rule, expected)
}

func (ref *referee) finish(result kind) {
	if ref.stage < End {
		ref.done = true
		return
	}
	ref.expect("the shot that sinks the last ship ends the game", string(result),
		func(p phrase) bool { return p.kind == result })
	ref.playing = false
	ref.ended = true
}
