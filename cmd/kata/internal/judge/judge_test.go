package judge_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

// verdict returns the checks passed, such as "RV..", and all that was said.
func verdict(t *testing.T, l course.Lesson, work gosrc.Files, limit time.Duration) (marks, said string) {
	t.Helper()
	j, err := judge.New(katatest.Runner(t))
	if err != nil {
		t.Fatal(err)
	}
	j.Limit = limit
	report, err := j.Lesson(t.Context(), l, work)
	if err != nil {
		t.Fatal(err)
	}
	for check, result := range report.Results {
		said += fmt.Sprintln(result.Summary, result.Details, result.Advice)
		if result.Passed {
			marks += "RVTG"[check : check+1]
		} else {
			marks += "."
		}
	}
	return marks, said + strings.Join(report.Notes, "\n")
}

func solved(l course.Lesson) gosrc.Files {
	return course.Reference().Only(l.Owned()).With(l.ReferenceTests())
}

// A perfect mark proves all that the course needs: the starter compiles and is
// red, the reference passes, and every bug applies, compiles and is caught.
func TestTheGamesOwnCodeAndTestsPassEveryLesson(t *testing.T) {
	t.Parallel()
	work := gosrc.Files{}
	for i, l := range course.Lessons() {
		if l.Number != i+1 {
			t.Errorf("lesson %d has the number %d", i+1, l.Number)
		}
		work = work.With(solved(l))
	}
	j, err := judge.New(katatest.Runner(t))
	if err != nil {
		t.Fatal(err)
	}
	j.Limit = time.Minute
	j.Lessons(t.Context(), course.Lessons(), work, func(i int, report judge.Report, err error) error {
		if err != nil || !report.Passed() {
			t.Errorf("lesson %d: %v\n%v", i+1, err, report.Results)
		}
		return nil
	})
}

func TestPoorTestsEarnNothing(t *testing.T) {
	slowtest.Only(t)
	l := course.Lessons()[0]
	for name, test := range map[string]struct{ body, want string }{
		"no assertion":       {`space.Parse("A1")`, "find nothing wrong"},
		"only a panic":       {`_ = space.Coord{}.String()[0]`, "find nothing wrong"},
		"always fails":       {`t.Error(space.Coord{})`, "on correct code, TestIt fails"},
		"skipped":            {`if (space.Coord{}).String() == "" { t.Skip(); t.Fail() }`, "find nothing wrong"},
		"exits 0":            {`t.Log(space.Coord{}); os.Exit(0); t.Fail()`, "exits before the tests are finished"},
		"exits 0 by stealth": {`t.Log(space.Coord{}); syscall.Exit(0); t.Fail()`, "exits before the tests are finished"},
		"does not compile":   {`space.Missing()`, "board/space/coord_test.go:5:"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			file := "package space_test\nimport (\"os\"; \"syscall\"; \"testing\"; \"github.com/battleship/battleship/board/space\")\n" +
				"var _, _ = os.Exit, syscall.Exit\nfunc TestIt(t *testing.T) {\n" + test.body + "\n}"
			marks, said := verdict(t, l, course.Reference().Only(l.Owned()).With(gosrc.Files{l.Tests()[0]: file}), time.Minute)
			if marks != "...." || !strings.Contains(said, test.want) {
				t.Errorf("%s:\n%s", marks, said)
			}
		})
	}
}

func TestWildCodeGetsAPlainVerdict(t *testing.T) {
	slowtest.Only(t)
	l := course.Lessons()[0]
	for body, want := range map[string]string{
		`panic("\x1b[2Joops")`: "panics [?[2Joops at board/space/space.go:",
		`for {}`:               "never finishes",
		`for { print(string(make([]byte, 1<<16))) }`:                                  "floods its output",
		`for all := []string{}; ; { all = append(all, string(make([]byte, 1<<24))) }`: "your test used more than 1 GiB",
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			work, limit := solved(l).Where(func(name string) bool { return name != "board/space/coord_test.go" }), time.Minute
			work["board/space/space.go"] = strings.Replace(work["board/space/space.go"], "return s.Occupied && s.Attacked", body, 1)
			if want == "never finishes" {
				limit = 3 * time.Second
			}
			if marks, said := verdict(t, l, work, limit); marks != "RV.." || !strings.Contains(said, want) {
				t.Errorf("%s:\n%s", marks, said)
			}
		})
	}
}

func TestStudentsMayAddFilesAndAreNotChargedForOtherLessons(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[3]
	work := solved(l).With(gosrc.Files{
		"rules/judge_test.go": "package rules_test\nfunc TestUnfinished(",
		"rules/judge.go":      "package rules\nfunc unfinished(",
		"rules/unused.go":     "package rules\nfunc deal(",
		"rules/mine.go":       "package rules\nfunc myHelper() {}",
	})
	work["rules/shape.go"] += "\nfunc init() { myHelper() }"
	work["rules/shape.go"] += "\nfunc checkShot() {}" // as the reference has, in another lesson
	if marks, said := verdict(t, l, work, time.Minute); marks != "RVTG" {
		t.Errorf("%s:\n%s", marks, said)
	}
}

func TestAPanicIsNotBlamedOnAnEarlierTest(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[0]
	file := "package space_test\nimport \"testing\"\nfunc TestFirst(t *testing.T) { t.Error(\"my message\") }\nfunc TestSecond(t *testing.T) { panic(1) }"
	if _, said := verdict(t, l, gosrc.Files{l.Tests()[0]: file}, time.Minute); !strings.Contains(said, "TestFirst fails") || !strings.Contains(said, "my message") {
		t.Error(said)
	}
}
