package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/progress"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

func (k *kata) check(ctx context.Context, args []string) error {
	w, l, err := k.locate(args)
	if err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "Lesson %d: %s\n\n", l.Number, l.Title)
	class, err := marks.Give(ctx, []handin.HandIn{w.HandIn()}, []course.Lesson{l}, func() {})
	if ctx.Err() != nil {
		return program.ErrReported
	}
	if err != nil {
		return err
	}
	grade := class.Students[0].Grades[0]
	if grade.Fault != nil {
		return grade.Fault
	}
	fmt.Fprint(k.stdout, grade.Page())
	if !grade.Passed() {
		if w.Outdated() {
			fmt.Fprintln(k.stdout, "\nYour lessons are from another version of kata. To renew them, run: kata update")
		}
		return program.ErrReported
	}
	fmt.Fprintf(k.stdout, "\nLesson %d is done. Tidy your code, and check that it stays green.\n", l.Number)
	fmt.Fprintln(k.stdout, onward(l))
	return nil
}

func (k *kata) watch(ctx context.Context, args []string) error {
	w, _, err := k.locate(args)
	if err != nil {
		return err
	}
	checked := ""
	for ctx.Err() == nil {
		if w.Fingerprint() == checked {
			time.Sleep(200 * time.Millisecond)
			continue
		}
		checked = w.Fingerprint()
		if err := k.check(ctx, args); err != nil && err != program.ErrReported {
			fmt.Fprintln(k.stdout, prose.Plain(err.Error()))
		}
		if _, err := fmt.Fprint(k.stdout, "\nWatching for changes. Ctrl-C stops.\n\n"); err != nil {
			return err
		}
	}
	return nil
}

func (k *kata) status(ctx context.Context, _ []string) error {
	w, err := workspace.Find(k.dir)
	if err != nil {
		return err
	}
	lessons := course.Lessons()
	bar := progress.New(progress.Terminal(k.stderr, os.Getenv), len(lessons))
	class, err := marks.Give(ctx, []handin.HandIn{w.HandIn()}, lessons, bar.Step)
	bar.Clear()
	if err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "%-31s%-6s%-7s%-10s%s\n", "LESSON", "RED", "VALID", "THOROUGH", "GREEN")
	next := ""
	for _, g := range class.Students[0].Grades {
		fmt.Fprintf(k.stdout, "%2d  %-27s%s\n", g.Lesson.Number, g.Lesson.Title, standing(g))
		if next == "" && !g.Passed() {
			next = fmt.Sprintf("Next: kata check %d", g.Lesson.Number)
		}
	}
	_, err = fmt.Fprintf(k.stdout, "\n%s\n", cmp.Or(next, onward(lessons[len(lessons)-1])))
	return err
}

func standing(g marks.Grade) string {
	text := "no tests yet"
	if r := g.Results; g.HasTests || g.Fault != nil {
		text = fmt.Sprintf("%-6s%-7s%-10s%s",
			r[judge.Red].Mark(), r[judge.Valid].Mark(), r[judge.Thorough].Mark(), r[judge.Green].Mark())
	}
	if g.Status == judge.HandedOut || g.Status == judge.Unreadable {
		text += " (" + string(g.Status) + ")"
	}
	return text
}
