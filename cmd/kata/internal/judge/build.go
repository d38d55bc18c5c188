package judge

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// buildPlan says how to build one program.
type buildPlan struct {
	runner.Target
	lessons []course.Lesson // whose reference files are left out
	given   gosrc.Files     // kata's, laid over the rest of the reference
	own     gosrc.Files     // the student's, laid over those
}

// testsOf is the plan for some tests of a lesson.
func testsOf(l course.Lesson, given, own gosrc.Files) buildPlan {
	target := runner.Target{Dir: l.Dir, Tests: true, Vet: true}
	return buildPlan{Target: target, lessons: []course.Lesson{l}, given: given, own: own}
}

func (plan buildPlan) withoutVet() buildPlan {
	plan.Vet = false
	return plan
}

// sourceOf returns only the packages that the program needs.
func (j *Judge) sourceOf(plan buildPlan) runner.Source {
	files := withoutLessons(j.reference, plan.lessons).With(plan.given).With(plan.own).NeededBy(plan.Dir)
	return runner.Source{Files: files, Own: plan.own.Only(files.Names()), Verbatim: true}
}

func withoutLessons(reference gosrc.Files, lessons []course.Lesson) gosrc.Files {
	for _, l := range lessons {
		reference = reference.Without(reference.Only(l.Owned()))
	}
	return reference
}

// program is what came of a plan.
type program struct {
	runner.Program
	unvetted bool // it compiles, and the complaints are go vet's
}

// build makes a program in a folder. Before it lets a failure stand as the fault of
// the files, it proves that correct ones do build.
func (j *Judge) build(ctx context.Context, into *runner.Folder, plan buildPlan) (program, error) {
	p, err := j.tryBuild(ctx, into, plan)
	if err != nil || p.Complaints == "" {
		return p, err
	}
	lesson := course.Lessons()[0]
	if len(plan.lessons) > 0 {
		lesson = plan.lessons[0]
	}
	if len(runner.Blamed(p.Complaints)) > 0 {
		if _, err := j.selfCheckOnce(ctx, lesson); err != nil {
			return p, err
		}
		if plan.Vet {
			return j.checkVetComplaints(ctx, into, plan, p)
		}
		return p, ctx.Err()
	}
	// No line is blamed, so perhaps the disk has filled up since the last proof.
	if _, err := j.selfCheck(ctx, lesson); err != nil {
		return p, err
	}
	return j.tryBuild(ctx, into, plan)
}

// checkVetComplaints finds out whether a build failed only because of go vet, since nothing in the
// output tells its complaints from the compiler's.
func (j *Judge) checkVetComplaints(
	ctx context.Context, into *runner.Folder, plan buildPlan, failed program,
) (program, error) {
	plain, err := j.tryBuild(ctx, into, plan.withoutVet())
	if err != nil || plain.Complaints != "" {
		return failed, err
	}
	// From Go 1.26 go vet also refuses %q for a number. Work that passed before must keep its mark.
	older, err := j.tryBuild(ctx, into, plan.asGo125())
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
func (plan buildPlan) asGo125() buildPlan {
	marked := gosrc.Files{}
	for name, text := range plan.own.Where(gosrc.IsGo) {
		if !strings.Contains(text, "//go:build") {
			marked[name] = "//go:build go1.25\n\n" + strings.TrimPrefix(text, "\ufeff")
		}
	}
	plan.own = plan.own.With(marked)
	return plan
}

func (j *Judge) tryBuild(ctx context.Context, into *runner.Folder, plan buildPlan) (program, error) {
	if p, isReady := j.ready[plan.key()]; isReady {
		return program{Program: p}, nil
	}
	p, err := into.Build(ctx, j.sourceOf(plan), plan.Target)
	return program{Program: p}, err
}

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
// returns those that came out well, by the keys of their plans.
func (j *Judge) buildAhead(
	ctx context.Context, into *runner.Folder, lessons []course.Lesson, work gosrc.Files,
) map[string]runner.Program {
	if len(lessons) == 1 {
		return nil
	}
	var parts []runner.Part
	keys := map[string]string{}
	add := func(name string, plan buildPlan) {
		parts = append(parts, runner.Part{Name: name, Source: j.sourceOf(plan), Target: plan.Target})
		keys[name] = plan.key()
	}
	for _, l := range lessons {
		t := j.newTrial(ctx, l, work)
		onReference, err := t.referencePlan()
		if _, refused := t.refuse(); err == nil && !refused {
			add(fmt.Sprint(l.Number, "a"), onReference.withoutVet())
			code := codeOf([]course.Lesson{l}, work, t.tests.files)
			add(fmt.Sprint(l.Number, "b"), t.studentPlan().with(code, t.tests.files))
		}
	}
	programs, _ := into.BuildTogether(ctx, j.reference, parts)
	ready := map[string]runner.Program{}
	for name, program := range programs {
		ready[keys[name]] = program
	}
	return ready
}

func (plan buildPlan) key() string {
	return fmt.Sprint(plan.Target, plan.lessons, plan.given.Checksum(), plan.own.Checksum())
}

// A lesson is built with the reference in place of the others, so that one mistake is
// never charged twice. What follows chooses what to take from the student.

// codeOf picks the files that some lessons own, and those of the student's own that
// they or the tests need.
func codeOf(lessons []course.Lesson, work, tests gosrc.Files) gosrc.Files {
	code := ownPackages(work)
	for _, l := range lessons {
		spare := extras(work, l.Dir)
		wanted := append(l.Starter().Declared(), spare.UsedBy(tests)...)
		code = code.With(work.Only(l.Owned()).WithHelpers(spare, wanted...))
	}
	return code
}

// Code picks, from a workspace's files, the student's code for a lesson.
func Code(l course.Lesson, files gosrc.Files) gosrc.Files {
	return codeOf([]course.Lesson{l}, course.Own(files), nil).In(l.Dir)
}

// extras picks the files that a student has added to a package.
func extras(work gosrc.Files, dir string) gosrc.Files {
	return work.In(dir).Buildable().Where(func(name string) bool {
		return !gosrc.IsTest(name) && !course.IsOwned(name)
	})
}

// ownPackages picks the packages that a student has added. Each is built only if it
// is imported.
func ownPackages(work gosrc.Files) gosrc.Files {
	return work.Where(func(name string) bool {
		return gosrc.IsCode(name) && len(course.Reference().In(path.Dir(name))) == 0
	})
}

// withBorrowed adds the helpers that the code or the tests take from the student's
// other lessons. It may take too much, so it is for code that does not build without.
func withBorrowed(lessons []course.Lesson, work, code, tests gosrc.Files) gosrc.Files {
	spare := gosrc.Files{}
	for _, other := range course.Lessons() {
		spare = spare.With(extras(work, other.Dir))
		if !slices.ContainsFunc(lessons, func(l course.Lesson) bool { return l.Number == other.Number }) {
			spare = spare.With(other.Helpers(work))
		}
	}
	for before := -1; before < len(code); {
		before = len(code)
		for _, l := range course.Lessons() {
			here := spare.In(l.Dir)
			code = code.With(code.In(l.Dir).WithHelpers(here, here.UsedBy(code.With(tests))...))
		}
	}
	return code
}

// withoutClashes renames whatever the student declares that the reference's files
// also do, since the student has no reason to know those names.
func withoutClashes(lessons []course.Lesson, files gosrc.Files) gosrc.Files {
	others := course.Reference()
	for _, l := range lessons {
		others = others.Without(l.Starter())
	}
	for _, l := range course.Lessons() {
		here := files.In(l.Dir).Where(gosrc.IsGo)
		inside := here.Where(func(name string) bool {
			return !strings.HasSuffix(gosrc.PackageOf(here[name]), "_test")
		})
		if len(inside) > 0 {
			files = files.With(here.Renamed(inside.Clashes(others.In(l.Dir)), "_"))
		}
	}
	return files
}

// with adds a student's code and tests to a plan.
func (plan buildPlan) with(code, tests gosrc.Files) buildPlan {
	plan.own = plan.own.With(withoutClashes(plan.lessons, code.With(tests)))
	return plan
}

// buildCode builds a plan whose files hold no code yet, with a student's.
func (j *Judge) buildCode(
	ctx context.Context, into *runner.Folder, plan buildPlan, work, tests gosrc.Files,
) (program, error) {
	code := codeOf(plan.lessons, work, tests)
	p, err := j.build(ctx, into, plan.with(code, tests))
	if err != nil || !strings.Contains(p.Complaints, "undefined") {
		return p, err
	}
	wider := withBorrowed(plan.lessons, work, code, tests)
	if len(wider) == len(code) {
		return p, nil
	}
	return j.build(ctx, into, plan.with(wider, tests))
}

// dataOf picks the files, other than Go, that lie in or below a lesson's folder.
func dataOf(l course.Lesson, work gosrc.Files) gosrc.Files {
	return work.Where(func(name string) bool {
		inTestdata := strings.HasPrefix(name, l.Dir+"/testdata/")
		isSource := slices.Contains([]string{".go", ".s", ".c", ".h", ".syso"}, path.Ext(name))
		return inTestdata || path.Dir(name) == l.Dir && !isSource
	})
}

// isWritten reports whether there is more to a lesson's code than the starter.
func isWritten(l course.Lesson, work gosrc.Files) bool {
	code := work.Only(l.Owned()).WithHelpers(extras(work, l.Dir), l.Starter().Declared()...)
	return code.Any(func(text string) bool { return !course.IsStub(text) })
}
