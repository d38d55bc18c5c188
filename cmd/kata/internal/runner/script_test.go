package runner_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

func runScript(t *testing.T, files gosrc.Files, s runner.Script) (*runner.Folder, runner.ScriptResults) {
	t.Helper()
	folder, err := katatest.Runner(t).NewFolder(files)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(folder.Close)
	results, err := folder.RunScript(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return folder, results
}

// These are the reports that the tests of package project cannot get from a real run.
func TestAReportSaysWhichTestsFailedAndHow(t *testing.T) {
	t.Parallel()
	cat := slowtest.Need(t, "cat")
	for want, report := range map[string]string{
		"3 ran; row › top true; row › end false; ./later.test.js false": `FAIL ./row.test.js
  ● Console

    console.log
  ● row › top

    ` + "\x1b[2mexpect(\x1b[22m" + `received).toBe(expected)

  ● row › end

    TypeError: ok is not a function

    > 2 | expect(ok(3)).toBe(true)

FAIL ./later.test.js
  ● Test suite failed to run

    Cannot find module './later' from 'later.test.js'

Test Suites: 2 failed, 2 total
Tests:       2 failed, 1 passed, 3 total
`,
		"2 ran; top true; end false": `✖ top (1.5ms)
✖ end (0.2ms)
ℹ tests 2

✖ failing tests:

✖ top (1.5ms)
  AssertionError [ERR_ASSERTION]: 16 == 15
✖ end (0.2ms)
  TypeError: ok is not a function
`,
		"1 ran; Ship is expected to eq #<Ship> true": `  1) Ship is expected to eq #<Ship:0x00007f6aaefbabb0>
     Failure/Error: it { is_expected.to eq Ship.new }

Finished in 0.01 seconds
1 example, 1 failure
`,
	} {
		script := runner.Script{Command: []string{cat, "report"}, Time: runner.TestTime, Unaltered: true}
		_, results := runScript(t, gosrc.Files{"report": report}, script)
		got := fmt.Sprint(results.Ran, " ran")
		for _, f := range results.Failures {
			got += fmt.Sprint("; ", f.Name, " ", f.Asserted)
		}
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestRubyIsStartedOnceForManyRunsThatLeaveNoTrace(t *testing.T) {
	t.Parallel()
	slowtest.Need(t, "ruby")
	const test = `print defined?(Shellwords) ? "early " : "late ", rand(10**9), $left.inspect, File.exist?("left")
require "shellwords"
$left = File.write("left", "")
`
	script := runner.Script{Command: []string{"ruby", "test.rb"}, Time: runner.TestTime, Seed: 1, Unaltered: true}
	folder, usual := runScript(t, gosrc.Files{"test.rb": test}, script)
	tests, err := folder.Repeat(t.Context(), script, usual)
	if err != nil {
		t.Fatal(err)
	}
	defer tests.Close()
	for _, mishap := range []string{"exit 1", "loop {}", "loop { ($food ||= []) << \"x\" * 10**8 }"} {
		bad, err := tests.Run(t.Context(), gosrc.Files{"test.rb": test + mishap})
		if err != nil || bad.Green() || bad.Stopped != strings.Contains(mishap, "loop") {
			t.Errorf("%s: got %+v, %v", mishap, bad, err)
		}
		next, err := tests.Run(t.Context(), gosrc.Files{"test.rb": test})
		if want := strings.Replace(usual.Output, "late", "early", 1); err != nil || !next.Green() || next.Output != want {
			t.Errorf("after %s: got %q, %v, want %q", mishap, next.Output, err, want)
		}
	}
}
