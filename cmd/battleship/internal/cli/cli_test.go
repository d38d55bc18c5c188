package cli_test

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/cmd/battleship/internal/cli"
)

// TestMain lets this test binary stand in for battleship, to be run as a bot.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "bot" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr, os.Getenv))
	}
	os.Setenv("GORACE", "atexit_sleep_ms=0")
	os.Exit(m.Run())
}

func ourBot(level string) string {
	self, _ := os.Executable()
	return `"` + self + `" bot --level ` + level
}

type result struct {
	status      int
	out, errors string
}

func runIn(t *testing.T, home, stdin string, args ...string) result {
	var out, errors bytes.Buffer
	getenv := func(name string) string { return map[string]string{"BATTLESHIP_HOME": home}[name] }
	status := cli.Run(t.Context(), args, strings.NewReader(stdin), &out, &errors, getenv)
	return result{status, out.String(), errors.String()}
}

func run(t *testing.T, stdin string, args ...string) result {
	return runIn(t, t.TempDir(), stdin, args...)
}

func (r result) want(t *testing.T, status int, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if r.status != status || !strings.Contains(r.out+r.errors, text) {
			t.Errorf("want status %d and %q, got status %d:\n%s%s", status, text, r.status, r.out, r.errors)
		}
	}
}

func TestBadUsageIsRefusedWithItsCause(t *testing.T) {
	for line, cause := range map[string]string{
		"--level hrad":                      "did you mean hard?",
		"--rules rusian":                    "did you mean russian?",
		"--color nevr":                      "did you mean never?",
		"--firing slavo":                    "did you mean salvo?",
		"--seed x":                          "not a whole number",
		"--size 27":                         "2 to 26",
		"--fleet Tug:2,tug:3":               "two ships are named",
		"--size 3 --touch no --fleet 3,3,1": "does not fit",
		"--size 4":                          "does not fit",
		"--json":                            "does not go with play",
		"bench easy --level hard":           "choose one player",
		"--opponent x --level hard":         "choose one player",
		"tournament easy":                   "needs PLAYER...",
		"tournament easy exprt":             "did you mean expert?",
		"tournament easy hard --games 0":    "from 1 to",
		"--server 127.0.0.1:1 --name Ann --time-limit 1s": "do nothing on a server",
		"check x --time-limit 0":                          "from 1ms",
		"bench --attack wacher":                           "did you mean watcher?",
		"bench --attack watcher --learn 3":                "places its own fleets",
		"bench --fleets rim --attack hardest":             "places its own fleets",
		"bench --search 500":                              "only with --attack hardest",
		"bot --expect peeple":                             "did you mean people?",
	} {
		r := run(t, "p\n", strings.Fields(line)...)
		if r.want(t, 2, cause); r.out != "" {
			t.Errorf("%s printed %q", line, r.out)
		}
	}
}

func TestFailuresExitWith1(t *testing.T) {
	run(t, "", "replay", "no-such-game.txt").want(t, 1, "no-such-game.txt")
	run(t, "", "review").want(t, 1, "no finished game")
	run(t, "", "tournament", "easy", "no-such-bot", "nor-this").want(t, 1, `battleship: cannot start "no-such-bot"`, "\nbattleship: cannot start \"nor-this\"")
	run(t, "", "--opponent", "no-such-bot").want(t, 1, "cannot start")
	run(t, "", "check", "no-such-bot").want(t, 1, "FAIL", "What to try")
}

func TestFlagsMayStandAnywhereAndInAnyOrder(t *testing.T) {
	want := run(t, "p\nr\na1\n", "--rules", "beginner", "--size", "5x6", "--seed", "3")
	want.want(t, 0, "1 2 3 4 5 6", "Placed Destroyer")
	for _, line := range []string{"--size=5x6 play -seed 3 --RULES Beginner", "—seed 3 --size 5X6 --rules=beginner play"} {
		if got := run(t, "p\nr\na1\n", strings.Fields(line)...); got != want {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestFlagsAlsoChangeARuleSetChosenAtTheMenu(t *testing.T) {
	run(t, "p russian\np salvo\nr\ni\n", "--size", "5").want(t, 0, "With the flags that you gave, the fleet does not fit", "to E5.", "Fire 5 shots")
}

func TestEveryCommandHasHelpThatFitsAndGivesExamples(t *testing.T) {
	run(t, "", "--version").want(t, 0, "battleship ")
	for _, command := range strings.Fields("play daily resume join history replay review stats bench tournament enter bot completion") {
		r := run(t, "", command, "--help")
		r.want(t, 0, "Usage: battleship", "Examples:\n  battleship ")
		for line := range strings.Lines(r.out) {
			if len(line) > 81 {
				t.Errorf("%s: too wide: %s", command, line)
			}
		}
	}
}

func TestTheFirstHelpFitsOneScreenAndStartsWithHowToPlay(t *testing.T) {
	for _, word := range []string{"--help", "-h", "help", "-HELP"} {
		lines := strings.Split(run(t, "", word).out, "\n")
		if len(lines) > 23 || !strings.HasPrefix(lines[1], "To play, ") ||
			slices.ContainsFunc(lines, func(line string) bool { return len(line) > 80 }) {
			t.Errorf("%s prints:\n%s", word, strings.Join(lines, "\n"))
		}
	}
}

func TestAShellCanCompleteCommandsLevelsAndRules(t *testing.T) {
	run(t, "", "__complete", "da").want(t, 0, "daily\t")
	run(t, "", "__complete", "--level", "").want(t, 0, "easy\nmedium\nhard\nexpert\n:4")
	run(t, "", "__complete", "bench", "--rules", "").want(t, 0, "\nsalvo\n")
	run(t, "", "__complete", "tournament", "easy", "").want(t, 0, "\nexpert\n")
}

func TestATournamentOfLevelsAndBots(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "records")
	args := []string{"tournament", "--rules", "beginner", "--games", "20", "--seed", "1", "--time-limit", "20s", "easy", ourBot("easy"), ourBot("expert")}
	var report struct {
		Games   int
		Players []struct {
			Name           string
			Wins, Forfeits int
		}
	}
	r := run(t, "", append(args, "--json", "--records", folder)...)
	if err := json.Unmarshal([]byte(r.out), &report); err != nil || report.Games != 60 || report.Players[0].Name != "expert" || report.Players[0].Wins < 30 {
		t.Fatalf("%v:\n%+v", err, r)
	}
	run(t, "", args...).want(t, 0, "The player easy (2) is: "+ourBot("easy"), "too small to trust", "RANK  v1  v2  v3  PLAYER")
	records, _ := filepath.Glob(filepath.Join(folder, "*-2-3-*.txt"))
	if len(records) != 20 {
		t.Fatalf("the records of one pair are %q", records)
	}
	run(t, "", "replay", records[0]).want(t, 0, "\neasy (2) fires at ", "\nexpert fires at ", " wins!")
	run(t, "", "review", records[0]).want(t, 0, "Review of easy (2)'s shots", "Review of expert's shots")
	run(t, "", "resume", records[0]).want(t, 1, "can be resumed")
	run(t, "\n", "replay", records[0], "--step").want(t, 0, "EXPERT'S FLEET")
}

func TestPlayersCanBeNamedAndTheCrossTableAddsUp(t *testing.T) {
	var report struct {
		Players []struct {
			Name, Command string
			Wins          int
		}
		CrossTable [][]int `json:"cross_table"`
	}
	r := run(t, "", "tournament", "--games", "10", "--seed", "1", "--json", "--time-limit", "20s", "Ann=easy", "Bo="+ourBot("expert"), "medium")
	if err := json.Unmarshal([]byte(r.out), &report); err != nil {
		t.Fatalf("%v:\n%+v", err, r)
	}
	if best := report.Players[0]; best.Name != "Bo" || best.Command != ourBot("expert") || report.Players[2].Name != "Ann" {
		t.Errorf("the players are %+v", report.Players)
	}
	for i, wins := range report.CrossTable {
		next := (i + 1) % 3
		if wins[0]+wins[1]+wins[2] != report.Players[i].Wins || wins[next]+report.CrossTable[next][i] != 10 {
			t.Errorf("row %d of %v does not add up", i, report.CrossTable)
		}
	}
	run(t, "", "tournament", "--games", "1", "--screen-reader", "You=easy", "hard").want(t, 0, "\nRank 1, ")
}

func TestCheckTakesTheRuleFlags(t *testing.T) {
	run(t, "", "check", ourBot("easy"), "--rules", "beginner", "--firing", "salvo", "--time-limit", "20s").
		want(t, 0, "ready for a tournament under beginner firing=salvo rules")
}

func TestBenchRunsTheBaselineBesideALevelOrABot(t *testing.T) {
	run(t, "", "bench", "--level", "hard", "--rules", "beginner", "--games", "1,000").want(t, 0, "1000 games", "hard\n", "baseline\n", "####")
	var report struct {
		Name     string
		Games    int
		Mean     float64 `json:"mean_shots"`
		Baseline struct {
			Mean float64 `json:"mean_shots"`
		}
	}
	r := run(t, "", "bench", ourBot("easy"), "--rules", "beginner", "--games", "50", "--json", "--time-limit", "20s")
	if err := json.Unmarshal([]byte(r.out), &report); err != nil || report.Name != "easy" || report.Games != 50 || report.Mean < report.Baseline.Mean+2 {
		t.Errorf("%v:\n%+v", err, r)
	}
}

func TestBenchAttacksABotOrAGuardedExpert(t *testing.T) {
	small := []string{"--rules", "beginner", "--games", "40", "--no-baseline", "--time-limit", "20s"}
	run(t, "", append(small, "bench", ourBot("hard"), "--attack", "watcher")...).want(t, 0, "40 games", "watcher")
	var report struct {
		Attack, Expect string
		Games          int
		Fleet          string `json:"hardest_fleet"`
	}
	r := run(t, "", append(small, "bench", "expert", "--attack", "hardest", "--search", "200", "--json")...)
	if err := json.Unmarshal([]byte(r.out), &report); err != nil {
		t.Fatalf("%v:\n%+v", err, r)
	}
	if report.Attack != "hardest" || report.Expect != "people" || report.Games != 40 || len(strings.Fields(report.Fleet)) != 2 {
		t.Errorf("got %+v", report)
	}
}

func TestPracticeTakesTheRulesAndASeed(t *testing.T) {
	run(t, "", "practice", "mygame.txt", "--rules", "salvo").want(t, 2, "has its own rules")
	args := []string{"practice", "--rules", "salvo", "--seed", "4"}
	first := run(t, "skip\nquit\n", args...)
	first.want(t, 0, "Practice 2 of 5, salvo rules")
	if again := run(t, "skip\nquit\n", args...); again != first {
		t.Errorf("the same seed gave\n%s\nand then\n%s", first.out, again.out)
	}
	run(t, "", "practice", "no-such-game.txt").want(t, 1, "no-such-game.txt")
}

func TestOurOwnBotPassesTheCheck(t *testing.T) {
	run(t, "", "check", ourBot("hard"), "--time-limit", "20s").want(t, 0, "All is well")
}

func TestAGameAgainstABotIsKeptButNotResumed(t *testing.T) {
	home := t.TempDir()
	runIn(t, home, "p\nr\nb5\nundo\n", "--opponent", ourBot("easy"), "--time-limit", "20s").
		want(t, 0, "against easy", "not undone or resumed", "\nComputer fires at ", "cannot be undone")
	runIn(t, home, "", "resume").want(t, 1, "no unfinished game")
	runIn(t, home, "", "replay").want(t, 0, "\nYou fire at B5: ", "stays hidden")
	runIn(t, home, "", "stats", "--json").want(t, 0, `"games": 0`)
}

func TestCtrlCIsQuietAndFailsOnlyIfItLeavesNoResult(t *testing.T) {
	home := t.TempDir()
	runIn(t, home, "p beginner\nr\na1\na2\nresign\ny\n")
	getenv := func(name string) string { return map[string]string{"BATTLESHIP_HOME": home}[name] }
	interrupted, cancel := context.WithCancel(t.Context())
	cancel()
	for line, want := range map[string]int{
		"review": 1, "review --json": 1, "stats": 0, "stats --json": 0, "bench easy": 0, "bench BOT": 0,
		"tournament easy BOT": 0, "--opponent BOT": 0, "check BOT": 1,
	} {
		args := strings.Fields(line)
		if i := slices.Index(args, "BOT"); i >= 0 {
			args[i] = ourBot("easy")
		}
		var errors bytes.Buffer
		status := cli.Run(interrupted, args, strings.NewReader(""), io.Discard, &errors, getenv)
		if status != want || errors.Len() > 0 {
			t.Errorf("%s: got status %d and %q, want %d and no complaint", line, status, &errors, want)
		}
	}
}
