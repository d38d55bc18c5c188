// Package handin finds each student's work in whatever a class hands in, and reads it.
//
// Start with Finder.Find, in class.go. A HandIn holds only the way to the work, which is opened
// again each time that it is read, so a large class takes no more memory than a small one.
package handin

import (
	"errors"
	"os"
	"path/filepath"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/rules/prose"
)

// Person is who handed something in, as far as the download says. Its text is safe to show.
type Person struct {
	Name, ID string
	Late     *bool    // nil if the download does not say
	System   System   // that it came from
	Aliases  []string // other things that a roster may know them by
}

// HandIn is one student's work, not yet read.
type HandIn struct {
	Person
	Notes  []string // on what was chosen, and what was left
	Source string   // is the same for the members of a group
	Track  course.Track
	Brief  string // the text of its course.BriefFile

	work
}

// work is the way to a workspace.
type work struct {
	from  place
	loose []upload // files that were handed in one by one, and are put in a folder first
	route []string // the folders and zips to enter
	gitAt int      // after how many of those its repository is, or -1
	fault error
}

var errNothing = errors.New("there is no workspace or project in it")

// Folder returns the workspace in a folder.
func Folder(dir string) HandIn {
	return HandIn{Person: Person{Name: prose.Plain(filepath.Base(dir))}, work: work{from: onDisk(dir), gitAt: -1}}
}

func onDisk(dir string) place {
	return place{files: os.DirFS(dir), path: dir, opened: &opened{}}
}

// Fault says why there is nothing to read, if that is known already.
func (h HandIn) Fault() error {
	if h.fault == nil {
		return nil
	}
	return errors.New(prose.Plain(h.fault.Error()))
}

// open enters some of the route. The place must be closed, even after an error.
func (w work) open(steps int) (p place, err error) {
	p = w.from
	p.opened = &opened{encoding: p.encoding}
	if err = w.fault; err == nil && w.loose != nil {
		p, err = p.gather(w.loose)
	}
	for _, name := range w.route[:steps] {
		if err == nil {
			p, err = p.enter(name)
		}
	}
	return p, err
}

// TrackOf returns the track that most of a class is on.
func TrackOf(class []HandIn) course.Track {
	count := func(t course.Track) int {
		return len(slices.DeleteFunc(slices.Clone(class), func(h HandIn) bool { return h.Track != t }))
	}
	if count(course.Scratch) > count(course.TenLessons) {
		return course.Scratch
	}
	return course.TenLessons
}

// BriefOf returns the brief that most of a class's projects remember.
func BriefOf(class []HandIn) (commonest string) {
	count := map[string]int{}
	for _, h := range class {
		if h.Track == course.Scratch {
			count[h.Brief]++
		}
		if count[h.Brief] > count[commonest] {
			commonest = h.Brief
		}
	}
	return commonest
}
