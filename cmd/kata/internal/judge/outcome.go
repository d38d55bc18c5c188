package judge

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// ending is how a run of tests came out. The exit status alone cannot say: a
// failed build, a failed test and a panic all give 1, and no tests at all give 0.
type ending int

const (
	passed ending = iota
	failed
	unbuilt
	panicked
	exited
	timedOut
	flooded
)

// outcome is one run of tests.
type outcome struct {
	ending         ending
	passes, misses []string // the tests and subtests that passed, and that did not
	detail         string   // the compiler's errors, or the first failure's output
}

// read makes sense of a test binary's output, in which the testing package
// marks its own lines with a control byte.
func read(output string, tests []string, success bool, stopped error) (o outcome) {
	var running []string
	current, logs := "", map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(output, "\x16", "\n\x16")) {
		switch words := append(strings.Fields(strings.TrimPrefix(line, "\x16")), "", "", ""); {
		case line[0] != '\x16':
			if len(logs[current]) < 2000 && words[0] != "" {
				logs[current] += line
			}
		case words[0] == "===":
			if current = words[2]; words[1] == "RUN" {
				running = append(running, current)
			}
		case words[0] == "---":
			running = slices.DeleteFunc(running, func(name string) bool { return name == words[2] })
			o.note(words[1], words[2])
		}
	}
	o.misses = append(o.misses, running...)
	if len(o.misses) > 0 {
		o.detail = logs[o.misses[0]]
	}
	_, crash, crashed := strings.Cut("\n"+strings.Replace(output, "fatal error: ", "panic: ", 1), "\npanic: ")
	unrun := slices.ContainsFunc(tests, func(name string) bool { return !strings.Contains(output, ": "+name+" (") })
	switch {
	case len(o.misses) > 0 && top(o.misses[0]) != top(o.misses[len(o.misses)-1]):
		o.ending = failed // whatever befell a later test, this came first
	case stopped == errFlood:
		o.ending, o.detail = flooded, ""
	case stopped == context.DeadlineExceeded:
		o.ending, o.detail = timedOut, ""
	case !success && strings.HasPrefix(crash, "unexpected call to os.Exit"):
		o.ending, o.detail = exited, ""
	case !success && crashed:
		o.ending, o.detail = panicked, summarise(crash)
	case unrun || !success && len(o.misses) == 0:
		o.ending = exited
	case len(o.misses) > 0:
		o.ending = failed
	}
	return o
}

// top returns the test that a subtest belongs to.
func top(test string) string {
	test, _, _ = strings.Cut(test, "/")
	return test
}

func (o *outcome) note(result, test string) {
	switch result {
	case "PASS:":
		o.passes = append(o.passes, test)
	case "FAIL:":
		o.misses = append(o.misses, test)
	}
}

// summarise keeps a panic's message, and the places in the workspace that led to it.
func summarise(crash string) string {
	message, stack, _ := strings.Cut(crash, "\n")
	message, _, _ = strings.Cut(message, " [recovered")
	for line := range strings.Lines(stack) {
		if _, place, ok := strings.Cut(line, "battleship-kata/"); ok && !strings.Contains(place, "kata_watchdog") {
			message += "\nat " + strings.Fields(place)[0]
		}
	}
	return message
}

// verdict says in plain words what went wrong in a run.
func (o outcome) verdict() string {
	test := "the run"
	if len(o.misses) > 0 {
		test = o.misses[0]
	}
	return fmt.Sprintf("%.200s", prose.Plain(map[ending]string{
		failed:   test + " fails",
		unbuilt:  "it does not compile",
		panicked: test + " panics",
		exited:   "the program exits before the tests are finished",
		timedOut: test + " never finishes: is there an endless loop?",
		flooded:  test + " floods its output: is there an endless loop?",
	}[o.ending]))
}

// details returns the start of what the run said, made safe to show.
func (o outcome) details() (lines []string) {
	for line := range strings.Lines(o.detail) {
		if len(lines) == 14 {
			return append(lines, "...")
		}
		indent := len(line) - len(strings.TrimLeft(line, " "))
		text := []rune(keepSpaces(strings.TrimSpace(line)))
		if len(text) > 240 {
			text = slices.Concat(text[:120], []rune(" ... "), text[len(text)-120:])
		}
		lines = append(lines, strings.Repeat(" ", min(indent, 16))+string(text))
	}
	return lines
}

// keepSpaces is prose.Plain for text in which spacing matters, such as a board.
func keepSpaces(line string) string {
	words := strings.Split(line, " ")
	for i, word := range words {
		words[i] = prose.Plain(word)
	}
	return strings.Join(words, " ")
}
