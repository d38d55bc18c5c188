package cli_test

import (
	"fmt"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/slowtest"
)

// example is a block of a lesson: Go under a comment that names its file, or a command with its output.
type example struct {
	step       int
	file, text string
	command    string
}

var (
	blockOrStep = regexp.MustCompile("(?ms)^## Step (\\d+)|^```(go)?\n(.*?)^```")
	timeOrLine  = regexp.MustCompile(`\d+\.\d+s|\(cached\)|\.go:\d+`)
)

func examplesIn(text string, step int) (examples []example) {
	for _, match := range blockOrStep.FindAllStringSubmatch(text, -1) {
		first, rest, _ := strings.Cut(match[3], "\n")
		switch {
		case match[1] != "":
			fmt.Sscan(match[1], &step)
		case match[2] == "go":
			examples = append(examples, example{step: step, file: strings.TrimPrefix(first, "// "), text: rest})
		case strings.HasPrefix(first, "$ "):
			examples = append(examples, example{command: first[2:], text: rest})
		}
	}
	return examples
}

// examplesOf lists the Go in a lesson and in its hints.
func examplesOf(l course.Lesson) []example {
	examples := examplesIn(l.Text(), 0)
	for _, step := range l.Steps() {
		examples = append(examples, examplesIn(strings.Join(step.Hints, "\n"), step.Number)...)
	}
	return slices.DeleteFunc(examples, func(e example) bool { return e.command != "" })
}

// typedInto does what the README says: a function replaces any of its name, and missing imports are added.
func (e example) typedInto(files gosrc.Files) gosrc.Files {
	if strings.HasPrefix(e.text, "package ") {
		return files.With(gosrc.Files{e.file: e.text})
	}
	names := gosrc.Files{"": "package p\n" + e.text}.Declared()
	text := gosrc.WithoutDeclarations(files[e.file]+"\n"+e.text, func(d gosrc.Declaration) bool {
		return d.First <= strings.Count(files[e.file], "\n") && slices.Contains(names, d.Names[0])
	})
	for _, imported := range []string{"errors", "fmt", "strconv", "strings", course.Module + "/board"} {
		if gosrc.Qualifiers(text)[path.Base(imported)] && !slices.Contains(gosrc.Imports(text), imported) {
			text = strings.Replace(text, "import ", fmt.Sprintf("import %q\nimport ", imported), 1)
		}
	}
	return files.With(gosrc.Files{e.file: text})
}

// workspaceFor makes a workspace in which only the lessons that one needs are written.
func workspaceFor(t *testing.T, l course.Lesson) string {
	dir := enrol(t, "student", nil)
	kata(t, dir, "check", fmt.Sprint(l.Number))
	for _, number := range l.Needs {
		write(dir, course.Reference().Only(course.Lessons()[number-1].Owned()))
	}
	return dir
}

func goTest(t *testing.T, dir string, args ...string) (output string, passed bool) {
	cmd := exec.Command("go", append([]string{"test"}, args...)...)
	cmd.Dir = dir
	cmd.Env = append(cmd.Environ(), "GOFLAGS=-trimpath")
	out, err := cmd.CombinedOutput()
	return string(out), err == nil
}

func eachLesson(t *testing.T, test func(*testing.T, course.Lesson)) {
	slowtest.Only(t)
	t.Parallel()
	for _, l := range course.Lessons() {
		t.Run(l.Slug, func(t *testing.T) {
			t.Parallel()
			test(t, l)
		})
	}
}

func TestExampleTestsPassOnCorrectCodeAndFailOnTheStarter(t *testing.T) {
	eachLesson(t, func(t *testing.T, l course.Lesson) {
		dir := workspaceFor(t, l)
		write(dir, course.Reference().Only(l.Owned()))
		tests := gosrc.Files{}
		for _, e := range examplesOf(l) {
			if !gosrc.IsTest(e.file) {
				continue
			}
			tests = e.typedInto(tests)
			write(dir, tests)
			if out, passed := goTest(t, dir, "./"+l.Dir); !passed {
				t.Fatalf("%s\n%s", e.text, out)
			}
		}
		write(dir, l.Starter())
		out, _ := goTest(t, dir, "./"+l.Dir)
		for _, name := range tests.Tests() {
			if !strings.Contains(out, "--- FAIL: "+name) {
				t.Errorf("%s does not fail on the starter:\n%s", name, out)
			}
		}
		if len(tests.Tests()) == 0 {
			t.Error("the lesson shows no test")
		}
	})
}

// So a refactoring is right both before and after.
func TestExampleCodeIsRightUpToItsStep(t *testing.T) {
	eachLesson(t, func(t *testing.T, l course.Lesson) {
		for _, e := range examplesOf(l) {
			if gosrc.IsTest(e.file) {
				continue
			}
			r := kata(t, enrol(t, "student", e.typedInto(solved(l))), "check", fmt.Sprint(l.Number))
			if !slices.Contains(l.Owned(), e.file) || !strings.Contains(r.out, fmt.Sprintf("done  Step %d:", e.step)) {
				t.Errorf("%s\n%s%s", e.text, r.out, r.errors)
			}
		}
	})
}

func TestTheOutputThatALessonShowsIsWhatAStudentGets(t *testing.T) {
	eachLesson(t, func(t *testing.T, l course.Lesson) {
		if !strings.Contains(l.Text(), "\n$ ") {
			return
		}
		words := func(text string) []string { return strings.Fields(timeOrLine.ReplaceAllString(text, "")) }
		dir := workspaceFor(t, l)
		work := l.Starter()
		for _, e := range examplesIn(l.Text(), 0) {
			var got string
			switch command := strings.Fields(e.command); {
			case e.command == "":
				work = e.typedInto(work)
				write(dir, work)
				continue
			case command[0] == "kata":
				got = kata(t, dir, command[1:]...).out
			default:
				got, _ = goTest(t, dir, command[2:]...)
			}
			if !slices.Equal(words(got), words(e.text)) {
				t.Errorf("%s prints:\n%s\nbut the lesson shows:\n%s", e.command, got, e.text)
			}
		}
	})
}

func TestEveryStepHasHintsAndEveryLessonAHabitARefactoringAndChoices(t *testing.T) {
	for _, l := range course.Lessons() {
		for _, want := range []string{l.Title, l.Tests()[0], "go test ./" + l.Dir + "`", "# The habit", "efactor"} {
			if !strings.Contains(l.Text(), want) {
				t.Errorf("lesson %d lacks %q", l.Number, want)
			}
		}
		for _, step := range l.Steps() {
			if len(step.Hints) != 2 || !strings.Contains(l.Text(), fmt.Sprintf("## Step %d: ", step.Number)) {
				t.Errorf("step %d of lesson %d is misnumbered, or has %d hints", step.Number, l.Number, len(step.Hints))
			}
		}
		shown := l.Choices()
		for _, step := range l.Steps() {
			shown += strings.Join(step.Hints, "")
		}
		if !window.Width(80).Holds(shown) {
			t.Errorf("a hint or a choice of lesson %d does not fit 80 columns", l.Number)
		}
		bugs := l.Bugs()
		inOrder := slices.IsSortedFunc(bugs, func(a, b course.Bug) int { return a.Step - b.Step })
		if !inOrder || bugs[0].Step == 0 || bugs[len(bugs)-1].Step != len(l.Steps()) || l.Choices() == "" {
			t.Errorf("lesson %d has no choices, or its bugs do not follow its steps", l.Number)
		}
	}
}
