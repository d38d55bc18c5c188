package runner_test

import (
	"runtime"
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

func TestClearingTheScreenStartsNoProgram(t *testing.T) {
	slowtest.Only(t)
	for command, text := range map[string]string{
		"ruby game.rb":    `ENV["PATH"] = ""; puts system("clear") && Kernel.system("echo other;", err: :out)`,
		"python3 game.py": `import os; os.environ["PATH"] = ""; print(os.system("clear") or os.system("echo other") or "true")`,
	} {
		args := strings.Fields(command)
		slowtest.Need(t, args[0])
		f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{args[1]: text})
		if lines := linesOf(t, f, runner.Command{Args: args}, 1); !slices.Equal(lines, []string{"other", "true"}) {
			t.Errorf("%s printed %q", command, lines)
		}
	}
}

func TestRubyFindsAFileInAnyCaseAndKeepsKataOutOfItsErrors(t *testing.T) {
	slowtest.Only(t)
	slowtest.Need(t, "ruby")
	f := katatest.RunFolder(t, katatest.Runner(t), gosrc.Files{
		"game.rb":      "require './lib/board'\nrequire 'ship'; require 'JSON'\nrequire_relative 'lib/absent'",
		"lib/Board.rb": "require_relative 'CELL'\nputs 'board'", "lib/cell.rb": "puts 'cell'", "lib/Ship.rb": "puts 'ship'",
	})
	ran, err := f.Run(t.Context(), runner.Command{Args: []string{"ruby", "-w", "-Ilib", "game.rb"}, Seed: 1})
	if err != nil || !strings.HasPrefix(ran.Output, "cell\nboard\nship\ngame.rb:3:") ||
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

func TestTestsThatWaitForEverAreStoppedLongBeforeTheClockWould(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells of the processor's time as it is used")
	}
	f := katatest.RunFolder(t, katatest.Runner(t), nil)
	const script = "i=0; while [ $i -lt 90000 ]; do i=$((i+1)); done; sleep 100"
	ran, err := f.Run(t.Context(), runner.Command{Args: []string{"sh", "-c", script}, Limits: runner.LimitsFor(time.Minute)})
	if err != nil || ran.Stopped != runner.TimeLimit {
		t.Errorf("stopped by %q: %v", ran.Stopped, err)
	}
}

const randomGo = `package main
import (secure "crypto/rand"; "fmt"; old "math/rand"; "math/rand/v2"; "time")
var early = rand.Int()
func main() {
	time.Sleep(9 * time.Second)
	if deadline := time.Now().Add(time.Minute); time.Until(deadline).Round(time.Minute) != time.Minute { panic(deadline) }
	now := time.Now()
	for _, value := range []any{early, rand.Perm(20), old.Int(), secure.Text(), now.UnixNano(),
		time.Now().Unix(), time.Now().Unix(), old.New(old.NewSource(42)).Int()} {
		fmt.Println(value)
	}
}
`

func TestASeedDecidesWhatGoLeavesToChance(t *testing.T) {
	slowtest.Only(t)
	r := katatest.Runner(t)
	files := gosrc.Files{"go.mod": "module game\ngo 1.26\n", "main.go": randomGo}
	f := katatest.RunFolder(t, r, nil)
	p, err := f.Build(t.Context(), runner.Source{Files: files, Own: files}, runner.Target{Dir: ".", Vet: true})
	if err != nil || p.Complaints != "" {
		t.Fatal(err, p.Complaints)
	}
	checkSeeds(t, f, p.Command())
}

func TestSeededGoTestsKeepTheirOwnSeedAndTheirCoverage(t *testing.T) {
	slowtest.Only(t)
	files := gosrc.Files{
		"go.mod":  "module game\ngo 1.21\n",
		"game.go": "package game\nimport \"time\"\nfunc Pause() { time.Sleep(time.Hour); print() }",
		"game_test.go": `package game
import ("math/rand"; "testing")
func TestFixed(t *testing.T) { Pause(); defer rand.Seed(rand.Int63()); rand.Seed(42); if rand.Intn(100) != 5 { t.Fail() } }
func TestRandom(t *testing.T) { t.Error(rand.Int()) }`,
	}
	source := runner.Source{Files: files, Own: files}
	m, err := katatest.Runner(t).NewModule(t.Context(), source)
	if err != nil {
		t.Fatal(err)
	}
	var details []string
	for _, seed := range []runner.Seed{1, 1, 2} {
		r, err := m.Test(t.Context(), runner.Trial{Source: source, Judged: files, Time: runner.TestTime, Vet: true, Seed: seed})
		if err != nil || len(r.Passed) != 1 || r.Coverage() != 1 {
			t.Fatalf("%v: %+v", err, r)
		}
		details = append(details, r.Detail)
	}
	if details[0] != details[1] || details[0] == details[2] {
		t.Errorf("seeds 1, 1 and 2 gave %q", details)
	}
}
