package project_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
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
	if report.Total() != 10 || report.OutOf() != 10 || report.Status() != judge.Passed {
		t.Errorf("%v of %v:\n%s", report.Total(), report.OutOf(), report.Page())
	}
}

func TestAGuessThatDoesNotStartGivesWayToOneThatDoes(t *testing.T) {
	t.Parallel()
	slowtest.Need(t, "ruby")
	const start = "require './lib/game'; Game.new.start"
	game := gosrc.Files{"lib/game.rb": "class Game; def start() = (puts 'p or q?'; gets) end"}
	for want, files := range map[string]gosrc.Files{
		"ruby ./lib/runner.rb":    {"lib/runner.rb": start, "old_runner.rb": start + "_soon"},
		"ruby -C lib ./runner.rb": {"lib/runner.rb": strings.Replace(start, "lib/", "", 1)},
		"ruby ./main.rb":          {"main.rb": "puts 'p?'; gets"}, // which loads none of the classes yet
		"ruby ./runner.rb":        {"runner.rb": start + "_soon", "lib/runner.rb": start + "_later"},
	} {
		wantPage(t, judgeUpTo(t, game.With(files), accept.Menu), "so it was played with: "+want)
	}
}

// row is one function in each language. A test of its top notices two of its seven faults, and is crashed by a third.
var row = gosrc.Files{
	"lib/row.rb": "# 1 < 2\nclass Row < Object\n  def self.ok?(n)\n    [n].fetch(0)\n    n >= 0 && n < 4 && 'a < b'\n  end\nend\n",
	"row.py":     "# 1 < 2\ndef ok(n):\n    [n][0]\n    return n >= 0 and n < 4 and 'a < b'\n",
	"row.js":     "// 1 < 2\nexports.ok = (n) => [n][0].toString() ? n >= 0 && n < 4 && 'a < b' : null;\n",
}

// Each has that test, and one that is wrong. The game is a script of the shell's, which is quick to fail.
func TestTestsAreJudgedInEachLanguageAndFramework(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for name, c := range map[string]struct {
		code, wrong string
		files       gosrc.Files
	}{
		"minitest": {"lib/row.rb", "RowTest#test_wrong", language.Starter("ruby").With(gosrc.Files{"test/row_test.rb": `require "test_helper"
require "minitest/pride"
require "row"
class RowTest < Minitest::Test
  def test_top() assert Row.ok?(0) end
  def test_wrong() assert_equal 15, 4 * 4 end
end`})},
		"rspec": {"lib/row.rb", `"Row is wrong"`, gosrc.Files{"spec/row_spec.rb": `require "row"
require "stringio"
describe Row do
  it("has a top") { $stdin = StringIO.new("0"); expect(Row.ok?(Integer(gets))).to be_truthy }
  it("is wrong") { expect(4 * 4).to eq 15 }
end`}},
		"unittest": {"row.py", `"test_wrong (test_row.Row`, language.Starter("python").With(gosrc.Files{"test_row.py": `import unittest, row
class Row(unittest.TestCase):
    def test_top(self): self.assertTrue(row.ok(0))
    def test_wrong(self): self.assertEqual(4 * 4, 15)`})},
		"pytest": {"row.py", "test_wrong", gosrc.Files{"tests/test_row.py": `import row
def test_wrong(): assert pow(4, 2) == 15
def test_top(): assert row.ok(0)`}},
		"node": {"row.js", "wrong", language.Starter("javascript").With(gosrc.Files{"row.test.js": `const assert = require("node:assert");
require("node:test")("top", () => assert.ok(require("./row.js").ok(0)));
require("node:test")("wrong", () => assert.equal(4 * 4, 15));`})},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := judgeUpTo(t, c.files.With(row.Only([]string{c.code})).With(gosrc.Files{"RUN": "true"}), accept.End)
			wantPage(t, report, "FAIL  tests       "+c.wrong, "they notice 2 of 6 small faults", "1 more fault only crashed",
				"All 4 are on these lines:\n  "+c.code+": ", "15", "16")
			if page := report.Page(); report.OutOf() != 10 || strings.Contains(page, "?[") || strings.Contains(page, "/usr/") {
				t.Errorf("it is out of %d:\n%s", report.OutOf(), page)
			}
		})
	}
}

// counter is a game in Ruby, with notes that nothing loads. Its faults crash, loop for ever, or give a wrong answer.
func counter(test string) gosrc.Files {
	return gosrc.Files{
		"runner.rb":    "require './lib/count'",
		"RUN":          "true runner.rb", // which is quick to fail
		"lib/count.rb": "def count(to)\n  n = [0].fetch(0)\n  n += 1 until n == to\n  n\nend\n",
		"lib/notes.rb": "def idea(a) = a + 1",
		"test/count_test.rb": "require 'minitest/autorun'\nrequire './lib/count'\n" +
			"class CountTest < Minitest::Test\n  def test_count() " + test + " end\nend",
	}
}

func TestTestsThatNoticeEveryFaultEarnItAllAndCrashesEarnNothing(t *testing.T) {
	t.Parallel()
	wantPage(t, judgeTuring(t, counter("assert_equal [3, 0], [count(3), count(0)]")), "pass  tests", "100%")
	wantPage(t, judgeTuring(t, counter("count(3); assert true")), "they notice 0 of 2 small faults", "3 more faults only crashed")
}

func TestATestThatPassesByLuckIsSetAsideAtEveryJudging(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	files := counter("assert_equal 3, count(3) end\n16.times { |i| define_method(\"test_luck_#{i}\") { assert rand(4) > 0 } }\ndef helper()")
	first, second := judgeTuring(t, files), judgeTuring(t, files)
	if wantPage(t, first, "is set aside", "they notice 1 of 2"); !slices.Equal(first.Notes(), second.Notes()) {
		t.Errorf("first:\n%s\nand then:\n%s", first.Page(), second.Page())
	}
}

func TestACommandThatRunsNoTestSaysSoAndWhatToDo(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	const test = "import row\ndef test_top():\n    assert row.ok(0)\n"
	for want, files := range map[string]gosrc.Files{
		"pytest -q test_row.py":        language.Starter("python").With(gosrc.Files{"test_row.py": test}),
		"begin the name of each test":  {"test_row.py": "import pytest\n" + strings.Replace(test, "test_", "", 1)},
		"with: ruby, and every test f": language.Starter("ruby").With(gosrc.Files{"test/test_row.rb": "assert true"}),
	} {
		report := judgeUpTo(t, files.With(row).With(gosrc.Files{"RUN": "true"}), accept.End)
		wantPage(t, report, "FAIL  tests       the test command runs none of your tests", want)
	}
}

func TestALongTracebackIsShownWithItsError(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	code := "def f0(): return [][0]\n"
	for i := range 20 {
		code += fmt.Sprintf("def f%d(): return f%d()\n", i+1, i)
	}
	files := gosrc.Files{"deep.py": code, "test_deep.py": "import deep\nassert deep.f20()", "RUN": "true", "TEST": "python3 test_deep.py"}
	wantPage(t, judgeUpTo(t, files, accept.End), `File "./deep.py", line 1, in f0`, "IndexError: list index out of range")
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
		"gem install no_such_mock":  {"game.rb": "", "test/a_test.rb": "require 'no_such_mock'\nassert true"},
		"pip install no_such_egg":   {"game.py": "import no_such_egg"},
		"the program no-such-say":   {"game.rb": "puts 'Hi'; gets; `no-such-say hello`"},
		"the program no-such-play":  {"game.py": "import subprocess; subprocess.run(['no-such-play'])"},
		"the program no-such-beep":  {"game.js": "require('child_process').execFileSync('no-such-beep')"},
		"npm install":               {"game.js": "require('no-such-package')"},
		"the program no-such-tool":  {"game.rb": "", "test/a_test.rb": "assert", "TEST": "no-such-tool test"},
	} {
		report := judgeUpTo(t, files, accept.End)
		if wantPage(t, report, "this machine lacks", want); report.Status() != judge.Unreadable {
			t.Errorf("%s: it is %s", want, report.Status())
		}
	}
	if silent := judgeUpTo(t, gosrc.Files{"lib/board.rb": "class Board; end"}, accept.End); silent.Works.IsMarked() {
		t.Error("a script that may not be the game was marked as if it were")
	}
	slip := judgeUpTo(t, gosrc.Files{"game.rb": "require 'board'", "lib/board.rb": ""}, accept.End)
	if slip.Status() != judge.Failed {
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
