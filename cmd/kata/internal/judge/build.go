package judge

import (
	"context"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// recipe says how to build one program.
type recipe struct {
	runner.Target
	lessons []course.Lesson // whose reference files are left out
	given   gosrc.Files     // kata's, laid over the rest of the reference
	own     gosrc.Files     // the student's, laid over those
}

// testsOf is the recipe for some tests of a lesson.
func testsOf(l course.Lesson, given, own gosrc.Files) recipe {
	return recipe{runner.Target{Dir: l.Dir, Tests: true, Vet: true}, []course.Lesson{l}, given, own}
}

func (r recipe) withoutVet() recipe {
	r.Vet = false
	return r
}

// sourceOf returns only the packages that the program needs.
func (j *Judge) sourceOf(r recipe) runner.Source {
	files := withoutLessons(j.reference, r.lessons).With(r.given).With(r.own).NeededBy(r.Dir)
	return runner.Source{Files: files, Own: r.own.Only(files.Names())}
}

func withoutLessons(reference gosrc.Files, lessons []course.Lesson) gosrc.Files {
	for _, l := range lessons {
		reference = reference.Without(reference.Only(l.Owned()))
	}
	return reference
}

// program is what came of a recipe.
type program struct {
	runner.Program
	lessons  []course.Lesson
	unvetted bool // it compiles, and the complaints are go vet's
}

// build makes a program in a folder. Before it lets a failure stand as the fault of
// the files, it proves that correct ones do build.
func (j *Judge) build(ctx context.Context, into *runner.Folder, r recipe) (program, error) {
	p, err := j.tryBuild(ctx, into, r)
	if err != nil || p.Complaints == "" {
		return p, err
	}
	lesson := course.Lessons()[0]
	if len(r.lessons) > 0 {
		lesson = r.lessons[0]
	}
	if len(runner.Blamed(p.Complaints)) > 0 {
		if _, err := j.selfCheckOnce(ctx, lesson); err != nil {
			return p, err
		}
		if r.Vet {
			return j.checkVetComplaints(ctx, into, r, p)
		}
		return p, ctx.Err()
	}
	// No line is blamed, so perhaps the disk has filled up since the last proof.
	if _, err := j.selfCheck(ctx, lesson); err != nil {
		return p, err
	}
	return j.tryBuild(ctx, into, r)
}

// checkVetComplaints finds out whether a build failed only because of go vet, since nothing in the
// output tells its complaints from the compiler's.
func (j *Judge) checkVetComplaints(
	ctx context.Context, into *runner.Folder, r recipe, failed program,
) (program, error) {
	plain, err := j.tryBuild(ctx, into, r.withoutVet())
	if err != nil || plain.Complaints != "" {
		return failed, err
	}
	// From Go 1.26 go vet also refuses %q for a number. Work that passed before must keep its mark.
	older, err := j.tryBuild(ctx, into, r.asGo125())
	if err != nil {
		return failed, err
	}
	if older.Complaints == "" {
		return plain, nil
	}
	failed.unvetted = true
	return failed, nil
}

// asGo125 marks the student's files, so that they are compiled and vetted as Go 1.25.
func (r recipe) asGo125() recipe {
	marked := gosrc.Files{}
	for name, text := range r.own.Where(gosrc.IsGo) {
		if !strings.Contains(text, "//go:build") {
			marked[name] = "//go:build go1.25\n\n" + strings.TrimPrefix(text, "\ufeff")
		}
	}
	r.own = r.own.With(marked)
	return r
}

func (j *Judge) tryBuild(ctx context.Context, into *runner.Folder, r recipe) (program, error) {
	if p, isReady := j.ready[r.key()]; isReady {
		return program{Program: p, lessons: r.lessons}, nil
	}
	p, err := into.Build(ctx, j.sourceOf(r), r.Target)
	return program{Program: p, lessons: r.lessons}, err
}
