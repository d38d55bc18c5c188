package project

import (
	"context"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// A game that does not start, or tests that do not run, may be the machine's fault. So before either costs a
// mark, a project that is known to be good is run with the same tools. If that fails too, there is no mark.

// sample is a project of one file, which works wherever some tool does.
type sample struct {
	command    string // whose first word is the tool
	sign       string // what a project's commands or tests must say, for this to be like it
	file, text string
}

const (
	rspecSample  = "RSpec.describe(1) { it { is_expected.to eq 1 } }"
	pytestSample = "def test_one(): pass"
)

var samples = []sample{
	{command: "ruby a.rb", file: "a.rb", text: "require 'set'; puts rand"},
	{command: "ruby a.rb", sign: "minitest/autorun", file: "a.rb",
		text: "require 'minitest/autorun'; Class.new(Minitest::Test) { def test_one; pass; end }"},
	{command: "ruby -rrspec/autorun a.rb", sign: "rspec/core", file: "a.rb", text: rspecSample},
	{command: "rspec a.rb", file: "a.rb", text: rspecSample},
	{command: "rake", file: "Rakefile", text: "task :default"},
	{command: "python a.py", file: "a.py", text: "import random, unittest; print(f'{random.random()}')"},
	{command: "python -m pytest", sign: "-m pytest", file: "test_a.py", text: pytestSample},
	{command: "pytest", file: "test_a.py", text: pytestSample},
	{command: "node a.js", file: "a.js", text: "require('node:readline/promises'); console.log([1]?.at(-1))"},
	{command: "node --test", sign: "--test", file: "a.test.js", text: "require('node:test')('one', () => {})"},
	{command: "npm test", file: "package.json", text: `{"scripts": {"test": "node -p \"require('node:test')\""}}`},
	{command: "java A.java", file: "A.java", text: "class A { public static void main(String[] args) {} }"},
	{command: "javac A.java", file: "A.java", text: "class A {}"},
	{command: "rustc a.rs", file: "a.rs", text: "fn main() {}"},
}

// proveMachine fails if the machine may be why a project's game did not start, or why its tests did not run.
func (p project) proveMachine(ctx context.Context, r Report) error {
	wasPlayed := r.Works.Last != 0
	gameFailed := wasPlayed && r.Works.Passed() == 0
	testsFailed := !r.Tested.Green() && (len(r.Tested.Passed) == 0 || len(r.Tested.Unbuilt) > 0)
	switch {
	case r.untouched, !gameFailed && !testsFailed:
		return nil
	case language.IsGo(p.Files):
		return proveGo(ctx, p.runner)
	case !testsFailed:
		return p.proveTools(ctx, p.game.Lines, language.Code(p.Files))
	case !gameFailed:
		return p.proveTools(ctx, p.tests.Lines, language.Tests(p.Files))
	}
	both := language.Code(p.Files).With(language.Tests(p.Files))
	return p.proveTools(ctx, slices.Concat(p.game.Lines, p.tests.Lines), both)
}

// proveTools runs each sample that is like some commands, and the source that they run.
func (p project) proveTools(ctx context.Context, commands [][]string, source gosrc.Files) error {
	words := p.wordsOf(commands)
	said := strings.Join(slices.AppendSeq(slices.Clone(words), maps.Values(source)), " ")
	usesBundler := slices.Contains(words, "bundle") || strings.Contains(said, "bundler/setup") ||
		strings.Contains(said, "Bundler.")
	if usesBundler && p.Files["Gemfile"] != "" {
		setUp := []string{"ruby", "-e", "require 'bundler/setup'"}
		return p.prove(ctx, p.Files, setUp, "what the Gemfile asks for cannot be had here")
	}
	for _, s := range samples {
		args := strings.Fields(s.command)
		if args[0] = toolAmong(words, args[0]); args[0] == "" || !strings.Contains(said, s.sign) {
			continue
		}
		failure := fmt.Sprintf("even a good project fails here with %q", strings.Join(args, " "))
		if err := p.prove(ctx, gosrc.Files{s.file: s.text}, args, failure); err != nil {
			return err
		}
	}
	return nil
}

// wordsOf returns the words of some commands, and of the #! lines and the shell scripts that they run.
func (p project) wordsOf(commands [][]string) []string {
	words := slices.Concat(commands...)
	for _, word := range words {
		script, isRun := strings.CutPrefix(p.Files[path.Clean(word)], "#!")
		if firstLine, _, _ := strings.Cut(script, "\n"); strings.HasSuffix(word, ".sh") {
			words = append(words, strings.Fields(script)...)
		} else if isRun {
			words = append(words, strings.Fields(firstLine)...)
		}
	}
	return words
}

// toolAmong returns the word that names an installed tool, perhaps with its version, if any does.
func toolAmong(words []string, tool string) string {
	for _, word := range words {
		name := filepath.Base(word)
		if strings.TrimRight(name, "0123456789.") == tool && (name == word || filepath.IsAbs(word)) {
			return word
		}
	}
	return ""
}

func (p project) prove(ctx context.Context, files gosrc.Files, args []string, failure string) error {
	ran, err := p.runner.Run(ctx, files,
		runner.Command{Args: args, Seed: 1, Limits: runner.Limits{Time: time.Minute}, Unaltered: true})
	if err != nil || ran.Success {
		return err
	}
	return unfit(failure, ran.Trouble()+"\n"+ran.Output)
}

func proveGo(ctx context.Context, run *runner.Runner) error {
	files := gosrc.Files{
		"go.mod":    "module good\ngo 1.26\n",
		"a_test.go": `package good; import ("math/rand/v2"; "testing"); func TestOne(*testing.T) { rand.Int() }`,
	}
	trial := trialOf(files)
	module, err := run.NewModule(ctx, trial.Source)
	if err != nil {
		return err
	}
	defer module.Close()
	results, err := module.Test(ctx, trial)
	if err != nil || results.Green() {
		return err
	}
	return unfit("even a good project fails with its Go, which must be 1.26 or later", results.Detail)
}

func unfit(failure, output string) error {
	return fmt.Errorf("%w: %s: %.300s", runner.ErrUnfit, failure, output)
}
