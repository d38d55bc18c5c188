package workspace

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// CatchUp puts the reference code in place for some lessons, in a workspace that holds
// the given files. If it is outdated it is updated too, since that code needs it.
//
// It first copies every file that it will replace or remove into a new folder,
// and returns that folder's name if there were any.
func (w Workspace) CatchUp(lessons []course.Lesson, files gosrc.Files) (backup string, err error) {
	c := fileChanges{remove: gosrc.Files{}, write: gosrc.Files{}}
	if w.Outdated() {
		c = w.renewal(files)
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
	return same(plain, course.Reference()[name])
}
