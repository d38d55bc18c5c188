package marks

import (
	"cmp"
	_ "embed" // for the template
	"fmt"
	"html/template"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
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
			percents = append(percents, min(100, int(100**s.OwnTotal/s.OutOf)))
			s.countFaults(failed, missed)
		}
	}
	slices.Sort(percents)
	if r.Marked = len(percents); r.Marked > 0 {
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
	for _, kind := range cmp.Or(s.Tested, &Tested{}).Missed {
		missed[kind]++
	}
}

func commonest(counts map[string]int, students int) (all []tally) {
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		all = append(all, tally{what, counts[what], 100 * counts[what] / students})
	}
	slices.SortStableFunc(all, func(a, b tally) int { return b.Count - a.Count })
	return all[:min(len(all), 12)]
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
