//go:build linux

package main

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/slowtest"
)

func buildOnce(name, source string) func() (string, error) {
	return sync.OnceValues(func() (string, error) {
		path := filepath.Join(scratch, name)
		return path, exec.Command("go", "build", "-o", path, source).Run()
	})
}

var (
	builtGame    = buildOnce("battleship", "../battleship")
	builtStarter = buildOnce("starter", "../../player/bot/starters/go")
)

func pathOf(t testing.TB, build func() (string, error)) string {
	slowtest.Only(t)
	path, err := build()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// job is a program that runs in a folder, which is also its data folder.
type job struct {
	*exec.Cmd
	t   testing.TB
	log string
}

func begin(t testing.TB, folder, program string, args ...string) job {
	log, _ := os.CreateTemp(scratch, "job")
	defer log.Close()
	j := job{exec.CommandContext(t.Context(), program, args...), t, log.Name()}
	j.Dir = folder
	j.Env = append(j.Environ(), "BATTLESHIP_HOME="+folder, "BATTLESHIP_SERVER=", "BATTLESHIP_ADMIN_TOKEN=", "DATABASE_URL=")
	j.Stdout, j.Stderr = log, log
	if err := j.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { j.Wait() })
	return j
}

func (j job) output() string {
	text, _ := os.ReadFile(j.log)
	return string(text)
}

func (j job) says(text string) job {
	j.t.Helper()
	eventually(j.t, text, func() bool { return strings.Contains(j.output(), text) })
	return j
}

// ends waits for the job, and checks its status and its output.
func (j job) ends(status int, texts ...string) string {
	j.t.Helper()
	j.Wait()
	for _, text := range append(texts, "") {
		if !strings.Contains(j.output(), text) || j.ProcessState.ExitCode() != status {
			j.t.Fatalf("%v gives status %d, want %d and %q:\n%s", j.Args, j.ProcessState.ExitCode(), status, text, j.output())
		}
	}
	return j.output()
}

func (c cup) bridge(folder, name, bot string, flags ...string) job {
	args := append([]string{"enter", string(c.id), bot, "--server", c.url, "--name", name, "--time-limit", "5s"}, flags...)
	return begin(c.t, folder, pathOf(c.t, builtGame), args...)
}

// shellBot fires row by row on a 4x4 board, and remembers only its own shots.
func shellBot(t *testing.T, beforeShot string) string {
	path := filepath.Join(t.TempDir(), "bot.sh")
	os.WriteFile(path, []byte(`while read -r verb rest; do echo "$$ $verb" >>heard; case $verb in
		battleship) echo ok shell ;;
		game) set -- A1 A2 A3 A4 B1 B2 B3 B4 C1 C2 C3 C4 D1 D2 D3 D4 ;;
		place) echo auto ;;
		shoot) `+beforeShot+`; echo $1; shift ;;
	esac; done`), 0o600)
	return "sh " + path
}

func TestATeacherHoldsATournamentWithNoSetUp(t *testing.T) {
	t.Parallel()
	teacher, student, url := t.TempDir(), t.TempDir(), "http://127.0.0.1:"+freePort()
	begin(t, teacher, pathOf(t, built), "--listen", url[len("http://"):]).says("battleshipd open NAME --server " + url)
	admin := func(folder string, args ...string) job {
		return begin(t, folder, pathOf(t, built), append(args, "--server", url)...)
	}
	admin(student, "open", "Mine").ends(1, "admin token")
	page := regexp.MustCompile(`http\S+`).FindString(
		admin(teacher, "open", "Spring cup", "--rules", "beginner", "--games", "3", "--levels", "easy, hard").ends(0, " --server "+url+"\n"))
	game := pathOf(t, builtGame)
	begin(t, student, game, "enter", "Sprig", "--name", "Ann", shellBot(t, ":"), "--server", url).ends(1, "(Spring cup)")
	ann := begin(t, student, game, "enter", page, shellBot(t, ":"), "--name", "Ann").says("Waiting for the start")
	admin(teacher, "start", "spring CUP").ends(0, "Spring cup has started")
	ann.ends(0, "Entered Spring cup as Ann", "Over, after 9 games.", "Cross table")

	// One process has played each opponent, and been told how each game ended.
	heard, _ := os.ReadFile(student + "/heard")
	ends := map[string]int{}
	for _, match := range regexp.MustCompile(`(\d+) end`).FindAllSubmatch(heard, -1) {
		ends[string(match[1])]++
	}
	if len(ends) != 2 || bytes.Count(heard, []byte(" reveal\n")) != 6 {
		t.Errorf("the games that each process ended are %v", ends)
	}

	var table wire.Tournament
	if json.Unmarshal([]byte(admin(teacher, "standings", "Spring cup", "--json").ends(0)), &table); table.Games != 9 {
		t.Errorf("got %+v", table)
	}
	admin(teacher, "cancel", "Spring cup").ends(1, "is over")
	token := regexp.MustCompile(`--token (\S+)`).FindStringSubmatch(admin(teacher, "token", "ann").ends(0))[1]
	comeBack := []string{"enter", page, shellBot(t, ":")}
	begin(t, student, game, comeBack...).ends(1, "--token from the admin")
	begin(t, student, game, append(comeBack, "--token", token)...).ends(0, "as Ann")
	begin(t, student, game, comeBack...).ends(0, "as Ann")
	admin(teacher, "remove", "Ann").ends(0, "Removed Ann")
	admin(teacher, "standings", "Spring cup").ends(0, "(removed 3)")
}

func TestABridgedBotsForfeitIsExplainedOnce(t *testing.T) {
	t.Parallel()
	c := openCup(t, serve(t, newSQLite(t)).url, `{"name":"Cup","rules":"beginner","games":3,"levels":["easy"]}`)
	c.bridge(t.TempDir(), "mute", "echo hello").ends(1, "FAIL  starts and answers the greeting", "What to try")
	ann := c.bridge(t.TempDir(), "Ann", shellBot(t, "echo hmm >&2; set -- A1")).says("Waiting")
	c.start()
	out := ann.ends(0, "FAIL  a game against easy", "squares not yet tried", "< A1", "  hmm",
		"forfeit by Ann, 3 games: illegal shot: already fired at A1")
	if strings.Count(out, "FAIL") != 1 {
		t.Error(out)
	}
}

func TestABridgedBotThatIsStoppedMidGameTakesThatGameUpAgain(t *testing.T) {
	t.Parallel()
	c := openCup(t, serve(t, newSQLite(t)).url, `{"name":"Cup","rules":"beginner","games":2,"levels":["easy"]}`)
	home := t.TempDir()
	first := c.bridge(home, "Ann", shellBot(t, `[ $1 = A4 ] && kill -INT $PPID && sleep 9`)).says("Waiting")
	c.start()
	first.ends(0, "To come back")
	c.bridge(home, "Ann", shellBot(t, ":")).ends(0, "Over, after 2 games")
	wantResults(t, c.standings(), "[Ann:2 [] easy:2 []]")
}

func TestTwoCopiesOfOneEntrantForfeitNothing(t *testing.T) {
	t.Parallel()
	c := openCup(t, serve(t, newSQLite(t)).url, `{"name":"Cup","rules":"intermediate","games":6,"levels":["easy"]}`)
	home := t.TempDir()
	first := c.bridge(home, "Ann", pathOf(t, builtStarter)).says("Waiting")
	second := c.bridge(home, "Ann", pathOf(t, builtStarter)).says("Waiting")
	c.start()
	first.ends(0)
	second.ends(0)
	wantResults(t, c.standings(), "[Ann:6 [] easy:6 []]")
}

func TestBridgedBotsPlayOnWhenABackupIsRestored(t *testing.T) {
	t.Parallel()
	database, folder, port := newSQLite(t), t.TempDir(), freePort()
	p := launch(t, database, port)
	c := openCup(t, p.url, `{"name":"Cup","rules":"beginner","games":1000,"seconds":60,"levels":["easy"]}`)
	var jobs []job
	for _, name := range []string{"Ann", "Bo"} {
		jobs = append(jobs, c.bridge(t.TempDir(), name, shellBot(t, "sleep 0.01")).says("Waiting"))
	}
	c.start()
	c.awaitGames(2)
	begin(t, folder, pathOf(t, built), "backup", "copy", "--db", database).ends(0)
	c.awaitGames(c.standings().Games + 4)
	p.kill()
	launch(t, filepath.Join(folder, "copy"), port)
	c.awaitGames(c.standings().Games + 12)
	c.try("POST", c.path+"/cancel", "").ok()
	for _, j := range jobs {
		if out := j.ends(0, "Cancelled after"); strings.Contains(out, "forfeit by") {
			t.Error(out)
		}
	}
}
