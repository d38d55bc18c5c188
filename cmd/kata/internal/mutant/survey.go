package mutant

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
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
		if tree := gosrc.Parse(text); gosrc.Parses(text) && !ast.IsGenerated(tree) {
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
	for _, c := range changes {
		m := newMutant(len(s.mutants)+1, f.name, string(f.source), c)
		m.Function, m.owner, m.site = fn.name, fn, behind
		s.mutants = append(s.mutants, m)
		fn.mutants = append(fn.mutants, m)
	}
}

func newMutant(id int, name, text string, c mutation) *Mutant {
	line, start, end := gosrc.LineOf(text, c.from)
	_, _, lastEnd := gosrc.LineOf(text, c.to)
	return &Mutant{
		File: name, Line: line, Before: strings.TrimSpace(text[start:end]),
		After: strings.TrimSpace(text[start:c.from] + c.shown + text[c.to:lastEnd]),
		id:    id, kind: c.kind, edit: c.edit, change: changeOf(text[c.from:c.to], c.shown),
	}
}

func insertion(at int, text string) edit {
	return edit{from: at, to: at, text: text}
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

// kind is how likely a change is to matter. It weighs the survivors.
type kind int

const (
	slight kind = 1 // a number or a boundary, which often changes nothing that can be seen
	lost   kind = 2 // a step is not taken, or a wrong value is given
	logic  kind = 3 // a decision goes the other way
)

// edit replaces the text between two offsets.
type edit struct {
	from, to int
	text     string
}

// mutation is an edit that makes a fault.
type mutation struct {
	edit
	kind  kind
	shown string // for the text, which may have more in it to keep its names in use
}

// swap is what a token is changed to.
type swap struct {
	to   string
	kind kind
}

// of returns the fault of making the swap to a token, which is at some offset.
func (s swap) of(old string, at int) mutation {
	return mutation{edit: edit{from: at, to: at + len(old), text: s.to}, kind: s.kind, shown: s.to}
}

// swaps is for every language.
var swaps = map[string]swap{
	"==": {to: "!=", kind: logic}, "!=": {to: "==", kind: logic},
	"===": {to: "!==", kind: logic}, "!==": {to: "===", kind: logic},
	"&&": {to: "||", kind: logic}, "||": {to: "&&", kind: logic},
	"and": {to: "or", kind: logic}, "or": {to: "and", kind: logic},
	"!": {to: "", kind: logic}, "not": {to: "", kind: logic},
	"true": {to: "false", kind: logic}, "false": {to: "true", kind: logic},
	"True": {to: "False", kind: logic}, "False": {to: "True", kind: logic},
	"<": {to: "<=", kind: slight}, "<=": {to: "<", kind: slight},
	">": {to: ">=", kind: slight}, ">=": {to: ">", kind: slight},
	"+": {to: "-", kind: lost}, "-": {to: "+", kind: lost},
	"*": {to: "/", kind: lost}, "/": {to: "*", kind: lost},
	"%":  {to: "/", kind: lost},
	"+=": {to: "-=", kind: lost}, "-=": {to: "+=", kind: lost},
	"++": {to: "--", kind: lost}, "--": {to: "++", kind: lost},
}

// source is the text of a file.
type source string

// offset returns where a position is in its file's text. It relies on the file being the first of its set.
func offset(pos token.Pos) int {
	return int(pos) - 1
}

func (s source) of(node ast.Node) string {
	return string(s[offset(node.Pos()):offset(node.End())])
}

func replace(node ast.Node, text string, k kind) mutation {
	return mutation{edit: edit{from: offset(node.Pos()), to: offset(node.End()), text: text}, kind: k, shown: text}
}

func swapAt(pos token.Pos, op token.Token) []mutation {
	s, found := swaps[op.String()]
	if !found {
		return nil
	}
	if op == token.ADD_ASSIGN {
		s.to = "=" // since -= does not compile for a string
	}
	return []mutation{s.of(op.String(), offset(pos))}
}

// changesTo lists the faults that can be made in a node itself. It knows nothing of types, and
// leaves the compiler to refuse those that make no sense.
func (s source) changesTo(node ast.Node) []mutation {
	switch n := node.(type) {
	case *ast.BinaryExpr:
		if n.Op != token.ADD || !isText(n) {
			return swapAt(n.OpPos, n.Op)
		}
	case *ast.IncDecStmt:
		return swapAt(n.TokPos, n.Tok)
	case *ast.AssignStmt:
		return swapAt(n.TokPos, n.Tok)
	case *ast.UnaryExpr:
		if n.Op == token.NOT {
			return []mutation{replace(n, s.of(n.X), logic)}
		}
	case *ast.Ident:
		if n.Name == "true" || n.Name == "false" {
			return []mutation{replace(n, strconv.FormatBool(n.Name == "false"), logic)}
		}
	case *ast.BasicLit:
		if number, err := strconv.ParseInt(n.Value, 0, 32); err == nil {
			return []mutation{replace(n, strconv.FormatInt(number+1, 10), slight)}
		}
	case *ast.IfStmt:
		never := replace(n.Cond, "false && ("+s.of(n.Cond)+")", logic)
		never.shown = "false"
		return []mutation{never}
	}
	return nil
}

// removalOf lists the fault of leaving out a statement of a block, if that is one.
func (s source) removalOf(statement ast.Stmt) []mutation {
	matters := false
	switch n := statement.(type) {
	case *ast.ExprStmt:
		matters = !s.isOnlyWording(n.X)
	case *ast.AssignStmt:
		matters = n.Tok == token.ASSIGN && s.of(n.Lhs[0]) != "_"
	case *ast.BranchStmt:
		matters = n.Tok == token.BREAK || n.Tok == token.CONTINUE
	}
	if !matters {
		return nil
	}
	removal := replace(statement, "if false { "+s.of(statement)+" }", lost)
	removal.shown = ""
	return []mutation{removal}
}

// wrongAnswerIn lists the fault of returning something else, for a function with one result
// and a return that would otherwise have none.
func (s source) wrongAnswerIn(statement ast.Stmt, resultType string) []mutation {
	n, isReturn := statement.(*ast.ReturnStmt)
	if !isReturn || len(n.Results) != 1 {
		return nil
	}
	switch value := n.Results[0].(type) {
	case *ast.BasicLit:
		if value.Kind == token.STRING && len(value.Value) > len(`""`) {
			return []mutation{replace(value, `""`, lost)}
		}
	case *ast.CallExpr, *ast.SelectorExpr, *ast.IndexExpr:
		if resultType == "bool" {
			return []mutation{replace(value, "!"+s.of(value), logic)}
		}
	}
	return nil
}

// isOnlyWording reports whether a call just prints fixed text, such as a prompt. A test that
// pinned each of those would break whenever a word was changed.
func (s source) isOnlyWording(expr ast.Expr) bool {
	call, isCall := expr.(*ast.CallExpr)
	if !isCall {
		return false
	}
	args := call.Args
	if strings.HasPrefix(s.of(call.Fun), "fmt.Fprint") && len(args) > 0 {
		args = args[1:]
	} else if !strings.HasPrefix(s.of(call.Fun), "fmt.Print") {
		return false
	}
	return !slices.ContainsFunc(args, func(arg ast.Expr) bool { return !isString(arg) })
}

func isString(expr ast.Expr) bool {
	literal, isLiteral := expr.(*ast.BasicLit)
	return isLiteral && literal.Kind == token.STRING
}

// isText reports whether a sum is plainly one of strings.
func isText(expr ast.Expr) bool {
	sum, isSum := expr.(*ast.BinaryExpr)
	if isSum && sum.Op == token.ADD {
		return isText(sum.X) || isText(sum.Y)
	}
	return isString(expr)
}
