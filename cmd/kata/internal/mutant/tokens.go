package mutant

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// This file is for languages other than Go. A fault is one changed token, and each takes a whole
// run of the test command.

// Sample is how many faults are tried in a project that is not in Go.
const Sample = 150

// wiring matches a line that only prints, pauses, loads a file or starts the program.
var wiring = regexp.MustCompile(`^\s*([\w@$]+\.)*(puts|print|println|p|log|write|sleep|exit|import|from|require)\b|` +
	`__name__|__FILE__|require\.main|import\.meta`)

// tokenMutants lists every fault that can be made in some code.
func tokenMutants(code gosrc.Files) (all []*Mutant) {
	for _, name := range code.Names() {
		text, _, _ := strings.Cut(code[name], "#[cfg(test)]") // Rust keeps its tests in the same file
		owner := &function{name: name}
		tokens := language.Tokens(name, text)
		for i, t := range tokens {
			s, found := swapOf(t, tokens[max(0, i-1):min(len(tokens), i+2)])
			isAngle := t.Text == "<" || t.Text == ">"
			isBracket := isAngle && !strings.HasPrefix(text[t.Offset+1:], " ") // as in List<T>
			if !found || isBracket && language.SyntaxCheck(name) == nil {
				continue
			}
			if m := newMutant(len(all)+1, name, text, s.of(t.Text, t.Offset)); !wiring.MatchString(m.Before) {
				m.owner = owner
				all = append(all, m)
			}
		}
	}
	return all
}

func swapOf(t language.Token, around []language.Token) (s swap, found bool) {
	s, found = swaps[t.Text]
	if number, err := strconv.Atoi(t.Text); err == nil {
		s, found = swap{to: strconv.Itoa(number + 1), kind: slight}, true
	}
	for _, other := range around {
		if other.IsString && (other == t || strings.Contains("+*%", t.Text)) {
			return s, false // it is wording, or builds some
		}
	}
	return s, found
}

// Project is a project in a language other than Go, some of whose tests pass.
type Project struct {
	Files      gosrc.Files
	Code       gosrc.Files // to make faults in
	Tests      runner.Script
	Usual      runner.ScriptResults // of the tests, with no fault
	Red        []string             // the tests that have failed with no fault
	GameBuilds [][]string
}

// JudgeTokens does what Judge does, for a project that is not in Go.
func JudgeTokens(
	ctx context.Context, r *runner.Runner, p Project, start func(total int) (step func()),
) (Report, error) {
	all := tokenMutants(p.Code)
	queue := shuffled(all)[:min(len(all), Sample)]
	p.Tests.Unaltered = false
	step := start(len(queue))
	err := onEveryCore(r, p.Files, queue, func(folder *runner.Folder, mutants <-chan *Mutant) error {
		tests, err := folder.Repeat(ctx, p.Tests, p.Usual)
		if err != nil {
			return err
		}
		defer tests.Close()
		for m := range mutants {
			if m.Status, err = p.judge(ctx, folder, tests, m); err != nil {
				return err
			}
			step()
		}
		return nil
	})
	return reportOf(all), err
}

func (p Project) judge(ctx context.Context, folder *runner.Folder, tests *runner.Repeater, m *Mutant) (Status, error) {
	text := source(p.Files[m.File])
	results, err := tests.Run(ctx, p.Files.With(gosrc.Files{m.File: text.edited(0, len(text), []edit{m.edit})}))
	if err != nil {
		return Unjudged, err
	}
	status := p.statusOf(results)
	if status == Noticed && p.Usual.Reported {
		return status, nil
	}
	// A fault that does not parse looks like a crash, or else survives in a file that no test loads.
	var checks [][]string
	if check := language.SyntaxCheck(m.File); check != nil {
		checks = [][]string{check}
	} else if status == Noticed {
		checks = p.GameBuilds
	}
	parsed, err := folder.RunSteps(ctx, checks, false)
	if !parsed.Success {
		return Unbuilt, err
	}
	return status, err
}

// statusOf says what became of a fault on which the tests had some results.
func (p Project) statusOf(r runner.ScriptResults) Status {
	fresh := slices.DeleteFunc(slices.Clone(r.Failures), func(f runner.Failure) bool {
		return slices.Contains(p.Red, f.Name)
	})
	switch {
	case len(r.Unbuilt) > 0:
		return Unbuilt
	case slices.ContainsFunc(fresh, func(f runner.Failure) bool { return f.Asserted }):
		return Noticed
	case len(fresh) > 0 || r.Stopped || p.Usual.Reported && r.Ran == 0:
		return Crashed
	case !r.Green() && len(r.Failures) == 0:
		return Noticed // for all that kata can tell
	}
	return Survived
}
