package mutant

import (
	"go/ast"
	"go/parser"
	"go/token"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// site numbers a statement, or the start of a function. A test that never comes to a mutant's
// site cannot notice it.
type site int

// function is one that faults are made in.
type function struct {
	name      string
	results   string // as they are declared
	body      *ast.BlockStmt
	marks     []edit // which tell when each site is reached
	loopMarks []edit // which count the turns of its loops
	mutants   []*Mutant
}

// file is a source file, and what was found in it.
type file struct {
	name      string
	source    source
	clauseEnd int // of its package clause
	functions []*function
}

// survey is all the faults that can be made in some code.
type survey struct {
	files   []*file
	mutants []*Mutant
	sites   int
}

func surveyOf(code gosrc.Files) *survey {
	s := &survey{}
	for _, name := range code.Names() {
		// The parser drops carriage returns from raw strings, which puts their ends out.
		text := strings.ReplaceAll(code[name], "\r\n", "\n")
		tree, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ParseComments|parser.SkipObjectResolution)
		if err == nil && !ast.IsGenerated(tree) {
			s.addFile(&file{name: name, source: source(text), clauseEnd: offset(tree.Name.End())}, tree)
		}
	}
	return s
}

func (s *survey) addFile(f *file, tree *ast.File) {
	s.files = append(s.files, f)
	ast.Inspect(tree, func(node ast.Node) bool {
		switch n := node.(type) {
		case *ast.FuncDecl:
			if !gosrc.IsWiring(n) {
				s.addFunction(f, gosrc.FullName(n), n.Type, n.Body)
			}
			return false
		case *ast.FuncLit:
			s.addFunction(f, "a function literal", n.Type, n.Body)
			return false
		}
		return true
	})
}

func (s *survey) addFunction(f *file, name string, signature *ast.FuncType, body *ast.BlockStmt) {
	if body == nil || recovers(body) {
		return
	}
	fn := &function{name: name, body: body}
	if signature.Results != nil {
		fn.results = f.source.of(signature.Results)
	}
	f.functions = append(f.functions, fn)
	s.walk(f, fn, body, s.mark(fn, offset(body.Lbrace)+1))
}

// walk finds the faults in a node, all of which is behind some site.
func (s *survey) walk(f *file, fn *function, root ast.Node, behind site) {
	listed := map[ast.Node]bool{}
	ast.Inspect(root, func(node ast.Node) bool {
		if _, isType := node.(*ast.ArrayType); isType || node == nil {
			return false
		}
		// A label may be jumped to, past any mark that stood before it.
		if _, isLabelled := node.(*ast.LabeledStmt); listed[node] && !isLabelled {
			statement := node.(ast.Stmt)
			here := s.mark(fn, offset(node.Pos()))
			s.add(f, fn, here, f.source.removalOf(statement))
			s.add(f, fn, here, f.source.wrongAnswerIn(statement, fn.results))
			s.walk(f, fn, node, here)
			return false
		}
		for _, statement := range gosrc.StatementsIn(node) {
			listed[statement] = true
		}
		if body := loopBody(node); body != nil {
			fn.loopMarks = append(fn.loopMarks, insertion(offset(body.Lbrace)+1, stepCall))
		}
		s.add(f, fn, behind, f.source.changesTo(node))
		return true
	})
}

func (s *survey) mark(fn *function, at int) site {
	s.sites++
	fn.marks = append(fn.marks, insertion(at, reachCall(site(s.sites))))
	return site(s.sites)
}

func (s *survey) add(f *file, fn *function, behind site, changes []mutation) {
	text := string(f.source)
	for _, c := range changes {
		line, start, end := gosrc.LineOf(text, c.from)
		_, _, lastEnd := gosrc.LineOf(text, c.to)
		m := &Mutant{
			File: f.name, Line: line, Function: fn.name,
			Before: strings.TrimSpace(text[start:end]),
			After:  strings.TrimSpace(text[start:c.from] + c.shown + text[c.to:lastEnd]),
			id:     len(s.mutants) + 1, kind: c.kind, edit: c.edit, site: behind, owner: fn,
			change: changeOf(text[c.from:c.to], c.shown),
		}
		s.mutants = append(s.mutants, m)
		fn.mutants = append(fn.mutants, m)
	}
}

func insertion(at int, text string) edit {
	return edit{at, at, text}
}

func loopBody(node ast.Node) *ast.BlockStmt {
	switch loop := node.(type) {
	case *ast.ForStmt:
		return loop.Body
	case *ast.RangeStmt:
		return loop.Body
	}
	return nil
}

// recovers reports whether a function itself calls recover, which a copy of it could not.
func recovers(body *ast.BlockStmt) (found bool) {
	ast.Inspect(body, func(node ast.Node) bool {
		name, isName := node.(*ast.Ident)
		found = found || isName && name.Name == "recover"
		_, isInner := node.(*ast.FuncLit)
		return !isInner
	})
	return found
}
