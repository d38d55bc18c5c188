// Package course holds the lessons, and derives their starters and reference
// from the game's real source.
package course

import (
	"embed"
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"
)

//go:embed lessons bugs probes
var texts embed.FS

// hintMark comes before each hint in a text.
const hintMark = "\n<!-- hint -->\n"

// Lesson is one part of the game for a student to rebuild.
type Lesson struct {
	Number      int
	Slug, Title string
	Dir         string   // its package
	Stems       []string // it owns STEM.go, and STEM_test.go is its reference tests
}

// Owned lists the source files that the student writes.
func (l Lesson) Owned() []string {
	return l.paths(".go")
}

// Tests lists the usual names of the lesson's test files.
func (l Lesson) Tests() []string {
	return l.paths("_test.go")
}

func (l Lesson) paths(suffix string) (paths []string) {
	for _, stem := range l.Stems {
		paths = append(paths, path.Join(l.Dir, stem+suffix))
	}
	return paths
}

// TextPath is where the lesson's text lies in a workspace.
func (l Lesson) TextPath() string {
	return fmt.Sprintf("lessons/%02d-%s.md", l.Number, l.Slug)
}

// Text returns what the student reads, and the hints that are held back.
func (l Lesson) Text() (text string, hints []string) {
	data, _ := texts.ReadFile(l.TextPath())
	parts := strings.Split(string(data), hintMark)
	return parts[0], parts[1:]
}

// Welcome returns the workspace's README.
func Welcome() string {
	data, _ := texts.ReadFile("lessons/README.md")
	return string(data)
}

// IsOwned reports whether a file is one that some lesson has the student write.
func IsOwned(name string) bool {
	return slices.ContainsFunc(Lessons(), func(l Lesson) bool { return slices.Contains(l.Owned(), name) })
}

// embedded returns the lesson's file in one of the embedded folders of Go source.
func (l Lesson) embedded(folder string) string {
	data, _ := texts.ReadFile(fmt.Sprintf("%s/%02d-%s.go.txt", folder, l.Number, l.Slug))
	return string(data)
}

// OncePerLesson keeps what takes much parsing, and is needed again for each student.
func OncePerLesson[T any](find func(Lesson) T) func(Lesson) T {
	var found []func() T
	for _, l := range Lessons() {
		found = append(found, sync.OnceValue(func() T { return find(l) }))
	}
	return func(l Lesson) T { return found[l.Number-1]() }
}
