package workspace

import (
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// editionFile holds a checksum of the files that a workspace was given.
const editionFile = marker + "/edition"

// given returns every file of a workspace that is not the student's to write.
func given() gosrc.Files {
	files := untidyGiven()
	files[editionFile] = files.Checksum() + "\n"
	for name, text := range files.Where(gosrc.IsGo) {
		files[name] = gosrc.Tidy(text)
	}
	return files
}

func untidyGiven() gosrc.Files {
	files := gosrc.Files{"README.md": course.Welcome(), marker + "/version": "2\n"}
	for name, text := range course.Reference() {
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
	edition, _ := os.ReadFile(w.path(editionFile))
	return strings.TrimSpace(string(edition)) != untidyGiven().Checksum()
}

// Update replaces the given files with this kata's. Like CatchUp, it returns the
// folder that it first copied them to.
func (w Workspace) Update(files gosrc.Files) (backup string, err error) {
	return w.apply(w.renewal(files))
}

// renewal is the change that brings a workspace's given files up to date. It alters a
// student's file only to follow a package that has moved.
func (w Workspace) renewal(files gosrc.Files) change {
	module := course.ModuleOf(files)
	current := course.InModule(given(), module)
	old := course.Given(files).With(w.readAll(slices.Concat(current.Names(), w.engineFiles())))
	for name, text := range course.InModule(course.Own(files), module).Where(gosrc.IsGo) {
		old[name] = files[name]
		current[name] = text
	}
	differs := func(name string) bool { return old[name] != current[name] }
	c := change{remove: old.Where(differs), write: current.Where(differs)}
	if len(w.readAll([]string{".gitignore"})) == 0 {
		c.write[".gitignore"] = ignored
	}
	return c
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
