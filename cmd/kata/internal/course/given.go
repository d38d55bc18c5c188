package course

import (
	"regexp"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// firstLessons is how many lessons a new workspace has the code for. Each of the rest needs
// thousands of lines more, and other modules, so those come when the student turns to it.
const firstLessons = 7

// IsIn reports whether a workspace with some files has been given what the lesson needs.
func (l Lesson) IsIn(work gosrc.Files) bool {
	return l.Number <= firstLessons || len(Given(work).In(l.Dir)) > 0
}

// PartFor returns as much of the Reference as the first lessons need, and some others.
func PartFor(others ...Lesson) gosrc.Files {
	part := gosrc.Files{}
	for _, l := range slices.Concat(Lessons()[:firstLessons], others) {
		part = part.With(Reference().NeededBy(l.Dir))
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
