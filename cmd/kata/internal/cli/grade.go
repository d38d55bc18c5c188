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

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// grade is the flags of the grade command.
type grade struct {
	*kata
	gradeFlags
	csv, json, noHistory bool

	out, excel, feedback, gradescope string
}

func gradeCommand(k *kata) program.Command {
	g := &grade{kata: k}
	return program.Command{
		Name: "grade", Args: "DIR...", About: "judge a class's folders or zips",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: g.run,
		Flags: append(g.flags(),
			program.Switch("csv", "print CSV", &g.csv),
			program.Switch("json", "print JSON", &g.json),
			program.Parsed("excel", "FILE", "write a workbook, such as marks.xlsx", &g.excel, k.parseWorkbook),
			program.Parsed("feedback", "DIR", "write each student a page", &g.feedback, k.parsePath),
			program.Parsed("gradescope", "FILE", "write one student's results.json", &g.gradescope, k.parsePath),
			program.Parsed("out", "DIR", "write CSV, JSON, workbook and feedback there", &g.out, k.parsePath),
			program.Switch("no-history", "do not replay commits, which can be slow", &g.noHistory),
		),
		Examples: []string{"grade class/* --csv", "grade class.zip --lesson 1-3 --out marks"},
	}
}

func (k *kata) parsePath(text string) (string, error) {
	path, err := program.ParseText(text)
	return k.resolve(path), err
}

func (k *kata) parseWorkbook(text string) (string, error) {
	if !strings.EqualFold(filepath.Ext(text), ".xlsx") {
		return "", errors.New("the name must end in .xlsx, or Excel will not open it")
	}
	return k.parsePath(text)
}

func (g *grade) run(ctx context.Context, paths []string) error {
	if g.csv && g.json {
		return program.Usage(errors.New("only one of --csv and --json can be printed: --out DIR writes both"))
	}
	if err := cmp.Or(g.clash(), g.makeFolders()); err != nil {
		return err
	}
	class, err := g.judge(ctx, paths)
	if err != nil {
		return err
	}
	// Each form is tried, so that one bad path does not lose an evening's marks.
	written := g.writeFiles(class)
	printed := g.print(class)
	return cmp.Or(written, printed)
}

// judge takes the class to be on the track that most of it is, unless a flag has said.
func (g *grade) judge(ctx context.Context, paths []string) (marks.Forms, error) {
	if g.scratch {
		return g.judgeProjects(ctx, paths)
	}
	all := handin.Find(g.dir, paths)
	if g.lessons == nil && handin.TrackOf(all) == course.Scratch {
		return g.judgeProjects(ctx, paths)
	}
	step, clear := g.showProgress(len(all)*len(g.chosen()), "lessons judged")
	class, err := marks.GradeLessons(ctx, g.runner, all, g.chosen(), step)
	clear()
	if err == nil && !g.noHistory {
		step, clear = func() {}, func() {}
		if slices.ContainsFunc(all, handin.HandIn.HasRepository) {
			step, clear = g.showProgress(len(all), "histories replayed")
		}
		err = class.Replay(ctx, g.runner, all, step)
		clear()
	}
	return class.Forms(), err
}

func (g *grade) judgeProjects(ctx context.Context, paths []string) (marks.Forms, error) {
	all := handin.FindProjects(g.dir, paths)
	step, clear := g.showProgress(len(all), "projects judged")
	defer clear()
	return marks.GradeProjects(ctx, g.runner, all, !g.noHistory, step)
}

// makeFolders finds a mistaken path before the grading, and not after it.
func (g *grade) makeFolders() error {
	for _, dir := range []string{g.out, g.feedback, filepath.Dir(g.excel), filepath.Dir(g.gradescope)} {
		if err := os.MkdirAll(cmp.Or(dir, "."), 0o755); err != nil {
			return err
		}
	}
	return nil
}

func (g *grade) print(class marks.Forms) error {
	switch {
	case g.csv:
		return class.WriteCSV(g.stdout)
	case g.json:
		return class.WriteJSON(g.stdout)
	}
	return window.Print(g.stdout, class.Table)
}

func (g *grade) writeFiles(class marks.Forms) error {
	errs := []error{writeFile(g.excel, class.WriteExcel), writeFile(g.gradescope, class.WriteGradescope)}
	if g.feedback != "" {
		errs = append(errs, g.writePages(g.feedback, class.Feedback()))
	}
	if g.out != "" {
		errs = append(errs,
			writeFile(filepath.Join(g.out, "marks.csv"), class.WriteCSV),
			writeFile(filepath.Join(g.out, "marks.json"), class.WriteJSON),
			writeFile(filepath.Join(g.out, "marks.xlsx"), class.WriteExcel),
			writeFile(filepath.Join(g.out, "evidence.csv"), class.WriteEvidence),
			g.writePages(filepath.Join(g.out, "feedback"), class.Feedback()))
	}
	return errors.Join(errs...)
}

// writePages deletes nothing, but says if the folder has pages that are not this class's.
func (g *grade) writePages(dir string, pages gosrc.Files) error {
	err := pages.Write(dir)
	if entries, _ := os.ReadDir(dir); err == nil && len(entries) > len(pages) {
		others := prose.Count(len(entries)-len(pages), "file")
		window.Print(g.stderr, fmt.Sprintf("Note: %s also holds %s from before.\n", prose.Plain(dir), others))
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
