package runner

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// framework is how one library of tests writes its report.
type framework struct {
	summary *regexp.Regexp // whose numbers add up to the tests that ran
	heading *regexp.Regexp // of a failure, with the test's name
	end     *regexp.Regexp // of a failure, short of the next heading

	// One of these tells a failed assertion from a crash.
	assertion, crash *regexp.Regexp
}

func inLines(pattern string) *regexp.Regexp {
	return regexp.MustCompile("(?m)" + pattern)
}

var (
	minitest = framework{
		summary:   inLines(`^(\d+) runs, \d+ assertions, `),
		heading:   inLines(`^ *(?:\d+\) )?(?:Failure|Error):\n(.+#.+?)(?: \[.*\])?:$`),
		end:       inLines(`^\d+ runs, |^rails test`),
		assertion: inLines(`\A[ \d)]*Failure|^MockExpectationError`),
	}
	rspec = framework{
		summary: inLines(`^(\d+) examples?, \d+ failures?`),
		heading: inLines(`^  \d+\) (.+)\n +(?:Failure/Error|Got \d)`),
		end:     inLines(`^Finished in `),
		crash:   inLines(`^ +[\w:]*(Error|Exception|Errno::\w+):$`),
	}
	unittest = framework{
		summary:   inLines(`^Ran (\d+) tests? in `),
		heading:   inLines(`^(?:FAIL|ERROR): (\w+ \(.*?\))`),
		end:       inLines(`^-+\nRan |^={70}`),
		assertion: inLines(`\AFAIL`),
	}
	pytest = framework{
		summary:   inLines(`^[= ]*(?:no tests ran|(?:(\d+) failed|(\d+) passed|\d+ [a-z]+|, )+) in [\d.]+s`),
		heading:   inLines(`^_+ ([A-Za-z].*) _+$`),
		end:       inLines(`^-+ Captured |^=+ \w`),
		assertion: inLines(`^E +(assert |AssertionError|Failed: )`),
	}
	nodeTest = framework{
		summary:   inLines(`^[#ℹ] tests (\d+)$`),
		heading:   inLines(`^ *(?:not ok \d+ -|✖) (.*?[^:\n])(?: \([\d.]+ms\))?$`),
		end:       inLines(`^ +(stack: \|-|\.\.\.)$|^ *[✔ℹ]`),
		assertion: inLines(`ERR_ASSERTION|AssertionError`),
	}
	jest = framework{
		summary:   inLines(`^Tests: .*?(\d+) total$`),
		heading:   inLines(`^FAIL (\S+).*\n  ● Test suite failed to run$|^  ● (.+)$`),
		end:       inLines(`\n(PASS|FAIL|Test Suites:) `),
		assertion: inLines(`\A.*\s+(expect|assert)\b`),
	}
)

var frameworks = []framework{minitest, rspec, unittest, pytest, nodeTest, jest}

// Failure is a test that did not pass, in a language other than Go.
type Failure struct {
	Name     string
	Asserted bool   // one of its assertions failed, so it did not merely crash
	Detail   string // what was printed of it
}

// count returns how many tests a report says were run.
func (f framework) count(report string) (tests int) {
	for _, match := range f.summary.FindAllStringSubmatch(report, -1) {
		for _, number := range match[1:] {
			n, _ := strconv.Atoi(number)
			tests += n
		}
	}
	return tests
}

func (f framework) failures(report string) (failures []Failure) {
	headings := f.heading.FindAllStringSubmatchIndex(report, -1)
	for i, at := range headings {
		name := string(f.heading.ExpandString(nil, "$1$2", report, at))
		if name == "Console" { // under which Jest shows what was logged
			continue
		}
		text := report[at[0]:]
		if i+1 < len(headings) {
			text = report[at[0]:headings[i+1][0]]
		}
		text = strings.TrimRight(f.end.Split(text, 2)[0], " \n")
		asserted := f.crash != nil && !f.crash.MatchString(text) || f.assertion != nil && f.assertion.MatchString(text)
		failure := Failure{Name: name, Asserted: asserted, Detail: text}
		if same := slices.IndexFunc(failures, func(other Failure) bool { return other.Name == name }); same < 0 {
			failures = append(failures, failure)
		} else if !failures[same].Asserted {
			failures[same] = failure
		}
	}
	return failures
}

// clutter matches what a failure prints that says nothing of the student's work: a place in a library, a rule
// across the page, or a time.
var clutter = inLines(`^\s*((# |from |at (.* \()?|File ")(/|<|node:|-e:).*|[-=^~_ ]*|duration_ms: .*)\n|` +
	`^<internal:.*?': `)

// gist shortens what failing tests printed. It keeps both ends, since Ruby puts the error first and Python last.
func gist(output string) string {
	lines := strings.Split(strings.TrimRight(clutter.ReplaceAllString(output+"\n", ""), "\n"), "\n")
	const first, last = 6, 7
	if len(lines) > first+1+last {
		lines = slices.Concat(lines[:first], []string{"..."}, lines[len(lines)-last:])
	}
	return strings.Join(lines, "\n")
}
