package cli_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/slowtest"
)

// firstExamples returns a lesson's files once its first few examples are typed in.
func firstExamples(l course.Lesson, count int) gosrc.Files {
	work := l.Starter()
	for _, e := range examplesOf(l)[:count] {
		work = e.typedInto(work)
	}
	return work
}

func (r result) wantNot(t *testing.T, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if strings.Contains(r.out+r.errors, text) {
			t.Errorf("want no %q in:\n%s%s", text, r.out, r.errors)
		}
	}
}

func TestTheFirstGreenTestIsGoodNews(t *testing.T) {
	t.Parallel()
	dir := enrol(t, "student", firstExamples(course.Lessons()[0], 2))
	r := kata(t, dir, "check")
	r.want(t, 1, "done  Step 1:", "now   Step 2:", "step 1 is done", "Next: Read step 2")
	r.wantNot(t, "FAIL", "0 of", "reference")
	kata(t, dir, "status").want(t, 0, "pass  pass   todo      todo   1 of 6")
	kata(t, dir, "grade", ".", "--lesson", "1", "--no-history").want(t, 0, "2/4")
}

func TestHintsAreForTheStepInHandAndGrow(t *testing.T) {
	t.Parallel()
	l := course.Lessons()[0]
	dir := enrol(t, "student", nil)
	kata(t, dir, "hint").wantNot(t, "hint 2 of 2")
	kata(t, dir, "hint").want(t, 0, "Lesson 1, step 1, hint 2 of 2", "kata catch-up 1")
	write(dir, firstExamples(l, 4)) // in which the test of step 2 is still red
	r := kata(t, dir, "hint")
	r.want(t, 0, "Lesson 1, step 2, hint 1 of 2")
	r.wantNot(t, "hint 2 of 2")
	write(dir, gosrc.Files{l.Tests()[1]: "package space_test\nfunc TestTypo("})
	kata(t, dir, "hint").want(t, 0, "something to mend first", "space_test.go:2")
}

func TestWrongCodeInAnEarlyStepComesBeforeTheTestsOfALaterOne(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	l := course.Lessons()[1]
	work := solved(l).Without(gosrc.Files{"board/line_test.go": ""})
	work["board/board.go"] = strings.Replace(work["board/board.go"], "1 <= c.Row", "0 != c.Row", 1)
	kata(t, enrol(t, "student", work), "check").want(t, 1, "now   Step 1:", "FAIL  green",
		"board.Size{Rows: 1, Cols: 1}.Contains(space.Coord{Row: -1, Col: 1})\n", "Next: Read step 1 of")
}

func TestCompareShowsOurAnswerOnlyOnceTheLessonPasses(t *testing.T) {
	t.Parallel()
	l := course.Lessons()[2]
	dir := enrol(t, "student", firstExamples(l, 1))
	r := kata(t, dir, "compare", "3")
	r.want(t, 1, "once yours passes all four checks")
	r.wantNot(t, "func ")
	work := solved(l)
	work["ship/ship.go"] = strings.Replace(work["ship/ship.go"], "damage := 0", "damage := 0 // mine\x1b[2J", 1)
	write(dir, work)
	r = kata(t, dir, "compare")
	r.want(t, 0, "== Ship.Damage ==\n\nYours:\nfunc (s Ship) Damage", "// mine", "Ours:", "func TestAShipSinks", "Our choices")
	r.wantNot(t, "\x1b")
	kata(t, dir, "compare", "11").want(t, 2, "no such lesson")
}

func TestAChangeToAGivenFileIsNamed(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	work := solved(course.Lessons()[0]).With(solved(course.Lessons()[1]))
	dir := enrol(t, "student", work)
	given := snapshot(dir)["board/given.go"]
	write(dir, gosrc.Files{"board/given.go": "\ufeff" + strings.ReplaceAll(given, "\n", "\r\n")})
	kata(t, dir, "check", "2").wantNot(t, "Note:")
	write(dir, gosrc.Files{"board/given.go": given + "func abs(n int) int { return max(n, -n) }\n"})
	kata(t, dir, "check", "2").want(t, 0, "You have changed board/given.go")
	write(dir, gosrc.Files{"board/line.go": work["board/line.go"] + "var _ = abs(1)\n"})
	kata(t, dir, "check", "2").want(t, 1, "Next: abs is in board/given.go, which is a given file")
}

func TestASkippedLessonIsNamed(t *testing.T) {
	t.Parallel()
	lessons := course.Lessons()
	dir := enrol(t, "student", solved(lessons[0]).With(solved(lessons[1])).With(solved(lessons[3])))
	kata(t, dir, "check", "4").want(t, 0, "You have not finished lesson 3,", "kata catch-up 3")
}

func TestATestInTheWrongFolderLeadsToItsOwnLesson(t *testing.T) {
	t.Parallel()
	test := firstExamples(course.Lessons()[2], 1)["ship/ship_test.go"]
	for name, text := range map[string]string{
		"ship_test.go":         test,
		"lessons/ship_test.go": test,
		"board/mine_test.go":   test,
		"board/ship_test.go":   strings.Replace(test, "ship_test", "board_test", 1),
	} {
		kata(t, enrol(t, "student", gosrc.Files{name: text}), "check").want(t, 1,
			"Lesson 3:", "Next: "+name+" is in the wrong folder: move it to ship.")
	}
}

func TestGoTestInTheTopFolderDoesNotLookLikeAFailingTest(t *testing.T) {
	t.Parallel()
	if out := goCommand(t, enrol(t, "student", nil), "", "test"); !strings.Contains(out, "[no test files]") {
		t.Error(out)
	}
}

func TestAnUpdateBringsTheNewLessonsToEachFormatOfWorkspace(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"workspace-version1", "workspace-version2"} {
		dir := unpack(t, name, t.TempDir())
		write(dir, gosrc.Files{"main.go": "package main\n\nfunc main() {}\n"})
		kata(t, dir, "check").want(t, 1, "kata update")
		kata(t, dir, "update").want(t, 0, "up to date")
		kata(t, dir, "check").wantNot(t, "kata update")
		files := snapshot(dir)
		for _, l := range course.Lessons() {
			if files[l.TextPath()] != l.Text() {
				t.Errorf("%s has an old %s", name, l.TextPath())
			}
		}
		goCommand(t, dir, "", "vet", ".")
	}
}
