// Package marks grades a class, and writes the marks in each form that a teacher
// may want. The columns of its CSV and the fields of its JSON are a promise.
package marks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Class is everybody's marks for some lessons.
type Class struct {
	Lessons  []course.Lesson
	Students []Student
}

// Student is one hand-in's marks.
type Student struct {
	Name     string
	Fault    error // why the hand-in as a whole cannot be read
	Grades   []Grade
	Evidence Evidence
}

// Grade is one lesson of one student.
type Grade struct {
	judge.Report
	Lesson course.Lesson
	Fault  error // why it cannot be read or judged

	unmarked bool // it was read, but was not judged, so it neither passes nor fails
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
	class := Class{lessons, make([]Student, len(all))}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, h := range all {
		group.Go(func() error { return class.Students[i].mark(running, j, h, lessons, step) })
	}
	err = group.Wait()
	if ctx.Err() != nil {
		return Class{}, errors.New("interrupted before every lesson was judged")
	}
	return class, err
}

func (s *Student) mark(
	ctx context.Context, j *judge.Judge, h handin.HandIn, lessons []course.Lesson, step func(),
) error {
	if ctx.Err() != nil {
		return nil
	}
	work, fault := h.Read()
	*s = Student{Name: h.Name, Fault: fault, Grades: make([]Grade, len(lessons))}
	var readable []course.Lesson
	var waiting []*Grade
	for i, l := range lessons {
		s.Grades[i] = Grade{Lesson: l, Fault: cmp.Or(fault, work.Fault(l))}
		s.Grades[i].Status = judge.Unreadable
		if s.Grades[i].Fault == nil {
			readable = append(readable, l)
			waiting = append(waiting, &s.Grades[i])
		} else {
			step()
		}
	}
	return j.Lessons(ctx, readable, work.Files, func(i int, report judge.Report, err error) error {
		if err = waiting[i].take(report, err); err == nil && ctx.Err() == nil {
			step()
		}
		return err
	})
}

// take keeps what came of judging a lesson, and passes on only an error that would spoil
// everybody's marks.
func (g *Grade) take(report judge.Report, err error) error {
	switch {
	case err == nil:
		g.Report = report
	case errors.Is(err, runner.ErrMachine):
		return err
	default:
		g.Fault = errors.New("not marked: " + prose.Plain(err.Error()))
		g.unmarked = true
	}
	return nil
}

// Replay adds the histories of the hand-ins that the class was given, and calls step after each.
func (c Class) Replay(ctx context.Context, run *runner.Runner, all []handin.HandIn, step func()) error {
	for i, h := range all {
		if c.Students[i].Fault == nil {
			c.Students[i].Evidence.TestFirst = replay(ctx, run, h, course.TenLessons)
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
		step()
	}
	return nil
}

// Forms returns the marks, to be written.
func (c Class) Forms() Forms {
	f := Forms{Table: c.table(), WriteJSON: c.writeJSON}
	for _, s := range c.Students {
		f.students = append(f.students, s)
	}
	return f
}

func (s Student) name() string {
	return s.Name
}

// earned reports whether a check passed on the student's own work.
func (g Grade) earned(check judge.Check) bool {
	return g.Results[check].Passed && !(check == judge.Green && g.Status == judge.HandedOut)
}

// obstacle says in a few words what stands in the way, once there are tests.
func (g Grade) obstacle() string {
	if g.Fault != nil {
		return g.Fault.Error()
	}
	if !g.HasTests {
		return ""
	}
	return g.Next().Summary
}

// totals counts the checks passed, and those of them that were earned.
func (s Student) totals() (passed, earned int) {
	for _, g := range s.Grades {
		for check := range judge.Green + 1 {
			if g.Results[check].Passed {
				passed++
			}
			if g.earned(check) {
				earned++
			}
		}
	}
	return passed, earned
}

// isMarked reports whether there can be a total.
func (s Student) isMarked() bool {
	return !slices.ContainsFunc(s.Grades, func(g Grade) bool { return g.unmarked })
}

func (s Student) notes() (notes []string) {
	if s.Fault != nil {
		return []string{s.Fault.Error()}
	}
	for _, g := range s.Grades {
		if g.obstacle() != "" {
			notes = append(notes, fmt.Sprintf("lesson %d: %s", g.Lesson.Number, g.obstacle()))
		}
	}
	return notes
}
