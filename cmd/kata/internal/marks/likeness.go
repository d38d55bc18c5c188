package marks

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

// Shape is a hash of some source, apart from its names, comments and layout. It is empty if there
// is too little to say anything of.
type Shape string

// Shapes holds the Shape of some code, and that of its tests.
type Shapes struct {
	Code  Shape `json:"code,omitempty"`
	Tests Shape `json:"tests,omitempty"`
}

// fewestTokens is the least source that has a Shape. It is about ten lines.
const fewestTokens = 60

var loadsAFile = regexp.MustCompile(`(?m)^[ \t]*(require\w*|import|from \S+ import)\b.*$|^.*\brequire\(.*$`)

func shapeOf(files gosrc.Files) Shape {
	var parts []string
	count := 0
	for name, text := range files {
		for _, part := range partsOf(name, strings.ReplaceAll(text, "\r", "")) {
			var words []string
			for _, t := range language.Tokens(name, part) {
				if t.IsName {
					t.Text = "name"
				}
				words = append(words, t.Text)
				count++
			}
			// A formatter may add these.
			parts = append(parts, strings.NewReplacer(",", "", ";", "", "'", `"`).Replace(strings.Join(words, "")))
		}
	}
	if count < fewestTokens {
		return ""
	}
	slices.Sort(parts)
	return Shape(fmt.Sprintf("%.8x", sha256.Sum256([]byte(strings.Join(parts, "")))))
}

// partsOf splits a file into pieces whose order is only layout. It leaves out what names other files.
func partsOf(name, text string) (parts []string) {
	if !gosrc.IsGo(name) {
		return []string{loadsAFile.ReplaceAllString(text, "")}
	}
	for _, declaration := range gosrc.Parse(text).Decls {
		if from, to := gosrc.Span(declaration); !gosrc.IsImport(declaration) && from <= to && to <= len(text) {
			parts = append(parts, text[from:to])
		}
	}
	return parts
}

func shapesOfLesson(l course.Lesson, files gosrc.Files, status Status) (s Shapes) {
	own := course.Own(files)
	s.Tests = shapeOf(judge.TestFiles(l, own))
	if code := shapeOf(own.Only(l.Owned())); status != judge.HandedOut && code != starterShape(l) {
		s.Code = code
	}
	return s
}

var starterShape = course.OncePerLesson(func(l course.Lesson) Shape { return shapeOf(l.Starter()) })

// Likeness is some hand-ins that have the same shape.
type Likeness struct {
	What        string // such as "Lesson 3's tests"
	Names       []string
	IsReference bool
}

// Likenesses lists the groups of hand-ins that are alike, with the smallest first, since those say most.
func (c Class) Likenesses() (all []Likeness) {
	find := func(what string, reference Shapes, shapesOf func(Student) Shapes) {
		all = append(all, c.alike(what+" code", reference.Code, func(s Student) Shape { return shapesOf(s).Code })...)
		all = append(all,
			c.alike(what+" tests", reference.Tests, func(s Student) Shape { return shapesOf(s).Tests })...)
	}
	find("The project's", Shapes{}, func(s Student) Shapes { return s.project().Shapes })
	for _, n := range c.LessonNumbers() {
		l := course.Lessons()[n-1]
		reference := Shapes{Code: shapeOf(course.Reference().Only(l.Owned())), Tests: shapeOf(l.ReferenceTests())}
		find(fmt.Sprintf("Lesson %d's", n), reference, func(s Student) Shapes {
			marks, _ := s.lesson(n)
			return marks.Shapes
		})
	}
	slices.SortStableFunc(all, func(a, b Likeness) int { return len(a.Names) - len(b.Names) })
	return all
}

func (c Class) alike(what string, reference Shape, shapeOf func(Student) Shape) (all []Likeness) {
	seen := map[Shape]bool{"": true}
	for _, first := range c.Students {
		shape := shapeOf(first)
		if seen[shape] {
			continue
		}
		seen[shape] = true
		likeness := Likeness{What: what, IsReference: shape == reference}
		isOneGroup := true
		for _, s := range c.Students {
			if shapeOf(s) == shape {
				likeness.Names = append(likeness.Names, s.Name)
				isOneGroup = isOneGroup && s.IsWith(first)
			}
		}
		if likeness.IsReference || len(likeness.Names) > 1 && !isOneGroup {
			all = append(all, likeness)
		}
	}
	return all
}
