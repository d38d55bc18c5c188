//go:build linux

package main

import (
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/slowtest"
)

var kills = flag.Int("kills", 40, "how many times to kill a game")

func TestKillingTheGameLosesNothingThatWasShown(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	script := "p\nr\n"
	for _, c := range rules.Classic().Size.Coords() {
		script += c.String() + "\n"
	}
	shownShot, loggedShot := regexp.MustCompile(`(?m)^(?:You fire|Computer fires) at (\w+): (\w+)`), regexp.MustCompile(`(?m)^Shot \d+, by \w+, result (\w+) (\w+)`)
	shots := func(pattern *regexp.Regexp, text string) (list []string) {
		for _, match := range pattern.FindAllStringSubmatch(text, -1) {
			list = append(list, match[1]+" "+match[2])
		}
		return list
	}
	midGame := 0
	for seed := range *kills {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		victim := command(t, "--seed", fmt.Sprint(seed))
		victim.Stdin = strings.NewReader(script)
		out, _ := victim.StdoutPipe()
		victim.Start()
		// A pause of any length, after any amount of output, falls anywhere in a save.
		start, _ := io.ReadAll(io.LimitReader(out, rng.Int64N(50_000)))
		time.Sleep(time.Duration(rng.IntN(3000)) * time.Microsecond)
		victim.Process.Kill()
		rest, _ := io.ReadAll(out)
		victim.Wait()
		seen := string(start) + string(rest)

		next := command(t, "--screen-reader")
		next.Env, next.Stdin = victim.Env, strings.NewReader("resume\nlog\nreplay\n")
		after, _ := next.Output()
		shown, kept := shots(shownShot, seen), shots(loggedShot, string(after))
		if len(kept) == 0 {
			kept = shots(shownShot, string(after)) // the game was over
		} else {
			midGame++
		}
		if len(kept) < len(shown) || !slices.Equal(kept[:len(shown)], shown) || strings.Contains(string(after), "Cannot open") ||
			strings.Contains(seen, "Placed") && !strings.Contains(string(after), "Resumed") && len(kept) == 0 {
			t.Fatalf("seed %d: it showed %q, and then:\n%s", seed, shown, after)
		}
	}
	if midGame < *kills/2 {
		t.Errorf("only %d kills fell in a battle", midGame)
	}
}

func TestAFullDiskGivesOneWarning(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$0"`, binary)
	cmd.Env, cmd.Stdin = command(t).Env, strings.NewReader("p\nr\na1\na2\n")
	if out, err := cmd.CombinedOutput(); err != nil || strings.Count(string(out), "Warning:") != 1 || !strings.Contains(string(out), "You fire at A2") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestNamedPipesInTheDataFolderHangNothing(t *testing.T) {
	t.Parallel()
	cmd := command(t, "--rules", "beginner", "--level", "expert", "--fullscreen=false")
	home := filepath.Join(cmd.Dir, "home")
	for _, name := range []string{"games/pipe.txt", "unfinished/pipe.txt", "memory.txt", "stats.cache", "latest-games", "seen"} {
		os.MkdirAll(filepath.Dir(filepath.Join(home, name)), 0o700)
		syscall.Mkfifo(filepath.Join(home, name), 0o600)
	}
	term := start(t, cmd, 80).press("resume\rreplay\rp\rr\rresign\ryes\rstats\r").shows("MEAN SHOTS")
	term.press("\x04").leaves(0)
	if out := term.output(); !strings.Contains(out, "no unfinished game") || strings.Contains(out, "pipe.txt") {
		t.Errorf("the pipes were not skipped:\n%s", out)
	}
}

// timeUntil runs a program on a terminal, types some keys, and times it until it
// prints some text. It also returns the most memory that it has had resident.
func timeUntil(b *testing.B, env []string, program, keys, text string) (took time.Duration, kib int) {
	master, tty, _ := pty.Open()
	defer master.Close()
	defer tty.Close()
	cmd := exec.Command(program)
	cmd.Env, cmd.Stdin, cmd.Stdout = env, tty, tty
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	master.WriteString(keys)
	buffer, seen, start := make([]byte, 4096), "", time.Now()
	cmd.Start()
	for !strings.Contains(seen, text) {
		n, err := master.Read(buffer)
		if seen += string(buffer[:n]); err != nil {
			b.Fatal(err, seen)
		}
	}
	took = time.Since(start)
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", cmd.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	fmt.Sscan(peak, &kib)
	cmd.Process.Kill()
	cmd.Wait()
	return took, kib
}

func medianMs(times []time.Duration) float64 {
	slices.Sort(times)
	return 1000 * times[len(times)/2].Seconds()
}

// BenchmarkStoredGames sets a new player beside one who has 10,000 finished
// games, 10,000 unfinished ones, and all that expert can remember.
func BenchmarkStoredGames(b *testing.B) {
	empty, full := command(b), command(b)
	home := filepath.Join(full.Dir, "home")
	os.MkdirAll(home+"/games", 0o700)
	os.MkdirAll(home+"/unfinished", 0o700)
	memory := "battleship memory 1\n"
	for n := range game.Seed(10_000) {
		r := record.Record{Game: game.New("bench", rules.Classic(), game.One), Date: time.Now(), Players: record.Players{One: record.Player{Kind: record.Human}, Two: record.Player{Kind: record.Computer, Name: "medium"}}}
		player.Play(r.Game, ai.New(ai.Medium, n, ai.Habits{}), ai.New(ai.Medium, -n-1, ai.Habits{}))
		os.WriteFile(fmt.Sprintf("%s/games/%05d.txt", home, n), r.Text(), 0o600)
		r.Game = r.Game.After(10)
		os.WriteFile(fmt.Sprintf("%s/unfinished/%05d.txt", home, n), r.Text(), 0o600)
		if n < 30 {
			memory += "10x10 " + strings.Trim(fmt.Sprint(r.Game.Fleet(game.One)), "[]") + "\n"
		}
	}
	os.WriteFile(home+"/memory.txt", []byte(memory), 0o600)
	syscall.Sync()
	for _, step := range []struct{ name, keys, text string }{{"prompt", "", "Menu>"}, {"game", "p expert\nr\n", "Fire>"}} {
		b.Run(step.name, func(b *testing.B) {
			var times [2][]time.Duration
			for b.Loop() {
				for i, cmd := range []*exec.Cmd{empty, full} {
					took, _ := timeUntil(b, cmd.Env, binary, step.keys, step.text)
					times[i] = append(times[i], took)
				}
				os.RemoveAll(filepath.Join(empty.Dir, "home"))
			}
			b.ReportMetric(medianMs(times[0]), "ms/none")
			b.ReportMetric(medianMs(times[1]), "ms/10,000")
		})
	}
	b.Run("stats", func(b *testing.B) {
		var times [2][]time.Duration
		for b.Loop() {
			os.Remove(home + "/stats.cache")
			for i := range times {
				took, _ := timeUntil(b, full.Env, binary, "stats\n", "10000 games")
				times[i] = append(times[i], took)
			}
		}
		b.ReportMetric(medianMs(times[0]), "ms/uncached")
		b.ReportMetric(medianMs(times[1]), "ms/cached")
	})
}

// BenchmarkStatsMemory measures the peak of stats on 100,000 games, as a command and
// at the menu, without a cache and then with one.
func BenchmarkStatsMemory(b *testing.B) {
	cmd := command(b)
	home := filepath.Join(cmd.Dir, "home")
	os.MkdirAll(home+"/games", 0o700)
	var texts [][]byte
	for n := range game.Seed(100) {
		r := record.Record{Game: game.New("bench", rules.Classic(), game.One), Players: record.Players{One: record.Player{Kind: record.Human}, Two: record.Player{Kind: record.Computer, Name: "medium"}}}
		player.Play(r.Game, ai.New(ai.Medium, n, ai.Habits{}), ai.New(ai.Medium, -n-1, ai.Habits{}))
		texts = append(texts, r.Text())
	}
	for n := range 100_000 {
		os.WriteFile(fmt.Sprintf("%s/games/20260314-093000.%06d-abcdef.txt", home, n), texts[n%100], 0o600)
	}
	for b.Loop() {
		for _, way := range []string{"stats", "play"} {
			os.Remove(home + "/stats.cache")
			for _, cache := range []string{"uncached", "cached"} {
				run := exec.Command(binary, way)
				run.Env, run.Stdin = cmd.Env, strings.NewReader("stats\n")
				if out, err := run.Output(); err != nil || !strings.Contains(string(out), "100000 games") {
					b.Fatalf("%v:\n%s", err, out)
				}
				b.ReportMetric(float64(run.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)/1000, "MB/"+way+"-"+cache)
			}
		}
	}
}
