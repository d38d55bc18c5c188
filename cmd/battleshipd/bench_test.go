//go:build linux

package main

import (
	"context"
	"flag"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

// Each benchmark runs the real program, and loads it over loopback from this process.

// bareVariable makes the test binary a server that only sends a body of some size.
const bareVariable = "BATTLESHIP_BARE"

func serveBare(size, port string) {
	n, _ := strconv.Atoi(size)
	body := make([]byte, n)
	http.ListenAndServe("127.0.0.1:"+port, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Length", size)
		w.Write(body)
	}))
	os.Exit(1)
}

// inParallel calls work with each number below n, from at most 256 goroutines.
func inParallel(n int, work func(i int)) {
	var next atomic.Int64
	var group sync.WaitGroup
	for range min(n, 256) {
		group.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	group.Wait()
}

// enrol puts players straight into a database, faster than they may sign up.
func enrol(b *testing.B, database string, n int) {
	s, err := store.Open(b.Context(), database)
	if err != nil {
		b.Fatal(err)
	}
	defer s.Close()
	inParallel(n, func(i int) {
		name := fmt.Sprint("p", i)
		s.AddPlayer(store.Player{ID: online.PlayerID(name), Name: player.Name(name)}, wire.Token(fmt.Sprint("token", i)))
	})
}

// classicGames returns games whose ships are in the last rows, so that they last.
func classicGames(b *testing.B, url string, n int) [][2]seat {
	return gamesOf(n, func(i int) client { return client{t: b, url: url, token: wire.Token(fmt.Sprint("token", i))} })
}

func gamesOf(n int, nth func(int) client) [][2]seat {
	games := make([][2]seat, n)
	inParallel(n, func(i int) {
		red, blue := nth(2*i), nth(2*i+1)
		made := red.create(`{"opponent":"friend","seconds":600}`)
		games[i] = [2]seat{red.in(made), blue.in(blue.try("POST", "/v1/invites/"+string(made.Invite), ""))}
		for _, s := range games[i] {
			s.place("J1-J5 J6-J9 I1-I3 I4-I6 I7-I8").ok()
		}
	})
	return games
}

var loader = &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 20_000}}

// load makes a request without reading the answer, and returns that answer's size.
func (s seat) load(ctx context.Context, method, path, body string) int64 {
	request, _ := http.NewRequestWithContext(ctx, method, s.url+s.path+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+string(s.token))
	response, err := loader.Do(request)
	if ctx.Err() != nil {
		return 0
	}
	if err != nil || response.StatusCode != 200 {
		s.t.Errorf("%s: %v, %v", path, response, err)
		return 0
	}
	defer response.Body.Close()
	size, _ := io.Copy(io.Discard, response.Body)
	return size
}

var squares = wire.Texts(board.Size{Rows: 10, Cols: 10}.Coords())

// volleys is how many each side fires: about as many as in a game between people.
const volleys = 50

func (s seat) loadMove(n int) int64 {
	return s.load(context.Background(), "PUT", fmt.Sprint("/moves/", n+1), `{"squares":["`+squares[n]+`"]}`)
}

// playAll plays the games at once, and returns the moves a second and their mean size.
func playAll(games [][2]seat) (rate float64, size int64) {
	var total atomic.Int64
	start := time.Now()
	inParallel(len(games), func(i int) {
		for move := range 2 * volleys {
			total.Add(games[i][move%2].loadMove(move / 2))
		}
	})
	moves := int64(2 * volleys * len(games))
	return float64(moves) / time.Since(start).Seconds(), total.Load() / moves
}

func bareRate(b *testing.B, size int64) float64 {
	port := freePort()
	bare := exec.Command(os.Args[0], port)
	bare.Env = append(bare.Environ(), fmt.Sprint(bareVariable, "=", size))
	if err := bare.Start(); err != nil {
		b.Fatal(err)
	}
	defer process{Cmd: bare}.kill()
	s := seat{client{t: b, url: "http://127.0.0.1:" + port, token: "token"}, "/v1/games/abcdefghijklmnop"}
	eventually(b, "the bare server", func() bool {
		_, err := loader.Head(s.url)
		return err == nil
	})
	rate, _ := playAll(slices.Repeat([][2]seat{{s, s}}, 256))
	return rate
}

const ready = 4 // the version once both fleets are placed

// playWaiting plays games at some moves a second, with each opponent waiting. It returns when each move
// was sent, and when the opponent had read it.
func playWaiting(games [][2]seat, rate float64) (sent, seen [][2 * volleys]time.Time) {
	interval := time.Duration(float64(len(games)) / rate * float64(time.Second))
	sent, seen = make([][2 * volleys]time.Time, len(games)), make([][2 * volleys]time.Time, len(games))
	start := time.Now()
	var players sync.WaitGroup
	for i, game := range games {
		for side, s := range game {
			players.Go(func() {
				for move := range 2 * volleys {
					if move%2 == side {
						time.Sleep(time.Until(start.Add(interval*time.Duration(move+1) + interval*time.Duration(i)/256)))
						sent[i][move] = time.Now()
						s.loadMove(move / 2)
					} else {
						s.load(context.Background(), "GET", fmt.Sprint("?after=", ready+move), "")
						seen[i][move] = time.Now()
					}
				}
			})
		}
	}
	players.Wait()
	return sent, seen
}

// wakeUps returns the time from each move's commit, by the server's log, until the opponent has read it.
func wakeUps(p process, games [][2]seat, rate float64) (times []time.Duration) {
	_, seen := playWaiting(games, rate)
	commits := p.commits()
	for i, game := range games {
		for move, committed := range commits[game[0].path][ready-1:] {
			times = append(times, seen[i][move].Sub(committed))
		}
	}
	return times
}

func p99(times []time.Duration) (milliseconds float64) {
	return slices.Sorted(slices.Values(times))[len(times)*99/100].Seconds() * 1000
}

func BenchmarkMoves(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(800)) // the load shares the server's cores
	for _, name := range []string{"sqlite", "postgres"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				database := databases[name](b)
				enrol(b, database, 512)
				p := launch(b, database, freePort(), "--json", "--verbose")
				rate, size := playAll(classicGames(b, p.url, 256))
				b.ReportMetric(rate, "moves/s")
				b.ReportMetric(rate/bareRate(b, size), "of-bare")
				b.ReportMetric(p99(wakeUps(p, classicGames(b, p.url, 256), rate/2)), "ms-p99-to-wake")
				p.kill()
			}
		})
	}
}

// BenchmarkWakeUps times each move in 16 games at once, from when it is sent until the waiting opponent has read it.
// Each game has ten moves a second, which is far quicker than people play.
func BenchmarkWakeUps(b *testing.B) {
	for _, name := range []string{"sqlite", "postgres"} {
		b.Run(name, func(b *testing.B) {
			database := databases[name](b)
			enrol(b, database, 32)
			p := launch(b, database, freePort())
			var times []time.Duration
			for b.Loop() {
				sent, seen := playWaiting(classicGames(b, p.url, 16), 160)
				for i := range sent {
					for move := range sent[i] {
						times = append(times, seen[i][move].Sub(sent[i][move]))
					}
				}
			}
			b.ReportMetric(p99(times), "ms-p99")
		})
	}
}

var against = flag.String("against", "", "another battleshipd, for BenchmarkSixteenGames to compare with")

// BenchmarkSixteenGames is the load of a class. The servers take turns, since a machine's speed drifts.
func BenchmarkSixteenGames(b *testing.B) {
	defer debug.SetGCPercent(debug.SetGCPercent(800))
	servers := []process{launch(b, newSQLite(b), freePort())}
	if *against != "" {
		servers = append(servers, launchProgram(b, *against, newSQLite(b), freePort()))
	}
	players := make([][]client, len(servers))
	for i, p := range servers {
		for n := range 32 {
			players[i] = append(players[i], signUp(b, p.url, fmt.Sprint("p", n)))
		}
	}
	seconds := make([]float64, len(servers)) // for a move
	for b.Loop() {
		for i := range servers {
			rate, _ := playAll(gamesOf(16, func(n int) client { return players[i][n] }))
			seconds[i] += 1 / rate
		}
	}
	b.ReportMetric(float64(b.N)/seconds[0], "moves/s")
	b.ReportMetric(seconds[len(servers)-1]/seconds[0], "x-the-other")
}

// usage returns a process's peak memory in MiB, and the processor time that it has had.
func (p process) usage() (float64, time.Duration) {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.Process.Pid))
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", p.Process.Pid))
	_, peak, _ := strings.Cut(string(status), "VmHWM:")
	var kib, user, system int
	fmt.Sscan(peak, &kib)
	fmt.Sscan(strings.Join(strings.Fields(string(stat))[13:], " "), &user, &system)
	return float64(kib) / 1024, time.Duration(user+system) * 10 * time.Millisecond
}

// BenchmarkWaiters measures over a whole round of polls, each of which times out and is
// made again.
func BenchmarkWaiters(b *testing.B) {
	for b.Loop() {
		database := newSQLite(b)
		enrol(b, database, 10_000)
		p := launch(b, database, freePort())
		waiting, stop := context.WithCancel(b.Context())
		var waiters sync.WaitGroup
		for _, game := range classicGames(b, p.url, 5_000) {
			for _, s := range game {
				waiters.Go(func() {
					for s.load(waiting, "GET", "?after=4", "") > 0 {
					}
				})
			}
			time.Sleep(time.Millisecond)
		}
		awaitWaiters(client{t: b, url: p.url}, 10_000)
		_, before := p.usage()
		time.Sleep(25 * time.Second)
		memory, after := p.usage()
		b.ReportMetric(memory, "MiB")
		b.ReportMetric(100*(after-before).Seconds()/25, "%-of-a-core")
		stop()
		waiters.Wait()
	}
}

func BenchmarkStoredGames(b *testing.B) {
	empty, full := newSQLite(b), newSQLite(b)
	enrol(b, empty, 512)
	enrol(b, full, 512)
	runSQL(b, full, `
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100000)
		INSERT INTO games SELECT substr('abcdefghijklmnopqrstuvwxyz234567', 1 + i % 32, 1) ||
			substr('abcdefghijklmnopqrstuvwxyz234567', 1 + i / 32 % 32, 1) || lower(hex(randomblob(7))),
			0, 'classic', i, 120, '', hex(randomblob(8)), 'p0', 'p1', NULL, NULL, '', 1, '', i, 1 FROM n;
		WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 100)
		INSERT INTO events SELECT id, i, 1700000000000, '1 fire B5' FROM games CROSS JOIN n ORDER BY id`)
	built() // so that the first start does not pay for it
	var starts, moves [2]float64
	for b.Loop() {
		for i, database := range []string{empty, full} {
			for range 10 {
				begun := time.Now()
				launch(b, database, freePort()).kill()
				starts[i] += time.Since(begun).Seconds()
			}
			p := launch(b, database, freePort())
			rate, _ := playAll(classicGames(b, p.url, 256))
			moves[i] += 1 / rate
			p.kill()
		}
	}
	b.ReportMetric(starts[1]/starts[0], "x-start")
	b.ReportMetric(moves[1]/moves[0], "x-move")
}
