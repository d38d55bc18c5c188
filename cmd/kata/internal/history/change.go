package history

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// tidyGrowth is the most statements that tidying is taken to add, as by drawing out a function.
const tidyGrowth = 10

const nothingChanges = "no code or test changes"

// commitChange is a commit, as the states on either side of it.
type commitChange struct {
	before, after state
	first         bool
}

// step says what kind of change it is. It may need to try the new tests on the old code.
func (c commitChange) step(onOldCode func() (runner.Results, error)) (Step, error) {
	if s, found := c.plainStep(); found {
		return s, nil
	}
	if c.changesCode() && c.changesTests() {
		old, err := onOldCode()
		if err != nil {
			return Step{}, err
		}
		// Tests that follow a new name do not build on the old code either, but they are no new tests.
		isNew := len(c.newlyPassing()) > 0 && c.growth() > 0
		failsOnOld := len(without(old.Failed, c.after.Failed)) > 0
		if !language.IsGo(c.after.files) { // there they fail, as any other does
			failsOnOld = failsOnOld && size(c.after.tests) > size(c.before.tests)
		}
		if failsOnOld || !old.Green() && isNew {
			return c.withUnreached(Step{Kind: Together, Reason: "its tests fail on the code before it"}), nil
		}
	}
	return c.stepNoTestAskedFor(), nil
}

// plainStep finds the kinds that the two states are enough to show.
func (c commitChange) plainStep() (s Step, found bool) {
	failing := c.newlyFailing()
	fixed := c.fixed()
	switch {
	case len(course.HandedOut(c.after.files)) > len(course.HandedOut(c.before.files)):
		return Step{Kind: HandedOut, Reason: "catch-up wrote the code"}, true
	case c.first && !c.after.hasTests() && c.growth() <= 0:
		return Step{Kind: Other, Reason: "the start"}, true
	case !c.changesCode() && !c.changesTests() && c.isTidier():
		return Step{Kind: Refactor, Reason: "only layout or comments change"}, true
	case !c.changesCode() && !c.changesTests():
		return Step{Kind: Other, Reason: nothingChanges}, true
	case c.after.isHalfTyped():
		return Step{Kind: Broken, Reason: "it does not build"}, true
	case fixed != "" && c.changesCode():
		return c.withUnreached(Step{Kind: Green, Reason: fixed}), true
	case failing != "" && c.changesTests():
		return Step{Kind: Red, Reason: failing}, true
	case failing != "":
		return Step{Kind: Broken, Reason: failing}, true
	case len(c.after.Unreached) > len(c.before.Unreached) && c.after.Green() && !c.changesCode():
		return Step{Kind: Other, Reason: "the tests now run less of the code"}, true
	case fixed != "":
		return Step{Kind: Other, Reason: "only tests change, and now " + fixed}, true
	}
	return Step{}, false
}

func (c commitChange) stepNoTestAskedFor() Step {
	if !c.after.Green() {
		return Step{Kind: StillRed, Reason: failure(c.after.Unbuilt, c.after.Failed)}
	}
	s := c.withUnreached(Step{Kind: Untested, Reason: "no test runs the new code"})
	switch {
	case s.Unasked > 0:
		return s
	case c.growth() > tidyGrowth, c.growth() > 1 && c.addsWords():
		added := c.added(language.Statements(c.after.code))
		return Step{Kind: Untested, Reason: "no test failed without it", Unasked: c.growth(), Place: placeOf(added[0])}
	case !c.changesCode() && size(c.after.tests) > size(c.before.tests),
		len(c.newlyPassing()) > 0 && len(c.after.Passed) > len(c.before.Passed):
		return Step{Kind: TestAfter, Reason: "the new test passed at once"}
	case !c.after.hasTests():
		return Step{Kind: Other, Reason: "there are no tests to refactor under"}
	}
	return Step{Kind: Refactor, Reason: "the tests still pass"}
}

// withUnreached counts the new statements that no test runs. Moving or renaming old ones adds
// nothing, so it counts no more than the code has grown.
func (c commitChange) withUnreached(s Step) Step {
	if !c.after.Green() {
		return s // a test that fails stops short
	}
	unreached := slices.DeleteFunc(c.added(c.after.Unreached), func(s gosrc.Statement) bool { return s.Wiring })
	s.Unasked = max(0, min(len(unreached), c.growth()))
	if s.Unasked > 0 {
		s.Place = placeOf(unreached[0])
	}
	if s.Unasked > tidyGrowth && s.Kind != Untested {
		s.Kind = Untested
		s.Reason += ", but no test runs much of the new code"
	}
	return s
}

// added picks those of some statements whose text the code has more often than it had.
func (c commitChange) added(statements []gosrc.Statement) (added []gosrc.Statement) {
	gained := map[string]int{}
	for _, s := range language.Statements(c.after.code) {
		gained[s.Text]++
	}
	for _, s := range language.Statements(c.before.code) {
		gained[s.Text]--
	}
	for _, s := range statements {
		if gained[s.Text] > 0 {
			gained[s.Text]--
			added = append(added, s)
		}
	}
	return added
}

func (c commitChange) growth() int {
	return len(language.Statements(c.after.code)) - len(language.Statements(c.before.code))
}

// addsWords reports whether the code's strings have a word that they did not. Tidying only moves them.
func (c commitChange) addsWords() bool {
	wordsOf := func(code gosrc.Files) []string {
		return regexp.MustCompile(`\pL{3,}`).FindAllString(strings.Join(language.Strings(code), " "), -1)
	}
	return len(without(wordsOf(c.after.code), wordsOf(c.before.code))) > 0
}

func (c commitChange) isTidier() bool {
	return c.after.Green() && len(c.after.Passed) > 0 &&
		!maps.Equal(c.before.code.With(c.before.tests), c.after.code.With(c.after.tests))
}

func (c commitChange) changesCode() bool {
	return differ(c.before.code, c.after.code)
}

func (c commitChange) changesTests() bool {
	return differ(c.before.tests, c.after.tests)
}

// differ reports whether two sets of files differ in more than layout and comments.
func differ(a, b gosrc.Files) bool {
	return !slices.Equal(a.Names(), b.Names()) || slices.ContainsFunc(a.Names(), func(name string) bool {
		return a[name] != b[name] && language.WithoutLayout(name, a[name]) != language.WithoutLayout(name, b[name])
	})
}

func (c commitChange) newlyPassing() []runner.Test {
	return without(c.after.Passed, c.before.Passed)
}

// newlyFailing names what fails and did not before, if anything does.
func (c commitChange) newlyFailing() string {
	failed := slices.DeleteFunc(without(c.after.Failed, c.before.Failed), func(t runner.Test) bool {
		return slices.Contains(c.before.Unbuilt, t.Dir) && !c.changesTests() // it was red already
	})
	return failure(without(c.after.Unbuilt, c.before.Unbuilt), failed)
}

// fixed names what failed and now passes, if anything does.
func (c commitChange) fixed() string {
	for _, t := range c.after.Passed {
		if slices.Contains(c.before.Failed, t) {
			return t.Name + " passes"
		}
	}
	for _, t := range c.after.Passed {
		isHere := func(other runner.Test) bool { return other.Dir == t.Dir }
		setUp := runner.Test{Dir: t.Dir, Name: runner.SetUp}
		neverRan := slices.Contains(c.before.Unbuilt, t.Dir) || slices.Contains(c.before.Failed, setUp)
		if neverRan && !slices.ContainsFunc(c.after.Failed, isHere) {
			return testsIn(t.Dir) + " build and pass"
		}
	}
	return ""
}

func failure(unbuilt []string, failed []runner.Test) string {
	switch {
	case len(failed) > 0:
		return failed[0].Name + " fails"
	case len(unbuilt) > 0:
		return testsIn(unbuilt[0]) + " do not compile"
	}
	return ""
}

func testsIn(dir string) string {
	if dir == "." {
		return "the tests"
	}
	return "the tests in " + dir
}

func without[T string | runner.Test](all, unwanted []T) []T {
	return slices.DeleteFunc(slices.Clone(all), func(item T) bool { return slices.Contains(unwanted, item) })
}

func placeOf(s gosrc.Statement) string {
	return fmt.Sprintf("%s:%d", s.File, s.Line)
}

func size(files gosrc.Files) (words int) {
	for name, text := range files {
		words += len(language.Tokens(name, text))
	}
	return words
}
