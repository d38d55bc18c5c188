package gotool

import (
	"cmp"
	"encoding/json"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// event is a line of go test -json.
type event struct {
	Action, Package, Test, Output, FailedBuild string
}

// SetUp stands for a test, where a package fails outside any.
const SetUp = "the tests' set-up"

// reading is go test's events, so far.
type reading struct {
	Results
	complaints string
	running    map[Test]bool
	tracing    map[Test]bool
	logs       map[Test]string
}

func readEvents(ran contain.Result, module string) Results {
	r := reading{running: map[Test]bool{}, tracing: map[Test]bool{}, logs: map[Test]string{}}
	for line := range strings.Lines(ran.Output) {
		var e event
		if json.Unmarshal([]byte(line), &e) != nil {
			r.complaints += line // the go command's own
			continue
		}
		r.note(e, Test{dirOf(e.Package, module), cmp.Or(e.Test, SetUp)})
	}
	r.Failed = slices.AppendSeq(r.Failed, maps.Keys(r.running))
	slices.SortStableFunc(r.Failed, func(a, b Test) int { return cmp.Compare(a.Dir, b.Dir) })
	slices.Sort(r.Unbuilt)
	r.Stopped = r.Stopped || ran.Stopped != nil
	if len(r.Unbuilt) > 0 || !ran.Success && len(r.Failed) == 0 {
		r.Detail = Complaints(r.complaints)
		r.Broken = len(r.Unbuilt) == 0 || blamesCode(r.Detail)
	} else if len(r.Failed) > 0 {
		r.Detail = r.logOf(r.Failed[0])
	}
	return r.Results
}

func (r *reading) note(e event, test Test) {
	switch {
	case e.Action == "build-output":
		r.complaints += e.Output
	case e.Action == "output":
		r.log(test, e.Output)
	case e.FailedBuild != "":
		r.Unbuilt = append(r.Unbuilt, test.Dir)
	case e.Action == "fail" && e.Test == "" && r.hasFailureIn(test.Dir):
	case e.Action == "fail":
		delete(r.running, test)
		r.Failed = append(r.Failed, test)
	case e.Test == "":
	case e.Action == "run":
		r.running[test] = true
	case e.Action == "pass":
		delete(r.running, test)
		r.Passed = append(r.Passed, test)
	case e.Action == "skip":
		delete(r.running, test)
	}
}

// ownFrame matches a line of a stack trace that is in the student's module, whose paths are relative.
var ownFrame = regexp.MustCompile(`^\t([^/_][^:]*\.go:\d+)`)

// log keeps what a test prints. Of a stack trace it keeps only the student's own lines.
func (r *reading) log(test Test, line string) {
	r.Stopped = r.Stopped || strings.HasPrefix(line, "panic: test timed out")
	r.tracing[test] = r.tracing[test] || strings.HasPrefix(line, "goroutine ")
	if r.tracing[test] {
		frame := ownFrame.FindStringSubmatch(line)
		if frame == nil || strings.Contains(line, "zz_kata") {
			return
		}
		line = frame[1] + "\n"
	}
	trimmed := strings.TrimSpace(line)
	isFraming := strings.HasPrefix(trimmed, "=== ") || strings.HasPrefix(trimmed, "--- ") || noise.MatchString(line)
	if !isFraming && trimmed != "" && len(r.logs[test]) < 2000 {
		r.logs[test] += line
	}
}

// logOf looks to the test's parents too, since a panic is logged under the outermost.
func (r *reading) logOf(test Test) string {
	outermost, _, _ := strings.Cut(test.Name, "/")
	return cmp.Or(r.logs[test], r.logs[Test{test.Dir, outermost}])
}

func (r *reading) hasFailureIn(dir string) bool {
	all := slices.AppendSeq(slices.Clone(r.Failed), maps.Keys(r.running))
	return slices.ContainsFunc(all, func(t Test) bool { return t.Dir == dir })
}

func blamesCode(complaints string) bool {
	return slices.ContainsFunc(position.FindAllStringSubmatch(complaints, -1), func(match []string) bool {
		return gosrc.IsCode(match[1])
	})
}

func dirOf(importPath, module string) string {
	return cmp.Or(strings.TrimPrefix(strings.TrimPrefix(importPath, module), "/"), ".")
}
