//go:build linux

package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sys/unix"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/slowtest"
)

var kills = flag.Int("kills", 4, "how many times to kill the server, on each database")

var built = buildOnce("battleshipd", ".")

// process is the real program.
type process struct {
	*exec.Cmd
	url string
	log string // the file that its stderr goes to
}

func launch(t testing.TB, database, port string, flags ...string) process {
	t.Helper()
	slowtest.Only(t)
	return launchProgram(t, pathOf(t, built), database, port, flags...)
}

func launchProgram(t testing.TB, path, database, port string, flags ...string) process {
	t.Helper()
	log, _ := os.CreateTemp(scratch, "log")
	defer log.Close()
	p := process{exec.Command(path, append(flags, "--db", database, "--listen", port)...), "http://127.0.0.1:" + port, log.Name()}
	p.Stderr = log
	p.Env = append(p.Environ(), "BATTLESHIP_ADMIN_TOKEN="+adminToken, "BATTLESHIP_HOME="+scratch)
	output, _ := p.StdoutPipe()
	if err := p.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(p.kill)
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "Battleship is served at "+p.url+"\n" {
		t.Fatalf("it begins with %q", line)
	}
	return p
}

func (p process) kill() {
	p.Process.Kill()
	p.Wait()
}

// commits returns when each game's events were committed, from a verbose log in JSON.
func (p process) commits() map[string][]time.Time {
	times := map[string][]time.Time{}
	log, _ := os.ReadFile(p.log)
	for line := range bytes.Lines(log) {
		var entry struct {
			Time  time.Time
			Games []string
		}
		json.Unmarshal(line, &entry)
		for _, id := range entry.Games {
			times["/v1/games/"+id] = append(times["/v1/games/"+id], entry.Time)
		}
	}
	return times
}

func TestAVerboseLogHasEachCommitAndNoSecret(t *testing.T) {
	t.Parallel()
	p := launch(t, newSQLite(t), freePort(), "--json", "--verbose")
	red, _ := friends(t, p.url)
	sent := time.Now()
	red.fire(1, "A1").ok()
	if times := p.commits()[red.path]; len(times) != 4 || times[2].After(sent) || times[3].Before(sent) {
		t.Errorf("a join, two fleets and a shot sent at %v were committed at %v", sent, times)
	}
	if log, _ := os.ReadFile(p.log); bytes.Contains(log, []byte(red.token)) || bytes.Contains(log, []byte("A1-A2")) {
		t.Errorf("the log is %s", log)
	}
}

// retry repeats a request until it is answered, as a client should.
func retry(t testing.TB, request func() reply) (r reply) {
	eventually(t, "an answer", func() bool {
		r = request()
		return r.status != 0 && r.status != 503 && r.status != 429
	})
	return r
}

// underLoad has players play a level for as long as trouble runs. Every answer must hold
// the one before, and just one more shot of theirs. It passes trouble a count of the moves.
func underLoad(t *testing.T, url string, trouble func(awaitMoves func())) {
	var moves atomic.Int64
	playing, stop := context.WithCancel(t.Context())
	var players sync.WaitGroup
	defer players.Wait()
	defer stop()
	for i := range 12 {
		c := signUp(t, url, fmt.Sprint("p", i))
		players.Go(func() {
			for n := 0; playing.Err() == nil && !t.Failed(); n++ {
				c.header = http.Header{"Idempotency-Key": {fmt.Sprint(n)}}
				playCarefully(playing, t, c, &moves)
			}
		})
	}
	awaitMoves := func() {
		from := moves.Load()
		eventually(t, "more moves", func() bool { return moves.Load() > from+24 || t.Failed() })
	}
	awaitMoves()
	trouble(awaitMoves)
	awaitMoves()
}

func playCarefully(playing context.Context, t *testing.T, c client, moves *atomic.Int64) {
	game := c.in(retry(t, func() reply { return c.create(`{"rules":"intermediate","opponent":"easy"}`) }))
	last := retry(t, func() reply { return game.try("PUT", game.path+"/fleet", `{"auto":true}`) }).ok()
	for n, square := range wire.Texts(board.Size{Rows: 8, Cols: 8}.Coords()) {
		if last.Phase == "over" || playing.Err() != nil {
			break
		}
		r := retry(t, func() reply { return game.fire(n+1, square) }).ok()
		if r.Version != last.Version+1 || !slices.Equal(r.Shots[:2*n], last.Shots) || r.Shots[2*n].Square != square {
			t.Errorf("after %sa shot at %s gives %s", last.body, square, r.body)
			return
		}
		last = r
		moves.Add(1)
	}
	if kept := retry(t, game.look); !slices.Equal(kept.Shots, last.Shots) {
		t.Errorf("%sis kept as %s", last.body, kept.body)
	}
}

func TestKillingTheServerLosesAndDoublesNoMove(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		port := freePort()
		p := launch(t, database, port)
		rng := rand.New(rand.NewPCG(1, 1))
		underLoad(t, p.url, func(awaitMoves func()) {
			for range *kills {
				time.Sleep(time.Duration(rng.IntN(20_000)) * time.Microsecond)
				p.kill()
				p = launch(t, database, port)
				awaitMoves()
			}
		})
	})
}

// whileDown checks that a server says that it is failing, and refuses a move.
func whileDown(t *testing.T, red seat) {
	eventually(t, "it to be unready", func() bool { return red.try("GET", "/readyz", "").status == 503 })
	red.fire(1, "A1").refused(503, wire.Unavailable)
	red.try("GET", "/healthz", "").ok()
}

func TestPostgresMayBeRestartedUnderLoad(t *testing.T) {
	t.Parallel()
	needPostgres(t)
	c, err := newCluster()
	if err != nil {
		t.Fatal(err)
	}
	defer c.control("stop", "-m", "immediate")
	p := launch(t, c.newDatabase(t), freePort())
	red, _ := friends(t, p.url)
	underLoad(t, p.url, func(func()) {
		c.control("stop", "-m", "immediate") // as in a crash
		whileDown(t, red)
		if err := c.start(); err != nil {
			t.Error(err)
		}
	})
	eventually(t, "it to be ready", func() bool { return red.try("GET", "/readyz", "").status == 200 })
}

func TestAFullDiskIsRefusedAndRecoveredFrom(t *testing.T) {
	t.Parallel()
	p := launch(t, newSQLite(t), freePort())
	red, _ := friends(t, p.url)
	red.in(red.create(beginners)).post("resign", "").ok() // so that there is a game to prune
	limitFiles := func(size uint64) {
		if err := unix.Prlimit(p.Process.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil); err != nil {
			t.Error(err)
		}
	}
	underLoad(t, p.url, func(func()) {
		limitFiles(1)
		whileDown(t, red)
		wantAdmin(t, &server{url: p.url}, "prune 2100-01-01 --yes", "If its disk is full, free 5 MB", "disk I/O error")
		limitFiles(unix.RLIM_INFINITY)
	})
	if shots := red.look().Shots; len(shots) != 0 {
		t.Errorf("the refused move was made: %v", shots)
	}
	wantAdmin(t, &server{url: p.url}, "prune 2100-01-01 --yes", "Done.")
}

func TestSIGTERMReleasesTheWaiters(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		p := launch(t, database, freePort())
		red, _ := friends(t, p.url)
		before := red.look()
		released := make(chan reply)
		go func() { released <- red.try("GET", fmt.Sprint(red.path, "?after=", before.Version), "") }()
		awaitWaiters(red.client, 1)
		p.Process.Signal(syscall.SIGTERM)
		if r := <-released; r.body != before.body {
			t.Errorf("the waiter gets %s", r.body)
		}
		if err := p.Wait(); err != nil {
			t.Error(err)
		}
	})
}

func TestAClientThatStallsIsCutOff(t *testing.T) {
	t.Parallel()
	port := freePort()
	launch(t, newSQLite(t), port)
	conn, err := net.Dial("tcp", "127.0.0.1:"+port)
	if err != nil {
		t.Fatal(err)
	}
	defer conn.Close()
	conn.SetDeadline(time.Now().Add(time.Minute))
	io.WriteString(conn, "GET /healthz HTTP/1.1\r\nHost: x\r\n")
	if _, err := io.ReadAll(conn); err != nil {
		t.Error(err)
	}
}
