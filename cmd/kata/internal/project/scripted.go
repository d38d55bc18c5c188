package project

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// This file judges the tests of a project that is not in Go, by running its test command.

// scriptTime is how much of the processor's time all the tests may take.
const scriptTime = 3 * runner.TestTime

func (p project) script() runner.Script {
	return runner.Script{
		Builds: p.tests.Builds(), Command: p.tests.Last(), Time: scriptTime, Seed: mutant.Seed, Unaltered: true,
	}
}

func (p project) runScript(ctx context.Context, files gosrc.Files, s runner.Script) (runner.ScriptResults, error) {
	folder, err := p.runner.NewFolder(files)
	if err != nil {
		return runner.ScriptResults{}, err
	}
	defer folder.Close()
	r, err := folder.RunScript(ctx, s)
	if err != nil {
		return r, err
	}
	return r, folder.TestsLack(r.Output + r.Detail)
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
	t.assertsNothing = !language.HasInlineTests(p.Files) && !language.Asserts(language.Tests(p.Files))
	if t.script, err = p.runScript(ctx, p.Files, p.script()); err != nil {
		return t, err
	}
	t.Results = t.script.Results
	if len(t.script.Failures) > 0 {
		t.Failed = []runner.Test{{Dir: ".", Name: quoted(t.script.Failures[0].Name)}}
	}
	ranNone, err := p.ranNone(ctx, t.script)
	if ranNone {
		t.Results, t.toRunAny = runner.Results{}, p.howToRunAny()
	}
	t.Note = p.tests.Note
	return t, err
}

// quoted sets off the name of a test, if it is of several words.
func quoted(name string) string {
	if strings.Contains(name, " ") {
		return `"` + name + `"`
	}
	return name
}

// ranNone reports whether the test command found no test. One that keeps no count has found none if it still
// passes when every file of them is spoilt.
func (p project) ranNone(ctx context.Context, r runner.ScriptResults) (bool, error) {
	if r.Reported || !r.Green() || language.HasInlineTests(p.Files) {
		return r.FoundNone, nil
	}
	spoilt, err := p.runScript(ctx, p.Files.With(p.casesHolding(")(")), p.script())
	return spoilt.Green(), err
}

func (p project) howToRunAny() string {
	usual := language.UsualTests(p.Files)
	if len(usual.Lines) > 0 && !slices.Equal(usual.Last(), p.tests.Last()) {
		return fmt.Sprintf("make the command in %s find your tests, or delete that file to have them run with: %s",
			language.TestFile, usual)
	}
	return "begin the name of each test with test, or write it as your library of tests asks"
}

// casesHolding returns the project's files of tests, with some text in place of theirs.
func (p project) casesHolding(text string) gosrc.Files {
	files := gosrc.Files{}
	for _, name := range language.Cases(p.Files) {
		files[name] = text
	}
	return files
}

func (p project) tryFaultsByScript(ctx context.Context, t *Tested, w Watcher) (err error) {
	if len(t.Passed)+len(t.Failed) == 0 || t.assertsNothing {
		return nil
	}
	subject := mutant.Project{
		Files: p.Files, Code: language.InUse(p.Files, p.game), GameBuilds: p.game.Builds(),
		Tests: p.script(), Usual: t.script,
	}
	usable, err := p.findRed(ctx, &subject)
	if err == nil && !usable {
		usable, err = p.dropRedFiles(ctx, &subject, t)
	}
	if err != nil {
		return err
	}
	for _, name := range subject.Red {
		t.red = append(t.red, quoted(name))
	}
	if !usable {
		return nil
	}
	t.rest.Passed = []runner.Test{{Dir: ".", Name: runner.WholeSuite}}
	t.Mutants, err = mutant.JudgeTokens(ctx, p.runner, subject, w.Faults)
	return err
}

// steadyRuns is with how many seeds a test must pass to be trusted. One that fails by luck would seem to
// notice faults.
const steadyRuns = 3

// findRed notes the tests that failed in the usual run, and those that fail with other seeds. It reports whether
// the rest can be used, which they cannot if a run fails without saying which tests did.
func (p project) findRed(ctx context.Context, subject *mutant.Project) (usable bool, err error) {
	subject.Red = nil
	r, s := subject.Usual, subject.Tests
	for run := 1; r.Green() || r.Ran > 0 && len(r.Failures) > 0; run++ {
		for _, f := range r.Failures {
			if !slices.Contains(subject.Red, f.Name) {
				subject.Red = append(subject.Red, f.Name)
			}
		}
		if run == steadyRuns {
			return true, nil
		}
		s.Seed++
		if r, err = p.runScript(ctx, subject.Files, s); err != nil {
			break
		}
	}
	return false, err
}

// dropRedFiles empties each file of tests that cannot be used alone, as when it does not load. Those that are
// emptied stay, since the command may name them.
func (p project) dropRedFiles(ctx context.Context, subject *mutant.Project, t *Tested) (usable bool, err error) {
	empty, dropped := p.casesHolding(""), gosrc.Files{}
	const maxFiles = 20
	for _, name := range empty.Names()[:min(len(empty), maxFiles)] {
		alone := mutant.Project{Files: p.Files.With(empty).With(p.Files.Only([]string{name})), Tests: p.script()}
		alone.Tests.Time = runner.TestTime
		if usable, err = p.runAfresh(ctx, &alone); err != nil {
			return false, err
		}
		if !usable && !alone.Usual.FoundNone {
			dropped[name] = ""
			t.red = append(t.red, name)
		}
	}
	if len(dropped) == 0 || maps.Equal(dropped, empty) {
		return false, nil
	}
	subject.Files = p.Files.With(dropped)
	return p.runAfresh(ctx, subject)
}

func (p project) runAfresh(ctx context.Context, subject *mutant.Project) (usable bool, err error) {
	if subject.Usual, err = p.runScript(ctx, subject.Files, subject.Tests); err != nil {
		return false, err
	}
	return p.findRed(ctx, subject)
}
