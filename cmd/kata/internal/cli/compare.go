package cli

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// compare shows the reference beside a student's answer, once that passes.
func (k lessonTrack) compare(ctx context.Context, args []string) error {
	l := k.lesson(args)
	report, files, err := k.judge(ctx, l)
	if err != nil {
		return err
	}
	if !report.Passed() {
		return fmt.Errorf("our answer to lesson %d is shown once yours passes all four checks. "+
			"To see what is left, run: kata check %[1]d", l.Number)
	}
	fmt.Fprintf(k.stdout, "Lesson %d: %s\n", l.Number, l.Title)
	yours := judge.Code(l, files)
	ours := course.Reference().Only(l.Owned())
	asked := l.Starter().Declared()
	for _, starter := range l.Owned() {
		for _, fn := range gosrc.FunctionsIn(l.Starter()[starter]) {
			isIt := func(name string) bool { return name == gosrc.FullName(fn) }
			showPair(k.stdout, gosrc.FullName(fn), yours.Quote(isIt), ours.Quote(isIt))
		}
	}
	isHelper := func(name string) bool { return !slices.Contains(asked, name) }
	showPair(k.stdout, "Helpers", yours.Quote(isHelper), ours.Quote(isHelper))
	testsHere := files.In(l.Dir).Where(gosrc.IsTest)
	showPair(k.stdout, "Tests", quoteTests(judge.TestFiles(l, files), testsHere),
		quoteTests(l.ReferenceTests().Only(l.Tests()), l.ReferenceTests()))
	return k.say("\n== Our choices ==\n\n%s\nYours passes the same checks. Take what you like, and keep the rest.\n%s",
		l.Choices(), nextLesson(l))
}

// quoteTests returns all that some test files declare, and then what they use from the rest of a package's.
func quoteTests(tests, all gosrc.Files) string {
	text := tests.Quote(func(string) bool { return true })
	used := map[string]bool{}
	helpers := ""
	for before := -1; len(used) > before; {
		before = len(used)
		maps.Copy(used, gosrc.Files{"": "package p\n" + text + helpers}.Mentioned())
		helpers = all.Without(tests).Quote(func(name string) bool { return used[name] })
	}
	return text + helpers
}

// showPair prints two pieces of Go: in two columns if the window holds them, and otherwise one below the other.
func showPair(out io.Writer, title, yours, ours string) {
	if yours == "" && ours == "" {
		return
	}
	left := shownLines("Yours:", yours)
	right := shownLines("Ours:", ours)
	fmt.Fprintf(out, "\n== %s ==\n\n", title)
	const divider = " | "
	leftWidth := widest(left)
	width := window.Of(out)
	if width == window.Unlimited || leftWidth+len(divider)+widest(right) >= int(width) {
		fmt.Fprintf(out, "%s\n\n%s\n", strings.Join(left, "\n"), strings.Join(right, "\n"))
		return
	}
	rows := max(len(left), len(right))
	left = append(left, make([]string, rows-len(left))...)
	right = append(right, make([]string, rows-len(right))...)
	for i := range rows {
		fmt.Fprintf(out, "%-*s%s%s\n", leftWidth, left[i], divider, right[i])
	}
}

func shownLines(heading, code string) []string {
	code = cmp.Or(code, "(none)")
	lines := []string{heading}
	for line := range strings.Lines(strings.TrimSpace(code)) {
		lines = append(lines, runner.Line(strings.ReplaceAll(line, "\t", "    ")))
	}
	return lines
}

func widest(lines []string) (width int) {
	for _, line := range lines {
		width = max(width, utf8.RuneCountInString(line))
	}
	return width
}
