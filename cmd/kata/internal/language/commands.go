package language

import (
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/rules/prose/utf"
)

// The files in which a project says how it is run.
const (
	RunFile     = "RUN"
	TestFile    = "TEST"
	OpeningFile = "OPENING"
)

// IsCommandFile reports whether a name is RUN, TEST or OPENING. It allows .txt, since some editors insist on
// an ending.
func IsCommandFile(name string) bool {
	return slices.Contains([]string{RunFile, TestFile, OpeningFile}, strings.TrimSuffix(name, ".txt"))
}

// Commands is what starts a game, or its tests. All but the last build it.
type Commands struct {
	Lines [][]string
	Note  string     // says what was chosen, if no file gave them
	Else  []Commands // are less likely guesses, for if that one does not start
}

// Builds returns the commands that build the project, which are all but the last.
func (c Commands) Builds() [][]string {
	return c.Lines[:max(0, len(c.Lines)-1)]
}

// Last returns the command that starts the game, or the tests.
func (c Commands) Last() []string {
	return c.Lines[len(c.Lines)-1]
}

// String returns the last command, short and safe to show.
func (c Commands) String() string {
	if slices.Contains(c.Last(), loadEach) {
		return "ruby, and every test file"
	}
	if slices.Contains(c.Last(), runSpecs) {
		return "rspec, and every spec file"
	}
	return fmt.Sprintf("%.100s", prose.Plain(strings.Join(c.Last(), " ")))
}

func textOf(files gosrc.Files, name string) (text string, found bool) {
	if text, found = files[name]; !found {
		text, found = files[name+".txt"]
	}
	decoded, _ := io.ReadAll(utf.Decode(strings.NewReader(text)))
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded)), found
}

// Opening returns the lines to type as each game starts, such as the size of the board.
func Opening(files gosrc.Files) (lines []string) {
	text, _ := textOf(files, OpeningFile)
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimSpace(line))
	}
	for len(lines) > 1 && lines[len(lines)-1] == "" { // which an editor may have added
		lines = lines[:len(lines)-1]
	}
	const maxLines = 20
	return lines[:min(len(lines), maxLines)]
}

// GameCommands returns the commands that start a project's game. There are none if there is no RUN file, and
// no one script that is plainly the game.
func GameCommands(files gosrc.Files) (Commands, error) {
	return commandsOf(files, RunFile, "played", usualGames)
}

// TestCommands returns the commands that run a project's tests. There are none if there is no TEST file, and
// no usual way to run them.
func TestCommands(files gosrc.Files) (Commands, error) {
	return commandsOf(files, TestFile, "tested", usualTests)
}

// commandsOf reads a command to a line, but for blank ones and comments.
func commandsOf(files gosrc.Files, name, done string, usual func(gosrc.Files) [][]string) (c Commands, err error) {
	text, found := textOf(files, name)
	if !found {
		var guesses []Commands
		for _, words := range usual(files) {
			guess := Commands{Lines: [][]string{words}}
			guess.Note = fmt.Sprintf("There is no %s file, so it was %s with: %s", name, done, guess)
			guesses = append(guesses, guess)
		}
		if len(guesses) > 0 && !IsGo(files) {
			c = guesses[0]
			c.Else = guesses[1:]
		}
		return c, nil
	}
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		words, err := Words(line)
		if err != nil {
			return c, fmt.Errorf("%s: %w", name, err)
		}
		c.Lines = append(c.Lines, expand(words, files))
	}
	if len(c.Lines) == 0 {
		return c, fmt.Errorf("%s holds no command. Put there the one with which the project is %s", name, done)
	}
	return c, nil
}

// Words splits a command. One such as "cd lib && ruby game.rb" is left to a shell.
func Words(line string) ([]string, error) {
	words, err := bot.Words(line)
	if slices.ContainsFunc(words, func(word string) bool { return word == "cd" || word == "&&" || word == "|" }) {
		return []string{"sh", "-c", line}, err
	}
	return words, err
}

// expand replaces a word such as test/*.rb with the files that it names, as a shell would.
func expand(words []string, files gosrc.Files) (expanded []string) {
	for _, word := range words {
		matches := files.Where(func(name string) bool {
			isMatch, _ := path.Match(word, name)
			return isMatch
		}).Names()
		if len(matches) == 0 || slices.Contains(words, "discover") { // unittest wants the pattern itself
			matches = []string{word}
		}
		expanded = append(expanded, matches...)
	}
	return expanded
}

// These run the files of tests that follow them. They empty ARGV, or gets would read those files.
const (
	loadEach = `tests = ARGV.dup; ARGV.clear; tests.each { |test| require File.expand_path(test) }`
	runSpecs = `specs = ARGV.dup; ARGV.clear; require "rspec/core"; RSpec::Core::Runner.disable_autorun!; ` +
		`exit RSpec::Core::Runner.run(specs)`
)

// UsualTests returns the commands that would run a project's tests if it had no TEST file.
func UsualTests(files gosrc.Files) Commands {
	c, _ := TestCommands(files.Without(gosrc.Files{TestFile: "", TestFile + ".txt": ""}))
	return c
}

func usualTests(files gosrc.Files) [][]string {
	named := func(pattern string) gosrc.Files {
		return Tests(files).Where(regexp.MustCompile(pattern).MatchString)
	}
	specs := named(`_spec\.rb$`)
	ruby := named(`(_test|/test_\w+|^test_\w+)\.rb$`)
	python := named(`(_test|(^|/)test\w*)\.py$`)
	node := named(`\.[cm]?js$`)
	var candidates [][]string
	if len(specs) > 0 {
		candidates = append(candidates, append([]string{"ruby", "-I.", "-e", runSpecs}, specs.Names()...))
	}
	if len(ruby) > 0 && !(len(specs) > 0 && len(ruby.Where(isHelper)) == len(ruby)) {
		command := []string{"ruby", "-I.", "-Ilib", "-Itest", "-e", loadEach}
		candidates = append(candidates, append(command, ruby.Names()...))
	}
	if len(python) > 0 {
		candidates = append(candidates, append(pythonRunner(python), python.Names()...))
	}
	if words := npmScript(files, "test"); words != nil {
		candidates = append(candidates, words)
	} else if len(node) > 0 {
		candidates = append(candidates, append([]string{"node", "--test"}, node.Names()...))
	}
	if len(candidates) != 1 {
		return nil
	}
	return candidates
}

func isHelper(name string) bool {
	return strings.Contains(name, "helper") || strings.Contains(name, "conftest")
}

func pythonRunner(tests gosrc.Files) []string {
	needsPytest := regexp.MustCompile(`(?m)^def test|^class Test\w*:|import pytest`)
	if !tests.Any(needsPytest.MatchString) {
		return []string{"python3", "-m", "unittest"}
	}
	if _, err := exec.LookPath("pytest"); err == nil {
		return []string{"pytest", "-q"}
	}
	return []string{"python3", "-m", "pytest", "-q"}
}

// npmScript returns the command for a script in package.json. It does without npm where it can, since that is
// slow to start.
func npmScript(files gosrc.Files, name string) []string {
	var manifest struct{ Scripts map[string]string }
	text, _ := textOf(files, "package.json")
	json.Unmarshal([]byte(text), &manifest)
	script := manifest.Scripts[name]
	if script == "" || strings.Contains(script, "no test specified") {
		return nil
	}
	if regexp.MustCompile(`^node [\w ./=-]+$`).MatchString(script) {
		return strings.Fields(script)
	}
	return []string{"npm", "--silent", name}
}

// Cases lists the test files that hold tests, and not only help for them.
func Cases(files gosrc.Files) []string {
	tests := Tests(files)
	return tests.Where(func(name string) bool {
		return !isHelper(name) && strings.TrimSpace(tests[name]) != ""
	}).Names()
}

var assertion = regexp.MustCompile(`(?i)assert|refute|expect|should|must_|\b(raise|throw|abort|fail|exit)\b`)

// Asserts reports whether some tests have any way to fail but by a crash.
func Asserts(tests gosrc.Files) bool {
	for name, text := range tests {
		for _, t := range Tokens(name, text) {
			if !t.IsString && assertion.MatchString(t.Text) {
				return true
			}
		}
	}
	return false
}

// SyntaxCheck returns a command that fails if a file does not parse, if its language has one.
func SyntaxCheck(name string) []string {
	switch interpreters[path.Ext(name)] {
	case "ruby":
		return []string{"ruby", "--disable-gems", "-c", "./" + name}
	case "python3":
		return []string{"python3", "-S", "-c", "import sys; compile(open(sys.argv[1], 'rb').read(), '', 'exec')", name}
	case "node":
		return []string{"node", "--check", "./" + name}
	}
	return nil
}

// HasInlineTests reports whether a project keeps tests among its code, as Rust does.
func HasInlineTests(files gosrc.Files) bool {
	return Code(files).Contains("#[test]")
}
