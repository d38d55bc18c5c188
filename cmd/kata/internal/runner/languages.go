package runner

import (
	"context"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// An interpreter may be installed in the user's home, behind a script that chooses among
// versions. Neither can be reached from the sandbox. So this file asks each interpreter, from
// outside, where its parts are.

// language says how to ask.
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

// The lines of an answer.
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
	read     []string
	settings []string
	standIns [][2]string // a folder on the PATH, and one to search before it
}

func (t tools) with(more tools) tools {
	return tools{
		slices.Concat(t.read, more.read), slices.Concat(t.settings, more.settings),
		slices.Concat(t.standIns, more.standIns),
	}
}

func (t tools) path() (dirs []string) {
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		for _, pair := range t.standIns {
			if pair[0] == filepath.Clean(dir) {
				dirs = append(dirs, pair[1])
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

// toolsFor goes by the command's first word, and by the kinds of file in the folder.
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

// ask runs only what is on the user's PATH, and far from the student's files. An interpreter
// that is missing needs nothing.
func (r *Runner) ask(ctx context.Context, l language, name string) (t tools, err error) {
	found, err := exec.LookPath(name)
	if err != nil {
		return t, nil
	}
	question := Command{Args: append([]string{found}, l.question...), Limits: Limits{Time: time.Minute}}
	answer, _ := r.RunTrusted(ctx, question)
	for i, match := range installation.FindAllStringSubmatch(answer.Output, -1) {
		if i == 0 {
			t.standIns = [][2]string{{filepath.Dir(found), filepath.Join(match[1], "bin")}}
		}
		for _, part := range installedParts {
			t.read = append(t.read, filepath.Join(match[1], part))
		}
	}
	t.settings = setting.FindAllString(answer.Output, -1)
	return t, ctx.Err()
}

// pauseSkippers is loaded before a game, whose pauses for effect would add up to hours.
var pauseSkippers = gosrc.Files{
	"no_pauses.rb":     "module Kernel\n  def sleep(*) 0 end\nend\n",
	"sitecustomize.py": "import time\ntime.sleep = lambda seconds: None\n",
}

func (r *Runner) noPausesDir() string {
	return filepath.Join(r.scratch, "no-pauses")
}

func (r *Runner) noPauses() []string {
	settings := []string{"RUBYOPT=-rno_pauses"}
	for _, name := range []string{"RUBYLIB", "PYTHONPATH"} {
		dirs := []string{r.noPausesDir()}
		if name == "PYTHONPATH" {
			dirs = append(dirs, ".") // as python -m does, and pytest alone does not
		}
		if !r.Confines() {
			dirs = append(dirs, filepath.SplitList(os.Getenv(name))...)
		}
		settings = append(settings, name+"="+strings.Join(dirs, string(filepath.ListSeparator)))
	}
	return settings
}
