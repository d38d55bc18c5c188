package judge

import (
	"context"
	"fmt"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Lessons is a quicker way to call Lesson for each of several. It calls done, perhaps from
// several goroutines, with each lesson's index and what Lesson would return. It fails if done does.
func (j *Judge) Lessons(
	ctx context.Context, lessons []course.Lesson, files gosrc.Files, done func(int, Report, error) error,
) error {
	ahead := *j
	// If this fails, so will the builds that follow, and each lesson then has its own error.
	if programs, err := j.runner.NewFolder(nil); err == nil {
		defer programs.Close()
		ahead.ready = j.buildAhead(ctx, programs, lessons, course.Own(files))
	}
	var group errgroup.Group
	for i, l := range lessons {
		group.Go(func() error {
			report, err := ahead.Lesson(ctx, l, files)
			return done(i, report, err)
		})
	}
	return group.Wait()
}

// buildAhead builds as one the two programs with which each lesson's trial will begin. It
// returns those that came out well, by the keys of their recipes.
func (j *Judge) buildAhead(
	ctx context.Context, into *runner.Folder, lessons []course.Lesson, work gosrc.Files,
) map[string]runner.Program {
	if len(lessons) == 1 {
		return nil
	}
	var parts []runner.Part
	keys := map[string]string{}
	add := func(name string, r recipe) {
		parts = append(parts, runner.Part{Name: name, Source: j.sourceOf(r), Target: r.Target})
		keys[name] = r.key()
	}
	for _, l := range lessons {
		t := j.newTrial(ctx, l, work)
		onReference, err := t.referenceRecipe()
		if _, refused := t.refuse(); err == nil && !refused {
			add(fmt.Sprint(l.Number, "a"), onReference.withoutVet())
			code := codeOf([]course.Lesson{l}, work, t.tests.files)
			add(fmt.Sprint(l.Number, "b"), t.studentRecipe().with(code, t.tests.files))
		}
	}
	programs, _ := into.BuildTogether(ctx, j.reference, parts)
	ready := map[string]runner.Program{}
	for name, program := range programs {
		ready[keys[name]] = program
	}
	return ready
}

func (r recipe) key() string {
	return fmt.Sprint(r.Target, r.lessons, r.given.Checksum(), r.own.Checksum())
}
