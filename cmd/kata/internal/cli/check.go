package cli

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

func (k *kata) check(ctx context.Context, args []string) error {
	w, l, err := k.locate(args)
	if err != nil {
		return err
	}
	j, err := judge.New()
	if err != nil {
		return err
	}
	defer j.Close()
	fmt.Fprintf(k.stdout, "Lesson %d: %s\n\n", l.Number, l.Title)
	report, err := judgeLesson(ctx, j, w, l, k.tell)
	switch {
	case ctx.Err() != nil:
		return program.ErrReported
	case err != nil:
		return err
	case report.Passed():
		fmt.Fprintf(k.stdout, "\nLesson %d is done. Tidy your code, and check that it stays green.\n%s\n", l.Number, onward(l))
		return nil
	}
	fmt.Fprintf(k.stdout, "\nNext: %s\n", report.Next().Advice)
	return program.ErrReported
}

func judgeLesson(ctx context.Context, j *judge.Judge, w workspace.Workspace, l course.Lesson, tell func(judge.Result)) (judge.Report, error) {
	files, err := w.Read(l)
	if err != nil {
		return judge.Report{}, err
	}
	return j.Lesson(ctx, l, files, tell)
}

func (k *kata) tell(r judge.Result) {
	fmt.Fprintf(k.stdout, "%-4s  %-8s  %s\n", mark(r), r.Check, r.Summary)
	for _, line := range r.Details {
		fmt.Fprintln(k.stdout, "      "+line)
	}
}

func mark(r judge.Result) string {
	switch {
	case r.Passed:
		return "pass"
	case r.Waiting:
		return "-"
	}
	return "FAIL"
}

func (k *kata) watch(ctx context.Context, args []string) error {
	w, _, err := k.locate(args)
	if err != nil {
		return err
	}
	for checked := ""; ctx.Err() == nil; time.Sleep(200 * time.Millisecond) {
		if now := w.Fingerprint(); now != checked {
			checked = now
			if err := k.check(ctx, args); err != nil && err != program.ErrReported {
				fmt.Fprintln(k.stdout, prose.Plain(err.Error()))
			}
			if _, err := fmt.Fprint(k.stdout, "\nWatching for changes. Ctrl-C stops.\n\n"); err != nil {
				return err
			}
		}
	}
	return nil
}

func (k *kata) status(ctx context.Context, _ []string) error {
	w, err := workspace.Find(k.dir)
	if err != nil {
		return err
	}
	class, err := k.judgeAll(ctx, []student{{workspace: w}}, course.Lessons())
	if err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "%-31s%-6s%-7s%-10s%s\n", "LESSON", "RED", "VALID", "THOROUGH", "GREEN")
	next := ""
	for i, l := range course.Lessons() {
		fmt.Fprintf(k.stdout, "%2d  %-27s", l.Number, l.Title)
		g := class[0].grades[i]
		if r := g.report; g.started {
			fmt.Fprintf(k.stdout, "%-6s%-7s%-10s%s\n", mark(r[judge.Red]), mark(r[judge.Valid]), mark(r[judge.Thorough]), mark(r[judge.Green]))
		} else {
			fmt.Fprintln(k.stdout, "no tests yet")
		}
		if next == "" && !g.report.Passed() {
			next = fmt.Sprintf("Next: kata check %d", l.Number)
		}
	}
	_, err = fmt.Fprintf(k.stdout, "\n%s\n", cmp.Or(next, onward(course.Lessons()[len(course.Lessons())-1])))
	return err
}
