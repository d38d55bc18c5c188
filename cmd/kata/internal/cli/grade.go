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
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

const noSandbox = "runs the students' code, with your rights and no sandbox."

// grade is the flags of the grade command.
type grade struct {
	*kata
	lessons   []course.Lesson
	csv, json bool

	out, excel, feedback, gradescope string
}

func gradeCommand(k *kata) program.Command {
	g := &grade{kata: k}
	return program.Command{
		Name: "grade", Args: "DIR...", About: "judge a class's folders or zips; this runs their code",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: g.run,
		Flags: []program.Flag{
			lessonsFlag(&g.lessons),
			program.Switch("csv", "print CSV", &g.csv),
			program.Switch("json", "print JSON", &g.json),
			program.Parsed("excel", "FILE", "write a workbook, such as marks.xlsx", &g.excel, k.parseWorkbook),
			program.Parsed("feedback", "DIR", "write each student a page", &g.feedback, k.parsePath),
			program.Parsed("gradescope", "FILE", "write one student's results.json", &g.gradescope, k.parsePath),
			program.Parsed("out", "DIR", "write CSV, JSON, workbook and feedback there", &g.out, k.parsePath),
		},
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
	all := handin.Find(g.dir, paths)
	if err := g.makeFolders(); err != nil {
		return err
	}
	fmt.Fprintln(g.stderr, "Grading", noSandbox)
	step, clear := g.showProgress(len(all)*len(g.lessons), "lessons judged")
	class, err := marks.Give(ctx, all, g.lessons, step)
	clear()
	if err != nil {
		return err
	}
	// Each form is tried, so that one bad path does not lose an evening's marks.
	written := g.writeFiles(class)
	printed := g.print(class)
	return cmp.Or(written, printed)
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

func (g *grade) print(class marks.Class) error {
	switch {
	case g.csv:
		return class.WriteCSV(g.stdout)
	case g.json:
		return class.WriteJSON(g.stdout)
	}
	_, err := fmt.Fprint(g.stdout, class.Table())
	return err
}

func (g *grade) writeFiles(class marks.Class) error {
	errs := []error{writeFile(g.excel, class.WriteExcel), writeFile(g.gradescope, class.WriteGradescope)}
	if g.feedback != "" {
		errs = append(errs, class.Feedback().Write(g.feedback))
	}
	if g.out != "" {
		errs = append(errs,
			writeFile(filepath.Join(g.out, "marks.csv"), class.WriteCSV),
			writeFile(filepath.Join(g.out, "marks.json"), class.WriteJSON),
			writeFile(filepath.Join(g.out, "marks.xlsx"), class.WriteExcel),
			class.Feedback().Write(filepath.Join(g.out, "feedback")))
	}
	return errors.Join(errs...)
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
