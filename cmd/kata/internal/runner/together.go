package runner

import (
	"context"
	"maps"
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
	// Fewer than three are built as quickly side by side.
	for len(parts) >= 3 {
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

// canJoin is true only of plain tests. The go command treats the rest in ways of its own.
func (r *Runner) canJoin(p Part) bool {
	for _, name := range p.Own.Where(gosrc.IsTest).Functions() {
		isSpecial := func(start string) bool { return strings.HasPrefix(name, start) }
		isTest := isSpecial("Test") && gosrc.IsTestName(name)
		if !isTest && slices.ContainsFunc([]string{"Test", "Example", "Fuzz", "Benchmark"}, isSpecial) {
			return false
		}
	}
	hasDirective := func(text string) bool { return strings.Contains(text, "//go:") }
	return !slices.ContainsFunc(slices.Collect(maps.Values(p.Own)), hasDirective) &&
		!slices.Contains(p.Own.Imports(), "os/exec") && (r.Lack() == nil || reachOf(p.Source) == "")
}

func (m *Module) buildJoined(ctx context.Context, shared gosrc.Files, parts []Part) (Result, error) {
	files, dirs := join(shared, parts)
	if err := m.Sync(ctx, Source{Files: files}); err != nil {
		return Result{}, err
	}
	out := filepath.Join(m.folder.Home, keptDir) + string(filepath.Separator)
	// Tests spend their time in the code that they call, so their own is not worth optimising.
	plainTests := []string{"-gcflags=./..._tests=-dwarf=false -N -l"}
	return m.runGo(ctx,
		slices.Concat([]string{"test", "-c", vetFlag, "-o", out}, quickFlags, plainTests, patterns(dirs)))
}

// programsOf first starts the program with no part chosen, since the set-up of every part is
// run each time. That must be quick and quiet.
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
