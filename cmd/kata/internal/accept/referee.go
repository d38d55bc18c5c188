package accept

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
)

// referee goes through the lines of a run, and checks that each is followed by just the phrases
// that a correct game would print. After a fault it goes on as well as it can, so that the later
// stages are judged too.
type referee struct {
	*judge
	reading
	run     run
	left    []phrase         // not yet accounted for
	typed   int              // lines so far
	answers map[int][]string // by line
	done    bool             // nothing more of the run can be judged

	game        *match // in hand, or nil at the menu
	ending      ending // of the last game
	hasQuit     bool
	mayHaveQuit bool   // a word for that was typed in a game
	lastTrick   string // the rule for the latest tricky line, until a phrase is right
	suspects    []Stage

	games   []*match
	faults  []*Fault
	reached []Stage
}

// match is what is known of one game.
type match struct {
	own          fleet
	hasOneSquare bool // since the last ship

	yours, its []shot
	enemy      fleet // one that fits the answers so far
	// After a wrong phrase for a side, there is no telling when that side has won.
	yoursWrong, itsWrong bool
	itFired              bool
}

// ending is where a game's result was told.
type ending struct {
	typed, printed int // lines before it, and bytes
}

// refereeOf returns the referee that gets furthest through a run.
func (j *judge) refereeOf(r run) (best *referee) {
	for _, rd := range j.readingsOf(r) {
		ref := &referee{judge: j, reading: rd, run: r, answers: map[int][]string{}}
		ref.left = rd.shotsIn(r.phrases, j.Brief.Wording.IsFree)
		ref.followAll()
		if len(ref.faults) == 0 {
			return ref
		}
		if best == nil || len(ref.answers) > len(best.answers) {
			best = ref
		}
	}
	return best
}

func (ref *referee) followAll() {
	for ref.typed < len(ref.run.lines) && !ref.done {
		text := ref.run.lines[ref.typed].text
		ref.typed++
		switch {
		case ref.hasQuit:
		case ref.game == nil:
			ref.atMenu(text)
		case slices.Contains(ref.Brief.Quit, text):
			ref.mayHaveQuit = true
		case len(ref.game.own) < len(ref.Brief.Rules.Fleet):
			ref.place(text)
		default:
			ref.fire(text)
		}
	}
	if !ref.done {
		ref.checkNothingIsLeft()
	}
}

func (ref *referee) suspect(s Stage, rule string) {
	if !slices.Contains(ref.suspects, s) {
		ref.suspects = append(ref.suspects, s)
	}
	ref.lastTrick = rule
}

func (ref *referee) atMenu(text string) {
	b := ref.Brief
	switch {
	case slices.Contains(b.Play, text):
		ref.game = &match{}
		ref.games = append(ref.games, ref.game)
		if text != ref.playWord {
			ref.suspect(Menu, text+" starts a game")
		}
	case slices.Contains(b.Quit, text):
		ref.hasQuit = true
		ref.checkLeaves()
	case !ref.ignoresWords && !slices.Contains(b.Instructions, text):
		ref.done = true
	case len(ref.games) == 0:
		ref.suspect(Menu, "the menu waits again, until it is given a word that starts a game or leaves")
	}
}

// checkLeaves is for a word to quit that comes straight after a game. The menu is then shown once.
func (ref *referee) checkLeaves() {
	after := ref.run.output[ref.ending.printed:]
	isShownAgain := func(line string) bool { return strings.Count(after, line) > 1 }
	if ref.ending.printed > 0 && ref.ending.typed == ref.typed-1 && len(ref.greeting) > 0 &&
		!slices.ContainsFunc(ref.greeting, func(line string) bool { return !isShownAgain(line) }) {
		f := faultIn(ref.run, "after a game, the menu leaves when it is asked to", "the program to end",
			"the menu again")
		f.typed = f.typed[:ref.typed]
		ref.note(End, f)
	}
}

func (ref *referee) place(text string) {
	g := ref.game
	s, kind := ref.readPlacing(g.own, text, g.hasOneSquare)
	switch {
	case kind == leftOpen:
		ref.done = true
		return
	case kind != noMistake:
		g.hasOneSquare = g.hasOneSquare || namesOneSquare(text)
		ref.suspect(Placing, string(kind)+" places nothing, and the same ship is asked for again")
		return
	case text != ref.write(s.Squares()):
		ref.suspect(Placing, ref.lastTrick)
	}
	g.own = append(g.own, s)
	g.hasOneSquare = false
	if len(ref.Brief.Wording.Patterns(brief.Placed)) == 0 {
		return
	}
	next := ref.peek()
	isRight := strings.HasSuffix(next.Ship, string(s.Name)) && next.Place == s.String()
	if ref.Brief.Wording.IsFree {
		isRight = strings.EqualFold(next.Place, s.String())
	}
	if next.Kind == brief.Placed && isRight {
		ref.accept(Placing)
		return
	}
	expected := ref.example(brief.Placed, "{ship}", string(s.Name), "{first}", s.Bow.String(), "{last}",
		s.Stern.String())
	ref.fail(Placing, brief.Placed, "a good line places the next ship, and says where", expected)
}

// peek returns the next phrase, which is blank if there is none. It passes over a win or a loss
// before the first shot, where that could be part of a program's own instructions.
func (ref *referee) peek() phrase {
	inBattle := ref.game != nil && len(ref.game.yours) > 0
	for !inBattle && len(ref.left) > 0 && ref.left[0].IsResult() {
		ref.left = ref.left[1:]
	}
	if len(ref.left) == 0 {
		return phrase{}
	}
	return ref.left[0]
}

// accept takes the next phrase, as one that is right.
func (ref *referee) accept(s Stage) {
	ref.answers[ref.typed-1] = append(ref.answers[ref.typed-1], ref.left[0].Text)
	ref.left = ref.left[1:]
	ref.reach(s)
	ref.mayHaveQuit = false
	ref.lastTrick = ""
}

func (ref *referee) reach(s Stage) {
	if s != 0 && !slices.Contains(ref.reached, s) {
		ref.reached = append(ref.reached, s)
	}
}

var descriptions = map[brief.Kind]string{
	brief.Placed:       "a line that puts the {ship} on {first}-{last}",
	brief.YourShot:     "a line for your shot at {square}: {answer}",
	brief.ComputerShot: "a line for the computer's shot at {square}: {answer}",
	brief.Win:          "a line that says you have won",
	brief.Loss:         "a line that says the computer has won",
}

// example fills in the first pattern for a kind of phrase, if it is a plain one.
func (ref *referee) example(kind brief.Kind, blanks ...string) string {
	pattern := ref.Brief.Wording.Patterns(kind)[0]
	if ref.Brief.Wording.IsFree || strings.ContainsAny(pattern, "(|") {
		pattern = descriptions[kind]
	}
	return strings.NewReplacer(blanks...).Replace(pattern)
}

// fail notes that the next phrase is not as it should be, and takes it if it is of the right kind.
func (ref *referee) fail(s Stage, wanted brief.Kind, rule, expected string) {
	if ref.mayHaveQuit {
		ref.done = true
		return
	}
	got := ref.peek()
	f := faultIn(ref.run, rule, expected, "no such line")
	switch {
	case got.Text == "" && ref.hasCrashed():
		f = troubleOf(ref.run)
		f.Rule, f.Expected = "the program must not crash or hang", expected
		ref.done = true
	case got.Text != "":
		f.Got = got.Text
		f.printed = ref.run.output[:got.end]
	}
	if !slices.ContainsFunc(ref.run.phrases, func(p phrase) bool { return p.Kind == wanted }) && !ref.done {
		f.lookedFor = ref.lookedFor(wanted)
	}
	f.check = fmt.Sprint(s, f.Rule)
	f.isEarlyWin = s == End && wanted == 0 && got.Kind == brief.Win && ref.game != nil && !ref.hasWon()
	if ref.lastTrick != "" {
		f.Rule = ref.lastTrick
	} else if len(ref.games) > 1 {
		f.Rule = "after a game, the menu starts a clean one, in which " + f.Rule
	}
	f.typed = ref.run.lines[:ref.linesBehind(got)]
	ref.note(s, f)
	if got.Kind == wanted && wanted != 0 {
		ref.left = ref.left[1:]
	}
}

func (ref *referee) note(s Stage, f *Fault) {
	f.seenIn = s
	f.suspects = slices.Clone(ref.suspects)
	f.answers = maps.Clone(ref.answers)
	ref.faults = append(ref.faults, f)
	ref.done = ref.done || len(ref.suspects) > 0 || s == End
}

// hasCrashed reports whether the run was in trouble, other than for its input having ended.
func (ref *referee) hasCrashed() bool {
	r := ref.run
	return r.trouble != "" && (ref.exitsWell || !r.readAll || r.isBreach)
}

func (ref *referee) lookedFor(kind brief.Kind) []string {
	patterns := ref.Brief.Wording.Patterns(kind)
	if kind == brief.YourShot || kind == brief.ComputerShot {
		patterns = append(patterns, "where {answer} is one of: "+ref.Brief.Wording.AnswerWords())
	}
	return patterns
}

// linesBehind returns how many lines it took to get a phrase. If the right one is missing, the
// phrase in its place answers a later line.
func (ref *referee) linesBehind(got phrase) int {
	later := slices.IndexFunc(ref.run.lines[ref.typed-1:], func(l line) bool { return l.text == got.Square })
	if got.Kind != brief.YourShot || got.Square == "" {
		return ref.typed
	}
	return ref.typed + max(0, later)
}

// checkNothingIsLeft is for the end of the run.
func (ref *referee) checkNothingIsLeft() {
	g := ref.game
	next := ref.peek()
	const nothing = "no placing or firing"
	switch {
	case next.Text == "" && ref.hasCrashed() && !ref.mayHaveQuit:
		ref.noteCrash()
	case next.Text == "", g != nil && (g.yoursWrong || g.itsWrong):
	case g != nil && ref.Brief.TurnsTogether && next.Kind != brief.YourShot:
	case g == nil && len(ref.games) == 0:
		ref.fail(Menu, 0, "nothing is placed or fired until the menu starts a game", nothing)
	case g == nil:
		ref.fail(End, 0, "once a game has ended the menu is back, and nobody fires until it starts another", nothing)
	default:
		ref.fail(ref.stageInHand(), 0, "each phrase is printed once, when it happens", "nothing more")
	}
}

// noteCrash puts one that no phrase shows down to the prompt that the program was at.
func (ref *referee) noteCrash() {
	f := troubleOf(ref.run)
	f.check = f.Rule
	ref.note(ref.stageInHand(), f)
}

func (ref *referee) stageInHand() Stage {
	switch {
	case ref.game == nil && len(ref.games) == 0:
		return Menu
	case ref.game == nil:
		return End
	case len(ref.game.own) < len(ref.Brief.Rules.Fleet):
		return Placing
	}
	return Firing
}
