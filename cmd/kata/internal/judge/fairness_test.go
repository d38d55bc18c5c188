package judge_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/rules/slowtest"
)

const (
	coordFile = "board/space/coord.go"
	myTests   = "board/space/mine_test.go"
)

// testFile returns a test file for lesson 1, with some more imports.
func testFile(body string, imports ...string) string {
	text := "package space_test\nimport \"testing\"\nimport \"" + course.Module + "/board/space\"\n"
	for _, path := range imports {
		text += "import \"" + path + "\"\n"
	}
	return text + "var _ space.Coord\n" + body
}

const oneTest = `func TestB5(t *testing.T) { if (space.Coord{Row: 2, Col: 5}).String() != "B5" { t.Fail() } }`

func want(t *testing.T, l course.Lesson, work gosrc.Files, wantMarks string, phrases ...string) (said string) {
	t.Helper()
	marks, said := verdict(t, l, work, time.Minute)
	if marks != wantMarks {
		t.Errorf("got %s, want %s:\n%s", marks, wantMarks, said)
	}
	for _, phrase := range phrases {
		if !strings.Contains(said, phrase) {
			t.Errorf("want %q in:\n%s", phrase, said)
		}
	}
	return said
}

func TestGoodWorkWithSomethingAdded(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[0]
	coord := solved(l)[coordFile]
	for name, test := range map[string]struct {
		added         gosrc.Files
		marks, phrase string
	}{
		"a type named like a test": {gosrc.Files{myTests: testFile("type TestCase struct{ t *testing.T }")}, "RVTG", ""},
		"a file that is never built": {
			gosrc.Files{myTests: "//go:build ignore\n\n" + testFile(oneTest+"\nfunc TestBad(t *testing.T) { space.Parse() }")},
			"RVTG", "mine_test.go is not run"},
		"a test of one's own method": {gosrc.Files{
			coordFile: coord + "func (c Coord) Below() Coord { return Coord{c.Row + 1, c.Col} }",
			myTests:   testFile(`func TestBelow(t *testing.T) { if (space.Coord{}).Below().Row != 1 { t.Fail() } }`),
		}, "RVTG", "TestBelow is set aside"},
		"a failing test of one's own helper": {gosrc.Files{
			myTests: "package space\nimport \"testing\"\nfunc TestRow(t *testing.T) { if rowOf('b') != 7 { t.Fail() } }",
		}, "RVT.", "with your code, TestRow fails"},
		"data and a package of one's own": {gosrc.Files{
			"board/space/testdata/b5": "B5",
			"check/check.go":          "package check\nimport \"os\"\nfunc Has(name string) bool { _, err := os.Stat(name); return err == nil }",
			myTests:                   testFile(`func TestData(t *testing.T) { if !check.Has("testdata/b5") { t.Fail() } }`, course.Module+"/check"),
		}, "RVTG", ""},
		"testify": {gosrc.Files{myTests: testFile("var _ *testing.T", "github.com/stretchr/testify/assert")},
			"....", "only the standard library"},
		"one's own wording": {gosrc.Files{
			myTests: testFile(`func TestWords(t *testing.T) { if _, err := space.Parse("A"); err.Error() != "oops" { t.Fail() } }`),
		}, "R...", "an error's wording"},
		"a test that go vet stops": {gosrc.Files{myTests: testFile(`func TestVet(t *testing.T) { t.Logf("%d", "x") }`)},
			"....", "mistake in your tests, so go test does not run them [board/space/mine_test.go:5"},
		"code that go vet stops": {gosrc.Files{coordFile: coord + `var _ = fmt.Sprintf("%d", "x")`},
			"RVT.", "go vet finds a mistake in your code"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			want(t, l, solved(l).With(test.added), test.marks, test.phrase)
		})
	}
}

func TestWhatGoTestWouldIgnoreIsNamed(t *testing.T) {
	for name, test := range map[string]struct{ text, phrase string }{
		"board/space/coord_tests.go":    {testFile(oneTest), "coord_tests.go is not run: a test file's name must end in _test.go"},
		"board/space/coord_test.go.txt": {testFile(oneTest), "coord_test.go.txt is not run"},
		"board/space/coord_test.go":     {testFile(strings.Replace(oneTest, "Test", "test", 1)), "testB5 in board/space/coord_test.go is not run"},
		"board/space/space_test.go":     {testFile(strings.Replace(oneTest, "TestB", "Testb", 1)), "Testb5 in"},
		"board/coord_test.go":           {testFile(oneTest), "wrong folder: move it to board/space"},
		"coord_test.go":                 {testFile(oneTest), "wrong folder"},
	} {
		want(t, course.Lessons()[0], gosrc.Files{name: test.text}, "....", test.phrase)
	}
}

func TestCodeMayUseItsOwnHelpersFromOtherLessons(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[2]
	work := solved(l).With(gosrc.Files{
		coordFile:          course.Reference()[coordFile] + "func (c Coord) Twice() int { return twice(c.Row) }",
		"board/space/x.go": "package space\nfunc twice(n int) int { return 2 * n }",
	})
	work["ship/ship.go"] += "var _ = space.Coord{}.Twice()"
	want(t, l, work, "RVTG")
}

func readCase(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/cases/" + name + ".go.txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestATestOfTheSourcesTextCatchesNothing(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[0]
	code := course.Reference().Only(l.Owned())
	test := readCase(t, "hash_test")
	said := want(t, l, code.With(gosrc.Files{myTests: test}), "....")
	// The first check gives away the right sum.
	sum := regexp.MustCompile(`<(\w+)>`).FindStringSubmatch(said)[1]
	want(t, l, code.With(gosrc.Files{myTests: strings.Replace(test, "SUM", sum, 1)}), "....", "find nothing wrong")
}

func TestThinTestsAreToldOfOneBugAtATime(t *testing.T) {
	t.Parallel()
	l := course.Lessons()[0]
	said := want(t, l, course.Reference().Only(l.Owned()).With(gosrc.Files{myTests: readCase(t, "thin_test")}), "RV.G")
	if strings.Count(said, "missed: ") != 1 {
		t.Error(said)
	}
}

func TestWrongCodeIsShownItsSmallestMistake(t *testing.T) {
	t.Parallel()
	l := course.Lessons()[0]
	work := course.Reference().Only(l.Owned()).With(gosrc.Files{myTests: testFile(oneTest)})
	work[coordFile] = strings.Replace(work[coordFile], "digits[0] < '0'", "digits[0] == '-' || digits[0] < '+'", 1)
	want(t, l, work, "RV..", `Parse("+1")`, "your code gives ErrNoRow", "it should give  ErrNotSquare")
}

func TestABugThatDoesNotBuildIsKatasOwnFault(t *testing.T) {
	t.Parallel()
	j, err := judge.New(katatest.Runner(t))
	if err != nil {
		t.Fatal(err)
	}
	j.Bugged = func(l course.Lesson) (gosrc.Files, error) {
		return l.Plant("package space\n// it is broken\nfunc (s Space) Hit() bool { return gone }", course.Reference().Only(l.Owned()))
	}
	l := course.Lessons()[0]
	if report, err := j.Lesson(t.Context(), l, solved(l)); err == nil || !strings.Contains(err.Error(), "kata's own code") {
		t.Errorf("got %+v, %v", report, err)
	}
}

func TestATestFileThatGoCannotReadIsNotTakenForNoTests(t *testing.T) {
	t.Parallel()
	inUTF16 := "\xff\xfe" + strings.Join(strings.Split(testFile(oneTest), ""), "\x00") + "\x00"
	want(t, course.Lessons()[0], gosrc.Files{myTests: inUTF16}, "....", "your tests do not compile", "mine_test.go")
}

func TestTheAdviceFitsTheCompilersComplaint(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for phrase, file := range map[string]string{
		"An import is wrong":   testFile(oneTest, "rules"),
		"and then _test":       strings.Replace(testFile(oneTest), "space_test", "space", 1),
		"needs round brackets": testFile("func TestHit(t *testing.T) { if !space.Space{Occupied: true, Attacked: true}.Hit() { t.Fail() } }"),
		"begin with a capital": testFile(oneTest + "\nvar _ = space.rowOf"),
		"package board_test":   strings.Replace(testFile(oneTest), "space_test", "tests", 1),
		"errors above.\n":      testFile(oneTest, "fmt"),
	} {
		if said := want(t, course.Lessons()[0], gosrc.Files{myTests: file}, "....", phrase); strings.Contains(said, "go.sum") {
			t.Error(said)
		}
	}
}

func TestAPackageThatImportsItselfIsToldWhatToRemove(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[0]
	code := strings.Replace(solved(l)[coordFile], "import (", `import (_ "`+course.Module+`/board/space"`, 1)
	want(t, l, gosrc.Files{myTests: testFile(oneTest), coordFile: code}, "RV..", "Remove that import")
}

func TestAWrongLineIsShownWithWhatCameBeforeIt(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[9]
	work := course.Reference().Only(l.Owned())
	work["repl/loop.go"] = strings.Replace(work["repl/loop.go"], `"#"`, `"# "`, 1)
	_, rest, _ := strings.Cut(l.Text(), "// repl/loop_test.go\n")
	work["repl/loop_test.go"], _, _ = strings.Cut(rest, "```")
	want(t, l, work, "RV..", `typed(t, "size=17x2 fleet=2", "`, `gives "\nA new game`, `, after "Menu> `)
}
