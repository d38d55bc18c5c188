package marks

import (
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/design"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

var errInterrupted = errors.New("interrupted before every hand-in was judged")

func studentOf(h handin.HandIn) Student {
	s := Student{Name: h.Name, ID: h.ID, Late: h.Late,
		HandIn: HandIn{System: h.System, Aliases: h.Aliases, Notes: h.Notes}}
	if h.System == handin.Gradescope {
		s.HandIn.Group = gosrc.Checksum(h.Source, "")
	}
	return s
}

// GradeLessons judges a class, and calls step after each lesson of each student. Whatever goes wrong
// with a student's work is in their own marks. An error is the machine's, and leaves no marks.
func GradeLessons(
	ctx context.Context, run *runner.Runner, all []handin.HandIn, lessons []course.Lesson, step func(),
) (Class, error) {
	j, err := judge.New(run)
	if err != nil {
		return Class{}, err
	}
	class := Class{Track: course.TenLessons, Students: make([]Student, len(all))}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, h := range all {
		group.Go(func() (err error) {
			if running.Err() == nil {
				class.Students[i], err = judgeLessons(running, j, h, lessons, step)
			}
			return err
		})
	}
	err = group.Wait()
	if ctx.Err() != nil {
		return Class{}, errInterrupted
	}
	if err != nil {
		return Class{}, err
	}
	class.WorkOutTotals()
	return class, nil
}

func judgeLessons(
	ctx context.Context, j *judge.Judge, h handin.HandIn, lessons []course.Lesson, step func(),
) (Student, error) {
	s := studentOf(h)
	s.Lessons = make([]Lesson, len(lessons))
	work, fault := h.Read()
	if fault != nil {
		s.HandIn.Fault = fault.Error()
	}
	var readable []course.Lesson
	for i, l := range lessons {
		unreadable := fault
		if unreadable == nil {
			unreadable = work.Fault(l)
		}
		if unreadable != nil {
			s.Lessons[i] = unmarkedLesson(l, unreadable)
			step()
		} else {
			readable = append(readable, l)
		}
	}
	errs := make([]error, len(lessons))
	err := j.Lessons(ctx, readable, work.Files, func(n int, report judge.Report, err error) error {
		l := readable[n]
		i := slices.IndexFunc(lessons, func(other course.Lesson) bool { return other.Number == l.Number })
		switch {
		case errors.Is(err, runner.ErrMachine): // which would spoil everybody's marks
			return err
		case err != nil:
			s.Lessons[i], errs[i] = unmarkedLesson(l, err), err
		default:
			s.Lessons[i] = lessonOf(l, report)
			s.Lessons[i].Shapes = shapesOfLesson(l, work.Files, report.Status)
		}
		if ctx.Err() == nil {
			step()
		}
		return nil
	})
	if i := slices.IndexFunc(errs, runner.IsMachinesFault); i >= 0 {
		s.HandIn.machinesFault = prose.Plain(errs[i].Error())
	}
	return s, err
}

func unmarkedLesson(l course.Lesson, cause error) Lesson {
	why := "not marked: " + prose.Plain(cause.Error())
	return Lesson{
		Number: l.Number, Status: judge.Unreadable, Checks: checksOf(judge.Report{}),
		Notes: []string{why}, Obstacle: why, Feedback: "Note: " + why + "\n",
	}
}

func lessonOf(l course.Lesson, r judge.Report) Lesson {
	marks := Lesson{
		Number: l.Number, Status: r.Status, Checks: checksOf(r), Notes: []string{}, Next: r.Next().Advice,
		HasTests: r.HasTests, Missed: r.Missed,
	}
	if r.HasTests {
		marks.Obstacle = r.Next().Summary
	}
	if r.Status == judge.HandedOut {
		marks.Notes = []string{"This lesson's code was handed out by catch-up, so green does not count as your own."}
	}
	marks.Notes = append(marks.Notes, r.Notes...)
	for _, result := range r.Results {
		marks.Feedback += result.String()
	}
	for _, note := range marks.Notes {
		if note != marks.Next {
			marks.Feedback += "\nNote: " + note + "\n"
		}
	}
	if marks.Next != "" {
		marks.Feedback += "\nNext: " + marks.Next + "\n"
	}
	return marks
}

func checksOf(r judge.Report) (checks []Check) {
	for check, result := range r.Results {
		details := append([]string{}, result.Details...) // never null
		checks = append(checks, Check{
			Name: judge.Check(check).String(), Passed: result.Passed, Waiting: result.Waiting,
			Summary: result.Summary, Details: details,
		})
	}
	return checks
}

const stages = float64(accept.Stages)

// GradeProjects judges a class's projects from scratch, and calls step after each. They take
// turns, since each uses every core, and another beside it could make its tests seem to hang.
func GradeProjects(
	ctx context.Context, run *runner.Runner, all []handin.HandIn, b brief.Brief, step func(),
) (Class, error) {
	class := Class{Track: course.Scratch, Brief: b.Name}
	for _, h := range all {
		s, err := judgeProject(ctx, run, h, b)
		if ctx.Err() != nil {
			return Class{}, errInterrupted
		}
		if err != nil {
			return Class{}, err
		}
		class.Students = append(class.Students, s)
		step()
	}
	class.WorkOutTotals()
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
	if report.IsMachinesFault {
		s.HandIn.machinesFault = report.Fault.Error()
	}
	s.Status = Status(report.Status())
	s.Project = projectOf(report)
	s.Shapes = Shapes{Code: shapeOf(language.Code(work.Files)), Tests: shapeOf(language.Tests(work.Files))}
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
		c.Unmarked = r.Works.Outcome(stage) == accept.NotFollowed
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
		tested.Survivors = append(tested.Survivors, Survivor{
			Place: runner.Line(m.Place()), Line: runner.Line(m.Before), Changed: runner.Line(m.After),
			Reached: m.Status == mutant.Survived,
		})
	}
	return tested
}

// Evidence is what a teacher may weigh, and no mark depends on. A part that was not gathered is nil.
type Evidence struct {
	TestFirst *history.Timeline `json:"test_first,omitempty"`
	Design    *design.Facts     `json:"design,omitempty"`
}

// Replay adds the histories of the hand-ins that the class was given, and calls step after each.
func (c Class) Replay(ctx context.Context, run *runner.Runner, all []handin.HandIn, step func()) error {
	for i, h := range all {
		if c.Students[i].HandIn.Fault == "" {
			t, err := replay(ctx, run, h, c.Track)
			if err != nil {
				t = history.Unreadable(err)
			}
			c.Students[i].TestFirst = &t
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
		step()
	}
	return nil
}

func replay(ctx context.Context, run *runner.Runner, h handin.HandIn, track course.Track) (history.Timeline, error) {
	spare, err := run.NewFolder(nil)
	if err != nil {
		return history.Timeline{}, err
	}
	defer spare.Close()
	repository, err := h.Repository(spare.Dir)
	if err != nil {
		return history.Timeline{}, err
	}
	var work handin.Work
	if h.HasRepository() {
		work, _ = h.ReadFor(track)
	}
	now := history.Workspace{Track: track, Files: work.Files}
	return history.Replay(ctx, run.WithNodeModules(work.NodeModules), repository, now,
		func(int) func() { return func() {} })
}
