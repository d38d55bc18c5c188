//go:build linux

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/battleship/battleship/rules/slowtest"
)

var keyRuns = flag.Int("keyruns", slowtest.Pick(6, 300), "how many runs of random keys to try")

const (
	up, down, right, left = "\x1b[A", "\x1b[B", "\x1b[C", "\x1b[D"
	del                   = "\x1b[3~"
)

func TestKeysEditTheLine(t *testing.T) {
	for name, test := range map[string]struct{ keys, line string }{
		"Home and End":                  {"la\x1b[Hp\x1b[Fy", "play"},
		"Home and End in tmux":          {"la\x1b[1~p\x1b[4~y", "play"},
		"arrows in application mode":    {"ply\x1bODa", "play"},
		"Delete":                        {"plxay" + left + left + left + del, "play"},
		"Delete on an empty line":       {del + del + "play", "play"},
		"Ctrl-D within a line":          {"pxlay\x01\x06\x04", "play"},
		"Ctrl-T":                        {"a\x14b", "ab"},
		"Ctrl-Space":                    {"a\x00b", "ab"},
		"unknown keys":                  {"x\x1b[15~\x1bOP\x1b[Z\x0f\x1cb", "xb"},
		"keys of other terminals":       {"y\x1bOdpla\x1b[G\x1bc\x1b[57441u", "play"},
		"the keypad's Enter":            {"junk\x1bOMok", "ok"},
		"Ctrl-R then Ctrl-C at once":    {"\x12\x03ok", "ok"},
		"Ctrl-C clears the line":        {"junk\x03ok", "ok"},
		"Ctrl-Z without job control":    {"o\x1ak", "ok"},
		"history":                       {"help\rbanana\r" + up + up + up + down, "banana"},
		"search":                        {"help undo\rbanana\r\x12UND\x05", "help undo"},
		"Tab on a command":              {"INS\t", "instructions"},
		"Tab on a rule set and a level": {"play RU\tex\t", "play russian expert"},
		"Tab, Tab, Ctrl-K":              {"re\t\t\x0bv\t", "review"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			play(t, 80).press(test.keys).at("Menu> " + test.line).press("\x05\x15\x04").leaves(0)
		})
	}
}

func TestTabOffersWhatSuitsThePrompt(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("re\t").shows("resume  restart  review  replay\nMenu> re")
	term.press("\x15p\rcR\ta1 ri\t").at("> Cruiser a1 right")
	term.press("\rr\rb5\rcr\tres\t").at("Fire> crres").press("\x15resi\t").at("Fire> resign")
}

func TestTypingAheadLosesAndDoublesNothing(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("p\r\nr\r\na1\r\nodds\r\na2\r\na3\r\nhal").at("Fire> hal").press("f").at("Fire> half")
	for _, once := range []string{"You fire at A1", "You fire at A2", "You fire at A3", "layouts fit"} {
		if n := strings.Count(term.output(), once); n != 1 {
			t.Errorf("%q was printed %d times", once, n)
		}
	}
	if strings.Contains(term.text(), "Fire>\n") || strings.Count(term.text(), "a3") != 1 {
		t.Errorf("a line was added or echoed twice:\n%s", term.text())
	}
}

func TestBadInputIsRefusedAndNeverEchoedRaw(t *testing.T) {
	for name, test := range map[string]struct{ keys, cause string }{
		"a long paste":       {strings.Repeat("x", 100_000), "over 4 KB"},
		"an escape sequence": {"b5\x1b[41m", "control code"},
		"a window title":     {"\x1b]0;title\ab5", "control code"},
		"invalid UTF-8":      {"b5\xff", "not valid UTF-8"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			out := play(t, 80).press("p\rr\r").at("Fire>").press(test.keys + "\r").shows(test.cause).at("Fire>").output()
			if len(out) > 1_000_000 || strings.Contains(out, "You fire") || strings.Contains(out, "\x1b[41m") || strings.Contains(out, "\x1b]") || strings.Contains(out, "\xff") {
				t.Errorf("%d bytes of output, ending %q", len(out), out[len(out)-200:])
			}
		})
	}
}

func TestALongPasteWithinTheLimitIsRead(t *testing.T) {
	t.Parallel()
	if out := play(t, 80).press("p\rr\r" + strings.Repeat(" ", 4000) + "b5\r").shows("You fire at B5").output(); len(out) > 200_000 {
		t.Errorf("it took %d bytes of output", len(out))
	}
}

func TestEveryWayOfLeavingRestoresTheTerminal(t *testing.T) {
	for name, way := range map[string]struct {
		keys   string
		signal syscall.Signal
		status int
	}{
		"quit":    {keys: "\x15quit\r"},
		"Ctrl-C":  {keys: "\x03\x03"},
		"Ctrl-D":  {keys: "\x15\x04"},
		"SIGINT":  {signal: syscall.SIGINT},
		"SIGTERM": {signal: syscall.SIGTERM, status: 143},
		"SIGHUP":  {signal: syscall.SIGHUP, status: 129},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := play(t, 80).press("p\rr\rb5").at("Fire> b5").press(way.keys)
			term.cmd.Process.Signal(way.signal)
			if term.leaves(way.status); strings.Contains(term.shows("saved").output(), "You fire") {
				t.Error("the half-typed line was fired")
			}
		})
	}
}

func TestAHangUpDoesNotSubmitAHalfTypedLine(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("p\rr\rb5").at("Fire> b5")
	term.keys.Close()
	term.await("the exit", term.hasExited)
	replay := command(t, "resume")
	replay.Env = term.cmd.Env
	if out, _ := replay.Output(); !strings.Contains(string(out), "after 0 shots") {
		t.Errorf("resuming gives:\n%s", out)
	}
}

func TestCtrlZAndFg(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	// Dash, unlike bash, does not mend the terminal after a job.
	term := startShell(t, "sh", "-i").press(binary + "\r").at("Menu>").press("hel\x1a").at("shell$")
	if term.mode().Lflag&syscall.ISIG == 0 {
		t.Error("the terminal is raw while the game is stopped")
	}
	term.press("fg\r").at("Menu> hel").press("\t").at("Menu> help").press("\x15\x04").at("shell$").press("exit\r").leaves(0)
}

func TestAStoppedGameCanBeKilledOrSentToTheBackground(t *testing.T) {
	slowtest.Only(t)
	for name, flags := range map[string]string{"edited": "", "plain": " --screen-reader"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := startShell(t, "bash", "--norc", "-i").press("set -b; " + binary + flags + "\r").shows("Menu")
			term.press("p\rr\r").shows("Until you fire").press("\x1a").at("shell$").press("clear; bg\r").shows("Stopped")
			term.press("fg\r").await("the game", func() bool { // fullscreen soon covers what the shell has said
				return strings.Contains(term.text(), "fg\n"+binary) || strings.Contains(term.text(), "ENEMY WATERS")
			})
			term.press("b5\r").shows("Computer fires").press("\x1a").at("shell$")
			term.press("kill %1\r").shows("Exit 143")
		})
	}
}

func TestNoWidthHangsTheEditor(t *testing.T) {
	for columns := 1; columns <= 30; columns++ {
		t.Run(fmt.Sprint(columns), func(t *testing.T) {
			t.Parallel()
			term := play(t, 80).resize(columns).press("p" + left + "\r").press("a1" + left + "\x03\x03")
			term.leaves(0)
		})
	}
}

func TestAResizeWithinALineDoesNotHangTheEditor(t *testing.T) {
	t.Parallel()
	// The prompt is 29 columns wide.
	term := play(t, 80).press("p\r").at("Place Battleship, 5 squares>").resize(29)
	term.press("x\x03a1" + left + "b").at("ab1").press("\x03\x03").leaves(0)
}

func TestAClosedOutputPipeEndsTheGameQuietly(t *testing.T) {
	t.Parallel()
	cmd := exec.Command("bash", "-c", `yes help | "$0" --no-save | head -1; echo "${PIPESTATUS[1]}"`, binary)
	cmd.Env = command(t).Env
	if out, err := cmd.CombinedOutput(); string(out) != "BATTLESHIP\n0\n" {
		t.Errorf("got %q, %v", out, err)
	}
}

func TestAWholeClassicTurnFits80x24(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("i\r").shows("Menu> i\n").shows("help for the commands")
	term.press("p\rr\rb5\r").shows("Fire> b5\n\nTurn 2").shows("ENEMY WATERS             YOUR FLEET            SHIP").shows("Computer fires").at("Fire>")
	term.press("help\r").shows("Fire> help\n").shows("For more")
}

func TestNoLineWrapsAt40Columns(t *testing.T) {
	slowtest.Only(t)
	for _, flags := range []string{"--rules classic", "--rules russian", "--size 26 --fleet 大和大和大和大和大和大和大和大和大和大和:5,Tug:2"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			// The plain reader sends no cursor movements, so the output is its own lines.
			cmd := command(t, strings.Fields(flags)...)
			cmd.Env = append(cmd.Env, "TERM=dumb")
			term := start(t, cmd, 40).at("Menu>")
			for line := range strings.SplitSeq("i,help,p,a1 a9,r,a1,help,help play,log,fleet,hint,odds,row a,resign,review,stats,q", ",") {
				before := len(term.output())
				term.press(line+"\r").await("an answer", func() bool {
					return term.hasExited() || len(term.output()) > before && strings.HasSuffix(term.output(), "> ")
				})
			}
			for line := range strings.SplitSeq(term.output(), "\r\n") {
				if width := len([]rune(line)) + strings.Count(line, "大") + strings.Count(line, "和"); width > 40 {
					t.Errorf("%d columns: %s", width, line)
				}
			}
		})
	}
}

func TestTheLayoutFollowsAResize(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("p\rr\ra1\r").shows("ENEMY WATERS             YOUR FLEET").at("Fire>")
	term.resize(40)
	term.press("a2\r").shows("You fire at A2").shows("\nSHIP  ")
}

func TestAWidthOfZero(t *testing.T) {
	t.Parallel()
	play(t, 0).press("ac" + left + "b").at("Menu> abc").press("\x03\x03").leaves(0)
}

func TestWhenColourAndCursorMovementAreUsed(t *testing.T) {
	for _, test := range []struct {
		env, flag      string
		colour, cursor bool
	}{
		{"NO_COLOR=", "--color=auto", true, true},
		{"NO_COLOR=1", "--color=auto", false, true},
		{"NO_COLOR=1", "--color=always", true, true},
		{"NO_COLOR=", "--color=never", false, true},
		{"TERM=dumb", "--color=auto", false, false},
		{"NO_COLOR=", "--screen-reader", false, false},
	} {
		t.Run(test.env+test.flag, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, test.flag, "--fullscreen=false")
			cmd.Env = append(cmd.Env, test.env)
			term := start(t, cmd, 80).shows("Menu").press("p\rr\rb5\r").shows("Computer fires").press("\x04")
			term.leaves(0)
			if out := term.output(); strings.Contains(out, "\x1b[1m") != test.colour || strings.Contains(out, "\x1b[2K") != test.cursor || !test.cursor && strings.Contains(out, "\x1b") {
				t.Errorf("want colour %v and cursor movement %v in %q", test.colour, test.cursor, out)
			}
		})
	}
}

func TestCtrlCPrintsTheStandingsSoFar(t *testing.T) {
	t.Parallel()
	term := start(t, command(t, "tournament", "--games", "1000000", "easy", binary+" bot"), 80)
	term.shows(" left").press("\x03").shows("Interrupted").shows("WIN RATE").leaves(0)
	if strings.Contains(term.text(), "forfeit by") {
		t.Errorf("stopping the bot counted against it:\n%s", term.text())
	}
}

func randomKeys(rng *rand.Rand) (keys string) {
	named := []string{up, down, left, right, del, "\x1b[1~", "\x1b[4~", "\x1b", "\x1b[", "\x1bO", "\x1bb", "\x1bf", "\x1bd", "\x1b\x7f", "\x1b\x14", "\x1b[5;5R", "\x1bOd", "\x1bOM", "\x1b[97;5u",
		"\t", "\t", "\r", "\r", "\x12", "\x12", "\x7f", " ", "p\r", "r\r", "b5", "re", "大", "e\u0301", strings.Repeat("long ", 30)}
	for range 16 {
		switch key := string([]byte{byte(rng.IntN(32))}); rng.IntN(4) {
		case 0:
			// Keys that leave, or wait, would otherwise cut most runs short.
			if !strings.Contains("\x03\x04\x1a", key) || rng.IntN(3) == 0 {
				keys += key
			}
		case 1:
			keys += string([]byte{byte(rng.IntN(256))})
		default:
			keys += named[rng.IntN(len(named))]
		}
	}
	return keys
}

// randomWidth favours narrow terminals, which are the hardest on readline.
func randomWidth(rng *rand.Rand) int {
	return 1 + rng.IntN(1+rng.IntN(100))
}

// runAtRandom runs a test once for each of some seeds, a few at a time.
func runAtRandom(t *testing.T, test func(*testing.T, *rand.Rand)) {
	t.Parallel()
	const workers = 6
	var running sync.WaitGroup
	for worker := range workers {
		running.Go(func() {
			for seed := worker; seed < *keyRuns && !t.Failed(); seed += workers {
				t.Run(fmt.Sprint(seed), func(t *testing.T) { test(t, rand.New(rand.NewPCG(uint64(seed), 0))) })
			}
		})
	}
	running.Wait()
}

func TestRandomKeys(t *testing.T) {
	runAtRandom(t, func(t *testing.T, rng *rand.Rand) {
		term := play(t, 80, "--no-save")
		for range 2 {
			// After Ctrl-Z the terminal is not raw for a moment, and later keys would be signals.
			term.resize(randomWidth(rng)).press(strings.ReplaceAll(randomKeys(rng), "\x1a", "")).awaitKeysRead()
		}
		// One Ctrl-C each to end a search, to clear the line and to leave.
		term.resize(randomWidth(rng)).press(randomKeys(rng) + "\x03\x03\x03\x03").leaves(0)
	})
}

// BenchmarkFirstPrompt sets the time to the first prompt, on a terminal, beside
// that of a Go program which only prints one.
func BenchmarkFirstPrompt(b *testing.B) {
	source := b.TempDir() + "/empty.go"
	os.WriteFile(source, []byte(`package main; import "os"; func main() { os.Stdout.WriteString("Menu>") }`), 0o600)
	if err := build(source+".bin", source); err != nil {
		b.Fatal(err)
	}
	env := command(b).Env
	var ours, empty []time.Duration
	resident := 0
	for b.Loop() {
		took, kib := timeUntil(b, env, binary, "", "Menu>")
		ours, resident = append(ours, took), max(resident, kib)
		took, _ = timeUntil(b, env, source+".bin", "", "Menu>")
		empty = append(empty, took)
	}
	b.ReportMetric(medianMs(ours), "ms/prompt")
	b.ReportMetric(medianMs(empty), "ms/empty-program")
	b.ReportMetric(float64(resident)/1024, "MiB-resident")
}

func TestHelpAndReportsFit40Columns(t *testing.T) {
	for _, line := range []string{
		"--help", "enter --help", "bench --help", "bench hard --games 20", "check cat", "--rules chess",
		"tournament --games 2 easy medium hard a-bot-with-a-long-name=easy easy easy easy easy easy",
	} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			cmd := command(t, strings.Fields(line)...)
			cmd.Env = append(cmd.Env, "TERM=dumb")
			term := start(t, cmd, 40)
			term.await("the exit", term.hasExited).tty.WriteString("THE END")
			lines := strings.Split(term.shows("THE END").output(), "\r\n")
			if len(lines) < 4 || slices.ContainsFunc(lines, func(line string) bool { return len(line) > 40 }) {
				t.Error(strings.Join(lines, "\n"))
			}
		})
	}
}
