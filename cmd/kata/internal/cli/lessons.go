package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/repl/home"
)

// lessonTrack is the commands for a workspace of the ten lessons.
type lessonTrack struct{ workspaceCommand }

func (lessonTrack) checkArgs(args []string) (err error) {
	if len(args) > 0 {
		_, err = parseLesson(args[0])
	}
	return err
}

// lesson returns the lesson that the arguments name, or else the one that was worked on last.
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
	return k.say("\nLesson %d is done. Tidy your code, and check that it stays green.\n%s", l.Number, nextStep(l))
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
	if next == "" {
		next = nextStep(lessons[len(lessons)-1])
	}
	timeline, err := k.replay(ctx)
	if err != nil {
		return err
	}
	return k.say("\nTest-first: %s.\n\n%s", timeline.Summary(), next)
}

func passes(g marks.Lesson) bool {
	return !slices.ContainsFunc(g.Checks, func(c marks.Check) bool { return !c.Passed })
}

func standing(g marks.Lesson) string {
	text := "no tests yet"
	if g.HasTests || g.Status == judge.Unreadable {
		mark := func(check judge.Check) string {
			return judge.Mark(g.Checks[check].Passed, g.Checks[check].Waiting)
		}
		text = fmt.Sprintf("%-6s%-7s%-10s%s", mark(judge.Red), mark(judge.Valid), mark(judge.Thorough),
			mark(judge.Green))
	}
	if g.Status == judge.HandedOut || g.Status == judge.Unreadable {
		text += " (" + string(g.Status) + ")"
	}
	return text
}

func (k lessonTrack) play(ctx context.Context, args []string) error {
	j, err := judge.New(k.runner)
	if err != nil {
		return err
	}
	fmt.Fprintln(k.stderr, "Building your game.")
	files, finished, err := readFinished(ctx, j, k.Workspace, course.Lessons())
	if err != nil {
		return err
	}
	game, err := j.BuildGame(ctx, finished, files)
	if err != nil {
		return err
	}
	if len(game.Errors) > 0 {
		return fmt.Errorf("your lessons do not build together:\n%s", strings.Join(game.Errors, "\n"))
	}
	fmt.Fprintln(k.stderr, whoseCode(finished))
	return k.runGame(ctx, game.Command, args)
}

func whoseCode(finished []course.Lesson) string {
	switch len(finished) {
	case 0:
		return "No lesson of yours is finished yet, so all of this game is the reference."
	case len(course.Lessons()):
		return "Every lesson in this game is your own code."
	}
	return "This game has your code for " + numbersOf(finished) + ". The rest is the reference."
}

func (k lessonTrack) runGame(ctx context.Context, game runner.Command, args []string) error {
	folder, err := k.runner.NewFolder(nil)
	if err != nil {
		return err
	}
	saves, err := k.savesFolder()
	if err != nil {
		return err
	}
	game.Write = []string{saves}
	game.Env = []string{"BATTLESHIP_HOME=" + saves}
	game.Dir = k.dir
	if k.runner.Confines() {
		// A game that is saved under a name must not land in a folder that is thrown away.
		game.Dir = saves
		game.Env = append(game.Env, "HOME="+saves)
	}
	return k.playAtTerminal(ctx, folder, game, args)
}

func (k *kata) playAtTerminal(ctx context.Context, folder *runner.Folder, game runner.Command, args []string) error {
	game.Args = append(game.Args, args...)
	game.Stdin, game.Stdout, game.Stderr = os.Stdin, k.stdout, k.stderr
	game.Interactive = true
	ran, err := folder.Run(ctx, game)
	switch {
	case ctx.Err() != nil || ran.Success:
		return nil
	case ran.Trouble() != "":
		return errors.New("your game " + ran.Trouble())
	case err != nil:
		return err
	}
	return program.ErrReported
}

// savesFolder keeps a workspace's games apart from the real game's, and from its tokens.
func (k lessonTrack) savesFolder() (string, error) {
	data := home.Folder(os.Getenv)
	if data == "" {
		return "", errors.New("there is no home folder to save games in: set BATTLESHIP_HOME")
	}
	workspace, _ := filepath.Abs(string(k.Workspace))
	saves, _ := filepath.Abs(filepath.Join(data, "kata", gosrc.Checksum(workspace, "")))
	if err := os.MkdirAll(saves, 0o700); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(saves)
}

// addLessons gives the workspace the code that some lessons need, if it lacks any.
func (k lessonTrack) addLessons(lessons ...course.Lesson) error {
	work, _ := k.HandIn().Read()
	lacking := slices.DeleteFunc(slices.Clone(lessons), func(l course.Lesson) bool { return l.IsIn(work.Files) })
	if len(lacking) == 0 {
		return nil
	}
	files, err := readWhole(k.Workspace)
	if err != nil {
		return err
	}
	backup, err := k.AddLessons(lacking, files)
	if backup != "" {
		k.say("The files that were replaced are kept in %s", backup)
	}
	if err != nil {
		return err
	}
	return k.say("Added the files for %s to your workspace.\n", numbersOf(lacking))
}

// readWhole reads a workspace that is about to be changed or built. A file that was
// not read would not be backed up, so that is an error.
func readWhole(w workspace.Workspace) (gosrc.Files, error) {
	work, err := w.HandIn().Read()
	if err != nil {
		return nil, err
	}
	for _, l := range course.Lessons() {
		if err := work.Fault(l); err != nil {
			return nil, err
		}
	}
	return work.Files, nil
}

func (k *kata) catchUp(ctx context.Context, args []string) error {
	last, err := parseLesson(args[0])
	if err != nil {
		return program.Usage(err)
	}
	l, err := k.findLessonTrack()
	if err != nil {
		return err
	}
	return l.fillIn(ctx, last)
}

func (k lessonTrack) fillIn(ctx context.Context, last course.Lesson) error {
	if err := k.addLessons(course.Lessons()[:last.Number]...); err != nil {
		return err
	}
	j, err := judge.New(k.runner)
	if err != nil {
		return err
	}
	files, kept, err := readFinished(ctx, j, k.Workspace, course.Lessons()[:last.Number])
	if err != nil {
		return err
	}
	if k.Outdated() {
		fmt.Fprintln(k.stdout,
			"Another version of kata made this workspace, so the given files are brought up to date.")
	}
	unfinished := slices.DeleteFunc(course.Lessons()[:last.Number], func(l course.Lesson) bool {
		return slices.ContainsFunc(kept, func(other course.Lesson) bool { return other.Number == l.Number })
	})
	backup, err := k.CatchUp(unfinished, files)
	if backup != "" {
		fmt.Fprintf(k.stdout, "Your own code is kept in %s\n", backup)
	}
	if err != nil {
		return err
	}
	if len(kept) > 0 {
		fmt.Fprintf(k.stdout, "You have finished %s, so that code stays yours.\n", numbersOf(kept))
	}
	_, err = fmt.Fprintf(k.stdout, "The code up to lesson %d is filled in. Your tests are as you left them.\n%s\n",
		last.Number, nextStep(last))
	return err
}

// readFinished reads a workspace, and picks the lessons whose code is the student's own
// and is right.
func readFinished(
	ctx context.Context, j *judge.Judge, w workspace.Workspace, lessons []course.Lesson,
) (files gosrc.Files, finished []course.Lesson, err error) {
	files, err = readWhole(w)
	if err != nil {
		return nil, nil, err
	}
	own := slices.DeleteFunc(lessons, func(l course.Lesson) bool { return l.HandedOut(files) })
	finished, err = j.Finished(ctx, own, files)
	return files, finished, err
}

func (k lessonTrack) update(context.Context, []string) error {
	files, err := readWhole(k.Workspace)
	if err != nil {
		return err
	}
	backup, err := k.Update(files)
	if backup != "" {
		fmt.Fprintf(k.stdout, "The files that were replaced are kept in %s\n", backup)
	}
	if err != nil {
		return err
	}
	_, err = fmt.Fprintln(k.stdout, "The lessons and the given files are up to date.")
	return err
}

func parseLesson(text string) (course.Lesson, error) {
	n, err := program.Between(1, len(course.Lessons()))(text)
	if err != nil {
		return course.Lesson{}, fmt.Errorf("there is no such lesson: %w", err)
	}
	return course.Lessons()[n-1], nil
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

// nextStep says what comes after a lesson.
func nextStep(l course.Lesson) string {
	if l.Number == len(course.Lessons()) {
		return "Next: play your game, with: go run ./cmd/battleship"
	}
	return "Next: read " + course.Lessons()[l.Number].TextPath()
}
