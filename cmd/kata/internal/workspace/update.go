package workspace

import (
	"go/version"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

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
	files := gosrc.Files{"README.md": course.Welcome(), marker + "/version": "2\n", rootFile: rootText}
	for name, text := range part {
		if gosrc.IsGo(name) {
			text = course.GivenMark + "\n\n" + text
		}
		if !course.IsOwned(name) {
			files[name] = text
		}
	}
	for _, l := range course.Lessons() {
		files[l.TextPath()] = l.Text()
	}
	return files
}

// rootFile makes a package of the workspace's top folder. Without one, go test there prints FAIL, which a
// beginner takes for the failure of their first test.
const (
	rootFile = "doc.go"
	rootText = course.GivenMark + `

// Package battleship has no code and no tests. To test a lesson, name its folder: go test ./board/space
package battleship
`
)

// Edited lists the given files that the student has changed, in a workspace that is not outdated.
func Edited(files gosrc.Files) (names []string) {
	theirs := course.Given(files).Without(gosrc.Files{rootFile: ""})
	module := course.ModuleOf(files)
	for _, name := range theirs.Names() {
		ours := strings.ReplaceAll(course.GivenMark+"\n\n"+course.Reference()[name], course.Module, module)
		// Comparing the words is far quicker than formatting, and nearly always enough.
		if !slices.Equal(strings.Fields(theirs[name]), strings.Fields(ours)) && !isSameCode(theirs[name], ours) {
			names = append(names, name)
		}
	}
	return names
}

// Outdated reports whether another version of kata made the workspace.
func (w Workspace) Outdated() bool {
	found, _ := os.ReadFile(w.path(editionFile))
	return strings.TrimSpace(string(found)) != edition()
}

// Update replaces the given files with this kata's. Like CatchUp, it returns the
// folder that it first copied them to.
func (w Workspace) Update(files gosrc.Files) (backup string, err error) {
	return w.apply(w.changesForUpdate(files))
}

// AddLessons is Update, but also adds the given code and the starters of some more lessons.
func (w Workspace) AddLessons(lessons []course.Lesson, files gosrc.Files) (backup string, err error) {
	c := w.changesForUpdate(files, lessons...)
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

// changesForUpdate returns the changes that bring a workspace's given files up to date, for the lessons that
// it has and some more. They alter a student's file only to follow given code that has changed.
func (w Workspace) changesForUpdate(files gosrc.Files, more ...course.Lesson) fileChanges {
	module := course.ModuleOf(files)
	had := slices.DeleteFunc(course.Lessons(), func(l course.Lesson) bool { return !l.IsIn(files) })
	current := course.InModule(given(course.PartFor(slices.Concat(had, more)...)), module)
	if len(course.Own(files).In(".").Where(gosrc.IsCode)) > 0 {
		delete(current, rootFile) // since the student has a package there
	}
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

// CatchUp puts the reference code in place for some lessons, in a workspace that holds
// the given files. If it is outdated it is updated too, since that code needs it.
//
// It first copies every file that it will replace or remove into a new folder,
// and returns that folder's name if there were any.
func (w Workspace) CatchUp(lessons []course.Lesson, files gosrc.Files) (backup string, err error) {
	c := fileChanges{remove: gosrc.Files{}, write: gosrc.Files{}}
	if w.Outdated() {
		c = w.changesForUpdate(files)
	}
	own := course.Own(files).Where(gosrc.IsGo)
	staying := own
	for _, l := range lessons {
		displaced := inTheWay(l, own)
		staying = staying.Without(displaced)
		for name := range displaced {
			delete(c.write, name)
			if !course.IsStub(files[name]) && !isHandedOut(files[name], name) {
				c.remove[name] = files[name]
			}
		}
	}
	for _, l := range lessons {
		added := keptHelpers(l, own, staying)
		added = added.With(handOut(l, staying.With(added)))
		staying = staying.With(added)
		c.write = c.write.With(course.InModule(added, course.ModuleOf(files)))
	}
	return w.apply(c)
}

// inTheWay picks a lesson's files, and any others that its functions were moved to.
func inTheWay(l course.Lesson, own gosrc.Files) gosrc.Files {
	return own.In(l.Dir).Where(func(name string) bool {
		if course.IsOwned(name) {
			return slices.Contains(l.Owned(), name)
		}
		return !gosrc.IsTest(name) && len(own.Only([]string{name}).Clashes(l.Starter())) > 0
	})
}

// keptHelpers saves, from a lesson's files, the helpers that the rest still use.
func keptHelpers(l course.Lesson, own, staying gosrc.Files) gosrc.Files {
	kept := gosrc.Files{}
	users := staying.In(l.Dir)
	for name, text := range users.WithHelpers(l.Helpers(own)).Without(users) {
		kept[name] = gosrc.Tidy(strings.Replace(text, course.HandedOutMark, "", 1))
	}
	return kept
}

// clashSuffix follows the name of a reference function that the student has used too.
const clashSuffix = "Given"

// handOut returns a lesson's reference code, marked, and with no name that clashes
// with one of the student's.
func handOut(l course.Lesson, staying gosrc.Files) gosrc.Files {
	code := course.Reference().Only(l.Owned())
	starter := l.Starter().Declared()
	clashes := slices.DeleteFunc(code.Clashes(staying.In(l.Dir)), func(name string) bool {
		return slices.Contains(starter, name)
	})
	marked := gosrc.Files{}
	for name, text := range code.Renamed(clashes, clashSuffix) {
		marked[name] = gosrc.Tidy(course.HandedOutMark + "\n\n" + text)
	}
	return marked
}

// isHandedOut reports whether a file is just as catch-up would write it.
func isHandedOut(text, name string) bool {
	plain := strings.NewReplacer(course.HandedOutMark, "", clashSuffix+"(", "(").Replace(text)
	return isSameCode(plain, course.Reference()[name])
}

// backups is the folder for copies of what is replaced. It begins with an underscore so that the go command
// looks past it.
const backups = "_backup"

// fileChanges is an edit of a workspace. What it removes is copied first.
type fileChanges struct {
	remove, write gosrc.Files
}

// apply makes some changes. It returns the folder that holds the copies of what it removed, if anything.
func (w Workspace) apply(c fileChanges) (backup string, err error) {
	if backup, err = w.backUp(c.remove); err != nil {
		return "", err
	}
	for name := range c.remove {
		if err := os.Remove(w.path(name)); err != nil {
			return backup, err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			os.Remove(w.path(dir)) // if it is now empty
		}
	}
	// The edition goes last, so that an update which is cut short is done again.
	last := c.write.Only([]string{editionFile})
	if err := c.write.Without(last).Write(string(w)); err != nil {
		return backup, err
	}
	return backup, last.Write(string(w))
}

func (w Workspace) backUp(files gosrc.Files) (folder string, err error) {
	if len(files) == 0 {
		return "", nil
	}
	if err := os.MkdirAll(w.path(backups), 0o755); err != nil {
		return "", err
	}
	if folder, err = os.MkdirTemp(w.path(backups), time.Now().Format("2006-01-02-150405-")); err != nil {
		return "", err
	}
	return path.Join(backups, filepath.Base(folder)), files.Write(folder)
}
