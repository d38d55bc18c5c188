package course

import (
	"go/ast"
	"go/format"
	"go/token"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Starter returns a lesson's files as a student first finds them: the types and
// the doc comments, with functions that return zero values. Private functions
// are left out, unless the rest of the package calls them.
func (l Lesson) Starter() Files {
	given := Reference().In(l.Dir).Where(func(name string) bool { return !slices.Contains(l.Owned(), name) })
	starter := Files{}
	for name, text := range Reference().Only(l.Owned()) {
		starter[name] = Tidy(withoutUnusedImports(hollow(text, given)))
	}
	return starter
}

// Tidy formats Go source, and leaves any other text alone.
func Tidy(text string) string {
	if tidy, err := format.Source([]byte(text)); err == nil {
		return string(tidy)
	}
	return text
}

// span returns the offsets of a node in the only file of its file set.
func span(node ast.Node) (from, to int) {
	return int(node.Pos()) - 1, int(node.End()) - 1
}

func hollow(text string, given Files) string {
	for _, decl := range slices.Backward(parse(text).Decls) {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok {
			continue
		}
		call := regexp.MustCompile(`\b` + fn.Name.Name + `\(`)
		called := slices.ContainsFunc(given.Names(), func(name string) bool { return call.MatchString(given[name]) })
		from, to := span(fn)
		if body, _ := span(fn.Body); fn.Name.IsExported() || called {
			text = text[:body] + "{\n" + returnZeros(fn, text) + "}" + text[to:]
			continue
		}
		if fn.Doc != nil {
			from, _ = span(fn.Doc)
		}
		text = text[:from] + text[to:]
	}
	return text
}

func returnZeros(fn *ast.FuncDecl, text string) string {
	if fn.Type.Results == nil {
		return ""
	}
	var zeros []string
	for _, field := range fn.Type.Results.List {
		from, to := span(field.Type)
		zeros = append(zeros, slices.Repeat([]string{zeroOf(text[from:to])}, max(1, len(field.Names)))...)
	}
	return "return " + strings.Join(zeros, ", ") + "\n"
}

func zeroOf(typ string) string {
	switch {
	case typ == "bool":
		return "false"
	case typ == "string":
		return `""`
	case typ == "error", strings.HasPrefix(typ, "*"), strings.HasPrefix(typ, "[]"):
		return "nil"
	}
	for _, text := range Reference() {
		if strings.Contains(text, "type "+typ[strings.LastIndex(typ, ".")+1:]+" struct") {
			return typ + "{}"
		}
	}
	return "0"
}

func withoutUnusedImports(text string) string {
	file := parse(text)
	used := map[string]bool{}
	ast.Inspect(file, func(node ast.Node) bool {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			from, to := span(selector.X)
			used[text[from:to]] = true
		}
		return true
	})
	for _, decl := range slices.Backward(file.Decls) {
		if imports, ok := decl.(*ast.GenDecl); ok && imports.Tok == token.IMPORT {
			block := ""
			for _, spec := range file.Imports {
				if used[path.Base(strings.TrimSuffix(strings.Trim(spec.Path.Value, `"`), "/v2"))] {
					block += spec.Path.Value + "\n"
				}
			}
			if block != "" {
				block = "import (\n" + block + ")"
			}
			from, to := span(imports)
			text = text[:from] + block + text[to:]
		}
	}
	return text
}
