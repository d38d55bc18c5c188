package accept

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Fault is a run that proves a program wrong.
type Fault struct {
	Stage         Stage
	Rule          string // that was broken
	Expected, Got string

	typed   []string // up to the line that shows it
	printed string   // up to the end of the wrong phrase
	stderr  string
}

// faultIn returns a fault that takes all of a run to show.
func faultIn(r run, rule, expected, got string) *Fault {
	f := &Fault{Rule: rule, Expected: expected, Got: got, typed: r.lines, printed: r.output}
	if r.trouble != "" {
		f.Got = r.trouble
		f.stderr = r.stderr
	}
	return f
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
	var quoted []string
	for _, line := range f.typed {
		quoted = append(quoted, fmt.Sprintf("%q", line))
	}
	text := prose.Sentence(f.Rule) + "\n\n"
	text += "Typed, a line each: " + cmp.Or(strings.Join(quoted, " "), "nothing") + "\n"
	text += "Expected: " + f.Expected + "\n"
	text += "Got: " + prose.Plain(f.Got) + "\n"
	return text + excerpt("The last that it had printed:", f.printed) + excerpt("On stderr:", f.stderr)
}

func excerpt(title, output string) string {
	const most = 8
	var lines []string
	for line := range strings.Lines(output[max(0, len(output)-4096):]) {
		if plain := prose.Plain(line); plain != "" {
			lines = append(lines, fmt.Sprintf("  %.150s\n", plain))
		}
	}
	if len(lines) == 0 {
		return ""
	}
	return "\n" + title + "\n" + strings.Join(lines[max(0, len(lines)-most):], "")
}
