// Package gosrc holds source files in memory, and reads and edits the Go in them.
package gosrc

import (
	"crypto/sha256"
	"fmt"
	"go/ast"
	"go/build"
	"go/doc"
	"go/parser"
	"go/token"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

// The limits on what is read from one workspace.
const (
	MaxFile = 1 << 20
	MaxWork = 32 << 20
)

// Files is the text of some files, by their path in a workspace, with slashes.
type Files map[string]string

// Names lists the files' paths in order.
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

// Any reports whether the text of any file passes a test.
func (f Files) Any(test func(text string) bool) bool {
	return slices.ContainsFunc(slices.Collect(maps.Values(f)), test)
}

// Contains reports whether some words are in any of the files.
func (f Files) Contains(words string) bool {
	return f.Any(func(text string) bool { return strings.Contains(text, words) })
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

// IsGo reports whether a path is that of a Go file.
func IsGo(name string) bool {
	return path.Ext(name) == ".go"
}

// Declared lists the names that the files declare. A method is "Type.Method".
func (f Files) Declared() (names []string) {
	for _, name := range f.Names() {
		for _, decl := range Parse(f[name]).Decls {
			names = append(names, namesOf(decl)...)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return name == "_" || name == "init" })
}

// Quote returns the text of each declaration whose name passes a test, with a blank line after it. It leaves
// out a file that does not parse, where a declaration may seem to end after the text does.
func (f Files) Quote(keep func(name string) bool) (quoted string) {
	for _, name := range f.Where(func(name string) bool { return Parses(f[name]) }).Names() {
		for _, decl := range Parse(f[name]).Decls {
			if from, to := Span(decl); !IsImport(decl) && slices.ContainsFunc(namesOf(decl), keep) {
				quoted += f[name][from:to] + "\n\n"
			}
		}
	}
	return quoted
}

// Clashes lists the names that both these files and some others declare.
func (f Files) Clashes(others Files) []string {
	theirs := others.Declared()
	return slices.DeleteFunc(f.Declared(), func(name string) bool { return !slices.Contains(theirs, name) })
}

// UsedBy lists the names that the files declare and some others mention.
func (f Files) UsedBy(users Files) []string {
	mentioned := users.Mentioned()
	return slices.DeleteFunc(f.Declared(), func(name string) bool { return !mentioned[BareName(name)] })
}

// Without returns the files whose paths some others do not have.
func (f Files) Without(others Files) Files {
	return f.Where(func(name string) bool {
		_, found := others[name]
		return !found
	})
}

// Functions lists the functions that the files declare, without their methods.
func (f Files) Functions() (names []string) {
	for _, name := range f.Names() {
		for _, fn := range FunctionsIn(f[name]) {
			if fn.Recv == nil {
				names = append(names, fn.Name.Name)
			}
		}
	}
	return names
}

// Uses reports whether the files mention any function or method of some others.
func (f Files) Uses(others Files) bool {
	mentioned := f.Mentioned()
	return others.Any(func(text string) bool {
		return slices.ContainsFunc(FunctionsIn(text), func(fn *ast.FuncDecl) bool { return mentioned[fn.Name.Name] })
	})
}

// Mentioned returns every name that occurs in the files, apart from those that are local to a function.
func (f Files) Mentioned() map[string]bool {
	names := map[string]bool{}
	for _, text := range f {
		file, _ := parser.ParseFile(token.NewFileSet(), "", text, 0)
		for node := range ast.Preorder(file) {
			if ident, ok := node.(*ast.Ident); ok && !isLocal(ident, file) {
				names[ident.Name] = true
			}
		}
	}
	return names
}

// isLocal goes by the parser's own scopes, since go/types would need code that compiles.
func isLocal(ident *ast.Ident, file *ast.File) bool {
	declared := ident.Obj
	return declared != nil && declared.Kind != ast.Fun && declared != file.Scope.Lookup(ident.Name)
}

// Strings lists the string literals in the files, but for the paths that they import.
func (f Files) Strings() (literals []string) {
	for _, text := range f {
		ast.Inspect(Parse(text), func(node ast.Node) bool {
			if literal, ok := node.(*ast.BasicLit); ok && literal.Kind == token.STRING {
				literals = append(literals, literal.Value)
			}
			_, isImport := node.(*ast.ImportSpec)
			return !isImport
		})
	}
	return literals
}

// WithHelpers adds those of the spare files that declare a name which these
// files use, or one that is wanted. Leaving out the rest means that a mistake
// in one lesson is not charged to another in the same package.
func (f Files) WithHelpers(spare Files, wanted ...string) Files {
	mentioned := f.Mentioned()
	declared := f.Declared()
	isMissing := func(name string) bool {
		return (mentioned[BareName(name)] || slices.Contains(wanted, name)) && !slices.Contains(declared, name)
	}
	for _, name := range spare.Names() {
		helper := Files{name: spare[name]}
		if _, have := f[name]; !have && slices.ContainsFunc(helper.offered(), isMissing) {
			return f.With(helper).WithHelpers(spare, wanted...)
		}
	}
	return f
}

// offered lists what the files declare, less the methods of their own types. Nobody can call those without
// some other name from the files, and many types have methods of one name.
func (f Files) offered() []string {
	declared := f.Declared()
	return slices.DeleteFunc(slices.Clone(declared), func(name string) bool {
		receiver, _, isMethod := strings.Cut(name, ".")
		return isMethod && slices.Contains(declared, receiver)
	})
}

// Examples lists the examples that have an output to check, and so are tests.
func (f Files) Examples() (names []string) {
	for _, name := range f.Names() {
		for _, example := range doc.Examples(Parse(f[name])) {
			if example.Output != "" || example.EmptyOutput {
				names = append(names, "Example"+example.Name)
			}
		}
	}
	return names
}

// Read returns every file that can be read in a folder, or under it.
func Read(folder fs.FS) Files {
	files := Files{}
	fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(folder, name); err == nil {
			files[name] = string(data)
		}
		return nil
	})
	return files
}

// Write puts the files under a folder.
func (f Files) Write(dir string) error {
	for name, text := range f {
		if err := WriteFile(dir, name, text); err != nil {
			return err
		}
	}
	return nil
}

// WriteFile puts one file under a folder, and makes any folders that it needs.
func WriteFile(dir, name, text string) error {
	path := filepath.Join(dir, name)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, []byte(text), 0o644)
}

// Checksum returns a short hash, which changes whenever any of the files does.
func (f Files) Checksum() string {
	var texts []string
	for _, name := range f.Names() {
		texts = append(texts, name, f[name])
	}
	return Checksum(texts...)
}

// Checksum returns a short hash of some texts. Such hashes are stored, and name folders, so the
// way that they are made must not change.
func Checksum(texts ...string) string {
	sum := sha256.New()
	for _, text := range texts {
		fmt.Fprint(sum, text, "\x00")
	}
	return fmt.Sprintf("%.8x", sum.Sum(nil))
}

// What follows says what the go command would make of some files.

var testName = regexp.MustCompile(`^(Test|Fuzz)($|[^\p{Ll}])`)

// IsTestName reports whether go test would run a function of that name.
func IsTestName(name string) bool {
	return testName.MatchString(name) && name != "TestMain"
}

// Tests lists the tests and the examples that go test would run.
func (f Files) Tests() []string {
	names := slices.DeleteFunc(f.Functions(), func(name string) bool { return !IsTestName(name) })
	return append(names, f.Examples()...)
}

// Buildable picks the Go files that the go command would build here.
func (f Files) Buildable() Files {
	here := build.Default
	here.GOOS = runtime.GOOS
	here.GOARCH = runtime.GOARCH
	here.JoinPath = path.Join
	here.OpenFile = func(name string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(f[name])), nil
	}
	return f.Where(func(name string) bool {
		match, err := here.MatchFile(path.Split(name))
		return IsGo(name) && (match || err != nil) // a damaged file is left for the compiler to explain
	})
}

// Source picks the Go files of a module that the pattern ./... takes in.
func (f Files) Source() Files {
	return f.Where(func(name string) bool {
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			_, isAnotherModule := f[dir+"/go.mod"]
			base := path.Base(dir)
			if isAnotherModule || IsHiddenFromGo(base) || base == "testdata" || base == "vendor" {
				return false
			}
		}
		return true
	}).Buildable()
}

// IsHiddenFromGo reports whether the go command looks past a file or a folder of that name.
func IsHiddenFromGo(name string) bool {
	return strings.HasPrefix(name, ".") || strings.HasPrefix(name, "_")
}

// IsCode reports whether a path is that of a Go file which is not a test.
func IsCode(name string) bool {
	return IsGo(name) && !IsTest(name)
}

// Dirs lists, in order, the folders that hold the files.
func (f Files) Dirs() (dirs []string) {
	for name := range f {
		dirs = append(dirs, path.Dir(name))
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

// ModulePath returns the module's path in go.mod, if there is one.
func (f Files) ModulePath() string {
	return ModulePathIn(f["go.mod"])
}

var moduleLine = regexp.MustCompile(`(?m)^\s*module\s+"?([^\s"]+)`)

// ModulePathIn returns the module's path in the text of a go.mod, or else nothing.
func ModulePathIn(goMod string) string {
	if match := moduleLine.FindStringSubmatch(goMod); match != nil {
		return match[1]
	}
	return ""
}

// Imports lists, in order, the paths that any of the Go files import.
func (f Files) Imports() (paths []string) {
	for _, text := range f.Where(IsGo) {
		paths = append(paths, Imports(text)...)
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// NeededBy leaves out the Go of a module that one of its packages does not import, even
// through others.
func (f Files) NeededBy(dir string) Files {
	module := f.ModulePath()
	dirs := []string{dir} // grows as imports are found
	for i := 0; i < len(dirs); i++ {
		for _, imported := range f.In(dirs[i]).Imports() {
			if below, isOwn := strings.CutPrefix(imported, module+"/"); isOwn && !slices.Contains(dirs, below) {
				dirs = append(dirs, below)
			}
		}
	}
	return f.Where(func(name string) bool { return !IsGo(name) || slices.Contains(dirs, path.Dir(name)) })
}
