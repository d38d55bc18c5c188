package judge

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// The answers in testdata were written apart from the lessons' planted bugs. They show
// that green means right, whatever tests a student has.

func newJudge(t *testing.T) *Judge {
	t.Helper()
	j, err := New(katatest.Runner(t))
	if err != nil {
		t.Fatal(err)
	}
	j.Limit = time.Minute
	return j
}

func testdata(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A lesson's wrong answers are in the form of its bugs, so that they share one build.
func TestEveryWrongAnswerFails(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	j := newJudge(t)
	for _, l := range course.Lessons() {
		t.Run(l.Slug, func(t *testing.T) {
			t.Parallel()
			source := testdata(t, fmt.Sprintf("wrong/%02d.go.txt", l.Number))
			code, err := l.Plant(source, course.Reference().Only(l.Owned()))
			checks, _ := l.Checks()
			p, buildErr := j.build(t.Context(), katatest.RunFolder(t, j.runner, nil), testsOf(l, code.With(checks), nil).withoutVet())
			answers := course.BugsIn(source)
			if err != nil || buildErr != nil || p.Complaints != "" || len(answers) < 5 {
				t.Fatalf("%d answers: %v, %v\n%s", len(answers), err, buildErr, p.Complaints)
			}
			for _, answer := range answers {
				// One of them loops for ever.
				o, err := j.againstReference(t.Context(), run{lesson: l, program: p, variant: answer.Variant, failFast: true, limit: 10 * time.Second})
				if err != nil || o.passed() {
					t.Errorf("green, although %s (%v)", answer.Behaviour, err)
				}
				if answer.Step != 0 && o.step != answer.Step {
					t.Errorf("step %d is blamed, although %s:\n%s", o.step, answer.Behaviour, o.Detail)
				}
			}
		})
	}
}

// rewritten returns a lesson's starter, with what an answer declares in place of its own.
func rewritten(l course.Lesson, answer string) gosrc.Files {
	work := gosrc.Files{l.Dir + "/answer.go": answer}
	declared := work.Declared()
	for name, text := range l.Starter() {
		work[name] = gosrc.WithoutDeclarations(text, func(d gosrc.Declaration) bool {
			return slices.Contains(declared, d.Names[0])
		})
	}
	return work
}

func TestEveryRightAnswerPasses(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	j := newJudge(t)
	for _, l := range course.Lessons() {
		paths, _ := filepath.Glob(fmt.Sprintf("testdata/right/%02d-*", l.Number))
		if len(paths) < 2 {
			t.Errorf("lesson %d has %d right answers", l.Number, len(paths))
		}
		for _, path := range paths {
			t.Run(filepath.Base(path), func(t *testing.T) {
				t.Parallel()
				work := rewritten(l, testdata(t, "right/"+filepath.Base(path)))
				checks, _ := l.Checks()
				p, err := j.buildCode(t.Context(), katatest.RunFolder(t, j.runner, nil), testsOf(l, checks, nil).withoutVet(), work, nil)
				if err != nil {
					t.Fatal(err)
				}
				if o, err := j.againstReference(t.Context(), run{lesson: l, program: p}); err != nil || !o.passed() {
					t.Errorf("%s: %v\n%s", o.problem(), err, o.Detail)
				}
			})
		}
	}
}
