package marks

import (
	"crypto/sha256"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/rules/prose"
)

//go:embed report.html
var reportTemplate string

// report is what the teacher's page shows.
type report struct {
	Class
	Marked, Late   int
	Median         int // per cent
	Spread         []tally
	Failed, Missed []tally
}

// tally is how many students something is true of.
type tally struct {
	What    string
	Count   int
	Percent int // of the most that it could be
}

// WriteReport writes the facts for the teacher, as one page that needs no other file.
func (c Class) WriteReport(out io.Writer) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"count": prose.Count, "join": strings.Join, "mark": Student.mark, "notes": Student.obstacles,
		"isTrue": func(b *bool) bool { return b != nil && *b }, "times": func(a, b int) int { return a * b },
		"kind": func(k history.Kind) string { return strings.ReplaceAll(string(k), " ", "-") },
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	r := report{Class: c}
	var percents []int
	failed, missed := map[string]int{}, map[string]int{}
	for _, s := range c.Students {
		if s.Late != nil && *s.Late {
			r.Late++
		}
		if s.OwnTotal != nil {
			percents = append(percents, min(100, int(100*(*s.OwnTotal)/s.OutOf)))
			s.countFaults(failed, missed)
		}
	}
	slices.Sort(percents)
	r.Marked = len(percents)
	if r.Marked > 0 {
		r.Median = (percents[(r.Marked-1)/2] + percents[r.Marked/2]) / 2
	}
	r.Spread = spreadOf(percents)
	r.Failed, r.Missed = commonest(failed, r.Marked), commonest(missed, r.Marked)
	return page.Execute(out, r)
}

func (s Student) countFaults(failed, missed map[string]int) {
	for _, l := range s.Lessons {
		for _, c := range l.Checks {
			if !c.Passed && !c.Waiting && l.Status != judge.NotAttempted && l.Status != judge.Unreadable {
				failed[fmt.Sprintf("Lesson %d: %s", l.Number, c.Name)]++
			}
		}
		if l.Status == judge.NotAttempted {
			failed[fmt.Sprintf("Lesson %d: not attempted", l.Number)]++
		}
		for _, bug := range l.Missed {
			missed[fmt.Sprintf("Lesson %d: %s", l.Number, bug)]++
		}
	}
	if s.Project == nil {
		return
	}
	for _, c := range s.Works.Checks {
		if c.Summary != "" {
			failed[c.Name+": "+c.Summary]++
		}
	}
	if s.Tested == nil {
		return
	}
	for _, kind := range s.Tested.Missed {
		missed[kind]++
	}
}

func commonest(counts map[string]int, students int) (all []tally) {
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, tally{What: what, Count: counts[what], Percent: 100 * counts[what] / students})
	}
	slices.SortStableFunc(all, func(a, b tally) int { return b.Count - a.Count })
	const maxListed = 12
	return all[:min(len(all), maxListed)]
}

func spreadOf(percents []int) []tally {
	spread := []tally{{What: "0 to 19%"}, {What: "20 to 39%"}, {What: "40 to 59%"}, {What: "60 to 79%"},
		{What: "80 to 100%"}}
	for _, percent := range percents {
		band := &spread[min(percent/20, len(spread)-1)]
		band.Count++
		band.Percent = 100 * band.Count / len(percents)
	}
	return spread
}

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

var loadsAFile = regexp.MustCompile(`(?m)^.*\b(require|require_relative|import)\b.*$`)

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
	find("The project's", Shapes{}, func(s Student) (shapes Shapes) {
		if s.Project != nil {
			shapes = s.Project.Shapes
		}
		return shapes
	})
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
				isOneGroup = isOneGroup && s.HandIn.Group == first.HandIn.Group && s.HandIn.Group != ""
			}
		}
		if likeness.IsReference || len(likeness.Names) > 1 && !isOneGroup {
			all = append(all, likeness)
		}
	}
	return all
}
