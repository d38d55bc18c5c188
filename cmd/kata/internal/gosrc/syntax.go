package gosrc

import (
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"go/types"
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

// FullName is "Parse" for a function, and "Coord.String" for a method.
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

// BareName is "String" for "Coord.String", and leaves other names alone.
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
