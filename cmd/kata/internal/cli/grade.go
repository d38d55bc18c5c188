package cli

import (
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/internal/progress"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

type student struct {
	name      string
	workspace workspace.Workspace
	fault     string // why the folder as a whole is suspect
	grades    []grade
}

// grade is one lesson of one student.
type grade struct {
	report  judge.Report
	started bool
	note    string // what stands in the way
}

func (k *kata) grade(ctx context.Context, dirs []string) error {
	fmt.Fprintln(k.stderr, "Grading runs the students' code, with your rights and no sandbox.")
	lessons := course.Lessons()
	if k.lesson != 0 {
		lessons = lessons[k.lesson-1 : k.lesson]
	}
	class, err := k.judgeAll(ctx, k.enrol(dirs), lessons)
	if err != nil {
		return err
	}
	if k.csv {
		return csv.NewWriter(k.stdout).WriteAll(spreadsheet(class, lessons))
	}
	_, err = fmt.Fprint(k.stdout, table(class, lessons))
	return err
}

// enrol names each student after their folder, or its path if that is not enough.
func (k *kata) enrol(dirs []string) (class []student) {
	base := func(dir string) string {
		abs, _ := filepath.Abs(k.resolve(dir))
		return filepath.Base(abs)
	}
	uses := map[string]int{}
	for _, dir := range dirs {
		uses[base(dir)]++
	}
	for _, dir := range dirs {
		s := student{name: prose.Plain(base(dir)), workspace: workspace.Workspace(k.resolve(dir))}
		if uses[base(dir)] > 1 {
			s.name = prose.Plain(filepath.Clean(dir))
		}
		if info, err := os.Stat(filepath.Join(k.resolve(dir), "board")); err != nil || !info.IsDir() {
			s.fault = "this is not a workspace: it has no board folder"
		}
		class = append(class, s)
	}
	return class
}

// judgeAll fills in the grades. A student's fault is a note on that grade; only
// a fault of the machine is an error.
func (k *kata) judgeAll(ctx context.Context, class []student, lessons []course.Lesson) ([]student, error) {
	j, err := judge.New()
	if err != nil {
		return nil, err
	}
	defer j.Close()
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	bar := progress.New(progress.Terminal(k.stderr, os.Getenv), len(class)*len(lessons))
	defer bar.Clear()
	var group sync.WaitGroup
	busy := make(chan struct{}, runtime.GOMAXPROCS(0))
	for s := range class {
		class[s].grades = make([]grade, len(lessons))
		for i, l := range lessons {
			busy <- struct{}{}
			group.Go(func() {
				defer func() { bar.Step(); <-busy }()
				var err error
				if class[s].grades[i], err = gradeLesson(ctx, j, class[s].workspace, l); err != nil {
					fail(err)
				}
			})
		}
	}
	group.Wait()
	if errors.Is(context.Cause(ctx), context.Canceled) {
		return nil, errors.New("interrupted before every lesson was judged")
	}
	return class, context.Cause(ctx)
}

func gradeLesson(ctx context.Context, j *judge.Judge, w workspace.Workspace, l course.Lesson) (grade, error) {
	files, err := w.Read(l)
	if err != nil {
		return grade{started: true, note: prose.Plain(err.Error())}, nil
	}
	g := grade{started: len(judge.TestFiles(l, files)) > 0}
	g.report, err = j.Lesson(ctx, l, files, func(judge.Result) {})
	if g.started {
		g.note = g.report.Next().Summary
	}
	return g, err
}

func (s student) notes(lessons []course.Lesson) (notes []string) {
	if s.fault != "" {
		return []string{s.fault}
	}
	for i, g := range s.grades {
		if g.note != "" {
			notes = append(notes, fmt.Sprintf("lesson %d: %s", lessons[i].Number, g.note))
		}
	}
	return notes
}

func (s student) total() (passed int) {
	for _, g := range s.grades {
		for _, result := range g.report {
			if result.Passed {
				passed++
			}
		}
	}
	return passed
}

func table(class []student, lessons []course.Lesson) string {
	var text, notes strings.Builder
	for _, l := range lessons {
		fmt.Fprintf(&text, "%-5d", l.Number)
	}
	text.WriteString("TOTAL  STUDENT\n")
	for _, s := range class {
		for _, g := range s.grades {
			for check, result := range g.report {
				text.WriteByte(map[bool]byte{true: "RVTG"[check], false: '.'}[result.Passed])
			}
			text.WriteByte(' ')
		}
		fmt.Fprintf(&text, "%-7s%s\n", fmt.Sprint(s.total(), "/", 4*len(lessons)), s.name)
		for _, note := range s.notes(lessons) {
			fmt.Fprintf(&notes, "%s: %s\n", s.name, note)
		}
	}
	text.WriteString("\nR red, V valid, T thorough, G green. A dot is a check not passed.\n")
	if notes.Len() > 0 {
		text.WriteString("\n" + notes.String())
	}
	return text.String()
}

func spreadsheet(class []student, lessons []course.Lesson) [][]string {
	heading := []string{"student"}
	for _, l := range lessons {
		for check := range judge.Green + 1 {
			heading = append(heading, fmt.Sprintf("lesson%d_%v", l.Number, check))
		}
	}
	rows := [][]string{append(heading, "total", "notes")}
	for _, s := range class {
		row := []string{asText(s.name)}
		for _, g := range s.grades {
			for _, result := range g.report {
				row = append(row, map[bool]string{true: "pass", false: "fail"}[result.Passed])
			}
		}
		rows = append(rows, append(row, strconv.Itoa(s.total()), asText(strings.Join(s.notes(lessons), ". "))))
	}
	return rows
}

// asText keeps a spreadsheet from taking a cell for a formula.
func asText(cell string) string {
	if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
		return "'" + cell
	}
	return cell
}
