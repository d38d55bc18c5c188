package accept

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Fault is a run that proves a program wrong.
type Fault struct {
	Stage         Stage
	Rule          string // that was broken
	Expected, Got string
	IsBreach      bool // of a rule of the sandbox, and not of the brief

	typed   []string         // up to the line that shows it
	answers map[int][]string // the right phrases that each of those lines got
	printed string           // up to the end of the wrong phrase
	stderr  string
}

// faultIn returns a fault that takes all of a run to show.
func faultIn(r run, rule, expected, got string) *Fault {
	return &Fault{Rule: rule, Expected: expected, Got: got, typed: r.lines, printed: r.output}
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
	text += "Expected: " + f.Expected + "\n"
	text += "Got: " + prose.Plain(f.Got) + "\n"

	const most = 10
	printed := linesOf(f.printed[max(0, len(f.printed)-4096):])
	text += block("The last that it had printed:", printed[max(0, len(printed)-most):])
	// Go puts the cause of a crash first, and Python puts it last.
	stderr := linesOf(f.stderr)
	if len(stderr) > most {
		stderr = slices.Concat(stderr[:most-3], []string{"..."}, stderr[len(stderr)-3:])
	}
	return text + block("On stderr:", stderr)
}

func (f *Fault) exchange() string {
	if len(f.typed) == 0 {
		return ""
	}
	text := "  TYPED"
	if len(f.answers) > 0 {
		text += "    ANSWERED"
	}
	for i, line := range f.typed {
		row := fmt.Sprintf("\n  %-7q  %s", line, prose.Plain(strings.Join(f.answers[i], "; ")))
		text += strings.TrimRight(row, " ")
	}
	return text + "\n\n"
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
