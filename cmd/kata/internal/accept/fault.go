package accept

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Fault is what proves a program wrong.
type Fault struct {
	Stage         Stage
	Rule          string // that was broken
	Expected, Got string
	IsBreach      bool // of a rule of the sandbox, and not of the brief

	check     string // is the same for faults of one kind
	script    script // up to the line that showed it
	history   []exchange
	game      gameSoFar // the last that had been begun
	lastWords string    // what the program printed as it exited, if it did
	trickRule string    // for the player's latest mistake in that game, if there was one

	isWhileHiding  bool // the program stopped at a point where it may be hiding its ships
	isInATurn      bool // or at one where the computer may be choosing its shot
	isOfTheEnd     bool // whatever lines had been refused
	mayBeTooSoon   bool // the game ended before either fleet was seen to sink
	isSlow         bool // to find again
	needsLuck      bool
	isUnsure       bool // the game may only be asking something that kata does not know
	isInKnownPlace bool // but kata had followed it up to there
}

func newFault(s Stage, rule, expected, got string) *Fault {
	return &Fault{Stage: s, Rule: rule, Expected: expected, Got: got, check: fmt.Sprint(s, rule)}
}

func isSlow(f *Fault) bool                { return f.isSlow }
func (f *Fault) isLike(other *Fault) bool { return other.check == f.check }
func (f *Fault) isRightAfterTrick() bool  { return lo.LastOrEmpty(f.script.lines).isTrick }
func (f *Fault) isInALaterGame() bool     { return len(f.game.earlier) > 0 }

// crashReport is how a language tells of a crash. It begins with a place in the code, or a word of its own.
var crashReport = regexp.MustCompile(`(?ms)^\s*(\S+\.\w+:\d+|Traceback|panic:|Exception).*`)

// stopsAs reports whether two faults are both hangs in a turn, or the same crash.
func (f *Fault) stopsAs(other *Fault) bool {
	report := crashReport.FindString(f.lastWords)
	return f.isInATurn && f.isSlow && other.isSlow || report != "" && report == crashReport.FindString(other.lastWords)
}

// noteTrouble says how the program ended, if it has.
func (f *Fault) noteTrouble(r *runner.Result) *Fault {
	switch {
	case r == nil:
	case r.Stopped == runner.OutputLimit:
		f.Got = "it went on printing for ever, and was stopped"
	case r.Stopped == runner.TimeLimit || r.Stopped == runner.PauseLimit:
		f.Got, f.isSlow = "it hung, and was stopped", true
	case r.Trouble() != "":
		f.Rule = "the program must keep to its own folder, stay off the network, and not use too much"
		f.Got, f.IsBreach, f.isSlow = "your game "+r.Trouble(), true, r.Stopped != ""
	default:
		f.Got, f.lastWords = "it ended, with "+r.Status, f.history[len(f.history)-1].printed
	}
	return f
}

// explain words the rule for the stage that a fault is charged to.
func (f *Fault) explain(stage Stage) {
	switch {
	case f.IsBreach:
	case stage == Placing && len(f.script.tricks()) > 1:
		f.Rule = "a line that is no good place for the ship places nothing, and the same ship is asked for again"
	case f.trickRule != "":
		f.Rule = f.trickRule
	case stage == Placing && f.Rule == trueAnswer:
		f.Rule = placedAsTyped
	case stage == End && f.isInALaterGame() && f.Stage != End:
		f.Rule = "each new game starts clean, and works as the first one does"
	case f.isWhileHiding && stage == Firing:
		f.Rule = "the computer always finds room for its own ships"
	}
}

// Text explains the fault. All that the program printed is made safe to show.
func (f *Fault) Text() string {
	text := prose.Sentence(f.Rule) + "\n\n" + f.evidence()
	if f.needsLuck {
		text += "\nThis depends on the game's random choices, so it may take you several tries to see it.\n"
	}
	return text
}

// evidence shows the last answer that was not empty. Of a long one it keeps both ends, since Go and Ruby put the
// cause of a crash first, and Python puts it last.
func (f *Fault) evidence() string {
	const fromStart, fromEnd = 8, 12
	text := fmt.Sprintf("%sExpected: %s\nGot: %s\n", f.typedLines(), prose.Plain(f.Expected), prose.Plain(f.Got))
	hasText := func(text string) bool { return strings.TrimSpace(text) != "" }
	last, _, _ := lo.FindLastIndexOf(f.history, func(e exchange) bool { return hasText(e.printed) })
	lines := only(strings.Split(last.printed, "\n"), hasText)
	if len(lines) > fromStart+fromEnd {
		lines = slices.Replace(lines, fromStart, len(lines)-fromEnd, "...")
	}
	if len(lines) > 0 {
		text += "\nThe last that it printed:\n"
	}
	for _, line := range lines {
		text += "  " + runner.Line(line) + "\n"
	}
	return text
}

// typedLines lists what was typed. It only mentions the games before the last.
func (f *Fault) typedLines() string {
	if len(f.history) < 2 {
		return ""
	}
	rows, heading, first := "", "  TYPED", 1
	if f.isInALaterGame() {
		rows, first = "\n  ("+prose.Count(len(f.game.earlier), "game")+", played to the end)", f.game.firstExchange
	}
	for _, e := range f.history[first:] {
		if e.typed != endOfInput {
			e.typed = strconv.Quote(e.typed)
		}
		rows += strings.TrimRight(fmt.Sprintf("\n  %-10s  %s", e.typed, prose.Plain(e.told)), " ")
		if e.told != "" {
			heading = "  TYPED       ANSWERED"
		}
	}
	return heading + rows + "\n\n"
}
