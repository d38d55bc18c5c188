package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/rules/prose"
)

func newCommand(k *kata) program.Command {
	var scratch bool
	var language string
	pickLanguage := func(text string) (string, error) { return prose.Pick("language", text, brief.Languages()) }
	return program.Command{
		Name: "new", Args: "DIR", About: "make a workspace to start the course in",
		MinArgs: 1, MaxArgs: 1, Examples: []string{"new my-battleship", "new --scratch --language ruby my-battleship"},
		Flags: []program.Flag{
			program.Switch("scratch", "design your own game, in place of the lessons", &scratch),
			program.Offering(
				program.Parsed("language", "NAME", "for that: go, ruby, python or javascript", &language, pickLanguage),
				brief.Languages()),
			k.briefFlag(),
		},
		Run: func(ctx context.Context, args []string) error {
			if scratch || language != "" || k.brief != nil {
				b, _ := k.briefIn("")
				b.Language = cmp.Or(language, b.Language)
				return k.create(args[0], func(dir string) error { return workspace.NewScratch(dir, b) },
					course.BriefText)
			}
			err := k.create(args[0], workspace.New, "README.md and "+course.Lessons()[0].TextPath())
			if err == nil {
				fetchForLater(ctx)
			}
			return err
		},
	}
}

func (k *kata) create(dir string, fill func(dir string) error, reading string) error {
	if err := fill(k.resolve(dir)); err != nil {
		return err
	}
	return k.say("Made a workspace in %s. Go there, and read %s.", prose.Plain(dir), reading)
}

// fetchForLater gets the modules that the last lessons and kata play need, since there may be no
// network by then. They are nearly always there already. If this fails it is tried again later.
func fetchForLater(ctx context.Context) {
	ctx, stop := context.WithTimeout(ctx, time.Minute)
	defer stop()
	if r, err := runner.New(runner.Options{OwnWork: true}); err == nil {
		defer r.Close()
		r.Fetch(ctx, course.Reference())
	}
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
	for _, l := range course.Lessons() {
		err = cmp.Or(err, work.Fault(l))
	}
	return work.Files, err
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
		last.Number, onward(last))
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
	if err == nil {
		_, err = fmt.Fprintln(k.stdout, "The lessons and the given files are up to date.")
	}
	return err
}
