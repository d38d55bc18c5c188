package gosrc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"
)

// Statement is one of the things that coverage counts.
type Statement struct {
	File string
	Point
	Text   string // of its first line
	Wiring bool   // it is in a short main function, which no test is expected to run
}

// Point is a place in a file.
type Point struct {
	Line, Column int
}

func (p Point) compare(other Point) int {
	return cmp.Or(cmp.Compare(p.Line, other.Line), cmp.Compare(p.Column, other.Column))
}

// Statements lists those of some files. Go's own profile would leave out any package that no
// test imports.
func Statements(code Files) (all []Statement) {
	for _, name := range code.Names() {
		positions := token.NewFileSet()
		file, _ := parser.ParseFile(positions, name, code[name], parser.SkipObjectResolution)
		wiring := false
		ast.Inspect(file, func(node ast.Node) bool {
			if fn, isFunction := node.(*ast.FuncDecl); isFunction {
				wiring = IsWiring(fn)
			}
			list := StatementsIn(node)
			if branch, isIf := node.(*ast.IfStmt); isIf {
				if next, isElseIf := branch.Else.(*ast.IfStmt); isElseIf {
					list = []ast.Stmt{next}
				}
			}
			for _, s := range list {
				at := positions.PositionFor(s.Pos(), false)
				text, _, _ := strings.Cut(code[name][at.Offset:], "\n")
				all = append(all, Statement{name, Point{at.Line, at.Column}, strings.TrimSpace(text), wiring})
			}
			return true
		})
	}
	return all
}

// Unreached keeps the statements that lie in no block which a profile shows to have run.
func Unreached(all []Statement, profile, module string) []Statement {
	type block struct{ from, to Point }
	reached := map[string][]block{}
	for line := range strings.Lines(profile) {
		name, numbers, _ := strings.Cut(strings.TrimPrefix(line, module+"/"), ":")
		var b block
		var size, count int
		fmt.Sscanf(numbers, "%d.%d,%d.%d %d %d", &b.from.Line, &b.from.Column, &b.to.Line, &b.to.Column, &size, &count)
		if count > 0 {
			reached[name] = append(reached[name], b)
		}
	}
	return slices.DeleteFunc(slices.Clone(all), func(s Statement) bool {
		return slices.ContainsFunc(reached[s.File], func(b block) bool {
			return b.from.compare(s.Point) <= 0 && s.compare(b.to) < 0
		})
	})
}

// IsWiring reports whether a function is a short main, which only joins the parts to the terminal.
// No test is expected to run it.
func IsWiring(fn *ast.FuncDecl) bool {
	if FullName(fn) != "main" || fn.Body == nil {
		return false
	}
	statements := 0
	hasLoop := false
	ast.Inspect(fn.Body, func(node ast.Node) bool {
		statements += len(StatementsIn(node))
		_, isFor := node.(*ast.ForStmt)
		hasLoop = hasLoop || isFor
		return true
	})
	return statements <= 10 && !hasLoop
}
