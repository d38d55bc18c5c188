package accept

import (
	"fmt"
	"regexp"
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

	seenIn     Stage   // whose phrase was wrong
	suspects   []Stage // that had been given tricky lines
	check      string  // is the same for faults of one kind, if they can be shrunk
	isSlow     bool    // to find again
	isEarlyWin bool

	typed     []line           // up to the one that shows it
	answers   map[int][]string // the right phrases that each of those lines got
	printed   string           // up to the end of the wrong phrase
	lookedFor []string         // if nothing that was printed matched
	stderr    string
}

// faultIn returns a fault that takes all of a run to show.
func faultIn(r run, rule, expected, got string) *Fault {
	return &Fault{Rule: rule, Expected: expected, Got: got, typed: r.lines, printed: r.output}
}

// troubleOf returns the fault of a run that did not end with status 0.
func troubleOf(r run) *Fault {
	const (
		endsWell    = "the program must not crash, and when its input ends (Ctrl-D) it must exit with status 0"
		quitsWell   = "the menu leaves when it is asked to, with exit status 0"
		keepsWithin = "the program must keep to its own folder, stay off the network, and not use too much"
	)
	fault := faultIn(r, endsWell, "exit status 0 at the end of input", r.trouble)
	if !r.readAll {
		fault = faultIn(r, "the program must not crash or hang", "that it reads every line", r.trouble)
	}
	if r.staysOpen && r.readAll {
		fault = faultIn(r, quitsWell, "exit status 0", r.trouble)
	}
	if r.isBreach {
		fault = faultIn(r, keepsWithin, "a game that keeps to those rules", r.trouble)
		fault.IsBreach = true
	}
	fault.stderr = r.stderr
	fault.isSlow = r.isSlowOrLarge()
	return fault
}

func (f *Fault) chargedTo() Stage {
	if len(f.suspects) > 0 {
		return slices.Max(f.suspects)
	}
	return f.seenIn
}

// shorter returns the fault that takes less typing to show. Either may be nil.
func shorter(a, b *Fault) *Fault {
	if a == nil || b != nil && len(b.typed) < len(a.typed) {
		return b
	}
	return a
}

// Text explains the fault. All that the program printed is made safe to show.
func (f *Fault) Text() string {
	text := prose.Sentence(f.Rule) + "\n\n" + f.exchange()
	text += "Expected: " + prose.Plain(f.Expected) + "\n"
	text += "Got: " + prose.Plain(f.Got) + "\n"

	const most = 10
	printed := linesOf(f.printed[max(0, len(f.printed)-4096):])
	if f.lookedFor != nil { // the boards would push the words out of view
		hasWord := regexp.MustCompile(`\pL{3}`).MatchString
		printed = slices.DeleteFunc(distinctLines(strings.Join(printed, "\n")),
			func(l string) bool { return !hasWord(l) })
	}
	text += block("The last that it had printed:", printed[max(0, len(printed)-most):])
	text += block("No line was like any of these, in which (a|b) is either, and ... is any text:", f.patterns())
	// Go puts the cause of a crash first, and Python puts it last.
	stderr := linesOf(f.stderr)
	if len(stderr) > most {
		stderr = slices.Concat(stderr[:most-3], []string{"..."}, stderr[len(stderr)-3:])
	}
	return text + block("On stderr:", stderr)
}

func (f *Fault) patterns() []string {
	return linesOf(strings.Join(f.lookedFor, "\n"))
}

func (f *Fault) exchange() string {
	if len(f.typed) == 0 {
		return ""
	}
	rows, heading := "", "  TYPED"
	for i, l := range f.typed {
		row := fmt.Sprintf("\n  %-10q  %s", l.text, prose.Plain(strings.Join(f.answers[i], "; ")))
		rows += strings.TrimRight(row, " ")
		if len(f.answers[i]) > 0 {
			heading = "  TYPED       ANSWERED"
		}
	}
	return heading + rows + "\n\n"
}

func linesOf(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if strings.TrimSpace(line) != "" {
			lines = append(lines, runner.Line(line))
		}
	}
	return lines
}

func block(title string, lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + "\n  " + strings.Join(lines, "\n  ") + "\n"
}
