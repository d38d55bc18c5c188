package design

import (
	"go/ast"
	"go/types"
	"regexp"
	"strconv"
	"strings"
)

// reach is how near a function comes to the user.
type reach int

const (
	inward   reach = iota // it does no input or output of its own
	stream                // through a reader or a writer
	terminal              // through stdin, stdout or stderr
)

var (
	terminalNames = regexp.MustCompile(`^(os\.Std(in|out|err)|fmt\.(Print|Scan).*|log\.(Print|Fatal).*)$`)
	streamNames   = regexp.MustCompile(`^(fmt\.F(print|scan).*|bufio\.New.*|io\.WriteString|.*\.(Scan|ReadString))$`)
)

func reachOf(fn *ast.FuncDecl, file *ast.File) (furthest reach) {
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
			path, _ := strconv.Unquote(spec.Path.Value)
			return path + "." + rest
		}
	}
	return text
}
