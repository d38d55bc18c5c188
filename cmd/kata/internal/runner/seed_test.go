package runner_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/katatest"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/slowtest"
)

// Each of these pauses, prints a line for each source of randomness, and ends with a line that is always the same.
var randomScripts = map[string]string{
	"ruby game.rb": `require "securerandom"
require "timeout"
sleep 9
Timeout.timeout(60) { 300_000.times { Thread.pass } }
p rand, [*1..99].shuffle, [*1..99].sample(9), Random.new.rand, Random.rand, SecureRandom.hex, Time.new.to_f
srand
p rand
2.times { p Random.new(Time.now.to_i).rand }
srand 42
p rand`,
	"python3 game.py": `import datetime, random, secrets, time
time.sleep(9)
print(random.random(), random.Random().random(), secrets.token_hex(), hash("a"), datetime.datetime.now(), sep="\n")
random.seed()
print(random.random())
for _ in range(2): print(random.Random(int(time.time())).random())
random.seed(42)
print(random.random())`,
	"node game.mjs": `import { randomInt } from "node:crypto";
import vm from "node:vm";
await new Promise((done) => setTimeout(done, 9000));
const inJest = vm.runInContext("Math.random()", vm.createContext());
console.log([Math.random(), randomInt(1e9), Date.now(), Date.now(), +new Date(), inJest, +new Date(42)].join("\n"));`,
}

func linesOf(t *testing.T, f *runner.Folder, c runner.Command, seed runner.Seed) []string {
	t.Helper()
	c.Seed, c.Limits.Time = seed, 8*time.Second
	ran, err := f.Run(t.Context(), c)
	if err != nil || !ran.Success {
		t.Fatalf("%v %s\n%s", err, ran.Trouble(), ran.Output)
	}
	return strings.Split(strings.TrimSpace(ran.Output), "\n")
}

func checkSeeds(t *testing.T, f *runner.Folder, c runner.Command) {
	t.Helper()
	first, again, other := linesOf(t, f, c, 1), linesOf(t, f, c, 1), linesOf(t, f, c, 2)
	if !slices.Equal(first, again) {
		t.Errorf("one seed gave both\n%q and\n%q", first, again)
	}
	for i, line := range first {
		if isFixed := i == len(first)-1; isFixed != (line == other[i]) || slices.Contains(first[:i], line) {
			t.Errorf("line %d is wrong in\n%q and\n%q", i+1, first, other)
		}
	}
}

func TestASeedDecidesAllThatAScriptLeavesToChance(t *testing.T) {
	slowtest.Only(t)
	for command, text := range randomScripts {
		t.Run(command, func(t *testing.T) {
			args := strings.Fields(command)
			slowtest.Need(t, args[0])
			f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{args[1]: text})
			checkSeeds(t, f, runner.Command{Args: args, Unaltered: true})

			twice := runner.Command{Args: []string{"sh", "-c", command + ";" + command}, Unaltered: true}
			if lines := linesOf(t, f, twice, 1); lines[0] == lines[len(lines)/2] {
				t.Errorf("a second start in one run played the same game: %q", lines)
			}
		})
	}
}

func TestRubyFindsAFileInAnyCaseAndKeepsKataOutOfItsErrors(t *testing.T) {
	slowtest.Only(t)
	slowtest.Need(t, "ruby")
	f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{
		"game.rb":      "require './lib/board'\nrequire 'ship'\nrequire_relative 'lib/absent'",
		"lib/Board.rb": "require_relative 'CELL'\nputs 'board'", "lib/cell.rb": "puts 'cell'", "lib/Ship.rb": "puts 'ship'",
	})
	ran, err := f.Run(t.Context(), runner.Command{Args: []string{"ruby", "-w", "-Ilib", "game.rb"}, Seed: 1})
	if err != nil || !strings.HasPrefix(ran.Output, "cell\nboard\nship\n") ||
		!strings.Contains(ran.Output, "lib/absent (LoadError)") || strings.Contains(ran.Output, "kata_seed") {
		t.Errorf("%v\n%s", err, ran.Output)
	}
}

func TestTheLimitOnCPUCountsChildrenAndNotWaiting(t *testing.T) {
	slowtest.Only(t)
	slowtest.Need(t, "sh")
	f := katatest.RunFolder(t, katatest.Runner(t), nil)
	for script, want := range map[string]runner.Limit{
		"sleep 1":                         "",
		"sh -c 'while :; do :; done'; ls": runner.TimeLimit,
		"while :; do sh -c 'i=0; while [ $i -lt 9000 ]; do i=$((i+1)); done'; done": runner.TimeLimit,
	} {
		start := time.Now()
		limits := runner.Limits{CPU: 300 * time.Millisecond, Time: 30 * time.Second}
		ran, err := f.Run(t.Context(), runner.Command{Args: []string{"sh", "-c", script}, Limits: limits})
		if err != nil || ran.Stopped != want || time.Since(start) >= limits.Time {
			t.Errorf("%s: stopped by %q after %v: %v", script, ran.Stopped, time.Since(start), err)
		}
	}
}
