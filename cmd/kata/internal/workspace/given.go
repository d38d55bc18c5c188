package workspace

import (
	"go/version"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// editionFile holds a checksum of all that the kata which made a workspace can give.
const editionFile = marker + "/edition"

// given returns the files that are not the student's to write, for some part of the reference.
func given(part gosrc.Files) gosrc.Files {
	files := untidyGiven(part)
	files[editionFile] = edition() + "\n"
	for name, text := range files.Where(gosrc.IsGo) {
		files[name] = gosrc.Tidy(text)
	}
	return files
}

func edition() string {
	return untidyGiven(course.Reference()).Checksum()
}

func untidyGiven(part gosrc.Files) gosrc.Files {
	files := gosrc.Files{"README.md": course.Welcome(), marker + "/version": "2\n"}
	for name, text := range part {
		if gosrc.IsGo(name) {
			text = course.GivenMark + "\n\n" + text
		}
		if !course.IsOwned(name) {
			files[name] = text
		}
	}
	for _, l := range course.Lessons() {
		files[l.TextPath()], _ = l.Text()
	}
	return files
}

// Outdated reports whether another version of kata made the workspace.
func (w Workspace) Outdated() bool {
	found, _ := os.ReadFile(w.path(editionFile))
	return strings.TrimSpace(string(found)) != edition()
}

// Update replaces the given files with this kata's. Like CatchUp, it returns the
// folder that it first copied them to.
func (w Workspace) Update(files gosrc.Files) (backup string, err error) {
	return w.apply(w.renewal(files))
}

// AddLessons is Update, but also adds the given code and the starters of some more lessons.
func (w Workspace) AddLessons(lessons []course.Lesson, files gosrc.Files) (backup string, err error) {
	c := w.renewal(files, lessons...)
	for _, l := range course.Lessons() {
		if !l.IsIn(files) && l.IsIn(c.write) {
			c.write = c.write.With(course.InModule(l.Starter().Without(files), course.ModuleOf(files)))
		}
	}
	// The first go.mod must give way to one that lists modules, and is not worth a copy.
	if c.remove["go.mod"] == course.InModule(course.PartFor(), course.ModuleOf(files))["go.mod"] {
		delete(c.remove, "go.mod")
	}
	return w.apply(c)
}

// renewal is the change that brings a workspace's given files up to date, for the lessons that it
// has and some more. It alters a student's file only to follow given code that has changed.
func (w Workspace) renewal(files gosrc.Files, more ...course.Lesson) fileChanges {
	module := course.ModuleOf(files)
	had := slices.DeleteFunc(course.Lessons(), func(l course.Lesson) bool { return !l.IsIn(files) })
	current := course.InModule(given(course.PartFor(slices.Concat(had, more)...)), module)
	old := course.Given(files).With(w.readAll(slices.Concat(current.Names(), w.engineFiles())))
	for name, text := range course.InModule(course.Own(files), module).Where(gosrc.IsGo) {
		old[name] = files[name]
		current[name] = text
	}
	differs := func(name string) bool { return old[name] != current[name] }
	c := fileChanges{remove: old.Where(differs), write: current.Where(differs)}
	if len(w.readAll([]string{".gitignore"})) == 0 {
		c.write[".gitignore"] = ignored
	}
	// The go command refuses a go.work that names an older Go than the go.mod does.
	if goWork, found := w.readAll([]string{"go.work"})["go.work"]; found {
		wanted := goVersion(current["go.mod"])
		if version.Compare("go"+goVersion(goWork), "go"+wanted) < 0 {
			c.write["go.work"] = goLine.ReplaceAllString(goWork, "go "+wanted)
		}
	}
	return c
}

// goLine matches the line of a go.mod or a go.work that names a version of Go.
var goLine = regexp.MustCompile(`(?m)^go \S+`)

// goVersion returns the version that a go.mod or a go.work names, such as "1.26.0".
func goVersion(text string) string {
	return strings.TrimPrefix(goLine.FindString(text), "go ")
}

func (w Workspace) engineFiles() (names []string) {
	for _, engine := range course.Engines() {
		fs.WalkDir(os.DirFS(string(w)), engine, func(name string, _ fs.DirEntry, _ error) error {
			names = append(names, name)
			return nil
		})
	}
	return names
}

// readAll returns those of the named files that there are.
func (w Workspace) readAll(names []string) gosrc.Files {
	files := gosrc.Files{}
	for _, name := range names {
		if data, err := os.ReadFile(w.path(name)); err == nil {
			files[name] = string(data)
		}
	}
	return files
}
