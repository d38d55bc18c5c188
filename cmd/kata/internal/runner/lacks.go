package runner

import (
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
)

// ErrLacks is the cause of an error when work needs something that this machine does not have.
var ErrLacks = errors.New("this machine lacks")

// missingLibraries is how each interpreter says so, and what to do about it.
var missingLibraries = []struct {
	complaint, advice string
}{
	{`cannot load such file -- ([\w-]+)`, "the gem NAME. Run: gem install NAME"},
	{`Could not find (?:gem ')?(\w+(?:-[a-z]\w*)*).* (?:gems|sources)`, "the gem NAME. Run: bundle install"},
	{`No module named '?(\w+)`, "the Python package NAME. Run: python3 -m pip install NAME"},
	{`Cannot find (?:module|package) '(@?\w[\w/.-]*)'`, "the package NAME. Run, in the project: npm install"},
	{`(?m)^sh: (?:1: |line 1: )?([\w-]+): (?:command )?not found`, "the program NAME. Install it"},
	{`env: .?([\w.-]+).?: No such file`, "the program NAME. Install it"},
}

// Lacks fails if a game's complaint is of a library that is not installed. A file of the
// project's own that cannot be found is the student's slip, and so is not one.
func (f *Folder) Lacks(output string) error {
	return f.lacks(output, func(string) bool { return true })
}

// usualLibraries are those that tests often load without declaring them.
var usualLibraries = strings.Fields("minitest mocha rspec pry byebug simplecov colorize rainbow rake " +
	"pytest hypothesis mock colorama termcolor rich numpy jest vitest chai sinon tap ava")

// TestsLack is Lacks for tests. One that is still red may load a file which is not yet written, so
// only a library that is well known, or that the project declares, counts.
func (f *Folder) TestsLack(output string) error {
	declared := f.files["Gemfile"] + f.files["requirements.txt"] + f.files["pyproject.toml"] + f.files["package.json"]
	return f.lacks(output, func(name string) bool {
		return slices.Contains(usualLibraries, name) || strings.Contains(declared, name)
	})
}

func (f *Folder) lacks(output string, isLibrary func(name string) bool) error {
	for _, library := range missingLibraries {
		match := regexp.MustCompile(library.complaint).FindStringSubmatch(output)
		if match != nil && !f.hasName(match[1]) && isLibrary(match[1]) {
			return fmt.Errorf("%w %s", ErrLacks, strings.ReplaceAll(library.advice, "NAME", match[1]))
		}
	}
	return nil
}

// hasName reports whether a file or a folder has a name, whatever its case and its ending.
func (f *Folder) hasName(name string) bool {
	name, _, _ = strings.Cut(name, "/")
	for file := range f.files {
		for part := range strings.SplitSeq(file, "/") {
			if strings.EqualFold(strings.TrimSuffix(part, path.Ext(part)), name) {
				return true
			}
		}
	}
	return false
}
