package marks

import (
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/rules/prose"
)

//go:embed report.html
var reportTemplate string

// report is what the teacher's page shows.
type report struct {
	Class
	Games                        []game
	Unmarked, Unmatched, Missing []Student
	Headings                     []string
	Grid                         []gridRow
	Marked, Late                 int
	Median                       int // per cent
	Spread                       []tally
	Failed, Missed               []tally
}

// game is one that the teacher must play.
type game struct {
	Names, Stages []string
	Command       string
}

// gridRow is a student's mark at each stage or lesson.
type gridRow struct {
	Student
	Page  string
	Cells []gridCell
}

type gridCell struct {
	Text      string
	Mark      string // "pass", "fail", or neither
	ByTeacher bool
}

// tally is how many students something is true of.
type tally struct {
	What    string
	Count   int
	Percent int // of the most that it could be
}

// WriteReport writes the facts for the teacher, as a page for the folder of marks.
func (c Class) WriteReport(out io.Writer, dir string) error {
	page, err := template.New("").Funcs(template.FuncMap{
		"count": prose.Count, "join": strings.Join, "mark": Student.mark, "notes": Student.obstacles,
		"isTrue": func(b *bool) bool { return b != nil && *b }, "times": func(a, b int) int { return a * b },
		"kind": func(k history.Kind) string { return strings.ReplaceAll(string(k), " ", "-") },
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	r := report{Class: c}
	r.listWhatIsLeft(dir)
	r.layOutGrid()
	r.count()
	return page.Execute(out, r)
}

func (r *report) listWhatIsLeft(dir string) {
	gameOf := map[string]int{}
	for _, s := range r.Students {
		if s.HandIn.Unmatched {
			r.Unmatched = append(r.Unmatched, s)
		}
		switch p := s.project(); {
		case s.Total != nil:
		case s.Status == Missing:
			r.Missing = append(r.Missing, s)
		case p.Game == "":
			r.Unmarked = append(r.Unmarked, s)
		default:
			if _, isListed := gameOf[s.HandIn.Group]; !isListed {
				gameOf[s.HandIn.Group] = len(r.Games)
				r.Games = append(r.Games, p.game(dir))
			}
			g := &r.Games[gameOf[s.HandIn.Group]]
			g.Names = append(g.Names, s.Name)
		}
	}
}

func (p Project) game(dir string) (g game) {
	for i, c := range p.Works.Checks {
		if c.Unmarked {
			g.Stages = append(g.Stages, fmt.Sprint("stage", i+1))
		}
	}
	folder := p.Game
	if !filepath.IsAbs(folder) {
		folder, _ = filepath.Abs(filepath.Join(dir, folder))
	}
	// PowerShell has no &&, and its own way to write a quote.
	g.Command = "cd '" + strings.ReplaceAll(folder, "'", `'\''`) + "' && kata play"
	if runtime.GOOS == "windows" {
		g.Command = "cd '" + strings.ReplaceAll(folder, "'", "''") + "'; kata play"
	}
	return g
}

func (r *report) layOutGrid() {
	lessons := r.LessonNumbers()
	for _, n := range lessons {
		r.Headings = append(r.Headings, fmt.Sprint("Lesson ", n))
	}
	if r.Track == course.Scratch {
		for _, c := range (Student{}).project().Works.Checks {
			r.Headings = append(r.Headings, c.Name)
		}
		r.Headings = append(r.Headings, "Tests")
	}
	for i, page := range r.pageNames() {
		row := gridRow{Student: r.Students[i], Page: page}
		for _, n := range lessons {
			row.Cells = append(row.Cells, row.lessonCell(n))
		}
		if r.Track == course.Scratch {
			row.Cells = row.stageCells()
		}
		r.Grid = append(r.Grid, row)
	}
}

func (s Student) lessonCell(number int) gridCell {
	l, isMarked := s.lesson(number)
	if !isMarked {
		return gridCell{}
	}
	passed := 0.0
	for _, c := range l.Checks {
		passed += point(c.Passed)
	}
	return gridCell{Text: fmt.Sprint(passed, "/", checksEach), Mark: passOrFail(int(passed) == checksEach)}
}

func (s Student) stageCells() (cells []gridCell) {
	p := s.project()
	for i, c := range p.Works.Checks {
		cells = append(cells, gridCell{Text: c.mark(), Mark: c.mark(), ByTeacher: s.Teacher.Stages[i] != nil})
	}
	var tests gridCell
	if p.Tested != nil && p.Tested.Mark != nil {
		tests.Text = fmt.Sprint(*p.Tested.Mark)
	}
	return append(cells, tests)
}

func (r *report) count() {
	var percents []float64
	failed, missed := map[string]int{}, map[string]int{}
	for _, s := range r.Students {
		if s.Late != nil && *s.Late {
			r.Late++
		}
		if s.OwnTotal != nil {
			percents = append(percents, min(100, 100*(*s.OwnTotal)/s.OutOf))
		}
		s.countFaults(failed, missed)
	}
	slices.Sort(percents)
	r.Marked = len(percents)
	if r.Marked > 0 {
		r.Median = int(math.Round((percents[(r.Marked-1)/2] + percents[r.Marked/2]) / 2))
	}
	r.Spread = spreadOf(percents)
	r.Failed, r.Missed = commonest(failed, len(r.Students)), commonest(missed, len(r.Students))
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
	if first := s.Works.Checks[0]; first.mark() == "fail" && first.Summary == "" && len(s.Obstacles) > 0 {
		cause, _, _ := strings.Cut(s.Obstacles[0], ":") // such as that the game does not build
		failed["Every stage: "+cause]++
	}
	if s.Tested == nil {
		return
	}
	if !s.Tested.TestsPass {
		failed["Tests: there are none, or not all of them pass"]++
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

func spreadOf(percents []float64) []tally {
	spread := []tally{{What: "0 to 19%"}, {What: "20 to 39%"}, {What: "40 to 59%"}, {What: "60 to 79%"},
		{What: "80 to 100%"}}
	for _, percent := range percents {
		band := &spread[min(int(math.Round(percent))/20, len(spread)-1)]
		band.Count++
		band.Percent = 100 * band.Count / len(percents)
	}
	return spread
}
