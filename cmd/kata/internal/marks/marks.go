// Package marks grades a class, and writes the marks in each form that a teacher
// may want. The columns of its CSV and the fields of its JSON are a promise.
package marks

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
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
	Fault  error // why it cannot be read
}

// Give judges a class, and calls step after each lesson of each student. A student's
// fault is in the marks. An error is the machine's, or kata's, and leaves no marks.
func Give(ctx context.Context, all []handin.HandIn, lessons []course.Lesson, step func()) (Class, error) {
	j, err := judge.New()
	if err != nil {
		return Class{}, err
	}
	defer j.Close()
	class := Class{lessons, make([]Student, len(all))}
	group, running := errgroup.WithContext(ctx)
	group.SetLimit(runtime.GOMAXPROCS(0))
	for s, h := range all {
		work, fault := h.Read()
		grades := make([]Grade, len(lessons))
		class.Students[s] = Student{Name: h.Name, Fault: fault, Grades: grades}
		for i, l := range lessons {
			grades[i] = Grade{judge.Report{Status: judge.Unreadable}, l, cmp.Or(fault, work.Fault(l))}
			group.Go(func() (err error) {
				if grades[i].Fault == nil && running.Err() == nil {
					grades[i].Report, err = j.Lesson(running, l, work.Files)
				}
				if err == nil && running.Err() == nil {
					step()
				}
				return err
			})
		}
	}
	err = group.Wait()
	if ctx.Err() != nil {
		return Class{}, errors.New("interrupted before every lesson was judged")
	}
	return class, err
}

// Replay adds the histories of the hand-ins that the class was given, and calls step after each.
func (c Class) Replay(ctx context.Context, all []handin.HandIn, step func()) (err error) {
	for i, h := range all {
		if c.Students[i].Fault == nil {
			c.Students[i].Evidence.TestFirst, err = replay(ctx, h, course.TenLessons)
		}
		if ctx.Err() != nil {
			return errInterrupted
		}
		if err != nil {
			return err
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
