package runner

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Most of the time that a small build takes goes on starting the go command and on linking.
// This file pays for those once, by building many sets of tests as one program. It is only a
// short cut: whatever it cannot build is left to Build, which can say why.

// Part is some tests, on a changed copy of a module that several parts share.
type Part struct {
	Name string // lower-case letters and digits, and not the start of another's
	Source
	Target
}

// BuildTogether returns, by their names, programs that run as if each part had been built
// alone. It leaves out any part of which that cannot be promised.
func (f *Folder) BuildTogether(ctx context.Context, shared gosrc.Files, parts []Part) (map[string]Program, error) {
	parts = slices.DeleteFunc(slices.Clone(parts), func(p Part) bool { return !f.runner.canJoin(p) })
	m, err := f.runner.NewModule(ctx, Source{Files: shared.Only([]string{"go.mod", "go.sum"})})
	if err != nil {
		return nil, err
	}
	defer m.Close()
	const fewestWorthJoining = 3 // fewer are built as quickly side by side
	for len(parts) >= fewestWorthJoining {
		ran, err := m.buildJoined(ctx, shared, parts)
		if err != nil {
			return nil, err
		}
		if ran.Success {
			return f.programsOf(ctx, m, parts)
		}
		count := len(parts)
		complaints := noTestFiles.ReplaceAllString(ran.Output, "")
		parts = slices.DeleteFunc(parts, func(p Part) bool { return strings.Contains(complaints, p.folder()) })
		if len(parts) == count {
			break
		}
	}
	return nil, nil
}

// noTestFiles matches what go test says of each package that it has only vetted.
var noTestFiles = regexp.MustCompile(`(?m)^\?.*$`)

// canJoin reports whether a part has only plain tests. The go command treats the rest in ways of its own.
func (r *Runner) canJoin(p Part) bool {
	for _, name := range p.Own.Where(gosrc.IsTest).Functions() {
		isSpecial := func(start string) bool { return strings.HasPrefix(name, start) }
		isTest := isSpecial("Test") && gosrc.IsTestName(name)
		if !isTest && slices.ContainsFunc([]string{"Test", "Example", "Fuzz", "Benchmark"}, isSpecial) {
			return false
		}
	}
	return !p.Own.Contains("//go:") && !slices.Contains(p.Own.Imports(), "os/exec") &&
		(r.WhyNoSandbox() == nil || reachOf(p.Source) == "")
}

func (m *Module) buildJoined(ctx context.Context, shared gosrc.Files, parts []Part) (Result, error) {
	files, dirs := join(shared, parts)
	if err := m.Sync(ctx, Source{Files: files, Verbatim: true}); err != nil {
		return Result{}, err
	}
	out := filepath.Join(m.folder.Home, keptDir) + string(filepath.Separator)
	// Tests spend their time in the code that they call, so their own is not worth optimising.
	plainTests := []string{"-gcflags=./..._tests=-dwarf=false -N -l"}
	return m.runGo(ctx,
		slices.Concat([]string{"test", "-c", vetFlag, "-o", out}, quickFlags, plainTests, patterns(dirs)))
}

// programsOf returns a program for each of the parts that were built together. It first starts the joined
// program with no part chosen, since the set-up of every part is run each time. That must be quick and quiet.
func (f *Folder) programsOf(ctx context.Context, m *Module, parts []Part) (map[string]Program, error) {
	built, _ := filepath.Glob(filepath.Join(m.folder.Home, keptDir, joinedMain+".test*"))
	if len(built) != 1 {
		return nil, nil
	}
	whole, err := f.keep(m, m.program(built[0]))
	if err != nil {
		return nil, err
	}
	start := whole.Command()
	start.Limits.Time = time.Second
	if ran, err := m.folder.Run(ctx, start); !ran.Success || ran.Output != joinedMain || ran.Trouble() != "" {
		return nil, err
	}
	programs := map[string]Program{}
	for _, p := range parts {
		one := whole
		one.command.Env = []string{partVariable + "=" + p.Name}
		programs[p.Name] = one
	}
	return programs, nil
}

// Several parts are laid out as one module. Each package that a part changes moves to a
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
