package mutant

import (
	"context"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// This file is for languages other than Go. A fault is one changed token, and each takes a whole
// run of the test command.

// Sample is how many faults are tried in a project that is not in Go.
const Sample = 150

// tokenSwap is what a token is changed to.
type tokenSwap struct {
	to   string
	kind kind
}

var tokenSwaps = map[string]tokenSwap{
	"==": {to: "!=", kind: logic}, "!=": {to: "==", kind: logic},
	"===": {to: "!==", kind: logic}, "!==": {to: "===", kind: logic},
	"&&": {to: "||", kind: logic}, "||": {to: "&&", kind: logic},
	"and": {to: "or", kind: logic}, "or": {to: "and", kind: logic},
	"!": {to: "", kind: logic}, "not": {to: "", kind: logic},
	"true": {to: "false", kind: logic}, "false": {to: "true", kind: logic},
	"True": {to: "False", kind: logic}, "False": {to: "True", kind: logic},
	"<": {to: "<=", kind: slight}, "<=": {to: "<", kind: slight},
	">": {to: ">=", kind: slight}, ">=": {to: ">", kind: slight},
	"+": {to: "-", kind: lost}, "-": {to: "+", kind: lost},
	"*": {to: "/", kind: lost}, "/": {to: "*", kind: lost},
	"%":  {to: "/", kind: lost},
	"+=": {to: "-=", kind: lost}, "-=": {to: "+=", kind: lost},
	"++": {to: "--", kind: lost}, "--": {to: "++", kind: lost},
}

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
			line, start, end := gosrc.LineOf(text, t.Offset)
			after := t.Offset + len(t.Text)
			s, found := swapOf(t, tokens[max(0, i-1):min(len(tokens), i+2)])
			isBracket := (t.Text == "<" || t.Text == ">") && !strings.HasPrefix(text[after:], " ") // as in List<T>
			if !found || isBracket && language.SyntaxCheck(name) == nil || wiring.MatchString(text[start:end]) {
				continue
			}
			all = append(all, &Mutant{
				File: name, Line: line, Before: strings.TrimSpace(text[start:end]),
				After: strings.TrimSpace(text[start:t.Offset] + s.to + text[after:end]),
				id:    len(all) + 1, kind: s.kind, edit: edit{from: t.Offset, to: after, text: s.to}, owner: owner,
				change: changeOf(t.Text, s.to),
			})
		}
	}
	return all
}

func swapOf(t language.Token, around []language.Token) (s tokenSwap, found bool) {
	s, found = tokenSwaps[t.Text]
	if number, err := strconv.Atoi(t.Text); err == nil {
		s, found = tokenSwap{to: strconv.Itoa(number + 1), kind: slight}, true
	}
	for _, other := range around {
		if other.IsString && (other == t || strings.Contains("+*%", t.Text)) {
			return s, false // it is wording, or builds some
		}
	}
	return s, found
}

// Project is a project in a language other than Go, whose tests pass.
type Project struct {
	Files      gosrc.Files
	Tests      runner.Script
	Took       time.Duration // by the tests
	GameBuilds [][]string
	Plays      Plays // is given no command, since the game has its own
}

// JudgeTokens does what Judge does, for a project that is not in Go.
func JudgeTokens(
	ctx context.Context, r *runner.Runner, p Project, start func(total int) (step func()),
) (Report, error) {
	all := tokenMutants(language.Code(p.Files))
	queue := shuffled(all)[:min(len(all), Sample)]
	p.Tests.Time = 2*time.Second + 5*p.Took
	p.Tests.Unaltered = false
	limited, cancel := context.WithTimeout(ctx, Limit)
	defer cancel()
	step := start(len(queue))
	err := onEveryCore(r, p.Files, queue, func(w worker, m *Mutant) (err error) {
		defer step()
		m.Status, err = p.judge(limited, w, m)
		return err
	})
	if err != nil {
		return reportOf(all), unlessLate(ctx, err)
	}
	err = discountBreakages(r, p.Files, queue, func(w worker, m *Mutant) (int, error) {
		if err := w.Sync(p.with(m)); err != nil {
			return 0, err
		}
		if _, err := w.RunSteps(limited, p.GameBuilds, false); err != nil {
			return 0, err
		}
		return p.Plays(limited, w.Folder, runner.Command{})
	})
	return reportOf(all), unlessLate(ctx, err)
}

// with returns the files with a fault in them, or with none.
func (p Project) with(m *Mutant) gosrc.Files {
	if m == nil {
		return p.Files
	}
	text := p.Files[m.File]
	return p.Files.With(gosrc.Files{m.File: text[:m.edit.from] + m.edit.text + text[m.edit.to:]})
}

func (p Project) judge(ctx context.Context, w worker, m *Mutant) (Status, error) {
	if err := w.Sync(p.with(m)); err != nil {
		return Unjudged, err
	}
	checks := p.GameBuilds
	if check := language.SyntaxCheck(m.File); check != nil {
		checks = [][]string{check}
	}
	results, err := w.RunScript(ctx, p.Tests)
	switch {
	case err != nil:
		return Unjudged, err
	case results.Green():
		return Survived, nil
	}
	parsed, err := w.RunSteps(ctx, checks, false)
	switch {
	case err != nil:
		return Unjudged, err
	case !parsed.Success || len(results.Unbuilt) > 0:
		return Unbuilt, nil
	}
	return Noticed, nil
}
