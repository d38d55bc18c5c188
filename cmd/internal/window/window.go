// Package window fits the text of a command that is not the game to its terminal, and draws
// progress bars there.
package window

import (
	"io"
	"math"
	"os"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/chzyer/readline"
)

// Width is the columns that text must fit.
type Width int

// Unlimited is the width of a pipe or a file, whose lines are never broken.
const Unlimited Width = math.MaxInt32

// Of returns the width of an output.
func Of(out io.Writer) Width {
	file, isFile := out.(*os.File)
	if !isFile || !readline.IsTerminal(int(file.Fd())) {
		return Unlimited
	}
	if columns, _, err := readline.GetSize(int(file.Fd())); err == nil && columns > 0 {
		return Width(columns)
	}
	return Unlimited
}

// Holds reports whether no line of some text is too long.
func (w Width) Holds(text string) bool {
	for line := range strings.Lines(text) {
		if ansi.StringWidth(strings.TrimSuffix(line, "\n")) > int(w) {
			return false
		}
	}
	return true
}

// Wrap breaks the lines that are too long at spaces, and indents what is carried over.
func (w Width) Wrap(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		if w.Holds(line) {
			continue
		}
		words := strings.TrimLeft(line, " ")
		indent := line[:min(len(line)-len(words), int(w)/4)]
		// The library would also break at a hyphen, as in --no-save, but not at this one.
		const unbreakable = "\u2011"
		wrapped := ansi.Wrap(strings.ReplaceAll(words, "-", unbreakable), max(1, int(w)-len(indent)-2), "")
		lines[i] = indent + strings.NewReplacer(unbreakable, "-", "\n", "\n  "+indent).Replace(wrapped)
	}
	return strings.Join(lines, "\n")
}

// Print writes text to an output, wrapped to fit it.
func Print(out io.Writer, text string) error {
	_, err := io.WriteString(out, Of(out).Wrap(text))
	return err
}
