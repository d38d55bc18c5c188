// Package design gathers the facts that help a teacher to judge a design. It judges nothing
// itself. It goes by the syntax alone, so it can read code that does not build.
package design

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// longestListed is how many functions are listed for their length.
const longestListed = 5

// Facts is the shape of a project. Lines are counted without comments and blank lines. Its text
// is safe to show.
type Facts struct {
	Lines     int        `json:"lines"`
	TestLines int        `json:"test_lines"`
	Packages  []Package  `json:"packages"`
	Longest   []Function `json:"longest_functions"`
	Terminal  []Function `json:"terminal_io"` // those that name stdin or stdout, or print
	Streams   []Function `json:"stream_io"`   // those that use only a reader or a writer
	Globals   []string   `json:"globals"`
}

// Package is one folder of code.
type Package struct {
	Dir   string   `json:"dir"`
	Lines int      `json:"lines"`
	Tests int      `json:"tests"`
	Uses  []string `json:"uses"` // of the project's other packages
	Types []Type   `json:"types"`
}

// Type is a type that a package declares.
type Type struct {
	Name    string `json:"name"`
	Kind    string `json:"kind"` // struct, interface, or else what it is made from
	Fields  int    `json:"fields"`
	Methods int    `json:"methods"`
}

// Function is a function or a method.
type Function struct {
	Name  string `json:"name"`
	Place string `json:"place"`
	Lines int    `json:"lines"`
}

// Of gathers the facts of a project from its Go files.
func Of(files gosrc.Files) Facts {
	f := Facts{
		Packages: []Package{}, Globals: []string{},
		Longest: []Function{}, Terminal: []Function{}, Streams: []Function{},
	}
	code := files.Source().Where(gosrc.IsCode)
	tests := files.Source().Where(gosrc.IsTest)
	for _, dir := range code.Dirs() {
		p := Package{Dir: runner.Line(dir), Tests: len(tests.In(dir).Tests()), Types: typesIn(code.In(dir))}
		p.Uses = ownImports(code.In(dir), files.ModulePath())
		for _, name := range code.In(dir).Names() {
			p.Lines += linesIn(code[name])
			f.read(name, code[name])
		}
		f.Lines += p.Lines
		f.Packages = append(f.Packages, p)
	}
	for _, text := range tests {
		f.TestLines += linesIn(text)
	}
	slices.SortStableFunc(f.Longest, func(a, b Function) int { return b.Lines - a.Lines })
	f.Longest = f.Longest[:min(longestListed, len(f.Longest))]
	return f
}

// read notes the functions and variables of one file.
func (f *Facts) read(name, text string) {
	positions := token.NewFileSet()
	file, _ := parser.ParseFile(positions, name, text, parser.SkipObjectResolution)
	for _, decl := range file.Decls {
		fn, isFunction := decl.(*ast.FuncDecl)
		if !isFunction || fn.Body == nil {
			f.Globals = append(f.Globals, variablesIn(decl)...)
			continue
		}
		from := positions.PositionFor(fn.Pos(), false)
		to := min(len(text), int(fn.End())-1)
		place := runner.Line(fmt.Sprint(name, ":", from.Line))
		function := Function{Name: nameOf(fn), Place: place, Lines: linesIn(text[from.Offset:to])}
		f.Longest = append(f.Longest, function)
		switch ioKindOf(fn, file) {
		case terminal:
			f.Terminal = append(f.Terminal, function)
		case stream:
			f.Streams = append(f.Streams, function)
		}
	}
}

// nameOf leaves out a receiver's type parameters.
func nameOf(fn *ast.FuncDecl) string {
	return runner.Line(regexp.MustCompile(`\[.*\]`).ReplaceAllString(gosrc.FullName(fn), ""))
}

// variablesIn leaves out errors, which Go has no way to make constant.
func variablesIn(decl ast.Decl) (names []string) {
	group, isGroup := decl.(*ast.GenDecl)
	if !isGroup || group.Tok != token.VAR {
		return nil
	}
	for _, spec := range group.Specs {
		for _, name := range spec.(*ast.ValueSpec).Names {
			if name.Name != "_" && !strings.HasPrefix(strings.ToLower(name.Name), "err") {
				names = append(names, runner.Line(name.Name))
			}
		}
	}
	return names
}

func typesIn(code gosrc.Files) []Type {
	all := []Type{}
	methods := map[string]int{}
	for _, name := range code.Names() {
		for node := range ast.Preorder(gosrc.Parse(code[name])) {
			switch n := node.(type) {
			case *ast.TypeSpec:
				all = append(all, typeOf(n))
			case *ast.FuncDecl:
				if receiver, _, isMethod := strings.Cut(nameOf(n), "."); isMethod {
					methods[receiver]++
				}
			}
		}
	}
	for i, t := range all {
		all[i].Methods += methods[t.Name]
	}
	return all
}

func typeOf(spec *ast.TypeSpec) Type {
	name := runner.Line(spec.Name.Name)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		return Type{Name: name, Kind: "struct", Fields: t.Fields.NumFields()}
	case *ast.InterfaceType:
		return Type{Name: name, Kind: "interface", Methods: t.Methods.NumFields()}
	}
	return Type{Name: name, Kind: runner.Line(types.ExprString(spec.Type))}
}

func ownImports(code gosrc.Files, module string) []string {
	dirs := []string{}
	for _, path := range code.Imports() {
		if dir, isOwn := strings.CutPrefix(path, module+"/"); isOwn {
			dirs = append(dirs, runner.Line(dir))
		}
	}
	return dirs
}

// linesIn counts the lines on which any code begins.
func linesIn(text string) int {
	file := token.NewFileSet().AddFile("", -1, len(text))
	var words scanner.Scanner
	words.Init(file, []byte(text), nil, 0)
	lines := map[int]bool{}
	for pos, word, _ := words.Scan(); word != token.EOF; pos, word, _ = words.Scan() {
		lines[file.PositionFor(pos, false).Line] = true
	}
	return len(lines)
}

// ioKind is the kind of input and output that a function does.
type ioKind int

const (
	noIO     ioKind = iota // it does no input or output of its own
	stream                 // through a reader or a writer
	terminal               // through stdin, stdout or stderr
)

var (
	terminalNames = regexp.MustCompile(`^(os\.Std(in|out|err)|fmt\.(Print|Scan).*|log\.(Print|Fatal).*)$`)
	streamNames   = regexp.MustCompile(`^(fmt\.F(print|scan).*|bufio\.New.*|io\.WriteString|.*\.(Scan|ReadString))$`)
)

func ioKindOf(fn *ast.FuncDecl, file *ast.File) (furthest ioKind) {
	for node := range ast.Preorder(fn.Body) {
		switch n := node.(type) {
		case *ast.SelectorExpr:
			if terminalNames.MatchString(usualName(n, file)) {
				return terminal
			}
		case *ast.CallExpr:
			name := usualName(n.Fun, file)
			if name == "print" || name == "println" {
				return terminal
			}
			// What is written to the address of a variable goes to a buffer.
			isToBuffer := len(n.Args) > 0 && strings.HasPrefix(types.ExprString(n.Args[0]), "&")
			if streamNames.MatchString(name) && !isToBuffer {
				furthest = stream
			}
		}
	}
	return furthest
}

// usualName writes a name as it would be if the file had not renamed its imports.
func usualName(name ast.Expr, file *ast.File) string {
	text := types.ExprString(name)
	for _, spec := range file.Imports {
		if rest, isRenamed := strings.CutPrefix(text, spec.Name.String()+"."); isRenamed {
			return gosrc.ImportPath(spec) + "." + rest
		}
	}
	return text
}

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

// String returns the function's name and its place.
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
