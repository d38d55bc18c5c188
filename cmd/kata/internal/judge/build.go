package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
)

// overlay maps the paths that the go command sees to the files that hold their text.
type overlay map[string]string

// lay writes files under dir, and returns the overlay that puts them in root.
func (j *Judge) lay(dir string, files gosrc.Files) (overlay, error) {
	laid := overlay{}
	for name := range files {
		laid[filepath.Join(j.root, name)] = filepath.Join(dir, name)
	}
	return laid, files.Write(dir)
}

// recipe says how to build one program.
type recipe struct {
	lessons []course.Lesson // whose reference files are left out
	files   gosrc.Files     // laid over the rest of the reference
	target  string          // the package's folder
	test    bool            // build its tests
	vet     bool            // and vet them, as go test does
}

// testsOf is the recipe for some tests of a lesson.
func testsOf(l course.Lesson, files gosrc.Files) recipe {
	return recipe{lessons: []course.Lesson{l}, files: files.With(watchdog(l)), target: l.Dir, test: true, vet: true}
}

func (r recipe) withoutVet() recipe {
	r.vet = false
	return r
}

func (r recipe) command() []string {
	switch {
	case r.vet:
		return []string{"test", "-c"}
	case r.test:
		return []string{"test", "-c", "-vet=off"}
	}
	return []string{"build"}
}

// program is what came of a recipe.
type program struct {
	path       string
	complaints string // the go command's, if it could not be built
	unvetted   bool   // it compiles, and the complaints are go vet's
}

// position matches the file and line that begin a complaint.
var position = regexp.MustCompile(`(?m)^\s*(\S+\.go):(\d+)`)

// build makes a program in a new folder under dir. Before it lets a failure stand as
// the fault of the files, it proves that correct ones do build.
func (j *Judge) build(ctx context.Context, dir string, r recipe) (program, error) {
	p, err := j.tryBuild(ctx, dir, r)
	if err != nil || p.complaints == "" {
		return p, err
	}
	lesson := course.Lessons()[0]
	if len(r.lessons) > 0 {
		lesson = r.lessons[0]
	}
	if position.MatchString(p.complaints) {
		_, err := j.canaryOnce(ctx, lesson)
		if err == nil && r.vet {
			// Nothing in the output tells go vet's complaints from the compiler's.
			var plain program
			plain, err = j.tryBuild(ctx, dir, r.withoutVet())
			p.unvetted = plain.complaints == ""
		}
		return p, cmp.Or(err, ctx.Err())
	}
	// No line is blamed, so perhaps the disk has filled up since the last proof.
	if _, err := j.canary(ctx, lesson); err != nil {
		return p, err
	}
	return j.tryBuild(ctx, dir, r)
}

func (j *Judge) tryBuild(ctx context.Context, dir string, r recipe) (program, error) {
	if err := j.cores.Acquire(ctx, 1); err != nil {
		return program{}, err
	}
	defer j.cores.Release(1)
	dir, err := os.MkdirTemp(dir, "overlay")
	if err != nil {
		return program{}, err
	}
	listing, err := j.prepare(dir, r)
	if err != nil {
		return program{}, err
	}
	p := program{path: filepath.Join(dir, "program.exe")}
	args := slices.Concat(r.command(), []string{"-ldflags=-s -w", "-overlay", listing, "-o", p.path, "./" + r.target})
	ran, err := contain.Run(ctx, gotool.Command(j.root, args...), gotool.BuildLimits)
	if !ran.Success {
		p.complaints = cmp.Or(strings.TrimSpace(j.withoutOurPaths(ran.Output)), "the go command failed")
	}
	return p, err
}

// prepare writes a recipe's files into dir, and returns the path of their listing.
func (j *Judge) prepare(dir string, r recipe) (string, error) {
	base, err := j.base()
	if err != nil {
		return "", err
	}
	own, err := j.lay(dir, r.files)
	if err != nil {
		return "", err
	}
	all := maps.Clone(base)
	for _, l := range r.lessons {
		for _, name := range l.Owned() {
			delete(all, filepath.Join(j.root, name))
		}
	}
	maps.Copy(all, own)
	for path := range all {
		// go vet runs in each package's folder, which must therefore be real.
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			return "", err
		}
	}
	listing, _ := json.Marshal(struct{ Replace overlay }{all})
	path := filepath.Join(dir, "overlay.json")
	return path, os.WriteFile(path, listing, 0o600)
}

// withoutOurPaths leaves the go command's output naming files as a workspace does.
func (j *Judge) withoutOurPaths(output string) string {
	output = strings.ReplaceAll(output, j.root+string(filepath.Separator), "")
	ours := regexp.MustCompile(`(?m)^(\s*)\S.*?overlay\d+[/\\]|^(#|FAIL).*\n`)
	output = ours.ReplaceAllString(output, "$1")
	return position.ReplaceAllStringFunc(output, filepath.ToSlash)
}

func watchdog(l course.Lesson) gosrc.Files {
	return gosrc.Files{l.Dir + "/kata_watchdog_test.go": gotool.Watchdog(path.Base(l.Dir) + "_test")}
}
