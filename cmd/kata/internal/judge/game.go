package judge

import (
	"context"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Finished returns those of some lessons whose code is right, with or without tests.
func (j *Judge) Finished(ctx context.Context, lessons []course.Lesson, files gosrc.Files) ([]course.Lesson, error) {
	work := course.Own(files)
	right := make([]bool, len(lessons))
	var group errgroup.Group
	for i, l := range lessons {
		if isWritten(l, work) {
			group.Go(func() (err error) {
				right[i], err = j.isRight(ctx, l, work)
				return err
			})
		}
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	var finished []course.Lesson
	for i, l := range lessons {
		if right[i] {
			finished = append(finished, l)
		}
	}
	return finished, nil
}

func (j *Judge) isRight(ctx context.Context, l course.Lesson, work gosrc.Files) (bool, error) {
	checks, _ := l.Checks()
	lessons := []course.Lesson{l}
	code := withBorrowed(lessons, work, codeOf(lessons, work, nil), nil)
	name := course.Reference().With(checks).Checksum() + code.Checksum()
	if answer, found := j.runner.Recall(name); found {
		return answer == "true", nil
	}
	programs, err := j.runner.NewFolder(nil)
	if err != nil {
		return false, err
	}
	defer programs.Close()
	p, err := j.buildCode(ctx, programs, testsOf(l, checks, nil).withoutVet(), work, nil)
	if err != nil {
		return false, err
	}
	o, err := j.againstReference(ctx, run{lesson: l, program: p, failFast: true})
	if err == nil && o.Stopped == "" { // code that passed a limit may do better on another day
		j.runner.Remember(name, strconv.FormatBool(o.passed()))
	}
	return o.passed(), err
}

// Build is a program with a student's code in it. It lasts until the runner is closed.
type Build struct {
	Command runner.Command
	Errors  []string // if there are any, there is no program
}

// BuildGame builds the game with a student's code for some lessons.
func (j *Judge) BuildGame(ctx context.Context, lessons []course.Lesson, files gosrc.Files) (Build, error) {
	whole := buildPlan{Target: runner.Target{Dir: "cmd/battleship"}, lessons: lessons}
	// A game needs its terminal and its files, so the reference is given as it is, with no traps.
	whole.given = withoutLessons(course.Reference(), lessons)
	game, err := j.buildProgram(ctx, whole, course.Own(files))
	game.Command.Harmless = false
	game.Command.Unaltered = true
	return game, err
}

// playerLesson is the lesson in which students write a player.
const playerLesson = 8

// playerSource returns a bot that plays the student's medium. It is far quicker to build
// than the whole game.
func playerSource() string {
	const source = `package main

import ("os"; %q; %q; %q)

func main() {
	if bot.Serve(series.Computer(ai.Medium, ai.Habits{}), os.Stdin, os.Stdout) != nil {
		os.Exit(1)
	}
}`
	pathOf := func(dir string) string { return course.Module + "/" + course.PlaceOf(dir) }
	return fmt.Sprintf(source, pathOf("player/ai"), pathOf("player/bot"), pathOf("player/series"))
}

// PlayerLesson returns the lesson whose code BuildPlayer takes.
func PlayerLesson() course.Lesson {
	return course.Lessons()[playerLesson-1]
}

// BuildPlayer builds a student's medium as a bot, whether or not it passes its lesson.
func (j *Judge) BuildPlayer(ctx context.Context, files gosrc.Files) (Build, error) {
	work := course.Own(files)
	l := PlayerLesson()
	if !isWritten(l, work) {
		return Build{Errors: []string{fmt.Sprintf("lesson %d is not written", l.Number)}}, nil
	}
	main := gosrc.Files{"cmd/kataplayer/main.go": playerSource()}
	plan := buildPlan{Target: runner.Target{Dir: "cmd/kataplayer"}, lessons: []course.Lesson{l}, given: main}
	return j.buildProgram(ctx, plan, work)
}

func (j *Judge) buildProgram(ctx context.Context, plan buildPlan, work gosrc.Files) (Build, error) {
	programs, err := j.runner.NewFolder(nil)
	if err != nil {
		return Build{}, err
	}
	p, err := j.buildCode(ctx, programs, plan, work, nil)
	return Build{Command: p.Command(), Errors: runner.Excerpt(p.Complaints)}, err
}
