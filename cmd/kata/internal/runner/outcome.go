package runner

import (
	"fmt"
	"slices"
	"strings"
)

// Ending is how a run of tests came out. The exit status alone cannot say: a
// failed build, a failed test and a panic all give 1, and no tests at all give 0.
type Ending int

// The endings.
const (
	Passed Ending = iota
	Failed
	Unbuilt
	Panicked
	Exited
	PastLimit
)

// Outcome is one run of tests.
type Outcome struct {
	Result
	Ending         Ending
	Passes, Misses []string // the tests and subtests that passed, and that did not
	Detail         string   // the compiler's errors, or the first failure's output
}

// withoutErrorMarks drops the bytes that Go 1.27 puts around a test's errors, and undoes its
// escaping of them.
var withoutErrorMarks = strings.NewReplacer("\x1b\x1b", "\x1b", "\x1b\x16", "?", "\x0f", "", "\x0e", "")

// outcomeOf makes sense of a test program's output and of how it ended.
func outcomeOf(ran Result, t Tests) Outcome {
	ran.Output = withoutErrorMarks.Replace(ran.Output)
	o := readTests(ran.Output)
	_, crash, crashed := strings.Cut("\n"+strings.Replace(ran.Output, "fatal error: ", "panic: ", 1), "\npanic: ")
	crashed = crashed && !ran.Success
	isUnrun := func(name string) bool { return !strings.Contains(ran.Output, ": "+name+" (") }
	if crashed && strings.HasPrefix(crash, "test timed out") {
		ran.Stopped = TimeLimit
	}
	switch {
	case len(o.Misses) > 0 && TopTest(o.Misses[0]) != TopTest(o.Misses[len(o.Misses)-1]):
		o.Ending = Failed // whatever befell a later test, this came first
	case ran.Stopped != "":
		o.end(PastLimit, strings.TrimSpace(placesIn(crash, t.Program.sourceRoot)))
	case crashed && strings.HasPrefix(crash, "unexpected call to os.Exit"):
		o.end(Exited, "")
	case crashed:
		message, _, _ := strings.Cut(crash, "\n")
		message, _, _ = strings.Cut(message, " [recovered")
		o.end(Panicked, message+placesIn(crash, t.Program.sourceRoot))
	case len(o.Misses) > 0 && strings.Contains(ran.Output, "\x16--- FAIL: "+o.Misses[0]):
		o.Ending = Failed
	case len(o.Misses) > 0 || slices.ContainsFunc(t.Names, isUnrun) || !ran.Success:
		o.Ending = Exited
	}
	o.Result = ran
	o.Output = "" // which may be large, and has been read
	return o
}

func (o *Outcome) end(how Ending, detail string) {
	o.Ending = how
	o.Detail = detail
}

// readTests follows the lines that the testing package marks as its own with a
// control byte. A test that never ended is a miss.
func readTests(output string) (o Outcome) {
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
	o.Misses = append(o.Misses, running...)
	if len(o.Misses) > 0 {
		o.Detail = logs[o.Misses[0]]
	} else if len(o.Passes) == 0 {
		o.Detail = logs[""] // of their set-up
	}
	return o
}

// TopTest returns the test that a subtest belongs to.
func TopTest(test string) string {
	test, _, _ = strings.Cut(test, "/")
	return test
}

func (o *Outcome) note(result, test string) {
	switch result {
	case "PASS:":
		o.Passes = append(o.Passes, test)
	case "FAIL:":
		o.Misses = append(o.Misses, test)
	}
}

// placesIn returns a line for each place in a stack trace that is in the student's module.
func placesIn(stack, sourceRoot string) (places string) {
	for line := range strings.Lines(stack) {
		place, isOwn := strings.CutPrefix(line, "\t"+sourceRoot)
		place, _, _ = strings.Cut(strings.TrimSpace(place), " +0x")
		if isOwn && !strings.Contains(place, "kata") && len(places) < 2000 {
			places += "\nat " + place
		}
	}
	return places
}

// Note says what tests that passed were not let do, if anything.
func (o Outcome) Note() string {
	if o.Ending != Passed || o.Trouble() == "" {
		return ""
	}
	return "Your test " + o.Trouble() + ". That was refused, though it still passed."
}

// Breach says which rule of the sandbox made the tests fail, if any did. A loop that never
// ends, or prints for ever, is left for the caller to describe.
func (o Outcome) Breach() string {
	isLoop := o.Stopped == TimeLimit || o.Stopped == OutputLimit
	isOfLaterTest := o.Stopped != "" && o.Ending != PastLimit
	if o.Ending == Passed || isLoop || isOfLaterTest || o.Trouble() == "" {
		return ""
	}
	return "your test " + o.Trouble()
}
