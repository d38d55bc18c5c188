package runner

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// This file lays out several parts as one module. Each package that a part changes moves to a
// folder below its own, where it may still import all that it could before. So the part "3a",
// which tests package ship, becomes:
//
//	ship/kata3a         the code, and any tests in package ship
//	ship/kata3a_tests   the tests in package ship_test
//
// The tests become ordinary files, so that one main package can import them all.

const (
	joinedMain   = "katamain"
	partVariable = "KATA_PART"
)

const joinedSource = `package katamain

import ("os"; "regexp"; "testing"
%s)

var parts = map[string][]testing.InternalTest{
%s}

func TestMain(*testing.M) {
	tests, found := parts[os.Getenv("` + partVariable + `")]
	if !found {
		print("` + joinedMain + `")
		os.Exit(0)
	}
	os.Unsetenv("` + partVariable + `")
	testing.Main(regexp.MatchString, tests, nil, nil)
}
`

// join returns the module's files, and the folders to give to go test: the main package's, and
// those that are to be vetted.
func join(shared gosrc.Files, parts []Part) (files gosrc.Files, dirs []string) {
	files = gosrc.Files{}
	var imports, table strings.Builder
	main := joinedMain
	for _, p := range parts {
		moved := p.moved(shared)
		maps.Copy(files, moved)
		fmt.Fprintf(&table, "%q: {\n", p.Name)
		for _, dir := range []string{path.Join(p.Dir, p.folder()), path.Join(p.Dir, p.testsFolder())} {
			here := moved.In(dir)
			if len(here) == 0 {
				continue
			}
			if p.Vet {
				dirs = append(dirs, dir)
			}
			name := "_"
			for _, test := range here.Where(wasTest).Tests() {
				name = path.Base(dir)
				fmt.Fprintf(&table, "{Name: %q, F: %s.%[1]s},\n", test, name)
			}
			fmt.Fprintf(&imports, "%s %q\n", name, shared.ModulePath()+"/"+dir)
		}
		table.WriteString("},\n")
		if above, _, isInternal := strings.Cut(p.Dir, "/internal/"); isInternal {
			main = path.Join(above, joinedMain) // or it could not import this part
		}
	}
	files[main+"/main_test.go"] = fmt.Sprintf(joinedSource, imports.String(), table.String())
	return files, append(dirs, main)
}

func (p Part) folder() string {
	return "kata" + p.Name
}

func (p Part) testsFolder() string {
	return p.folder() + "_tests"
}

const formerTest = "_test_kata.go"

func wasTest(name string) bool {
	return strings.HasSuffix(name, formerTest)
}

// moved returns a part's Go files in their new places, and the shared ones that it needs.
func (p Part) moved(shared gosrc.Files) gosrc.Files {
	module := shared.ModulePath()
	changed := p.changedDirs(shared)
	redirect := func(imported string) string {
		if slices.Contains(changed, strings.TrimPrefix(imported, module+"/")) {
			return imported + "/" + p.folder()
		}
		return imported
	}
	files := shared.Only([]string{"go.mod", "go.sum"})
	for name, text := range p.Files.Where(gosrc.IsGo) {
		dir, base := path.Dir(name), path.Base(name)
		if !slices.Contains(changed, dir) {
			files[name] = text
			continue
		}
		folder := p.folder()
		// The directive keeps the file's own name in a test's messages, and in a stack trace.
		text = fmt.Sprintf("//line %s/%s:1\n%s", module, name, gosrc.WithImports(text, redirect))
		if gosrc.IsTest(name) && dir == p.Dir {
			base = strings.TrimSuffix(base, "_test.go") + formerTest
			if strings.HasSuffix(gosrc.PackageOf(text), "_test") {
				folder = p.testsFolder()
			}
		}
		files[path.Join(dir, folder, base)] = text
	}
	return files
}

// changedDirs lists the packages that differ from the shared ones, or import one that does.
func (p Part) changedDirs(shared gosrc.Files) (changed []string) {
	code := p.Files.Where(gosrc.IsGo)
	imports := map[string][]string{}
	for _, dir := range code.Dirs() {
		imports[dir] = code.In(dir).Imports()
		if !maps.Equal(code.In(dir), shared.In(dir)) {
			changed = append(changed, dir)
		}
	}
	for i := 0; i < len(changed); i++ {
		for dir, imported := range imports {
			if slices.Contains(imported, shared.ModulePath()+"/"+changed[i]) && !slices.Contains(changed, dir) {
				changed = append(changed, dir)
			}
		}
	}
	return changed
}
