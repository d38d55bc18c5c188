//go:build unix

package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/slowtest"
)

const (
	patient = 20 * time.Second // for bots that are meant to answer
	hasty   = 1500 * time.Millisecond
)

// script returns the command of a shell bot that plays on a 2x2 board. Its cases
// go before the sound ones, and it may keep files in $dir.
func script(t testing.TB, cases string) (command, dir string) {
	dir = filepath.Join(t.TempDir(), "my bots")
	os.Mkdir(dir, 0o700)
	text := fmt.Sprintf(`dir='%s'
while read -r verb rest; do
  echo "$verb $rest" >> "$dir/heard"
  case $verb in
    %s
    battleship) echo ok shell ;;
    game) set -- A1 A2 B1 B2 ;;
    place) echo A1-A2 ;;
    shoot) echo $1; shift ;;
  esac
done`, dir, cases)
	os.WriteFile(filepath.Join(dir, "bot.sh"), []byte(text), 0o600)
	return `sh "` + dir + `/bot.sh"`, dir
}

// forfeitsOf plays games against the easy level, and returns the bot's forfeits,
// with "" for a game played out.
func forfeitsOf(t *testing.T, command string, limit time.Duration, games int) (forfeits []string) {
	t.Helper()
	p, err := Open(t.Context(), command, limit, io.Discard)
	if err != nil {
		t.Fatal(err)
	}
	set, _ := rules.Parse("size=2 fleet=Tug:2")
	return playSeries(p.Entrant(t.Context()), set, games)
}

func playSeries(e series.Entrant, set rules.Set, games int) (forfeits []string) {
	defer e.Close()
	for n := range game.Seed(games) {
		g := game.New("test", set, game.One)
		player.Play(g, e.Enter(set, n), ai.New(ai.Easy, n, ai.Habits{}))
		e.Finish(series.EndingOf(g, game.One))
		c, _ := g.Concession()
		forfeits = append(forfeits, c.Forfeit)
	}
	return forfeits
}

func TestABotIsToldExactlyWhatTheProtocolSays(t *testing.T) {
	t.Parallel()
	command, dir := script(t, "")
	forfeitsOf(t, command, patient, 1)
	heard, _ := os.ReadFile(filepath.Join(dir, "heard"))
	want := "battleship 1\nbattleship 1\n" + // the first run only learns its name
		"game rows=2 cols=2 fleet=Tug:2 touch=yes firing=single announce=sunk seed=1387062014 ms=20000\n" +
		"place \nshoot 1\nresult A1 miss\nenemy A2 hit\nshoot 1\nresult A2 hit\nenemy A1 sunk Tug\nreveal A2-B2\nend loss\n"
	if string(heard) != want {
		t.Errorf("the bot heard:\n%s", heard)
	}
}

func TestHarmlessHabitsAreForgiven(t *testing.T) {
	for name, cases := range map[string]string{
		"CRLF":            `battleship) printf 'ok x\r\n' ;; place) printf 'auto\r\n' ;; shoot) printf '%s\r\n' $1; shift ;;`,
		"lower case":      `battleship) echo OK ;; place) echo ' a2 - a1 ' ;; game) set -- a1 a2 b1 b2 ;;`,
		"blank lines":     `shoot) echo; echo $1; echo; shift ;;`,
		"a flood of logs": `place) head -c 20000000 /dev/zero >&2; echo auto ;;`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			command, _ := script(t, cases)
			if got := forfeitsOf(t, command, patient, 2); strings.Join(got, "") != "" {
				t.Errorf("it forfeits: %q", got)
			}
		})
	}
}

func TestEachFaultForfeitsOneGameWithItsReason(t *testing.T) {
	slowtest.Only(t)
	tests := []struct {
		name, verb, fault, reason string
		limit                     time.Duration
	}{
		{"a crash", "shoot", "echo 'no such list' >&2; exit 3", "crashed (exit status 3): no such list", patient},
		{"a crash that leaves a child holding the pipe", "shoot", "sleep 60 & exit 4", "crashed (exit status 4)", patient},
		{"a death that is then written to", "game", "exit 0", "crashed (exit status 0)", patient},
		{"closed output", "shoot", "exec >&-; sleep 60", "it closed its output", patient},
		{"a stall", "shoot", "sleep 60", `too slow: no answer to "shoot 1" within 1.5s`, hasty},
		{"a late answer", "place", "sleep 2; echo B1", "too slow", hasty},
		{"an answer without its newline", "shoot", "printf A1", `"A1", to "shoot 1", has no newline`, hasty},
		{"a flood of blank lines", "shoot", "yes ''", "too slow", hasty},
		{"an endless line", "shoot", "cat /dev/zero", "the line is over 4 KB", patient},
		{"a flood of lines", "shoot", "yes", `unreadable answer "y"`, patient},
		{"control codes", "shoot", `printf '\033[2J\n'`, `unreadable answer "\x1b[2J"`, patient},
		{"a shot off the board", "shoot", "echo C3", "illegal shot: C3 is off the board", patient},
		{"too many shots", "shoot", "echo A1 A2", "one shot a turn", patient},
		{"a bent ship", "place", "echo A1-B2", "illegal fleet: those squares are not in one row or column", patient},
		{"too many ships", "place", "echo A1-A2 B1-B2", "one placement for each ship, 1 in all", patient},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			// The fault strikes once, so the second game shows that the bot was restarted.
			command, dir := script(t, fmt.Sprintf(`"$([ $verb = %s ] && mkdir "$dir/struck" 2>/dev/null && echo $verb)") %s ;;`, test.verb, test.fault))
			if got := forfeitsOf(t, command, test.limit, 2); !strings.Contains(got[0], test.reason) || got[1] != "" {
				t.Errorf("the forfeits are %q, want %q and then none", got, test.reason)
			}
			if heard, _ := os.ReadFile(filepath.Join(dir, "heard")); strings.Count(string(heard), "battleship 1") != 3 {
				t.Errorf("want a trial run and one for each game, but it heard:\n%s", heard)
			}
		})
	}
}

func TestAStrayLineNeverLandsInTheNextGame(t *testing.T) {
	t.Parallel()
	// It sends all its shots at once, and one more that is never asked for.
	command, _ := script(t, `place) printf 'auto\nA1\nA2\nB1\nB2\nB2\n' ;; shoot) ;;`)
	if got := forfeitsOf(t, command, patient, 3); strings.Join(got, "") != "" {
		t.Errorf("it forfeits: %q", got)
	}
}

func TestABotThatAlwaysStallsIsPutOut(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	command, dir := script(t, "place) ;;")
	got := forfeitsOf(t, command, 50*time.Millisecond, 500)
	heard, _ := os.ReadFile(filepath.Join(dir, "heard"))
	if asked := strings.Count(string(heard), "place"); asked > maxLate || !strings.Contains(got[499], "not played: too slow") {
		t.Errorf("it was asked %d times, and the last game gave %q", asked, got[499])
	}
}

func TestABotThatNeverReadsCannotBlockTheReferee(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	p, err := Open(t.Context(), `sh -c 'echo ok deaf; yes "auto
A1 A2 B1"'`, hasty, io.Discard)

	if err != nil {
		t.Fatal(err)
	}
	// It wins every game at once, so all goes well until its input is full.
	set, _ := rules.Parse("size=2 fleet=1,1,1 firing=salvo")
	e := p.Entrant(t.Context())
	defer e.Close()
	for n := 0; err == nil && n < 10_000; n++ {
		bot := e.Enter(set, 1)
		if _, err = bot.Place(set); err == nil {
			_, err = bot.Aim(game.View{Rules: set, Side: game.One, Due: 3})
		}
	}
	if !errors.Is(err, ErrLate) || !strings.Contains(err.Error(), "stopped reading") {
		t.Errorf("got %v", err)
	}
}

func TestACommandThatCannotStartIsAnError(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"no-such-program-anywhere": "not found",
		"sh /no/such/bot.sh":       "bot.sh",
		"true":                     "exit status 0",
		`sh "bot.sh`:               "a quote is not closed",
		" ":                        "empty",
	} {
		if _, err := Open(t.Context(), command, patient, io.Discard); !errors.Is(err, ErrCannotStart) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", command, err, want)
		}
	}
}

func TestABotThatFailsTheGreetingForfeitsWithoutBeingRunAgain(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	for cases, want := range map[string]string{"battleship) ;;": "no answer", "battleship) echo hello ;;": `should be "ok NAME"`} {
		command, dir := script(t, cases)
		p, _ := newProgram(command, patient)
		p.timeout = 3 * time.Second
		if err := p.try(t.Context()); err != nil {
			t.Fatal(err)
		}
		got := playSeries(p.Entrant(t.Context()), rules.Classic(), 5)
		if heard, _ := os.ReadFile(filepath.Join(dir, "heard")); !strings.Contains(got[4], want) || string(heard) != "battleship 1\n" {
			t.Errorf("got %q, after it heard %q", got[4], heard)
		}
	}
}

func TestANameIsShortPlainText(t *testing.T) {
	t.Parallel()
	command, _ := script(t, `battleship) printf 'ok \033[31mred\007 \377 %0100d\n' 0 ;;`)
	if p, err := Open(t.Context(), command, patient, io.Discard); err != nil || p.Name() != "?[31mred? ? 000000000000000000" {
		t.Errorf("got %q, %v", p.Name(), err)
	}
}

func TestNoProcessIsLeftBehind(t *testing.T) {
	slowtest.Only(t)
	for _, ending := range []string{"closed", "cancelled"} {
		t.Run(ending, func(t *testing.T) {
			t.Parallel()
			// The child holds a pipe open, so reading it ends only when the child is dead.
			command, dir := script(t, `place) trap '' TERM HUP; sleep 600 > "$dir/alive" & echo auto; wait ;;`)
			exec.Command("mkfifo", filepath.Join(dir, "alive")).Run()
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			p, _ := Open(ctx, command, patient, io.Discard)
			e := p.Entrant(ctx)
			e.Enter(rules.Classic(), 1).Place(rules.Classic())
			alive, err := os.Open(filepath.Join(dir, "alive"))
			if err != nil {
				t.Fatal(err)
			}
			map[string]func(){"closed": e.Close, "cancelled": cancel}[ending]()
			dead := make(chan struct{})
			go func() { alive.Read(make([]byte, 1)); close(dead) }()
			if !within(patient, dead) {
				t.Error("the bot's child is still running")
			}
		})
	}
}

// starters returns the commands of the starter bots. In CI none may be missing.
func starters(t testing.TB) map[string]string {
	binary := filepath.Join(t.TempDir(), "starter")
	if out, err := exec.Command("go", "build", "-o", binary, "./starters/go").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	return map[string]string{"go": binary, "python3": "python3 starters/bot.py", "node": "node starters/bot.js"}
}

func TestTheStarterBotsPassTheCheck(t *testing.T) {
	t.Parallel()
	for language, command := range starters(t) {
		t.Run(language, func(t *testing.T) {
			if language != "go" {
				slowtest.Need(t, language)
			}
			var last Finding
			if !(Checker{Limit: patient}).Run(t.Context(), command, func(f Finding) { last = f }).Passed || last.Step != "exits when its input ends" {
				t.Errorf("%+v", last)
			}
		})
	}
}

// BenchmarkMove sets the referee's time for a move beside a bare round trip to
// the same bot, over the same kind of pipe.
func BenchmarkMove(b *testing.B) {
	command, set := starters(b)["go"], rules.Classic()
	p, _ := Open(b.Context(), command, DefaultLimit, io.Discard)
	one, two := p.Entrant(b.Context()), p.Entrant(b.Context())
	defer one.Close()
	defer two.Close()
	bare := exec.Command(command)
	ask, _ := bare.StdinPipe()
	answers, _ := bare.StdoutPipe()
	bare.Start()
	defer bare.Wait()
	defer ask.Close()

	var refereed, trips time.Duration
	moves, buffer := 0, make([]byte, 64)
	for n := game.Seed(0); b.Loop(); n++ {
		start, g := time.Now(), game.New("bench", set, game.One)
		player.Play(g, one.Enter(set, n), two.Enter(set, -n-1))
		one.Finish(series.EndingOf(g, game.One))
		two.Finish(series.EndingOf(g, game.Two))
		refereed += time.Since(start)
		played := g.Fired(game.One) + g.Fired(game.Two)
		start = time.Now()
		for range played {
			ask.Write([]byte("place\n"))
			answers.Read(buffer)
		}
		trips, moves = trips+time.Since(start), moves+played
	}
	b.ReportMetric(float64(refereed.Microseconds())/float64(moves), "µs/move")
	b.ReportMetric(float64(trips.Microseconds())/float64(moves), "µs/bare-trip")
}
