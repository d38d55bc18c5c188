package marks

import (
	"cmp"
	"context"
	"errors"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

var errInterrupted = errors.New("interrupted before every hand-in was judged")

func studentOf(h handin.HandIn) Student {
	s := Student{Name: h.Name, ID: h.ID, Late: h.Late,
		HandIn: HandIn{System: h.System, Aliases: h.Aliases, Notes: h.Notes}}
	if h.System == handin.Gradescope {
		s.HandIn.Group = gosrc.Files{h.Source: ""}.Checksum()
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
	if err := group.Wait(); err != nil || ctx.Err() != nil {
		return Class{}, cmp.Or(interruption(ctx), err)
	}
	class.Settle()
	return class, nil
}

func interruption(ctx context.Context) error {
	if ctx.Err() != nil {
		return errInterrupted
	}
	return nil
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
		if fault := cmp.Or(fault, work.Fault(l)); fault != nil {
			s.Lessons[i] = unmarkedLesson(l, fault)
			step()
		} else {
			readable = append(readable, l)
		}
	}
	err := j.Lessons(ctx, readable, work.Files, func(n int, report judge.Report, err error) error {
		l := readable[n]
		i := slices.IndexFunc(lessons, func(other course.Lesson) bool { return other.Number == l.Number })
		switch {
		case errors.Is(err, runner.ErrMachine): // which would spoil everybody's marks
			return err
		case err != nil:
			s.Lessons[i] = unmarkedLesson(l, err)
		default:
			s.Lessons[i] = lessonOf(l, report)
			s.Lessons[i].Shapes = shapesOfLesson(l, work.Files, report.Status)
		}
		if ctx.Err() == nil {
			step()
		}
		return nil
	})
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
		checks = append(checks,
			Check{judge.Check(check).String(), result.Passed, result.Waiting, result.Summary, details})
	}
	return checks
}
