package history_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/rules/slowtest"
)

const lengthIsTwo = "func Length() int { return 2 }\n"

func TestAStraySpaceDoesNotMakeALateTestARefactor(t *testing.T) {
	t.Parallel()
	dir := started(t)
	katatest.Commit(t, dir, "together", code(lengthIsTwo).With(tests("Length() == 2")))
	katatest.Commit(t, dir, "test after", code(" "+lengthIsTwo+"// Two.").With(tests("Length() == 2 && Length() > 0")))
	wantKindsAsSubjects(t, replay(t, dir), 3)
}

func TestAGoModThatWasNotCommittedOrIsTooNewBreaksNothing(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	dir := t.TempDir()
	katatest.Init(t, dir)
	katatest.Commit(t, dir, "red", tests("Length() == 2"))
	katatest.Commit(t, dir, "green", code(lengthIsTwo))
	katatest.Commit(t, dir, "skipped", gosrc.Files{"go.mod": "module battleship\ngo 1.99"})
	gosrc.Files{"go.mod": "module battleship\ngo 1.26"}.Write(dir)
	wantKindsAsSubjects(t, replay(t, dir), 3)
}

func TestTheHistoryFollowsAProjectIntoASubfolder(t *testing.T) {
	t.Parallel()
	top := started(t)
	katatest.Commit(t, top, "red", tests("Length() == 2"))
	dir := filepath.Join(top, "week 1")
	os.Mkdir(dir, 0o700)
	katatest.Git(t, top, "mv", "go.mod", "main.go", "ship", "week 1")
	katatest.Commit(t, top, "other", nil)
	katatest.Commit(t, dir, "green", code(lengthIsTwo))
	wantKindsAsSubjects(t, replay(t, dir), 4)
}

func TestGitsRefusalOfAnothersFolderIsPassedOn(t *testing.T) {
	dir := started(t)
	t.Setenv("GIT_TEST_ASSUME_DIFFERENT_OWNER", "1")
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Setenv("GIT_CONFIG_NOSYSTEM", "1")
	if _, err := history.Commit(t.Context(), katatest.Runner(t), dir, asItIs(dir)); !strings.Contains(fmt.Sprint(err), "dubious ownership") {
		t.Errorf("got %v", err)
	}
}

func TestEachKindOfStepIsToldInAnotherLanguageAndEachAuthorIsCounted(t *testing.T) {
	t.Parallel()
	slowtest.Need(t, "ruby")
	ship := func(body string) gosrc.Files { return gosrc.Files{"lib/ship.rb": body + "\n"} }
	test := func(conditions ...string) gosrc.Files {
		text := "require 'test_helper'\nrequire 'ship'\nclass ShipTest < Minitest::Test\n"
		for i, condition := range conditions {
			text += fmt.Sprintf("def test_%d() assert(%s) end\n", i, condition)
		}
		return gosrc.Files{"test/ship_test.rb": text + "end\n"}
	}
	dir := t.TempDir()
	katatest.Init(t, dir)
	for _, step := range []struct {
		kind  history.Kind
		files gosrc.Files
	}{
		{history.Other, language.Starter("ruby")},
		{history.Red, test("span == 2")},
		{history.StillRed, ship("def span() 0 end")},
		{history.Broken, ship("def span(")},
		{history.Green, ship("def span() 2 end")},
		{history.Refactor, ship("def size() 2 end").With(test("size == 2"))},
		{history.TestAfter, test("size == 2", "size > 0")},
		{history.Together, ship("def size() 2 end\ndef beam() 1 end").With(test("size == 2", "size > 0", "beam == 1"))},
		{history.Untested, ship("def size() 2 end\ndef beam() 1 end\ndef rest\n" + strings.Repeat("size\n", 11) + "end")},
	} {
		katatest.Commit(t, dir, string(step.kind), step.files)
	}
	katatest.Git(t, dir, "commit", "--allow-empty", "--author", "Bo <bo@example.invalid>", "-m", "other\n\nCo-authored-by: Tess <test@example.invalid>")
	timeline := replay(t, dir)
	if wantKindsAsSubjects(t, timeline, 10); !strings.HasSuffix(timeline.Summary(), "; by test 10, Bo 1") {
		t.Error(timeline.Summary())
	}
}

func TestAnAuthorWithSeveralNamesIsOnePerson(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	katatest.Init(t, dir)
	for _, author := range []string{
		"Ann Lee <me@home.invalid>", "Bo <me@other.invalid>", "sailor <7+sailor@users.invalid>",
		"ann-lee <sailor@school.invalid>", "A. Lee <7+sailor@users.invalid>",
	} {
		katatest.Git(t, dir, "commit", "--allow-empty", "--author", author, "-m", "work")
	}
	if got := replay(t, dir).ByAuthor(); got != "Ann Lee 4, Bo 1" {
		t.Error(got)
	}
}

func TestLabelsAreLeftOutWhereOneFailingTestHidesThem(t *testing.T) {
	t.Parallel()
	slowtest.Need(t, "ruby")
	dir := t.TempDir()
	katatest.Init(t, dir)
	katatest.Commit(t, dir, "begin", language.Starter("ruby").With(gosrc.Files{
		"test/ship_test.rb": "require 'test_helper'\nclass ShipTest < Minitest::Test\ndef test_a() flunk end\nend\n",
	}))
	for i := range 3 {
		katatest.Commit(t, dir, "lengthen", gosrc.Files{"lib/ship.rb": fmt.Sprint("SIZE = ", i)})
	}
	text := replay(t, dir).Text()
	if strings.Contains(text, "still red") || !strings.Contains(text, "lengthen") ||
		!strings.Contains(text, "4 commits; a test was often left failing") {
		t.Error(text)
	}
}
