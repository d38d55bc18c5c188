package project

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Report is how a project did. Its text is safe to show.
type Report struct {
	Works  Works
	Tested Tested
	Fault  error // why it could not be judged

	IsMachinesFault bool // that fault is not the project's

	untouched, lacksGoMod bool
}

// Status returns Passed if the stages that were asked for work, and are well tested.
func (r Report) Status() judge.Status {
	switch {
	case r.Fault != nil:
		return judge.Unreadable
	case r.untouched:
		return judge.NotAttempted
	case !r.Works.IsMarked():
		return judge.Unreadable
	case r.Works.passes() && r.Tested.isEnough():
		return judge.Passed
	}
	return judge.Failed
}

func (w Works) passes() bool {
	return w.Passed() == int(w.Last)
}

// TestsCount reports whether a project's tests are part of its mark. They are unless they could not be tried.
func (r Report) TestsCount() bool {
	return r.Tested.refusal == nil
}

// whileRed is the most of the mark for tests that can be had while any of them fails.
const whileRed = 0.9

// Credit is what a project's tests earn for each stage that works, from 0 to 1.
func (r Report) Credit() float64 {
	t := r.Tested
	switch {
	case t.share() == 0 || !r.TestsCount():
		return 0
	case !t.Passes():
		return min(whileRed, t.share()/t.enough)
	}
	return min(1, t.share()/t.enough)
}

// TestedMark is up to a point for each stage that works, to a tenth. Were it apart from the
// stages, the smallest program would be the easiest to earn it with.
func TestedMark(stages int, credit float64) float64 {
	tenths := 10 * float64(stages)
	if credit < 1 { // rounding must not make it full
		return min(math.Round(tenths*credit), max(0, tenths-1)) / 10
	}
	return float64(stages)
}

// TestedMark is that of the project's tests.
func (r Report) TestedMark() float64 {
	return TestedMark(r.Works.Passed(), r.Credit())
}

// Total returns the whole mark: a point for each stage that works, and the TestedMark.
func (r Report) Total() float64 {
	return math.Round(10*(float64(r.Works.Passed())+r.TestedMark())) / 10
}

// OutOf is the most that Total could be.
func (r Report) OutOf() int {
	if r.TestsCount() {
		return 2 * accept.Stages
	}
	return accept.Stages
}

// Survivors is how many of the faults that no test noticed are on a page.
const Survivors = 5

// maxNotesOfAKind is how many tests are named for any one reason, such as being set aside.
const maxNotesOfAKind = 3

// Page is the whole of a report: a row for each check, and then what to do about them.
func (r Report) Page() string {
	if r.Fault != nil {
		return "This project could not be judged: " + r.Fault.Error() + "\n"
	}
	return r.Works.rows() + r.Tested.testsRow() + r.Tested.mutantsRow() + r.Details(Survivors, accept.Stages)
}

// Details is what follows the rows, with some number of the faults that no test noticed, and of the
// stages that fail. What is most pressing comes last, where a terminal will still show it.
func (r Report) Details(survivors, stages int) (text string) {
	for _, note := range r.Notes() {
		text += "\nNote: " + note + "\n"
	}
	text += r.Tested.survivors(survivors)
	if survivors == Survivors {
		text += r.Tested.missedLines(survivors)
	}
	if faults := r.Works.Faults(r.Works.Last); !r.untouched {
		if !r.Works.IsMarked() {
			text += "\n" + r.Works.NotFollowedText()
		}
		for _, f := range slices.Backward(faults[:min(stages, len(faults))]) {
			text += fmt.Sprintf("\n%v, does not work yet.\n%s", f.Stage, f.Text())
		}
	}
	if len(r.Works.errors) > 0 {
		text += indented(r.Works.errors)
	} else {
		text += r.Tested.failure()
	}
	return text + "\nNext: " + r.Next() + "\n"
}

// Gist is Details in a few lines, so that the rows stay in view.
func (r Report) Gist() string {
	f := r.Works.FirstFault()
	if f == nil || r.untouched {
		return r.Details(1, 1)
	}
	const next = "Next: to see what was typed and printed, run: kata check"
	return fmt.Sprintf("\nExpected: %s\nGot: %s\n\n%s\n", prose.Plain(f.Expected), prose.Plain(f.Got), next)
}

// OnTests is all that a Page says of a project's tests.
func (r Report) OnTests() string {
	t := r.Tested
	return t.testsRow() + t.mutantsRow() + t.survivors(Survivors) + t.missedLines(Survivors) + t.failure()
}

// TestsPage is the page of a report that has only the project's own tests.
func (r Report) TestsPage() string {
	return r.Tested.testsRow() + r.Tested.failure()
}

// Next says what the student should see to first.
func (r Report) Next() string {
	t := r.Tested
	f := r.Works.FirstFault()
	switch {
	case r.Fault != nil:
		return r.Fault.Error()
	case r.untouched:
		return "read stage 1 in " + course.BriefText + ", and write a test for it."
	case r.Works.obstacle != "" && r.Works.obstacle != doesNotBuild:
		return "see to the first line above."
	case r.Works.obstacle != "" || t.Broken:
		return "mend the errors above, from the first."
	case len(t.Unbuilt) > 0:
		return "mend any slip in the tests, and write just enough for them to build."
	case len(t.Failed) > 0:
		return "make " + runner.Line(t.Failed[0].Name) + " pass."
	case f != nil && f.IsBreach:
		return "mend this: " + f.Got + "."
	case f != nil:
		return fmt.Sprintf("write a test for what stage %d expects. For a nudge, run: kata hint", f.Stage)
	case !r.Works.IsMarked():
		return "make your game ask, draw and tell as " + course.BriefText + " shows, or have your teacher play it."
	case t.isScript && t.refusal != nil && len(t.Passed) == 0:
		return t.refusal.Error() + "."
	case t.toRunAny != "":
		return "have your tests run, as the note above says."
	case len(t.red) > 0:
		return "make " + runner.Line(t.red[0]) + " pass every time."
	case len(t.ignored) > 0 && len(t.Passed) == 0:
		return "rename the file of tests that is not run."
	case !t.isEnough() && len(t.Passed) == 0 && t.isScript:
		return "write a test, in a file with test or spec in its name."
	case t.assertsNothing && len(t.Passed) > 0:
		return "have each test compare what it gets with what it wants."
	case !t.isEnough() && len(t.Passed) == 0:
		return "write a test, in a file whose name ends in _test.go."
	case !t.isEnough():
		return "write a test that would notice one of the faults above."
	case r.Works.Last < accept.End:
		return fmt.Sprintf("tidy your code, and read stage %d in %s.", r.Works.Last+1, course.BriefText)
	}
	return "you have finished. Tidy your code, and check that it stays green."
}

// Obstacles says in a few words what costs marks.
func (r Report) Obstacles() (obstacles []string) {
	switch {
	case r.Fault != nil:
		return []string{"not marked: " + r.Fault.Error()}
	case r.untouched:
		return []string{string(judge.NotAttempted)}
	case r.Works.obstacle != "":
		obstacles = append(obstacles, r.Works.obstacle)
	case !r.Works.IsMarked():
		obstacles = append(obstacles, "not marked: kata could not follow the game, so play it by hand")
	}
	for _, f := range r.Works.Faults(r.Works.Last) {
		cause := prose.Plain(f.Rule)
		if f.IsBreach {
			cause = f.Got
		}
		obstacles = append(obstacles, fmt.Sprintf("stage %d fails: %s", f.Stage, cause))
	}
	if !r.TestsCount() {
		return append(obstacles, "the tests are not judged: "+r.Tested.refusal.Error())
	}
	if !r.Tested.Passes() && !(r.Tested.Broken && r.Works.obstacle != "") {
		obstacles = append(obstacles, "tests: "+r.Tested.summary())
	}
	if m := r.Tested.Mutants; m.Judged() > 0 && m.Share() < r.Tested.enough {
		obstacles = append(obstacles, fmt.Sprintf("the tests notice only %d%% of the faults", Percent(m.Share())))
	}
	return obstacles
}

// Notes says what was chosen or set aside, and why.
func (r Report) Notes() (notes []string) {
	if r.Works.note != "" {
		notes = append(notes, r.Works.note)
	}
	if r.Tested.Note != "" {
		notes = append(notes, r.Tested.Note)
	}
	if r.lacksGoMod {
		notes = append(notes, "There is no go.mod, so kata supplied one. To make your own, run: go mod init battleship")
	}
	notes = append(notes, r.Tested.ignored...)
	if r.Tested.toRunAny != "" {
		notes = append(notes, "No test was run, so "+r.Tested.toRunAny+".")
	}
	m := r.Tested.Mutants
	if n := m.Count(mutant.Crashed); n > 0 {
		notes = append(notes, prose.Count(n, "more fault")+" only crashed the tests, or kept them from ending. "+
			"That needs no assertion, so it counts neither for nor against them.")
	}
	for _, test := range r.Tested.red[:min(maxNotesOfAKind, len(r.Tested.red))] {
		notes = append(notes, runner.Line(test)+" is set aside until it passes.")
	}
	for _, test := range m.SetAside[:min(maxNotesOfAKind, len(m.SetAside))] {
		notes = append(notes, runner.Line(test)+" is set aside, since it passes only some of the time.")
	}
	if len(m.Skipped) > 0 {
		notes = append(notes, "No faults could be made in "+runner.Line(strings.Join(m.Skipped, ", "))+".")
	}
	if left := m.Count(mutant.Unjudged); left > 0 {
		notes = append(notes,
			fmt.Sprintf("The share is of a sample of %d faults, out of %d.", len(m.Mutants)-left, len(m.Mutants)))
	}
	return notes
}

// Row lays out one line of a page.
func Row(mark, check, summary string) string {
	return fmt.Sprintf("%-4s  %-10s  %s\n", mark, check, summary)
}

func passOrFail(passes bool) string {
	return judge.Mark(passes, false)
}

func (w Works) rows() (text string) {
	if w.obstacle != "" {
		return Row(passOrFail(false), "works", w.obstacle)
	}
	for stage := accept.Menu; stage <= w.Last; stage++ {
		if w.Passes(stage) || w.Fault[stage] != nil {
			text += Row(passOrFail(w.Passes(stage)), "works", stage.String())
		} else {
			text += Row("-", "works", stage.String()+w.Outcome[stage].Summary())
		}
	}
	return text
}

func indented(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n  " + strings.Join(lines, "\n  ") + "\n"
}
