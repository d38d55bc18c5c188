package marks

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// projectMarks is one student's marks for a project from scratch.
type projectMarks struct {
	student  string
	report   project.Report
	evidence Evidence
}

// GradeProjects judges a class's projects from scratch, and calls step after each. They take
// turns, since each uses every core, and another beside it could make its tests seem to hang.
func GradeProjects(
	ctx context.Context, run *runner.Runner, all []handin.HandIn, withHistory bool, step func(),
) (Forms, error) {
	var class []projectMarks
	var f Forms
	for _, h := range all {
		d, err := judgeProject(ctx, run, h, withHistory)
		if ctx.Err() != nil {
			return Forms{}, errInterrupted
		}
		if err != nil {
			return Forms{}, err
		}
		class = append(class, d)
		f.students = append(f.students, d)
		step()
	}
	f.Table = projectsTable(class)
	f.WriteJSON = func(out io.Writer) error { return writeJSON(out, jsonOf(class)) }
	return f, nil
}

func judgeProject(
	ctx context.Context, run *runner.Runner, h handin.HandIn, withHistory bool,
) (d projectMarks, err error) {
	d.student = h.Name
	files, fault := h.ReadProject()
	if fault != nil {
		d.report.Fault = fault
		return d, nil
	}
	if project.IsGo(files) {
		facts := design.Of(files)
		d.evidence.Design = &facts
	}
	d.report, err = project.Judge(ctx, run, files, accept.End, project.Unwatched())
	if err == nil && withHistory {
		d.evidence.TestFirst = replay(ctx, run, h, course.Scratch)
	}
	return d, err
}

func (d projectMarks) name() string {
	return d.student
}

func (d projectMarks) row() row {
	r := d.report
	var stages row
	for stage := accept.Menu; stage <= accept.End; stage++ {
		stages = append(stages, text(fmt.Sprint("stage", int(stage)), passOrFail(stage <= r.Works.Passed)))
	}
	shares := row{
		number("noticed_percent", project.Percent(r.Tested.Mutants.Share())),
		number("coverage_percent", project.Percent(r.Tested.Covered())),
	}
	marks := slices.Concat(stages, row{number("works", int(r.Works.Passed))},
		row{number("tested", r.TestedMark())}.blankUnless(r.TestsCount()),
		shares.blankUnless(r.Tested.Mutants.Judged() > 0),
		row{number("total", r.Total()), number("out_of", r.OutOf())})
	return slices.Concat(row{text("student", d.student)}, marks.blankUnless(r.Fault == nil),
		row{text("status", string(r.Status())), text("notes", strings.Join(r.Obstacles(), ". "))})
}

func (d projectMarks) evidenceRow() row {
	return evidenceRow(d.student, d.evidence, course.Scratch)
}

func (d projectMarks) page() string {
	mark := fmt.Sprint(d.report.Total(), " of ", d.report.OutOf())
	if d.report.Fault != nil {
		mark = "not marked"
	}
	return d.student + ": " + mark + "\n\n" + d.report.Page() + d.evidence.page()
}

func (d projectMarks) gradescope() gradescopeJSON {
	r := d.report
	results := gradescopeJSON{Output: r.Page(), Format: "text"}
	for stage := accept.Menu; stage <= accept.End; stage++ {
		results.Tests = append(results.Tests, point(stage.String(), stage <= r.Works.Passed, "See the output above."))
	}
	if r.TestsCount() {
		rule := fmt.Sprintf("Each stage that works earns up to a point more, and all of it if the tests notice %d%% "+
			"of the faults.", project.Percent(project.Enough))
		results.Tests = append(results.Tests, gradescopeTest{"Tested", r.TestedMark(), accept.Stages, rule, "text"})
	}
	return results
}

func projectsTable(class []projectMarks) string {
	const layout = "%-7s%-9s%-9s%-8s%s\n"
	table := fmt.Sprintf(layout, "WORKS", "NOTICED", "COVERED", "TOTAL", "STUDENT")
	notes, histories := "", ""
	for _, d := range class {
		r := d.report
		noticed, covered := "-", "-"
		if r.Tested.Mutants.Judged() > 0 {
			noticed = fmt.Sprint(project.Percent(r.Tested.Mutants.Share()), "%")
			covered = fmt.Sprint(project.Percent(r.Tested.Covered()), "%")
		}
		works := fmt.Sprint(int(r.Works.Passed), "/", accept.Stages)
		total := fmt.Sprint(r.Total(), "/", r.OutOf())
		if r.Fault != nil {
			works, total = "-", "-"
		}
		table += fmt.Sprintf(layout, works, noticed, covered, total, d.student)
		for _, obstacle := range r.Obstacles() {
			notes += d.student + ": " + obstacle + "\n"
		}
		histories += d.evidence.line(d.student)
	}
	table += "\nEach stage that works earns a point, and up to another for its tests.\n"
	if notes != "" {
		table += "\n" + notes
	}
	return table + historyTable(histories)
}
