package project_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/mutant"
	"github.com/battleship/battleship/cmd/kata/internal/project"
	"github.com/battleship/battleship/rules/slowtest"
)

func judgeTuring(t testing.TB, files gosrc.Files) project.Report {
	t.Helper()
	slowtest.Need(t, "ruby")
	b, _ := brief.Named("turing")
	report, err := project.Judge(t.Context(), katatest.Runner(t), project.Work{Files: files, Brief: b}, accept.End, project.Unwatched())
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func TestAFinishedProjectFromTuringsClassEarnsFullMarks(t *testing.T) {
	t.Parallel()
	report := judgeTuring(t, katatest.Solution("ruby"))
	wantPage(t, report, "so it was played with: ruby ./battleship_runner.rb", "and 60% is enough", "lib/game.rb:")
	if report.Total() != 10 || report.OutOf() != 10 || report.Status() != project.Passed {
		t.Errorf("%v of %v:\n%s", report.Total(), report.OutOf(), report.Page())
	}
}

// Each of these has the same function, and a test that notices two of its six faults. The game
// is a script of the shell's, which is quick to fail.
func TestTestsAreJudgedInEachLanguageAndFramework(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const (
		ruby   = "# 1 < 2\nclass Row < Object\n  def self.ok?(n)\n    n >= 0 && n < 4 && 'a < b'\n  end\nend\n"
		python = "# 1 < 2\ndef ok(n):\n    return n >= 0 and n < 4 and 'a < b'\n"
		node   = "// 1 < 2\nexports.ok = (n) => n >= 0 && n < 4 && 'a < b';\n"
	)
	for name, files := range map[string]gosrc.Files{
		"minitest": language.Starter("ruby").With(gosrc.Files{"lib/row.rb": ruby, "test/row_test.rb": `require "test_helper"
require "row"
class RowTest < Minitest::Test
  def test_top() assert Row.ok?(0) end
end`}),
		"rspec": {"lib/row.rb": ruby, "spec/row_spec.rb": "require 'row'\ndescribe(Row) { it('has a top') { expect(Row.ok?(0)).to be_truthy } }"},
		"unittest": language.Starter("python").With(gosrc.Files{"row.py": python, "test_row.py": "import unittest, row\n" +
			"class Row(unittest.TestCase):\n    def test_top(self):\n        self.assertTrue(row.ok(0))\n"}),
		"pytest": {"row.py": python, "tests/test_row.py": "import row\ndef test_top():\n    assert row.ok(0)\n"},
		"node": language.Starter("javascript").With(gosrc.Files{"row.js": node, "row.test.js": "const assert = require('node:assert');\n" +
			"require('node:test')('top', () => assert.ok(require('./row.js').ok(0)));\n"}),
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := judge(t, files.With(gosrc.Files{"RUN": "true"}), accept.End)
			wantPage(t, report, "pass  tests       the test command passes", "they notice 2 of 6 small faults", "n < 4", "+ ")
			if report.OutOf() != 10 {
				t.Errorf("it is out of %d", report.OutOf())
			}
		})
	}
}

func TestARedFileOfTestsIsSetAsideAndTheRestCount(t *testing.T) {
	t.Parallel()
	files := katatest.Solution("ruby").Only([]string{"lib/cell.rb", "lib/ship.rb", "test/cell_test.rb"})
	report := judgeTuring(t, files.With(gosrc.Files{"RUN": "true", "test/turn_test.rb": "require 'turn'\nassert Turn"}))
	wantPage(t, report, "FAIL  tests       the test command fails", "test/turn_test.rb is set aside", "pass  tested")
}

func TestWhatThisMachineLacksIsNeverAMark(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for want, files := range map[string]gosrc.Files{
		"gem install no_such_gem":   {"game.rb": "require 'no_such_gem'"},
		"gem install no_such_style": {"game.rb": "", "Gemfile": "gem 'no_such_style'", "test/a_test.rb": "require 'no_such_style'"},
		"pip install no_such_egg":   {"game.py": "import no_such_egg"},
		"npm install":               {"game.js": "require('no-such-package')"},
		"the program no-such-tool":  {"game.rb": "", "test/a_test.rb": "assert", "TEST": "no-such-tool test"},
	} {
		report := judge(t, files, accept.End)
		if wantPage(t, report, "this machine lacks", want); report.Status() != project.Unreadable {
			t.Errorf("%s: it is %s", want, report.Status())
		}
	}
	slip := judge(t, gosrc.Files{"game.rb": "require 'board'", "lib/board.rb": ""}, accept.End)
	if slip.Status() != project.Failed {
		t.Errorf("a file of its own that it does not find leaves it %s", slip.Status())
	}
}

// BenchmarkRuby judges the Ruby solution, with enough copies of its classes and their tests to make
// 500 lines of code.
func BenchmarkRuby(b *testing.B) {
	files := katatest.Solution("ruby")
	for i := range 2 {
		for name, text := range files.Only(strings.Fields("lib/board.rb lib/cell.rb lib/ship.rb lib/computer.rb test/board_test.rb test/cell_test.rb test/computer_test.rb")) {
			var renames []string
			for _, class := range strings.Fields("Board Cell Ship Computer") {
				file := strings.ToLower(class) + `"`
				renames = append(renames, class, fmt.Sprint(class, i), file, fmt.Sprint(strings.ToLower(class), i, `"`))
			}
			files[strings.NewReplacer("_test.rb", fmt.Sprint(i, "_test.rb"), ".rb", fmt.Sprint(i, ".rb")).Replace(name)] = strings.NewReplacer(renames...).Replace(text)
		}
	}
	lines := 0
	for _, text := range language.Code(files) {
		lines += strings.Count(text, "\n")
	}
	for b.Loop() {
		report := judgeTuring(b, files)
		b.ReportMetric(float64(lines), "lines")
		b.ReportMetric(float64(report.Tested.Mutants.Judged()), "faults")
		b.ReportMetric(float64(report.Tested.Mutants.Count(mutant.Unjudged)), "unsampled")
		b.ReportMetric(report.Total(), "points")
	}
}
