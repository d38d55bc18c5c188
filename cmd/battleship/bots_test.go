//go:build linux

package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

// shellBot returns the command of a bot for a 2x2 board, which runs some shell
// code before each shot.
func shellBot(t *testing.T, beforeShot string) string {
	path := filepath.Join(t.TempDir(), "bot.sh")
	os.WriteFile(path, []byte(`while read -r verb rest; do case $verb in
		battleship) echo ok shell ;;
		game) set -- A1 A2 B1 B2 ;;
		place) echo auto ;;
		shoot) `+beforeShot+`; echo $1; shift ;;
	esac; done`), 0o600)
	return "sh " + path
}

func smallTournament(t *testing.T, args ...string) *exec.Cmd {
	return command(t, append([]string{"tournament", "--size", "2", "--fleet", "2", "easy"}, args...)...)
}

func TestTimeForWhichATournamentIsStoppedIsNotCharged(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	// The bot stops the referee for longer than an answer may take, and only then answers.
	bot := shellBot(t, `kill -STOP $PPID; sleep 1.5; kill -CONT $PPID; sleep 0.1`)
	out, err := smallTournament(t, bot, "--games", "1", "--time-limit", "1s").Output()
	if err != nil || strings.Contains(string(out), "forfeit by") {
		t.Errorf("%v:\n%s", err, out)
	}
}

func TestABotMayCloseAPipeAndItsLogIsKept(t *testing.T) {
	t.Parallel()
	bot := shellBot(t, `(while :; do echo thinking; done) | head -1 >&2`)
	cmd := smallTournament(t, bot, "--games", "1", "--time-limit", "5s", "--log", "bots.log")
	out, err := cmd.Output()
	log, _ := os.ReadFile(filepath.Join(cmd.Dir, "bots.log"))
	if err != nil || strings.Contains(string(out), "forfeit by") || !strings.HasPrefix(string(log), bot+": thinking\n") {
		t.Errorf("%v:\n%s\nThe log is:\n%.200s", err, out, log)
	}
}

func TestRecordsOnAFullDiskAreWholeOrAbsent(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	cmd := exec.Command("sh", "-c", `trap '' XFSZ; ulimit -f 0; exec "$0" tournament easy easy --games 3 --records "$1"`, binary, folder)
	out, err := cmd.CombinedOutput()
	if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(string(out), "not kept") || len(left) > 0 {
		t.Errorf("%v, leaving %v:\n%s", err, left, out)
	}
}
