// Package course holds the lessons, and derives their starters and reference
// from the game's real source.
package course

import (
	"embed"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

//go:embed lessons bugs probes
var texts embed.FS

// Lesson is one part of the game for a student to rebuild.
type Lesson struct {
	Number      int
	Slug, Title string
	Dir         string   // its package
	Stems       []string // it owns STEM.go, and STEM_test.go is its reference tests
	Needs       []int    // the lessons whose code its tests run
}

// Lessons lists the course in order. A lesson's text must state every behaviour
// that its bugs and its reference tests depend on.
func Lessons() []Lesson {
	return []Lesson{
		{
			Number: 1, Slug: "space", Title: "Space and coordinates",
			Dir: "board/space", Stems: []string{"coord", "space"},
		},
		{Number: 2, Slug: "board", Title: "Board", Dir: "board", Stems: []string{"board", "line"}, Needs: []int{1}},
		{Number: 3, Slug: "ship", Title: "Ship", Dir: "ship", Stems: []string{"ship"}, Needs: []int{1, 2}},
		{
			Number: 4, Slug: "shape", Title: "Rules: shape",
			Dir: "rules", Stems: []string{"shape"}, Needs: []int{1, 2, 3},
		},
		{
			Number: 5, Slug: "judge", Title: "Rules: overlap and attacks",
			Dir: "rules", Stems: []string{"judge"}, Needs: []int{1, 2, 3},
		},
		{
			Number: 6, Slug: "game", Title: "Game",
			Dir: "rules/game", Stems: []string{"battle"}, Needs: []int{1, 2, 3, 4, 5},
		},
		{
			Number: 7, Slug: "random", Title: "A random fleet",
			Dir: "rules", Stems: []string{"random"}, Needs: []int{1, 2, 3, 4, 5},
		},
		{
			Number: 8, Slug: "shots", Title: "The computer's shots",
			Dir: "player/ai", Stems: []string{"simple"}, Needs: []int{1, 2, 3},
		},
		{
			Number: 9, Slug: "drawing", Title: "Drawing",
			Dir: "repl/internal/draw", Stems: []string{"sea"}, Needs: []int{1, 2, 3},
		},
		{
			Number: 10, Slug: "repl", Title: "The REPL",
			Dir: "repl", Stems: []string{"loop"}, Needs: []int{1, 2, 3, 4, 5, 6, 7, 8, 9},
		},
	}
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

// IsOwned reports whether a file is one that some lesson has the student write.
func IsOwned(name string) bool {
	return slices.ContainsFunc(Lessons(), func(l Lesson) bool { return slices.Contains(l.Owned(), name) })
}

// embedded returns the lesson's file in one of the embedded folders of Go source.
func (l Lesson) embedded(folder string) string {
	data, _ := texts.ReadFile(fmt.Sprintf("%s/%02d-%s.go.txt", folder, l.Number, l.Slug))
	return string(data)
}

// OncePerLesson returns a function that calls find once for each lesson, and keeps the answer. It is for what
// takes much parsing, and is needed again for each student.
func OncePerLesson[T any](find func(Lesson) T) func(Lesson) T {
	var found []func() T
	for _, l := range Lessons() {
		found = append(found, sync.OnceValue(func() T { return find(l) }))
	}
	return func(l Lesson) T { return found[l.Number-1]() }
}

// firstLessons is how many lessons a new workspace has the code for. Each of the rest needs
// thousands of lines more, and other modules, so those come when the student turns to it.
const firstLessons = 7

// IsIn reports whether a workspace with some files has been given what the lesson needs.
func (l Lesson) IsIn(work gosrc.Files) bool {
	return l.Number <= firstLessons || len(Given(work).In(l.Dir)) > 0
}

// PartFor returns as much of the Reference as is needed by the first lessons, and by any others that are
// given.
func PartFor(others ...Lesson) gosrc.Files {
	part := gosrc.Files{}
	for _, l := range slices.Concat(Lessons()[:firstLessons], others) {
		part = part.With(Reference().NeededBy(l.Dir))
		if l.Dir == "player/ai" {
			part = part.With(Reference().NeededBy("player")) // so that its tests can play games
		}
		if l.Number == len(Lessons()) {
			part = part.With(Reference()) // with which the game can be played
		}
	}
	if !slices.ContainsFunc(others, func(l Lesson) bool { return l.Number > firstLessons }) {
		delete(part, "go.sum")
		part["go.mod"] = regexp.MustCompile(`(?s)\nrequire.*`).ReplaceAllString(part["go.mod"], "")
	}
	return part
}

// A student's code is held to the game's own tests, and to a probe. The probe, in
// probes/NN-slug.go.txt, puts every small question to the code, or many seeded ones,
// and writes down the answers. They must be the same as the reference's. It asks
// only what the lesson's text settles, and says which step each question is about.

// The tests that Checks adds to a lesson's package.
const (
	ReferencePrefix = "TestKataReference_" // begins each of the game's own
	ProbeTest       = "TestKataProbe"      // writes ProbeFile
	ProbeFile       = "kata-probe"         // each step, question and answer, ended by a zero byte
)

// Checks returns the files that add the game's own tests and the probe to a
// lesson's package, and the names of those tests. They live in a package of their
// own, so that no name of a student's can clash with theirs.
func (l Lesson) Checks() (files gosrc.Files, tests []string) {
	dir := l.Dir + "/katacheck"
	harness, _ := texts.ReadFile("probes/harness.go.txt")
	files = gosrc.Files{dir + "/harness.go": string(harness), dir + "/probe.go": l.embedded("probes")}
	clause := "package " + path.Base(l.Dir) + "_test"
	for name, text := range l.ReferenceTests() {
		moved := dir + "/" + strings.TrimSuffix(path.Base(name), "_test.go") + "_reference.go"
		files[moved] = strings.Replace(text, clause, "package katacheck", 1)
	}
	calls := fmt.Sprintf("%s\nimport (katatesting \"testing\"; katacheck %q)\n", clause, Module+"/"+dir)
	calls += fmt.Sprintf("func %s(t *katatesting.T) { katacheck.Probe(t, %q) }\n", ProbeTest, ProbeFile)
	for _, name := range l.ReferenceTests().Only(l.Tests()).Functions() {
		if strings.HasPrefix(name, "Test") {
			calls += fmt.Sprintf("func %s%s(t *katatesting.T) { katacheck.%[2]s(t) }\n", ReferencePrefix, name)
			tests = append(tests, ReferencePrefix+name)
		}
	}
	files[l.Dir+"/kata_checks_test.go"] = calls
	return files, tests
}
