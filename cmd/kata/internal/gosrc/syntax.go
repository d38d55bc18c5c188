package gosrc

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"
)

// Parse returns as much of a file as makes sense.
func Parse(text string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	return file
}

// parseHead is a quicker Parse, of only the package clause and the imports.
func parseHead(text string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ImportsOnly|parser.SkipObjectResolution)
	return file
}

// Span returns the offsets of a node in the text that it was parsed from.
func Span(node ast.Node) (from, to int) {
	return int(node.Pos()) - 1, int(node.End()) - 1
}

// FunctionsIn lists the functions and methods of a file, in order.
func FunctionsIn(text string) (list []*ast.FuncDecl) {
	for _, decl := range Parse(text).Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			list = append(list, fn)
		}
	}
	return list
}

// FullName returns "Parse" for a function, and "Coord.String" for a method.
func FullName(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return fn.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*") + "." + fn.Name.Name
}

// TypesOf lists the type of each parameter, or each result.
func TypesOf(fields *ast.FieldList) (list []string) {
	if fields == nil {
		return nil
	}
	for _, field := range fields.List {
		for range max(1, len(field.Names)) {
			list = append(list, types.ExprString(field.Type))
		}
	}
	return list
}

// Tidy formats Go source, and leaves any other text alone.
func Tidy(text string) string {
	if tidy, err := format.Source([]byte(text)); err == nil {
		return string(tidy)
	}
	return text
}

// Parses reports whether a file is free of errors of syntax.
func Parses(text string) bool {
	_, err := parser.ParseFile(token.NewFileSet(), "", text, parser.SkipObjectResolution)
	return err == nil
}

// PackageOf returns the name in a file's package clause.
func PackageOf(text string) string {
	return parseHead(text).Name.Name
}

// Imports lists the paths that a file imports.
func Imports(text string) (paths []string) {
	for _, spec := range parseHead(text).Imports {
		paths = append(paths, ImportPath(spec))
	}
	return paths
}

// ImportPath returns the path of an import, without its quotes.
func ImportPath(spec *ast.ImportSpec) string {
	path, _ := strconv.Unquote(spec.Path.Value)
	return path
}

// IsImport reports whether a declaration is a list of imports.
func IsImport(decl ast.Decl) bool {
	general, ok := decl.(*ast.GenDecl)
	return ok && general.Tok == token.IMPORT
}

// namesOf lists what one declaration declares. A method is "Type.Method".
func namesOf(decl ast.Decl) (names []string) {
	switch decl := decl.(type) {
	case *ast.FuncDecl:
		return []string{FullName(decl)}
	case *ast.GenDecl:
		for _, spec := range decl.Specs {
			switch spec := spec.(type) {
			case *ast.TypeSpec:
				names = append(names, spec.Name.Name)
			case *ast.ValueSpec:
				for _, ident := range spec.Names {
					names = append(names, ident.Name)
				}
			}
		}
	}
	return names
}

// BareName returns "String" for "Coord.String", and leaves other names alone.
func BareName(name string) string {
	return name[strings.LastIndex(name, ".")+1:]
}

// LineOf returns the number of the line that holds an offset, and where that line starts and ends.
func LineOf(text string, offset int) (number, start, end int) {
	rest, _, _ := strings.Cut(text[offset:], "\n")
	return 1 + strings.Count(text[:offset], "\n"), 1 + strings.LastIndex(text[:offset], "\n"), offset + len(rest)
}

// StatementsIn returns the list of statements that a node holds, if it is a block or a case.
func StatementsIn(node ast.Node) []ast.Stmt {
	switch n := node.(type) {
	case *ast.CaseClause:
		return n.Body
	case *ast.CommClause:
		return n.Body
	case *ast.BlockStmt:
		if len(n.List) > 0 && !isCase(n.List[0]) {
			return n.List
		}
	}
	return nil
}

func isCase(s ast.Stmt) bool {
	switch s.(type) {
	case *ast.CaseClause, *ast.CommClause:
		return true
	}
	return false
}

// Statement is one statement of a Go file, as coverage counts them.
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

// Statements lists the statements in some files. Go's own coverage profile would leave out any package that
// no test imports.
func Statements(code Files) (all []Statement) {
	for _, name := range code.Names() {
		positions := token.NewFileSet()
		file, _ := parser.ParseFile(positions, name, code[name], parser.SkipObjectResolution)
		wiring := false
		for node := range ast.Preorder(file) {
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
				all = append(all, Statement{
					File: name, Point: Point{Line: at.Line, Column: at.Column},
					Text: strings.TrimSpace(text), Wiring: wiring,
				})
			}
		}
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
	for node := range ast.Preorder(fn.Body) {
		statements += len(StatementsIn(node))
		_, isFor := node.(*ast.ForStmt)
		hasLoop = hasLoop || isFor
	}
	const maxStatements = 10
	return statements <= maxStatements && !hasLoop
}
