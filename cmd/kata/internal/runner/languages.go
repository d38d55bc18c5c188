package runner

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"
)

// An interpreter may be installed in the user's home, behind a script that chooses among
// versions. Neither can be reached from the sandbox. So each interpreter is asked, from
// outside, where its parts are.

// language says how to ask one language's interpreter where it is installed.
type language struct {
	commands []string // its interpreter's usual names
	endings  []string // of its files
	question []string // the arguments that print where it is installed, and any settings it needs
}

var languages = []language{{
	commands: []string{"python3", "python"}, endings: []string{".py"},
	question: []string{"-c", `import site, sys; base = site.getuserbase()
print(sys.prefix, sys.base_prefix, base, "PYTHONUSERBASE=" + base, sep="\n")`},
}, {
	commands: []string{"ruby"}, endings: []string{".rb"},
	question: []string{"-e", `puts RbConfig::CONFIG["prefix"], Gem.path, "GEM_PATH=" + Gem.path.join(":")`},
}, {
	commands: []string{"node"}, endings: []string{".js", ".mjs", ".cjs", ".ts"},
	question: []string{"-p", `path.resolve(process.execPath, "../..")`},
}, {
	commands: []string{"java"}, endings: []string{".java", ".jar", ".class"},
	question: []string{"-XshowSettings:properties", "-version"},
}, {
	commands: []string{"rustc"}, endings: []string{".rs"},
	question: []string{"--print", "sysroot"},
}}

// The lines of an interpreter's answer.
var (
	installation = regexp.MustCompile(`(?m)^(?: *java\.home = )?(/.*)$`)
	setting      = regexp.MustCompile(`(?m)^[A-Z_]+=.*$`)
)

// installedParts lists what may be read of an installation. That may be the home folder itself.
var installedParts = []string{
	"bin", "lib", "lib64", "libexec", "conf", "release", "pyvenv.cfg", "ssl", "gems", "specifications", "extensions",
}

// tools is what it takes to run some installed programs in the sandbox.
type tools struct {
	read        []string
	settings    []string
	searchFirst []pathEntry
}

// pathEntry is a folder to add to the PATH, just before one that is there.
type pathEntry struct {
	dir, before string
}

func (t tools) with(more tools) tools {
	return tools{
		read: slices.Concat(t.read, more.read), settings: slices.Concat(t.settings, more.settings),
		searchFirst: slices.Concat(t.searchFirst, more.searchFirst),
	}
}

func (t tools) path() (dirs []string) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		for _, entry := range t.searchFirst {
			if entry.before == filepath.Clean(dir) {
				dirs = append(dirs, entry.dir)
			}
		}
		dirs = append(dirs, dir)
	}
	return dirs
}

func (t tools) environment() []string {
	return append([]string{"PATH=" + strings.Join(t.path(), string(filepath.ListSeparator))}, t.settings...)
}

// find returns the path of a program that is on the PATH, and any other word as it is.
func (t tools) find(word string) string {
	if filepath.Base(word) != word {
		return word
	}
	for _, dir := range t.path() {
		if found, err := exec.LookPath(filepath.Join(dir, word)); err == nil && filepath.IsAbs(found) {
			return found
		}
	}
	return word
}

// toolsFor finds the tools that a command needs. It goes by the first word, and by the kinds of file in the
// folder.
func (f *Folder) toolsFor(ctx context.Context, c Command) (tools, error) {
	if c.standalone {
		return tools{}, nil
	}
	return f.tools.get(c.Args[0], func() (all tools, err error) {
		word := c.Args[0]
		if f.has(".go") || word == "go" {
			if all, err = f.goTools(ctx); err != nil {
				return all, err
			}
		}
		for _, l := range languages {
			for _, name := range l.commandsFor(filepath.Base(word), f.has(l.endings...)) {
				ask := func() (tools, error) { return f.runner.ask(ctx, l, name) }
				more, err := f.runner.interpreters.get(name, ask)
				if err != nil {
					return all, err
				}
				all = all.with(more)
			}
		}
		if found := all.find(word); found != word {
			real, _ := realPath(found)
			all.read = append(all.read, real, filepath.Join(real, "../../lib"))
		}
		return all, nil
	})
}

func (f *Folder) has(endings ...string) bool {
	return len(f.files.Where(func(name string) bool { return slices.Contains(endings, path.Ext(name)) })) > 0
}

// commandsFor lists the interpreters to ask. A word may name one with its version: python3.12.
func (l language) commandsFor(word string, hasFiles bool) []string {
	switch {
	case slices.Contains(l.commands, word):
		return []string{word}
	case slices.Contains(l.commands, strings.TrimRight(word, "0123456789.")):
		return []string{word, l.commands[0]}
	case hasFiles:
		return l.commands
	}
	return nil
}

// ask asks an interpreter where its parts are. It runs only what is on the user's PATH, and far from the
// student's files. An interpreter that is missing needs nothing.
func (r *Runner) ask(ctx context.Context, l language, name string) (t tools, err error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return t, nil
	}
	question := Command{Args: append([]string{found}, l.question...), Limits: Limits{Time: time.Minute}}
	answer, _ := r.RunTrusted(ctx, question)
	for i, match := range installation.FindAllStringSubmatch(answer.Output, -1) {
		if i == 0 {
			t.searchFirst = []pathEntry{{dir: filepath.Join(match[1], "bin"), before: filepath.Dir(found)}}
		}
		for _, part := range installedParts {
			t.read = append(t.read, filepath.Join(match[1], part))
		}
	}
	t.settings = setting.FindAllString(answer.Output, -1)
	return t, ctx.Err()
}

// pythons lists the names that Python has on different systems. On Windows the first is often only a stub, which
// sends the user to the Store.
var pythons = []string{"python3", "python", "py"}

// workingName returns a program's name as it is, unless that is a name for Python and only another one works.
func (r *Runner) workingName(ctx context.Context, name string) (string, error) {
	if !slices.Contains(pythons, name) {
		return name, nil
	}
	return r.names.get(name, func() (string, error) {
		for _, other := range slices.Concat([]string{name}, pythons) {
			onlyIn3 := Command{Args: []string{other, "-S", "-c", "f''"}, Limits: Limits{Time: time.Minute}}
			if ran, _ := r.RunTrusted(ctx, onlyIn3); ran.Success {
				return other, nil
			}
		}
		return name, ctx.Err()
	})
}

// missingLibraries lists how each interpreter says that a library is missing, and what to do about it.
var missingLibraries = []struct {
	complaint, advice string
}{
	{
		complaint: `cannot load such file -- ([\w-]+)`,
		advice:    "the gem NAME. Run: gem install NAME",
	},
	{
		complaint: `No module named '?(\w+)`,
		advice:    "the Python package NAME. Run: python3 -m pip install NAME",
	},
	{
		complaint: `Cannot find (?:module|package) '(@?\w[\w/.-]*)'`,
		advice:    "the package NAME. Run, in the project: npm install",
	},
	{complaint: `(?m)^sh: (?:1: |line 1: )?([\w-]+): (?:command )?not found`, advice: installProgram},
	{complaint: `env: .?([\w.-]+).?: No such file`, advice: installProgram},
	// Ruby, Python and Node, when a game runs another program, such as a Mac's say.
	{complaint: "`': No such file or directory - ([\\w-]+)", advice: installProgram},
	{complaint: `(?s)_execute_child.*No such file or directory: '([\w-]+)'`, advice: installProgram},
	{complaint: `spawn(?:Sync)? ([\w-]+) ENOENT`, advice: installProgram},
}

const installProgram = "the program NAME. Install it"

// Lacks fails if a game's complaint is of a library that is not installed. A file of the
// project's own that cannot be found is the student's slip, and so is not one.
func (f *Folder) Lacks(output string) error {
	return f.lacks(output, func(string) bool { return true })
}

// usualLibraries lists the libraries that tests often load without declaring them.
var usualLibraries = strings.Fields("minitest mocha rspec pry byebug simplecov colorize rainbow rake " +
	"pytest hypothesis mock colorama termcolor rich numpy jest vitest chai sinon tap ava")

// TestsLack is Lacks for tests. One that is still red may load a file which is not yet written, so
// only a library that is well known, that the project declares, or that can only be a gem, counts.
func (f *Folder) TestsLack(output string) error {
	declared := f.files["Gemfile"] + f.files["requirements.txt"] + f.files["pyproject.toml"] + f.files["package.json"]
	return f.lacks(output, func(name string) bool {
		return slices.Contains(usualLibraries, name) || strings.Contains(declared, name) || f.mustBeGem(name)
	})
}

var bareRequire = regexp.MustCompile(`(?m)^\s*require[ (]*["']([\w-]+)["']`)

// mustBeGem reports whether Ruby requires a name that cannot be meant for a file of the project's. That is so
// if no test is named after it, and the project requires its own code only by paths.
func (f *Folder) mustBeGem(name string) (isRequired bool) {
	for _, text := range f.files {
		for _, match := range bareRequire.FindAllStringSubmatch(text, -1) {
			if strings.Contains(match[1], "helper") {
				continue
			}
			if f.hasName(match[1]) {
				return false
			}
			isRequired = isRequired || match[1] == name
		}
	}
	return isRequired && !slices.ContainsFunc([]string{name + "_test", "test_" + name, name + "_spec"}, f.hasName)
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
