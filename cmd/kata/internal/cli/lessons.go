package cli

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
)

func parseLesson(text string) (course.Lesson, error) {
	n, err := program.Between(1, len(course.Lessons()))(text)
	if err != nil {
		return course.Lesson{}, fmt.Errorf("there is no such lesson: %w", err)
	}
	return course.Lessons()[n-1], nil
}

// gradeFlags is what a teacher's flags say is to be graded.
type gradeFlags struct {
	*kata
	lessons []course.Lesson // if any are named
	scratch bool
}

func (s *gradeFlags) flags() []program.Flag {
	return []program.Flag{
		program.Parsed("lesson", "N", "only these lessons: 3, or 1-3, or 1,4-6", &s.lessons, parseLessons),
		program.Switch("scratch", "projects from scratch, and not lessons", &s.scratch),
		s.briefFlag(),
	}
}

func (s *gradeFlags) clash() error {
	if s.track() == course.Scratch && s.lessons != nil {
		err := errors.New("--lesson does not go with --scratch or --brief, whose projects have no lessons")
		return program.Usage(err)
	}
	return nil
}

// track returns the one that the flags ask for, if any.
func (s *gradeFlags) track() course.Track {
	switch {
	case s.scratch || s.brief != nil:
		return course.Scratch
	case s.lessons != nil:
		return course.TenLessons
	}
	return ""
}

// chosen returns the lessons, which are none for projects from scratch.
func (s *gradeFlags) chosen() []course.Lesson {
	if s.track() == "" {
		return course.Lessons()
	}
	return s.lessons
}

// parseLessons reads a list of lessons and ranges, and returns them in order.
func parseLessons(text string) ([]course.Lesson, error) {
	wanted := map[int]bool{}
	for part := range strings.SplitSeq(strings.NewReplacer("–", "-", "..", "-").Replace(text), ",") {
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, err := parseLesson(from)
		if err != nil {
			return nil, err
		}
		last, err := parseLesson(to)
		if err != nil {
			return nil, err
		}
		for n := min(first.Number, last.Number); n <= max(first.Number, last.Number); n++ {
			wanted[n] = true
		}
	}
	return slices.DeleteFunc(course.Lessons(), func(l course.Lesson) bool { return !wanted[l.Number] }), nil
}

// numbersOf writes "lesson 2", or "lessons 1, 2, 4".
func numbersOf(lessons []course.Lesson) string {
	var numbers []string
	for _, l := range lessons {
		numbers = append(numbers, strconv.Itoa(l.Number))
	}
	if len(numbers) == 1 {
		return "lesson " + numbers[0]
	}
	return "lessons " + strings.Join(numbers, ", ")
}

// onward says what comes after a lesson.
func onward(l course.Lesson) string {
	if l.Number == len(course.Lessons()) {
		return "Next: play your game, with: go run ./cmd/battleship"
	}
	return "Next: read " + course.Lessons()[l.Number].TextPath()
}
