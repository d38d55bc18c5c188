package cli

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gradebook"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// grade is the flags of the grade command.
type grade struct {
	gradeFlags
	finder               handin.Finder
	settings             gradebook.Settings
	csv, json, noHistory bool

	out, excel, feedback, gradescope string
}

func gradeCommand(k *kata) program.Command {
	g := &grade{gradeFlags: gradeFlags{kata: k}}
	return program.Command{
		Name: "grade", Args: "DIR...", About: "judge a class's folders or zips",
		MaxArgs: math.MaxInt, Run: g.run,
		Flags: append(g.flags(),
			program.Parsed("out", "DIR", "keep the marks, feedback and report there", &g.out, k.parsePath),
			program.Parsed("roster", "FILE", "your class list, or exported gradebook", &g.settings.Roster,
				k.parseRoster),
			program.Parsed("column", "TITLE", "the assignment, in that gradebook", &g.settings.Column,
				program.ParseText),
			program.Parsed("design-out-of", "N", "for your own marks (default 5)", &g.settings.DesignOutOf,
				parsePoints),
			program.Switch("csv", "print CSV", &g.csv),
			program.Switch("json", "print JSON", &g.json),
			program.Parsed("excel", "FILE", "write a workbook, such as marks.xlsx", &g.excel, k.parseWorkbook),
			program.Parsed("feedback", "DIR", "write each student a page", &g.feedback, k.parsePath),
			program.Parsed("gradescope", "FILE", "one student's results.json, or -", &g.gradescope,
				k.parseResults),
			program.Switch("no-history", "do not replay commits, which can be slow", &g.noHistory),
			encodingFlag(&g.finder),
		),
		Examples: []string{"grade class/* --csv", "grade submissions.zip --roster grades.csv --out marks"},
	}
}

func encodingFlag(f *handin.Finder) program.Flag {
	return program.Parsed("zip-encoding", "NAME", "of names in old zips, such as cp850", &f.Encoding,
		handin.ParseEncoding)
}

func (k *kata) parsePath(text string) (string, error) {
	path, err := program.ParseText(text)
	return k.resolve(path), err
}

// printed is the name for a file that is to be printed.
const printed = "-"

func (k *kata) parseResults(text string) (string, error) {
	if text == printed {
		return text, nil
	}
	return k.parsePath(text)
}

func (k *kata) parseWorkbook(text string) (string, error) {
	if !strings.EqualFold(filepath.Ext(text), ".xlsx") {
		return "", errors.New("the name must end in .xlsx, or Excel will not open it")
	}
	return k.parsePath(text)
}

func (k *kata) parseRoster(path string) (string, error) {
	text, err := gradebook.ReadText(k.resolve(path))
	if err == nil {
		_, err = gradebook.ParseRoster(text)
	}
	return text, err
}

func parsePoints(text string) (float64, error) {
	points, err := program.Between(1, 1000)(text)
	return float64(points), err
}

func (g *grade) run(ctx context.Context, paths []string) error {
	switch {
	case g.csv && g.json:
		return program.Usage(errors.New("only one of --csv and --json can be printed: --out DIR writes both"))
	case len(paths) == 0 && g.out == "":
		return program.Usage(errors.New("say what to grade, as in: kata grade class.zip --out marks"))
	}
	if err := g.clash(); err != nil {
		return err
	}
	if err := g.makeFolders(); err != nil {
		return err
	}
	folder, err := gradebook.Open(g.out, g.settings)
	if err != nil {
		return err
	}
	var class marks.Class
	if len(paths) > 0 {
		class, err = g.judge(ctx, paths, folder)
	} else if len(folder.Earlier.Students) == 0 {
		err = program.Usage(errors.New("that folder has no marks yet, so say what to grade"))
	}
	if errors.Is(err, marks.ErrInterrupted) && g.out != "" {
		return fmt.Errorf("%w. The marks so far are kept, so run the same command to finish", err)
	}
	if err != nil {
		return err
	}
	// Each form is tried, so that one bad path does not lose an evening's marks.
	result, err := folder.Add(class)
	err = errors.Join(err, g.writeFiles(result.Class), g.print(result.Class))
	for _, note := range result.Notes {
		window.Print(g.stderr, "\n"+note+"\n")
	}
	if err == nil && len(paths) > 0 && !class.HasAnyMark() {
		return errors.New("nobody was marked")
	}
	return err
}

func (g *grade) judge(ctx context.Context, paths []string, folder *gradebook.Folder) (class marks.Class, err error) {
	g.finder.Dir, g.finder.TempDir = g.dir, g.runner.TempDir()
	if g.out != "" {
		g.finder.Out, _ = filepath.Abs(g.out)
	}
	g.finder.IsOne, g.finder.IsStudent = g.gradescope != "", folder.Knows
	g.finder.Track = cmp.Or(g.track(), folder.Earlier.Track)
	found := g.finder.Find(paths)
	defer found.Close()
	if len(found.Skipped) > 0 {
		window.Print(g.stderr, "Not taken for anybody's work: "+strings.Join(found.Skipped, ", ")+"\n")
	}
	all := found.HandIns
	track := cmp.Or(g.finder.Track, handin.TrackOf(all))
	grading := &marks.Grading{Runner: g.runner, HandIns: all, Dir: g.out}
	switch {
	case len(all) == 0:
		err = errors.New("nobody was marked, since there are no hand-ins there")
	case folder.Earlier.Track != "" && folder.Earlier.Track != track:
		err = errors.New("the marks in that folder are of the other track, so give --out another")
	case track == course.Scratch:
		grading.Brief, err = g.briefFor(all, folder)
	default:
		grading.Lessons = g.lessonsFor(folder.Earlier)
	}
	if err == nil {
		err = g.carryOut(ctx, grading, folder)
	}
	return grading.Class, err
}

// carryOut judges what has changed since the folder was last written, and keeps each mark as it comes.
func (g *grade) carryOut(ctx context.Context, grading *marks.Grading, folder *gradebook.Folder) error {
	same, left := grading.Start(folder.Earlier)
	if same > 0 {
		window.Print(g.stderr, "Not changed since it was last judged: the work of "+prose.Count(same, "student")+".\n")
	}
	total, what := left, "projects judged"
	if grading.Lessons != nil {
		total, what = left*len(grading.Lessons), "lessons judged"
	}
	step, clear := g.showProgress(total, what)
	var printing sync.Mutex
	if g.out != "" {
		grading.Keep = func(judged []marks.Student) {
			result, _ := folder.Add(grading.Class) // the last Add reports whatever still fails
			printing.Lock()
			defer printing.Unlock()
			clear()
			for _, s := range result.Class.Students {
				if slices.ContainsFunc(judged, s.IsWith) {
					window.Print(g.stderr, result.Class.Row(s))
				}
			}
		}
	}
	err := grading.Judge(ctx, func() {
		printing.Lock()
		defer printing.Unlock()
		step()
	})
	clear()
	if err != nil || g.noHistory {
		return err
	}
	if g.out != "" {
		grading.Keep = func([]marks.Student) { folder.Add(grading.Class) }
	}
	step, clear = func() {}, func() {}
	toReplay := grading.ToReplay()
	if slices.ContainsFunc(toReplay, func(i int) bool { return grading.HandIns[i].HasRepository() }) {
		step, clear = g.showProgress(len(toReplay), "histories replayed")
	}
	defer clear()
	return grading.Replay(ctx, step)
}

// lessonsFor returns the lessons that were graded before, unless a flag names some.
func (g *grade) lessonsFor(earlier marks.Class) []course.Lesson {
	lessons := g.chosen()
	if numbers := earlier.LessonNumbers(); g.lessons == nil && numbers != nil {
		lessons = slices.DeleteFunc(lessons, func(l course.Lesson) bool { return !slices.Contains(numbers, l.Number) })
	}
	return lessons
}

// briefFor takes a brief from the students only if it is built in, since they could edit it.
func (g *grade) briefFor(all []handin.HandIn, f *gradebook.Folder) (brief.Brief, error) {
	if g.brief != nil {
		f.Brief = course.BriefFileOf(*g.brief)
	}
	b, err := course.ReadBrief(cmp.Or(f.Brief, handin.BriefOf(all)))
	if f.Brief == "" && (err != nil || !b.IsBuiltIn()) {
		return b, program.Usage(errors.New("this work is for a brief of your own, so give it with --brief FILE"))
	}
	if err == nil {
		f.Brief = course.BriefFileOf(b)
	}
	return b, err
}

// makeFolders finds a mistaken path before the grading, and not after it.
func (g *grade) makeFolders() error {
	for _, dir := range []string{g.out, g.feedback, filepath.Dir(g.excel), filepath.Dir(g.gradescope)} {
		if dir == "" {
			continue
		}
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (g *grade) print(class marks.Class) error {
	switch {
	case g.gradescope == printed:
		return class.WriteGradescope(g.stdout)
	case g.csv:
		return class.WriteCSV(g.stdout)
	case g.json:
		return class.WriteJSON(g.stdout)
	}
	return window.Print(g.stdout, class.Table())
}

func (g *grade) writeFiles(class marks.Class) error {
	err := writeFile(g.excel, class.WriteExcel)
	if g.gradescope != printed {
		err = errors.Join(err, writeFile(g.gradescope, class.WriteGradescope))
	}
	if g.feedback == "" {
		return err
	}
	pages := class.Feedback()
	err = errors.Join(err, pages.Write(g.feedback))
	if entries, _ := os.ReadDir(g.feedback); len(entries) > len(pages) {
		others := prose.Count(len(entries)-len(pages), "file")
		window.Print(g.stderr, fmt.Sprintf("Note: %s also holds %s from before.\n", prose.Plain(g.feedback), others))
	}
	return err
}

// writeFile does nothing if no path was asked for.
func writeFile(path string, write func(io.Writer) error) error {
	if path == "" {
		return nil
	}
	var data bytes.Buffer
	if err := write(&data); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o644)
}

// gradeFlags is what a teacher's flags say is to be graded.
type gradeFlags struct {
	*kata
	lessons []course.Lesson // if any are named
	scratch bool
}

func (f *gradeFlags) flags() []program.Flag {
	return []program.Flag{
		program.Parsed("lesson", "N", "only these lessons: 3, or 1-3, or 1,4-6", &f.lessons, parseLessons),
		program.Switch("scratch", "projects from scratch, and not lessons", &f.scratch),
		f.briefFlag(),
	}
}

func (f *gradeFlags) clash() error {
	if f.track() == course.Scratch && f.lessons != nil {
		err := errors.New("--lesson does not go with --scratch or --brief, whose projects have no lessons")
		return program.Usage(err)
	}
	return nil
}

// track returns the track that the flags ask for, if any.
func (f *gradeFlags) track() course.Track {
	switch {
	case f.scratch || f.brief != nil:
		return course.Scratch
	case f.lessons != nil:
		return course.TenLessons
	}
	return ""
}

// chosen returns the lessons to grade, which are none for projects from scratch.
func (f *gradeFlags) chosen() []course.Lesson {
	if f.track() == "" {
		return course.Lessons()
	}
	return f.lessons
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
