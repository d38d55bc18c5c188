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
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/rules/prose"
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

// judge runs a lesson's checks on the workspace. It also returns the files that it judged.
func (k lessonTrack) judge(ctx context.Context, l course.Lesson) (judge.Report, gosrc.Files, error) {
	files, err := k.HandIn().ReadLessons(l)
	if err != nil {
		return judge.Report{}, nil, notMarked(err)
	}
	j, err := judge.New(k.runner)
	if err != nil {
		return judge.Report{}, nil, err
	}
	j.Stepwise = true
	report, err := j.Lesson(ctx, l, files)
	if err != nil && !errors.Is(err, runner.ErrMachine) {
		err = notMarked(err)
	}
	return report, files, err
}

func notMarked(cause error) error {
	return errors.New("not marked: " + prose.Plain(cause.Error()))
}

func (k lessonTrack) hint(ctx context.Context, args []string) error {
	l := k.lesson(args)
	if err := k.addLessons(l); err != nil {
		return err
	}
	report, _, err := k.judge(ctx, l)
	if err != nil {
		return err
	}
	step, known := report.StepInHand()
	switch {
	case report.Passed():
		return k.sayDone(l)
	case !known:
		return k.say("Lesson %d has something to mend first.\n\n%s\nNext: %s",
			l.Number, report.Next(), report.Next().Advice)
	case k.Outdated():
		k.say("%s\n", renewLessons)
	}
	last := fmt.Sprint("To have this lesson's code filled in and move on, run: kata catch-up ", l.Number)
	title := fmt.Sprintf("Lesson %d, step %d", l.Number, step.Number)
	return k.showHints(title, fmt.Sprintf("%d-%d", l.Number, step.Number), step.Hints, last)
}

const renewLessons = "Your lessons are from another version of kata, so their steps may differ. " +
	"To renew them, run: kata update"

func (k lessonTrack) check(ctx context.Context, args []string) error {
	l := k.lesson(args)
	if err := k.addLessons(l); err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "Lesson %d: %s\n\n", l.Number, l.Title)
	report, files, err := k.judge(ctx, l)
	if err != nil {
		return err
	}
	window.Print(k.stdout, report.Progress())
	next := report.Next()
	for _, note := range k.notes(report, files) {
		if note != next.Advice {
			k.say("\nNote: %s", note)
		}
	}
	k.say("")
	if report.Passed() {
		return k.sayDone(l)
	}
	if step, _ := report.StepInHand(); step.Number > 1 && next.Check == judge.Thorough {
		k.say("Good: step %d is done, and all of your tests pass.", step.Number-1)
	}
	k.say("Next: %s", next.Advice)
	return program.ErrReported
}

// notes says what the checks ignored, and why go test may not agree with them.
func (k lessonTrack) notes(report judge.Report, files gosrc.Files) []string {
	notes := report.Notes
	if report.Status == judge.HandedOut {
		notes = append(notes, judge.HandedOutNote)
	}
	if skipped := report.Lesson.Skipped(files); len(skipped) > 0 {
		notes = append(notes, fmt.Sprintf("You have not finished %s, so go test may fail here even when this "+
			"lesson is right. These checks use kata's code in its place. Go back to it, or run: kata catch-up %d",
			numbersOf(skipped), skipped[len(skipped)-1].Number))
	}
	edited := workspace.Edited(files)
	switch {
	case report.Passed() && len(edited) == 0:
	case !k.Outdated():
		for _, name := range edited {
			notes = append(notes, fmt.Sprintf("You have changed %s, which is a given file. The checks use kata's "+
				"own copy. Move anything of yours out of it, and then put it back with: kata update",
				prose.Plain(name)))
		}
	case !report.Passed():
		notes = append(notes, renewLessons)
	}
	return notes
}

func (k lessonTrack) sayDone(l course.Lesson) error {
	return k.say("Lesson %d is done. Tidy your code, and check that it stays green.\n"+
		"To see our answer beside yours, run: kata compare %[1]d\n%s", l.Number, nextLesson(l))
}

func (k lessonTrack) status(ctx context.Context, _ []string) error {
	rows, next, err := k.standings(ctx)
	if err != nil {
		return err
	}
	fmt.Fprintf(k.stdout, "%-31s"+statusColumns+"\n", "LESSON", "RED", "VALID", "THOROUGH", "GREEN", "STEPS")
	for i, l := range course.Lessons() {
		fmt.Fprintf(k.stdout, "%2d  %-27s%s\n", l.Number, l.Title, strings.TrimSpace(rows[i]))
	}
	timeline, err := k.replay(ctx)
	if err != nil {
		return err
	}
	return k.say("\nTest-first: %s.\n\n%s", timeline.Summary(), next)
}

const statusColumns = "%-6s%-7s%-10s%-7s%s"

// standings judges every lesson. It returns a row of the status for each, and what to do next.
func (k lessonTrack) standings(ctx context.Context) (rows []string, next string, err error) {
	j, err := judge.New(k.runner)
	if err != nil {
		return nil, "", err
	}
	j.Stepwise = true
	work, err := k.HandIn().Read()
	if err != nil {
		return nil, "", notMarked(err)
	}
	lessons := course.Lessons()
	rows = make([]string, len(lessons))
	passed := make([]bool, len(lessons))
	bar := window.NewBar(window.BarOutput(k.stderr, os.Getenv), len(lessons))
	defer bar.Clear()
	err = j.Lessons(ctx, lessons, work.Files, func(i int, report judge.Report, err error) error {
		bar.Step()
		switch {
		case errors.Is(err, runner.ErrMachine):
			return err
		case err != nil || work.Fault(lessons[i]) != nil:
			rows[i] = "(" + string(judge.Unreadable) + ")"
		default:
			rows[i] = standing(report)
			passed[i] = report.Passed()
		}
		return ctx.Err()
	})
	if i := slices.Index(passed, false); i >= 0 {
		return rows, fmt.Sprint("Next: kata check ", lessons[i].Number), err
	}
	return rows, nextLesson(lessons[len(lessons)-1]), err
}

func standing(report judge.Report) string {
	text := "no tests yet"
	if report.HasTests {
		steps := ""
		if step, known := report.StepInHand(); known {
			done := step.Number - 1
			if report.Passed() {
				done++
			}
			steps = fmt.Sprintf("%d of %d", done, len(report.Lesson.Steps()))
		}
		marks := report.Marks()
		text = fmt.Sprintf(statusColumns, marks[judge.Red], marks[judge.Valid], marks[judge.Thorough],
			marks[judge.Green], steps)
	}
	if report.Status == judge.HandedOut {
		text += " (" + string(report.Status) + ")"
	}
	return text
}

func (k lessonTrack) play(ctx context.Context, args []string) error {
	j, err := judge.New(k.runner)
	if err != nil {
		return err
	}
	fmt.Fprintln(k.stderr, "Building your game.")
	files, finished, err := k.readFinished(ctx, j, course.Lessons())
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
	files, err := k.readWhole()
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
func (k lessonTrack) readWhole() (gosrc.Files, error) {
	return k.HandIn().ReadLessons(course.Lessons()...)
}

func (k lessonTrack) catchUp(ctx context.Context, args []string) error {
	last := k.lesson(args)
	if err := k.addLessons(course.Lessons()[:last.Number]...); err != nil {
		return err
	}
	j, err := judge.New(k.runner)
	if err != nil {
		return err
	}
	files, kept, err := k.readFinished(ctx, j, course.Lessons()[:last.Number])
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
		last.Number, nextLesson(last))
	return err
}

// readFinished reads a workspace, and picks the lessons whose code is the student's own
// and is right.
func (k lessonTrack) readFinished(
	ctx context.Context, j *judge.Judge, lessons []course.Lesson,
) (files gosrc.Files, finished []course.Lesson, err error) {
	files, err = k.readWhole()
	if err != nil {
		return nil, nil, err
	}
	own := slices.DeleteFunc(lessons, func(l course.Lesson) bool { return l.HandedOut(files) })
	finished, err = j.Finished(ctx, own, files)
	return files, finished, err
}

func (k lessonTrack) update(context.Context, []string) error {
	files, err := k.readWhole()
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

// nextLesson says what comes after a lesson.
func nextLesson(l course.Lesson) string {
	if l.Number == len(course.Lessons()) {
		return "Next: play your game, with: go run ./cmd/battleship"
	}
	return "Next: read " + course.Lessons()[l.Number].TextPath()
}
