package gosrc

import (
	"go/ast"
	"go/types"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The edits in this file never move a line, so the compiler's complaints still
// point at the right place in the student's file.

// Declaration is one top-level declaration of a file.
type Declaration struct {
	Names       []string // a method is "Type.Method"
	First, Last int      // its lines
}

// WithoutDeclarations blanks out the declarations that pass a test, and the imports
// that only they used. A file that does not parse is left as it is.
func WithoutDeclarations(text string, drop func(Declaration) bool) string {
	if !Parses(text) {
		return text
	}
	before := Qualifiers(text)
	for _, decl := range slices.Backward(Parse(text).Decls) {
		from, to := Span(decl)
		first, _, _ := LineOf(text, from)
		last, _, _ := LineOf(text, to)
		if !IsImport(decl) && drop(Declaration{Names: namesOf(decl), First: first, Last: last}) {
			text = text[:from] + strings.Repeat("\n", last-first) + text[to:]
		}
	}
	after := Qualifiers(text)
	for _, spec := range slices.Backward(Parse(text).Imports) {
		if name := ImportName(spec); before[name] && !after[name] {
			from, _ := Span(spec)
			pathStart, _ := Span(spec.Path)
			text = text[:from] + "_ " + text[pathStart:]
		}
	}
	return text
}

// position matches the file and the line that begin a complaint.
var position = regexp.MustCompile(`(?m)^\s*(?:vet: )?(\S.*?\.go):(\d+)`)

// WithoutBlamed blanks out each declaration that holds a line in the compiler's complaints.
func (f Files) WithoutBlamed(complaints string) Files {
	blamed := map[string][]int{}
	for _, match := range position.FindAllStringSubmatch(complaints, -1) {
		name := path.Clean(filepath.ToSlash(match[1]))
		line, _ := strconv.Atoi(match[2])
		blamed[name] = append(blamed[name], line)
	}
	fewer := Files{}
	for name, text := range f {
		fewer[name] = WithoutDeclarations(text, func(d Declaration) bool {
			return slices.ContainsFunc(blamed[name], func(line int) bool { return d.First <= line && line <= d.Last })
		})
	}
	return fewer
}

// Qualifiers returns the names that stand before a dot, as a package's does.
func Qualifiers(text string) map[string]bool {
	names := map[string]bool{}
	for node := range ast.Preorder(Parse(text)) {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			names[types.ExprString(selector.X)] = true
		}
	}
	return names
}

// ImportName is the name by which a file knows a package that it imports.
func ImportName(spec *ast.ImportSpec) string {
	if spec.Name != nil {
		return spec.Name.Name
	}
	return path.Base(strings.TrimSuffix(ImportPath(spec), "/v2"))
}

// Renamed returns the files with a suffix after some of their top-level names,
// wherever those are used. That lets two authors' helpers share a package.
func (f Files) Renamed(names []string, suffix string) Files {
	if len(names) == 0 {
		return f
	}
	renamed := Files{}
	for file, text := range f {
		for _, end := range slices.Backward(usesOf(text, names)) {
			text = text[:end] + suffix + text[end:]
		}
		renamed[file] = text
	}
	return renamed
}

// usesOf lists, in order, the offsets at which the uses of some names end.
func usesOf(text string, names []string) (ends []int) {
	isMethod := func(name string) bool {
		return slices.ContainsFunc(names, func(full string) bool { return strings.HasSuffix(full, "."+name) })
	}
	members := map[*ast.Ident]bool{} // the identifiers that name a field or a method
	for node := range ast.Preorder(Parse(text)) {
		switch node := node.(type) {
		case *ast.SelectorExpr:
			members[node.Sel] = true
		case *ast.FuncDecl:
			members[node.Name] = node.Recv != nil
		case *ast.StructType:
			for _, field := range node.Fields.List {
				for _, name := range field.Names {
					members[name] = true
				}
			}
		case *ast.KeyValueExpr:
			if key, ok := node.Key.(*ast.Ident); ok {
				members[key] = true
			}
		case *ast.Ident:
			topLevel := slices.Contains(names, node.Name) && (!members[node] || node.IsExported())
			if topLevel || members[node] && isMethod(node.Name) {
				_, end := Span(node)
				ends = append(ends, end)
			}
		}
	}
	slices.Sort(ends)
	return ends
}

// WithImports returns a file with each import path replaced by what change gives.
func WithImports(text string, change func(path string) string) string {
	for _, spec := range slices.Backward(parseHead(text).Imports) {
		from, to := Span(spec.Path)
		if old, err := strconv.Unquote(spec.Path.Value); err == nil && to <= len(text) {
			text = text[:from] + strconv.Quote(change(old)) + text[to:]
		}
	}
	return text
}
