package course

import (
	"go/ast"
	"go/doc"
	"maps"
	"path"
	"slices"
	"strings"
)

// Files is the text of some files, by their path in a workspace, with slashes.
type Files map[string]string

// Names lists the paths in order.
func (f Files) Names() []string {
	return slices.Sorted(maps.Keys(f))
}

// Where returns the files whose path passes a test.
func (f Files) Where(keep func(name string) bool) Files {
	kept := Files{}
	for name, text := range f {
		if keep(name) {
			kept[name] = text
		}
	}
	return kept
}

// Only returns those of the named files that there are.
func (f Files) Only(names []string) Files {
	return f.Where(func(name string) bool { return slices.Contains(names, name) })
}

// In returns the files of one package.
func (f Files) In(dir string) Files {
	return f.Where(func(name string) bool { return path.Dir(name) == dir })
}

// With returns these files and some more, which win where both have a path.
func (f Files) With(more Files) Files {
	all := Files{}
	maps.Copy(all, f)
	maps.Copy(all, more)
	return all
}

// IsTest reports whether a path is that of a test file.
func IsTest(name string) bool {
	return strings.HasSuffix(name, "_test.go")
}

// Declared lists the names that the files declare, methods included.
func (f Files) Declared() (names []string) {
	for _, name := range f.Names() {
		for _, decl := range parse(f[name]).Decls {
			ast.Inspect(decl, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.GenDecl:
					return true
				case *ast.FuncDecl:
					names = append(names, node.Name.Name)
				case *ast.TypeSpec:
					names = append(names, node.Name.Name)
				case *ast.ValueSpec:
					for _, ident := range node.Names {
						names = append(names, ident.Name)
					}
				}
				return false
			})
		}
	}
	return names
}

// Mentioned returns every name that occurs in the files.
func (f Files) Mentioned() map[string]bool {
	names := map[string]bool{}
	for _, text := range f {
		ast.Inspect(parse(text), func(node ast.Node) bool {
			if ident, ok := node.(*ast.Ident); ok {
				names[ident.Name] = true
			}
			return true
		})
	}
	return names
}

// WithHelpers adds those of the spare files that declare a name which these
// files use, or one that is wanted. Leaving out the rest means that a mistake
// in one lesson is not charged to another in the same package.
func (f Files) WithHelpers(spare Files, wanted ...string) Files {
	missing := f.Mentioned()
	for _, name := range wanted {
		missing[name] = true
	}
	for _, name := range append(f.Declared(), "_") {
		delete(missing, name)
	}
	for _, name := range spare.Names() {
		helper := Files{name: spare[name]}
		if _, have := f[name]; !have && slices.ContainsFunc(helper.Declared(), func(n string) bool { return missing[n] }) {
			return f.With(helper).WithHelpers(spare, wanted...)
		}
	}
	return f
}

// Examples lists the examples that have an output to check, and so are tests.
func (f Files) Examples() (names []string) {
	for _, name := range f.Names() {
		for _, example := range doc.Examples(parse(f[name])) {
			if example.Output != "" {
				names = append(names, "Example"+example.Name)
			}
		}
	}
	return names
}
