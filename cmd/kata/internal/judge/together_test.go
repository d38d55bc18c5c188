package judge

import (
	"reflect"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

func solvedLessons(lessons []course.Lesson) gosrc.Files {
	work := gosrc.Files{}
	for _, l := range lessons {
		work = work.With(course.Reference().Only(l.Owned())).With(l.ReferenceTests())
	}
	return work
}

func TestAFinishedStudentsLessonsAreAllBuiltAsOneProgram(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	j := newJudge(t)
	ready := j.buildAhead(t.Context(), katatest.RunFolder(t, j.runner, nil), course.Lessons(), solvedLessons(course.Lessons()))
	if len(ready) != 2*len(course.Lessons()) {
		t.Errorf("only %d were", len(ready))
	}
}

func TestLessonsJudgedTogetherEarnWhatTheyDoAlone(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	lessons := course.Lessons()[:3]
	spoil := func(name, old, new string) gosrc.Files {
		if !strings.Contains(course.Reference()[name], old) {
			t.Fatalf("%s has no %q", name, old)
		}
		return gosrc.Files{name: strings.Replace(course.Reference()[name], old, new, 1)}
	}
	shipTest := func(clause, rest string) gosrc.Files {
		return gosrc.Files{"ship/more_test.go": "package " + clause + "\nimport (\"os\"; \"testing\")\nvar _ = os.Exit\n" + rest}
	}
	const sunk = "return s.Occupied && s.Attacked"
	for name, c := range map[string]struct {
		change gosrc.Files
		joined int // of the six programs
	}{
		"wrong code":           {spoil("board/space/space.go", sunk, "return s.Occupied"), 6},
		"a panic":              {spoil("board/space/space.go", sunk, "panic(1)"), 6},
		"a slip":               {spoil("board/space/space.go", sunk, "return 1"), 5},
		"a test inside":        {shipTest("ship", "func TestMore(t *testing.T) { t.Error(Ship{}.Length()) }"), 6},
		"an exit":              {shipTest("ship_test", "func TestMore(t *testing.T) { os.Exit(0) }"), 6},
		"a mistake for vet":    {shipTest("ship_test", `func TestMore(t *testing.T) { t.Logf("%d") }`), 5},
		"a name for vet":       {shipTest("ship_test", "func Testmore(t *testing.T) {}"), 4},
		"a main of its own":    {shipTest("ship_test", "func TestMain(m *testing.M) { os.Exit(3) }"), 4},
		"a wrong signature":    {shipTest("ship_test", "func TestMore(t testing.T) {}"), 4},
		"a set-up that panics": {shipTest("ship_test", "var _ testing.T\nfunc init() { panic(1) }"), 0},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			j := newJudge(t)
			work := solvedLessons(lessons).With(c.change)
			if ready := j.buildAhead(t.Context(), katatest.RunFolder(t, j.runner, nil), lessons, work); len(ready) != c.joined {
				t.Errorf("%d programs were built together", len(ready))
			}
			j.Lessons(t.Context(), lessons, work, func(i int, together Report, err error) error {
				if len(c.change.In(lessons[i].Dir)) == 0 {
					if err != nil || !together.Passed() {
						t.Errorf("lesson %d pays for another: %v, %+v", i+1, err, together)
					}
					return nil
				}
				if alone, _ := j.Lesson(t.Context(), lessons[i], work); err != nil || !reflect.DeepEqual(together, alone) {
					t.Errorf("%v\ntogether: %+v\nalone:    %+v", err, together, alone)
				}
				return nil
			})
		})
	}
}
