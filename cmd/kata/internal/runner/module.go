package runner

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Source is the files of a Go module.
type Source struct {
	Files gosrc.Files
	Own   gosrc.Files // those of them that the student wrote, before any fault was planted

	Verbatim bool // its programs will be given no Seed, so nothing need be built into them
}

// Module is a copy of some source, in which nothing is run but the go command. It can build
// several programs at once.
type Module struct {
	folder    *Folder
	toolchain toolchain

	reach      string // how its programs could reach outside, where there is no sandbox
	standalone bool   // they start no others
	findsFiles bool   // they look for files beside their source, so they must know where it is
}

// NewModule makes a module, which should be closed.
func (r *Runner) NewModule(ctx context.Context, s Source) (*Module, error) {
	folder, err := r.NewFolder(nil)
	if err != nil {
		return nil, err
	}
	m := &Module{folder: folder}
	if err := m.Sync(ctx, s); err != nil {
		m.Close()
		return nil, err
	}
	return m, nil
}

// Close removes the module's copy of the source, and its programs.
func (m *Module) Close() {
	m.folder.Close()
}

// Sync makes the module hold other source. A program that this does not change is not linked again.
func (m *Module) Sync(ctx context.Context, s Source) (err error) {
	r := m.folder.runner
	if m.toolchain, err = r.toolchainFor(ctx, s.Files, false); err != nil {
		return err
	}
	if r.WhyNoSandbox() != nil {
		m.reach = reachOf(s)
	}
	m.standalone = !slices.Contains(s.Own.Imports(), "os/exec")
	m.findsFiles = s.Own.Where(gosrc.IsGo).Contains("runtime.Caller(0)")
	if s.Verbatim {
		return m.folder.Sync(s.Files)
	}
	return m.folder.Sync(seedable(s.Files))
}

// Target is a program to build.
type Target struct {
	Dir   string // its package's folder
	Tests bool   // the package's tests, and not its main function
	Vet   bool   // tests are vetted as go test does, and any code for what is newer than its go.mod
	Flags []string
}

// Program is what came of a build.
type Program struct {
	Complaints string // the go command's, if there is no program

	command    Command
	sourceRoot string // what the names of its files begin with, in a stack trace
}

// Command returns the command that runs the program.
func (p Program) Command(args ...string) Command {
	c := p.command
	c.Args = slices.Concat(c.Args, args)
	return c
}

// Build builds a program, which lasts until the module is closed.
func (m *Module) Build(ctx context.Context, t Target) (Program, error) {
	name := gosrc.Checksum(t.Dir, fmt.Sprint(t.Tests)) + ".exe"
	path := filepath.Join(m.folder.Home, keptDir, name)
	args := []string{"build"}
	if t.Tests {
		args = []string{"test", "-c"}
	}
	switch {
	case t.Tests && t.Vet:
		args = append(args, vetFlag)
	case t.Tests:
		args = append(args, "-vet=off")
	case t.Vet:
		complaints, err := m.goCommand(ctx, []string{"vet", "-stdversion", "./..."})
		if err != nil || strings.Contains(complaints, " requires go1.") {
			return Program{Complaints: complaints}, err
		}
	}
	if m.findsFiles {
		args = append(args, "-trimpath=false")
	}
	p := m.program(path)
	var err error
	p.Complaints, err = m.goCommand(ctx, slices.Concat(args, quickFlags, t.Flags, []string{"-o", path, "./" + t.Dir}))
	return p, err
}

// vetFlag names the checks that go test makes, since a later Go may add to them. The last refuses
// what is newer than the go.mod, so that work earns the same on every version.
const vetFlag = "-vet=atomic,bools,buildtag,directive,errorsas,ifaceassert,nilfunc,printf,stringintconv,tests," +
	"stdversion"

// quickFlags leave out what only a debugger would use. They also let a seed be put into math/rand.
var quickFlags = []string{"-ldflags=-s -w -checklinkname=0", "-gcflags=./...=-dwarf=false"}

func (m *Module) program(path string) Program {
	p := Program{sourceRoot: m.folder.files.ModulePath() + "/", command: Command{
		Args: []string{path}, Read: []string{path},
		Harmless: m.reach == "", reach: m.reach, standalone: m.standalone,
	}}
	if m.findsFiles {
		p.sourceRoot = filepath.ToSlash(m.folder.Dir) + "/"
		p.command.Read = append(p.command.Read, m.folder.Dir)
	}
	return p
}

// Compile compiles the packages in some folders, and returns the go command's complaints.
func (m *Module) Compile(ctx context.Context, dirs []string, flags ...string) (complaints string, err error) {
	return m.goCommand(ctx, slices.Concat([]string{"list", "-export", `-f={{""}}`}, flags, patterns(dirs)))
}

func patterns(dirs []string) (patterns []string) {
	for _, dir := range dirs {
		patterns = append(patterns, "./"+dir)
	}
	return patterns
}

// runGo runs the go command in the module. It uses the network only if some module turns out to be missing.
func (m *Module) runGo(ctx context.Context, args []string) (Result, error) {
	r := m.folder.runner
	if err := r.cores.Acquire(ctx, 1); err != nil {
		return Result{}, err
	}
	defer r.cores.Release(1)
	c := m.toolchain.command(r, m.toolchain.GOCACHE, args...)
	ran, err := m.folder.Run(ctx, c)
	lacksModule := strings.Contains(ran.Output, "GOPROXY=off") || strings.Contains(ran.Output, m.toolchain.GOMODCACHE)
	if err != nil || ran.Success || !lacksModule {
		return ran, err
	}
	if err := r.Fetch(ctx, m.folder.files); err != nil {
		return ran, err
	}
	return m.folder.Run(ctx, c)
}

func (m *Module) goCommand(ctx context.Context, args []string) (complaints string, err error) {
	ran, err := m.runGo(ctx, args)
	switch {
	case err != nil || ran.Success:
		return "", err
	case ran.Stopped != "":
		return "the go command " + ran.Trouble(), nil
	}
	output := strings.ReplaceAll(ran.Output, m.folder.Dir+string(filepath.Separator), "")
	output = strings.ReplaceAll(output, seedName+".", "time.")
	complaints = tidyComplaints(position.ReplaceAllStringFunc(output, filepath.ToSlash))
	return cmp.Or(complaints, "the go command failed"), nil
}

// position matches the file and line that begin a complaint.
var position = regexp.MustCompile(`(?m)^\s*(\S.*?\.go):\d+`)

// Blamed lists the files in which some complaints name a line. A failure that is put down to no
// line may be the machine's fault.
func Blamed(complaints string) (files []string) {
	for _, match := range position.FindAllStringSubmatch(complaints, -1) {
		files = append(files, match[1])
	}
	return files
}

var noise = regexp.MustCompile(`^(#|FAIL|warning: no packages being tested)`)

// tidyComplaints drops the go command's headings and repeats.
func tidyComplaints(output string) string {
	var kept strings.Builder
	seen := map[string]bool{}
	for line := range strings.Lines(strings.TrimSpace(output) + "\n") {
		if !noise.MatchString(line) && !seen[line] {
			kept.WriteString(line)
		}
		seen[line] = true
	}
	return strings.TrimSpace(kept.String())
}

// Build builds one program, and keeps only that, in the folder.
func (f *Folder) Build(ctx context.Context, s Source, t Target) (Program, error) {
	m, err := f.runner.NewModule(ctx, s)
	if err != nil {
		return Program{}, err
	}
	defer m.Close()
	m.findsFiles = false // since there will be none
	p, err := m.Build(ctx, t)
	if err != nil || p.Complaints != "" {
		return p, err
	}
	return f.keep(m, p)
}

// keep moves a program out of its module.
func (f *Folder) keep(m *Module, p Program) (Program, error) {
	built := p.command.Args[0]
	kept := filepath.Join(f.Dir, filepath.Base(m.folder.Home)+".exe")
	p.command.Args = []string{kept}
	p.command.Read = []string{kept}
	return p, os.Rename(built, kept)
}
