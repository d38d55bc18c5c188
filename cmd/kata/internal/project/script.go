package project

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// This file judges the tests of a project that is not in Go, by the exit status of its test command.

// scriptTime is for all of such a project's tests.
const scriptTime = 3 * runner.TestTime

func (p project) script() runner.Script {
	return runner.Script{Builds: p.tests.Builds(), Command: p.tests.Last(), Time: scriptTime, Unaltered: true}
}

func (p project) testByScript(ctx context.Context) (t Tested, err error) {
	t.isScript = true
	switch {
	case len(language.Cases(p.Files)) == 0 && !language.HasInlineTests(p.Files):
		return t, nil
	case len(p.tests.Lines) == 0:
		t.refusal = fmt.Errorf("put the command that runs the tests in a file named %s", language.TestFile)
		return t, nil
	}
	t.toothless = !language.HasInlineTests(p.Files) && !language.Asserts(language.Tests(p.Files))
	t.Results, _, err = p.runScript(ctx, p.Files, p.script(), 1)
	t.Note = p.tests.Note
	return t, err
}

// runScript runs the tests up to some number of times, for as long as they pass.
func (p project) runScript(
	ctx context.Context, files gosrc.Files, s runner.Script, times int,
) (r runner.Results, longest time.Duration, err error) {
	folder, err := p.runner.NewFolder(files)
	if err != nil {
		return r, 0, err
	}
	defer folder.Close()
	for i := 0; i < times && r.Green() && err == nil; i++ {
		start := time.Now()
		r, err = folder.RunScript(ctx, s)
		longest = max(longest, time.Since(start))
	}
	if err == nil {
		err = folder.TestsLack(r.Detail)
	}
	return r, longest, err
}

// steadyRuns is how often tests must pass to be trusted. One that fails by luck would seem to
// notice faults.
const steadyRuns = 3

func (p project) tryFaultsByScript(ctx context.Context, t *Tested, w Watcher) (err error) {
	if len(t.Passed)+len(t.Failed) == 0 || t.toothless {
		return nil
	}
	subject := mutant.Project{Files: p.Files, Tests: p.script(), GameBuilds: p.game.Builds(), Plays: p.plays}
	if t.rest = t.Results; t.Green() {
		t.rest, subject.Took, err = p.runScript(ctx, p.Files, p.script(), steadyRuns)
	}
	if err == nil && !t.rest.Green() {
		subject.Files, err = p.withoutRedFiles(ctx, t)
		if err == nil && !maps.Equal(subject.Files, p.Files) && len(language.Cases(subject.Files)) > 0 {
			t.rest, subject.Took, err = p.runScript(ctx, subject.Files, p.script(), steadyRuns)
		}
	}
	if err == nil && t.canNotice() {
		t.Mutants, err = mutant.JudgeTokens(ctx, p.runner, subject, w.Faults)
	}
	return err
}

// withoutRedFiles empties each file of tests that does not pass alone. Those that are emptied stay,
// since the command may name them.
func (p project) withoutRedFiles(ctx context.Context, t *Tested) (gosrc.Files, error) {
	empty := gosrc.Files{}
	for _, name := range language.Cases(p.Files) {
		empty[name] = ""
	}
	s := p.script()
	s.Time = runner.TestTime
	kept := p.Files.With(nil)
	for _, name := range empty.Names()[:min(len(empty), 20)] {
		alone := p.Files.With(empty).With(p.Files.Only([]string{name}))
		r, _, err := p.runScript(ctx, alone, s, steadyRuns)
		if err != nil {
			return nil, err
		}
		if !r.Green() {
			kept[name] = ""
			t.red = append(t.red, name)
		}
	}
	return kept, nil
}
