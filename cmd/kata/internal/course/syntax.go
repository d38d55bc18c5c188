package course

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
)

// parse returns as much of a file as makes sense.
func parse(text string) *ast.File {
	file, _ := parser.ParseFile(token.NewFileSet(), "", text, parser.ParseComments|parser.SkipObjectResolution)
	return file
}

// span returns the offsets of a node in the text that it was parsed from.
func span(node ast.Node) (from, to int) {
	return int(node.Pos()) - 1, int(node.End()) - 1
}

// functions lists the functions and methods of a file, in order.
func functions(text string) (list []*ast.FuncDecl) {
	for _, decl := range parse(text).Decls {
		if fn, ok := decl.(*ast.FuncDecl); ok {
			list = append(list, fn)
		}
	}
	return list
}

// fullName is "Parse" for a function, and "Coord.String" for a method.
func fullName(fn *ast.FuncDecl) string {
	if fn.Recv.NumFields() == 0 {
		return fn.Name.Name
	}
	return strings.TrimPrefix(types.ExprString(fn.Recv.List[0].Type), "*") + "." + fn.Name.Name
}

// typesOf lists the type of each parameter, or each result.
func typesOf(fields *ast.FieldList) (list []string) {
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
