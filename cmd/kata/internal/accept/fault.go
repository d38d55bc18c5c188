package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Fault is what proves a program wrong.
type Fault struct {
	Stage         Stage
	Rule          string // that was broken
	Expected, Got string
	IsBreach      bool // of a rule of the sandbox, and not of the brief

	check   string // is the same for faults of one kind
	history []exchange

	script                 script
	line                   int // of the script, that showed it
	games                  int // that had been begun
	gameLine, gameExchange int // at which the last of those began

	trickRule         string // for the player's latest mistake in that game, if there was one
	isRightAfterTrick bool
	hasRepeat         bool // among that game's shots
	isWhileHiding     bool // the program stopped at a point where it may be hiding its ships
	isInATurn         bool // or at one where the computer may be choosing its shot
	isPastTheEnd      bool
	isSlow            bool // to find again
	needsLuck         bool

	isUnsure       bool // the game may only be asking something that kata does not know
	isInKnownPlace bool // but kata had followed it up to there
}

func newFault(s Stage, rule, expected, got string) *Fault {
	return &Fault{Stage: s, Rule: rule, Expected: expected, Got: got, check: fmt.Sprint(s, rule)}
}

// faultIn returns a fault that takes all of a conversation to show.
func faultIn(c *conversation, rule, expected, got string) *Fault {
	return &Fault{Rule: rule, Expected: expected, Got: got, history: slices.Clone(c.history)}
}

// noteTrouble says how the program ended.
func (f *Fault) noteTrouble(r runner.Result) *Fault {
	f.Got = "it ended, with " + r.Status
	switch {
	case r.Stopped == runner.OutputLimit:
		f.Got = "it went on printing for ever, and was stopped"
	case r.Stopped == runner.TimeLimit || r.Stopped == runner.PauseLimit:
		f.Got = "it hung, and was stopped"
		f.isSlow = true
	case r.Trouble() != "":
		f.Rule = "the program must keep to its own folder, stay off the network, and not use too much"
		f.Got = "your game " + r.Trouble()
		f.IsBreach = true
		f.isSlow = r.Stopped != ""
	}
	return f
}

// explain words the rule for the stage that a fault is charged to.
func (f *Fault) explain(stage Stage) {
	switch {
	case f.IsBreach:
	case stage == Placing && len(f.trickLines()) > 1 && !f.isRightAfterTrick:
		f.Rule = "a line that is no good place for the ship places nothing, and the same ship is asked for again"
	case f.trickRule != "":
		f.Rule = f.trickRule
	case stage == End && f.games > 1 && f.Stage != End:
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

func (f *Fault) evidence() string {
	text := f.typedLines()
	text += "Expected: " + prose.Plain(f.Expected) + "\n"
	text += "Got: " + prose.Plain(f.Got) + "\n"
	if printed := f.lastPrinted(); len(printed) > 0 {
		text += "\nThe last that it printed:\n  " + strings.Join(printed, "\n  ") + "\n"
	}
	return text
}

// typedLines lists what was typed. It only mentions the games before the last, unless the fault is at the end of one.
func (f *Fault) typedLines() string {
	if len(f.history) < 2 {
		return ""
	}
	rows, heading, first := "", "  TYPED", 1
	if f.games > 1 {
		rows, first = fmt.Sprintf("\n  (%s, played to the end)", prose.Count(f.games-1, "game")), f.gameExchange
	}
	for _, e := range f.history[first:] {
		typed := fmt.Sprintf("%q", e.typed)
		if e.typed == endOfInput {
			typed = e.typed
		}
		rows += strings.TrimRight(fmt.Sprintf("\n  %-10s  %s", typed, prose.Plain(e.told)), " ")
		if e.told != "" {
			heading = "  TYPED       ANSWERED"
		}
	}
	return heading + rows + "\n\n"
}

// lastPrinted returns the last answer that was not empty. Of a long one it keeps both ends, since Go and
// Ruby put the cause of a crash first, and Python puts it last.
func (f *Fault) lastPrinted() (lines []string) {
	const fromStart, fromEnd = 8, 12
	for _, e := range slices.Backward(f.history) {
		for line := range strings.Lines(e.printed) {
			if strings.TrimSpace(line) != "" {
				lines = append(lines, line)
			}
		}
		if len(lines) > 0 {
			break
		}
	}
	if len(lines) > fromStart+fromEnd {
		lines = slices.Concat(lines[:fromStart], []string{"..."}, lines[len(lines)-fromEnd:])
	}
	for i, line := range lines {
		lines[i] = runner.Line(line)
	}
	return lines
}
