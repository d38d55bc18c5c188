package marks

import (
	"cmp"
	"context"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

const stages = float64(accept.Stages)

// GradeProjects judges a class's projects from scratch, and calls step after each. They take
// turns, since each uses every core, and another beside it could make its tests seem to hang.
func GradeProjects(
	ctx context.Context, run *runner.Runner, all []handin.HandIn, b brief.Brief, step func(),
) (Class, error) {
	class := Class{Track: course.Scratch, Brief: b.Name}
	for _, h := range all {
		s, err := judgeProject(ctx, run, h, b)
		if err := cmp.Or(interruption(ctx), err); err != nil {
			return Class{}, err
		}
		class.Students = append(class.Students, s)
		step()
	}
	class.Settle()
	return class, nil
}

func judgeProject(ctx context.Context, run *runner.Runner, h handin.HandIn, b brief.Brief) (s Student, err error) {
	s = studentOf(h)
	work, fault := h.ReadProject()
	report := project.Report{Fault: fault}
	if fault != nil {
		s.HandIn.Fault = fault.Error()
	} else {
		run = run.WithNodeModules(work.NodeModules)
		report, err = project.Judge(ctx, run, project.Work{Files: work.Files, Brief: b}, accept.End,
			project.Unwatched())
	}
	if fault == nil && language.IsGo(work.Files) {
		facts := design.Of(work.Files)
		s.Evidence.Design = &facts
	}
	s.Status = Status(report.Status())
	s.Project = projectOf(report)
	s.Shapes = Shapes{shapeOf(language.Code(work.Files)), shapeOf(language.Tests(work.Files))}
	return s, err
}

func projectOf(r project.Report) *Project {
	p := &Project{
		Works: Works{Stages: r.Works.Passed()}, Next: r.Next(), Obstacles: r.Obstacles(), Remarks: r.Notes(),
		Feedback: r.Page(),
	}
	for stage := accept.Menu; stage <= accept.End; stage++ {
		c := Check{Name: stage.String(), Passed: r.Works.Passes(stage), Details: []string{}}
		if f := r.Works.Fault(stage); f != nil {
			c.Summary = f.Rule
		}
		c.Waiting = !c.Passed && c.Summary == ""
		p.Works.Checks = append(p.Works.Checks, c)
	}
	if f := r.Works.FirstFault(); f != nil {
		p.Works.Failure = f.Text()
	}
	if r.TestsCount() && r.Fault == nil {
		p.Tested = testedOf(r)
	}
	return p
}

func testedOf(r project.Report) *Tested {
	faults := r.Tested.Mutants
	tested := &Tested{
		Mark: r.TestedMark(), TestsPass: r.Tested.Passes(),
		Faults: faults.Judged(), Noticed: faults.Count(mutant.Noticed),
		Survivors: []Survivor{}, Missed: faults.MostlyMissed(),
	}
	if share, known := r.Tested.Covered(); known {
		percent := project.Percent(share)
		tested.Coverage = &percent
	}
	for _, m := range faults.Worst(project.Survivors) {
		tested.Survivors = append(tested.Survivors,
			Survivor{runner.Line(m.Place()), runner.Line(m.Before), runner.Line(m.After), m.Verdict == mutant.Survived})
	}
	return tested
}
