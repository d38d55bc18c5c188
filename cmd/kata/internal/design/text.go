package design

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Text lays the facts out for a teacher.
func (f Facts) Text() string {
	text := fmt.Sprintf("%s of code, and %d of tests, without comments and blank lines.\n",
		prose.Count(f.Lines, "line"), f.TestLines)
	text += "\nPackages and types:\n"
	for _, p := range f.Packages {
		text += p.text()
	}
	text += "\nLongest functions:\n"
	for _, fn := range f.Longest {
		text += fmt.Sprintf("  %s: %v\n", prose.Count(fn.Lines, "line"), fn)
	}
	text += list("Functions that use the terminal itself", f.Terminal)
	text += list("Functions that read or write what they are given", f.Streams)
	if len(f.Globals) > 0 {
		text += "\nVariables outside functions: " + strings.Join(f.Globals, ", ") + "\n"
	}
	return text
}

// String is its name and its place.
func (f Function) String() string {
	return f.Name + ", " + f.Place
}

func list(title string, functions []Function) string {
	if len(functions) == 0 {
		return "\n" + title + ": none\n"
	}
	text := "\n" + title + ":\n"
	for _, fn := range functions {
		text += fmt.Sprintf("  %v\n", fn)
	}
	return text
}

func (p Package) text() string {
	text := fmt.Sprintf("  %s (%s, %s)", p.Dir, prose.Count(p.Lines, "line"), prose.Count(p.Tests, "test"))
	if len(p.Uses) > 0 {
		text += " uses " + strings.Join(p.Uses, ", ")
	}
	for _, t := range p.Types {
		text += "\n    " + t.Name + ": " + t.Kind
		if t.Kind == "struct" {
			text += ", " + prose.Count(t.Fields, "field")
		}
		text += ", " + prose.Count(t.Methods, "method")
	}
	return text + "\n"
}
