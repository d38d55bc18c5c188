package judge

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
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
	differed // the tests passed, but the probe's answers are not the reference's
)

// outcome is one run of tests.
type outcome struct {
	ending         ending
	passes, misses []string      // the tests and subtests that passed, and that did not
	detail         string        // the compiler's errors, or the first failure's output
	answers        string        // the probe's, if it ran
	worked         time.Duration // on the processor
}

// read makes sense of a test binary's output and of how it ended.
func read(output string, tests []string, success bool, stopped error) outcome {
	o := readTests(output)
	_, crash, crashed := strings.Cut("\n"+strings.Replace(output, "fatal error: ", "panic: ", 1), "\npanic: ")
	unrun := slices.ContainsFunc(tests, func(name string) bool { return !strings.Contains(output, ": "+name+" (") })
	switch {
	case len(o.misses) > 0 && top(o.misses[0]) != top(o.misses[len(o.misses)-1]):
		o.ending = failed // whatever befell a later test, this came first
	case stopped == contain.ErrFlood:
		o.end(flooded, "")
	case stopped == contain.ErrLate:
		o.end(timedOut, "")
	case !success && strings.HasPrefix(crash, "unexpected call to os.Exit"):
		o.end(exited, "")
	case !success && crashed:
		o.end(panicked, summarise(crash))
	case len(o.misses) > 0 && strings.Contains(output, "\x16--- FAIL: "+o.misses[0]):
		o.ending = failed
	case unrun || !success:
		o.ending = exited
	}
	return o
}

func (o *outcome) end(how ending, detail string) {
	o.ending = how
	o.detail = detail
}

// readTests follows the lines that the testing package marks as its own with a
// control byte. A test that never ended is a miss.
func readTests(output string) (o outcome) {
	var running []string
	var current string
	logs := map[string]string{}
	for line := range strings.Lines(strings.ReplaceAll(output, "\x16", "\n\x16")) {
		rest, marked := strings.CutPrefix(line, "\x16")
		if !marked {
			if len(logs[current]) < 2000 && strings.TrimSpace(line) != "" {
				logs[current] += line
			}
			continue
		}
		var frame, event, test string
		fmt.Sscan(rest, &frame, &event, &test)
		if frame == "===" {
			current = test
		}
		if event == "RUN" {
			running = append(running, test)
		}
		if frame == "---" {
			running = slices.DeleteFunc(running, func(name string) bool { return name == test })
			o.note(event, test)
		}
	}
	o.misses = append(o.misses, running...)
	if len(o.misses) > 0 {
		o.detail = logs[o.misses[0]]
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
		_, place, ours := strings.Cut(line, "battleship-kata/")
		if ours && !strings.Contains(place, "kata") {
			message += "\nat " + strings.Fields(place)[0]
		}
	}
	return message
}

// verdict says in plain words what went wrong in a run.
func (o outcome) verdict() string {
	test := "the run"
	if len(o.misses) > 0 {
		test = strings.TrimPrefix(o.misses[0], course.ReferencePrefix)
	}
	verdicts := map[ending]string{
		failed:   test + " fails",
		differed: "your code gives a wrong answer",
		unbuilt:  "it does not compile",
		panicked: test + " panics",
		exited:   "the program exits before the tests are finished",
		timedOut: test + " never finishes: is there an endless loop?",
		flooded:  test + " floods its output: is there an endless loop?",
	}
	return fmt.Sprintf("%.200s", prose.Plain(verdicts[o.ending]))
}

// details returns the start of what the run said, made safe to show.
func (o outcome) details() []string {
	return contain.Excerpt(o.detail)
}
