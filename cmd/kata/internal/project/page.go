package project

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Survivors is how many of the faults that no test noticed are on a page.
const Survivors = 5

// Page is the whole of a report: a row for each check, and then what to do about them.
func (r Report) Page() string {
	if r.Fault != nil {
		return "This project could not be judged: " + r.Fault.Error() + "\n"
	}
	return r.Works.rows() + r.Tested.testsRow() + r.Tested.mutantsRow() + r.Details(Survivors)
}

// Details is what follows the rows, with some number of the faults that no test noticed. What
// is most pressing comes last, where a terminal will still show it.
func (r Report) Details(survivors int) (text string) {
	for _, note := range r.Notes() {
		text += "\nNote: " + note + "\n"
	}
	text += r.Tested.survivors(survivors)
	if r.Works.Fault != nil && !r.untouched {
		text += fmt.Sprintf("\n%v, does not work yet.\n%s", r.Works.Fault.Stage, r.Works.Fault.Text())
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
	f := r.Works.Fault
	if f == nil || r.untouched {
		return r.Details(1)
	}
	const next = "Next: to see what was typed and printed, run: kata check"
	return fmt.Sprintf("\nExpected: %s\nGot: %s\n\n%s\n", f.Expected, prose.Plain(f.Got), next)
}

// TestsPage is the page of a report that has only the project's own tests.
func (r Report) TestsPage() string {
	return r.Tested.testsRow() + r.Tested.failure()
}

// Next says what the student should see to first.
func (r Report) Next() string {
	t := r.Tested
	switch {
	case r.Fault != nil:
		return r.Fault.Error()
	case r.untouched:
		return "read stage 1 in " + course.Brief + ", and write a test for it."
	case r.Works.obstacle != "" && r.Works.obstacle != doesNotBuild:
		return "see to the first line above."
	case r.Works.obstacle != "" || t.Broken:
		return "mend the errors above, from the first."
	case len(t.Unbuilt) > 0:
		return "mend any slip in the tests, and write just enough for them to build."
	case len(t.Failed) > 0:
		return "make " + runner.Line(t.Failed[0].Name) + " pass."
	case r.Works.Fault != nil && r.Works.Fault.IsBreach:
		return "mend this: " + r.Works.Fault.Got + "."
	case r.Works.Fault != nil:
		return fmt.Sprintf("write a test for what stage %d expects. For a nudge, run: kata hint", r.Works.Fault.Stage)
	case t.toothless && len(t.Passed) > 0:
		return "have each test compare what it gets with what it wants."
	case !t.isEnough() && len(t.Passed) == 0:
		return "write a test, in a file whose name ends in _test.go."
	case !t.isEnough():
		return "write a test that would notice one of the faults above."
	case r.Works.Passed < accept.End:
		return fmt.Sprintf("tidy your code, and read stage %d in %s.", r.Works.Passed+1, course.Brief)
	}
	return "you have finished. Tidy your code, and check that it stays green."
}

// Obstacles says in a few words what costs marks.
func (r Report) Obstacles() (obstacles []string) {
	switch {
	case r.Fault != nil:
		return []string{"not marked: " + r.Fault.Error()}
	case r.untouched:
		return []string{string(NotAttempted)}
	case r.Works.obstacle != "":
		obstacles = append(obstacles, r.Works.obstacle)
	case r.Works.Fault != nil && r.Works.Fault.IsBreach:
		obstacles = append(obstacles, fmt.Sprintf("stage %d fails: %s", r.Works.Fault.Stage, r.Works.Fault.Got))
	case r.Works.Fault != nil:
		f := r.Works.Fault
		obstacles = append(obstacles, fmt.Sprintf("stage %d fails: expected %s", f.Stage, f.Expected))
	}
	if !r.Tested.Passes() && !(r.Tested.Broken && r.Works.obstacle != "") {
		obstacles = append(obstacles, "tests: "+r.Tested.summary())
	}
	if m := r.Tested.Mutants; m.Judged() > 0 && m.Share() < Enough {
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
	m := r.Tested.Mutants
	for _, test := range r.Tested.red[:min(3, len(r.Tested.red))] {
		notes = append(notes, runner.Line(test)+" is set aside until it passes.")
	}
	if r.Tested.hasDice && m.Judged() > 0 && m.Share() < Enough {
		notes = append(notes, "Where tests throw dice with no fixed seed, the share can differ a little each time.")
	}
	for _, test := range m.SetAside[:min(3, len(m.SetAside))] {
		notes = append(notes, runner.Line(test)+" is set aside, since it passes only some of the time.")
	}
	if len(m.Skipped) > 0 {
		notes = append(notes, "No faults could be made in "+runner.Line(strings.Join(m.Skipped, ", "))+".")
	}
	if left := m.Count(mutant.Unjudged); left > 0 {
		notes = append(notes, fmt.Sprintf("The share is of a sample: %d more faults were past kata's limits.", left))
	}
	return notes
}

// Row lays out one line of a page.
func Row(mark, check, summary string) string {
	return fmt.Sprintf("%-4s  %-10s  %s\n", mark, check, summary)
}

func verdict(passes bool) string {
	if passes {
		return "pass"
	}
	return "FAIL"
}

func (w Works) rows() (text string) {
	if w.obstacle != "" {
		return Row(verdict(false), "works", w.obstacle)
	}
	for stage := accept.Menu; stage <= w.Passed; stage++ {
		text += Row(verdict(true), "works", stage.String())
	}
	if w.Fault != nil {
		text += Row(verdict(false), "works", w.Fault.Stage.String())
	}
	return text
}

func indented(lines []string) string {
	if len(lines) == 0 {
		return ""
	}
	return "\n  " + strings.Join(lines, "\n  ") + "\n"
}
