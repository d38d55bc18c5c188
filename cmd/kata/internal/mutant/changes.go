package mutant

import (
	"go/ast"
	"go/token"
	"slices"
	"strconv"
	"strings"
)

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

// swap is what an operator is changed to.
type swap struct {
	to   token.Token
	kind kind
}

var swaps = map[token.Token]swap{
	token.EQL: {token.NEQ, logic}, token.NEQ: {token.EQL, logic},
	token.LAND: {token.LOR, logic}, token.LOR: {token.LAND, logic},
	token.LSS: {token.LEQ, slight}, token.LEQ: {token.LSS, slight},
	token.GTR: {token.GEQ, slight}, token.GEQ: {token.GTR, slight},
	token.ADD: {token.SUB, lost}, token.SUB: {token.ADD, lost},
	token.MUL: {token.QUO, lost}, token.QUO: {token.MUL, lost}, token.REM: {token.QUO, lost},
	token.INC: {token.DEC, lost}, token.DEC: {token.INC, lost},
	token.ADD_ASSIGN: {token.ASSIGN, lost}, token.SUB_ASSIGN: {token.ADD_ASSIGN, lost},
}

// source is the text of a file.
type source string

// offset relies on the file being the first of its set.
func offset(pos token.Pos) int {
	return int(pos) - 1
}

func (s source) of(node ast.Node) string {
	return string(s[offset(node.Pos()):offset(node.End())])
}

func replace(node ast.Node, text string, k kind) mutation {
	return mutation{edit{offset(node.Pos()), offset(node.End()), text}, k, text}
}

func swapAt(pos token.Pos, op token.Token) []mutation {
	s, found := swaps[op]
	if !found {
		return nil
	}
	return []mutation{{edit{offset(pos), offset(pos) + len(op.String()), s.to.String()}, s.kind, s.to.String()}}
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
