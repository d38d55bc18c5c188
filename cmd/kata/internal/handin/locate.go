package handin

import (
	"io/fs"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

// This file finds the workspaces among some folders and zips.

// maxDepth is how many folders down a workspace is looked for.
const maxDepth = 8

// found is a workspace, or a zip that may hold one but cannot be read.
type found struct {
	work
	track    course.Track
	brief    string
	modified time.Time
}

// locate returns those at one entry of a place, or under it.
func (f Finder) locate(p place, name string, depth int) (all []found) {
	p.opened = &opened{encoding: p.encoding}
	defer p.close()
	inner, err := p.enter(name)
	if err == errNotAFolder || depth > maxDepth || !p.has(name) {
		return nil
	}
	if err != nil {
		info, _ := p.stat(name)
		return []found{{work: work{route: []string{name}, gitAt: -1, fault: err}, modified: info.ModTime()}}
	}
	all = f.locateIn(inner, depth+1)
	for i := range all {
		all[i].route = slices.Insert(all[i].route, 0, name)
		if all[i].gitAt >= 0 {
			all[i].gitAt++
		}
	}
	return all
}

func (f Finder) locateIn(p place, depth int) (all []found) {
	if track := trackIn(p, f.Track); track != "" {
		all = []found{{work: work{gitAt: -1}, track: track, brief: p.text(course.BriefFile), modified: lastChange(p)}}
	} else {
		for _, name := range p.names() {
			all = append(all, f.locate(p, name, depth)...)
		}
	}
	// The repository of several would be the teacher's. One that is a file or a link could lead to
	// somebody else's.
	if len(all) == 1 && all[0].gitAt < 0 && p.isFolder(".git") && !slices.ContainsFunc(all[0].route, isZip) {
		all[0].gitAt = 0
	}
	return all
}

func lastChange(p place) (last time.Time) {
	fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name != "." && entry.IsDir() && (isLitter(entry.Name()) || strings.Count(name, "/") > 2) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && language.IsSource(name) && info.ModTime().After(last) {
			last = info.ModTime()
		}
		return nil
	})
	return last
}

// trackIn says which track a folder is a workspace for, if any. One that kata did not make, or
// that has lost its signs, is given the benefit of the doubt for the track that is expected.
func trackIn(p place, expected course.Track) course.Track {
	if made := course.TrackOf(p.files); made != "" {
		return made
	}
	hasLesson := slices.ContainsFunc(course.Lessons(), func(l course.Lesson) bool {
		return p.has(append(l.Owned(), l.Tests()...)...)
	})
	isOurModule := gosrc.Files{"go.mod": p.text("go.mod")}.ModulePath() == course.Module
	switch {
	case hasLesson && expected != "":
		return expected
	case hasLesson && (isOurModule || !p.has("go.mod", "main.go")):
		return course.TenLessons
	case hasProjectFile(p) || hasSource(p) && !holdsProjects(p):
		return course.Scratch
	}
	return ""
}

// IsProject reports whether a folder on disk is the top of a project that kata did not make. If it
// must be sure, source files alone are not enough.
func IsProject(dir string, mustBeSure bool) bool {
	p := onDisk(dir)
	return trackIn(p, "") == course.Scratch && (!mustBeSure || hasProjectFile(p) || p.has(".git"))
}

func hasProjectFile(p place) bool {
	return p.has("go.mod", "Gemfile", "package.json", "pyproject.toml", "Cargo.toml", "pom.xml", course.ScratchMarker,
		language.RunFile, language.RunFile+".txt") && !p.isFolder(language.RunFile)
}

func hasSource(p place) bool {
	return slices.ContainsFunc(p.names(), language.IsSource) || p.isFolder("lib") || p.isFolder("src") ||
		p.isFolder("cmd")
}

// holdsProjects tells a class with a teacher's script beside it from one project.
func holdsProjects(p place) bool {
	count := 0
	for _, name := range p.names() {
		if isArchive(name) {
			count++
		} else if p.isFolder(name) {
			inner, _ := p.enter(name)
			if hasProjectFile(inner) || inner.has("lib", ".git", ".kata") {
				count++
			}
		}
	}
	return count > 1
}
