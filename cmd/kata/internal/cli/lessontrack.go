package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

// lessonTrack is the commands for a workspace of the ten lessons.
type lessonTrack struct{ workspaceCommand }

func (lessonTrack) checkArgs(args []string) (err error) {
	if len(args) > 0 {
		_, err = parseLesson(args[0])
	}
	return err
}

// lesson returns the one that is named, or else in hand.
func (k lessonTrack) lesson(args []string) course.Lesson {
	if len(args) == 0 {
		return k.Current()
	}
	l, _ := parseLesson(args[0])
	return l
}

func (k lessonTrack) onSave(ctx context.Context, args []string) error {
	return k.check(ctx, args)
}

func (k lessonTrack) hint(_ context.Context, args []string) error {
	l := k.lesson(args)
	if err := k.addLessons(l); err != nil {
		return err
	}
	_, hints := l.Text()
	last := fmt.Sprint("To see the answer and move on, run: kata catch-up ", l.Number)
	return k.showHints("Lesson", l.Number, hints, last)
}

func (k lessonTrack) check(ctx context.Context, args []string) error {
	l := k.lesson(args)
	if err := k.addLessons(l); err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "Lesson %d: %s\n\n", l.Number, l.Title)
	class, err := marks.GradeLessons(ctx, k.runner, []handin.HandIn{k.HandIn()}, []course.Lesson{l}, func() {})
	if err != nil {
		return err
	}
	grade := class.Students[0].Lessons[0]
	if grade.Status == judge.Unreadable {
		return errors.New(grade.Obstacle)
	}
	window.Print(k.stdout, grade.Feedback)
	if !passes(grade) {
		if k.Outdated() {
			k.say("\nYour lessons are from another version of kata. To renew them, run: kata update")
		}
		return program.ErrReported
	}
	return k.say("\nLesson %d is done. Tidy your code, and check that it stays green.\n%s", l.Number, onward(l))
}

func (k lessonTrack) status(ctx context.Context, _ []string) error {
	lessons := course.Lessons()
	bar := window.NewBar(window.BarOutput(k.stderr, os.Getenv), len(lessons))
	class, err := marks.GradeLessons(ctx, k.runner, []handin.HandIn{k.HandIn()}, lessons, bar.Step)
	bar.Clear()
	if err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "%-31s%-6s%-7s%-10s%s\n", "LESSON", "RED", "VALID", "THOROUGH", "GREEN")
	next := ""
	for i, grade := range class.Students[0].Lessons {
		fmt.Fprintf(k.stdout, "%2d  %-27s%s\n", grade.Number, lessons[i].Title, standing(grade))
		if next == "" && !passes(grade) {
			next = fmt.Sprintf("Next: kata check %d", grade.Number)
		}
	}
	timeline, err := k.replay(ctx)
	if err != nil {
		return err
	}
	return k.say("\nTest-first: %s.\n\n%s", timeline.Summary(), cmp.Or(next, onward(lessons[len(lessons)-1])))
}

func passes(g marks.Lesson) bool {
	return !slices.ContainsFunc(g.Checks, func(c marks.Check) bool { return !c.Passed })
}

func standing(g marks.Lesson) string {
	text := "no tests yet"
	if g.HasTests || g.Status == judge.Unreadable {
		mark := func(check judge.Check) string {
			return judge.Result{Passed: g.Checks[check].Passed, Waiting: g.Checks[check].Waiting}.Mark()
		}
		text = fmt.Sprintf("%-6s%-7s%-10s%s", mark(judge.Red), mark(judge.Valid), mark(judge.Thorough),
			mark(judge.Green))
	}
	if g.Status == judge.HandedOut || g.Status == judge.Unreadable {
		text += " (" + string(g.Status) + ")"
	}
	return text
}
