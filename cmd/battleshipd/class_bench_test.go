//go:build linux

package main

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/battleship/battleship/cmd/internal/wire"
)

// playClass holds a classic tournament among Go starters, each behind its own battleship
// enter, with some pages open. It returns how long it took, and the server's peak memory.
func playClass(b *testing.B, bots, games, pages int) (seconds, memory float64) {
	p := launch(b, newSQLite(b), freePort())
	defer p.kill()
	c := openCup(b, p.url, fmt.Sprintf(`{"name":"Class","games":%d}`, games))
	var jobs []job
	for i := range bots {
		jobs = append(jobs, c.bridge(b.TempDir(), fmt.Sprint("bot", i), pathOf(b, builtStarter)).says("Waiting"))
	}
	watching, stop := context.WithCancel(b.Context())
	var watchers sync.WaitGroup
	for range pages {
		watchers.Go(func() { // as a page's script does
			for ; watching.Err() == nil; time.Sleep(time.Second) {
				seat{client{t: b, url: p.url}, "/tournaments/" + string(c.id)}.load(watching, "GET", "", "")
			}
		})
	}
	start := time.Now()
	c.start()
	for _, j := range jobs {
		j.ends(0)
	}
	seconds = time.Since(start).Seconds()
	stop()
	watchers.Wait()
	t := c.standings()
	for _, p := range t.Players {
		if t.Phase != wire.Finished || p.Games != (bots-1)*games || p.Forfeits > 0 {
			b.Errorf("%+v", p)
		}
	}
	memory, _ = p.usage()
	return seconds, memory
}

func BenchmarkClass(b *testing.B) {
	for b.Loop() {
		seconds, memory := playClass(b, 30, 10, 0)
		b.ReportMetric(seconds, "s")
		b.ReportMetric(memory, "MiB")
	}
}

// BenchmarkClassWatched takes turns on short tournaments, so that a machine whose speed
// drifts is the same for both.
func BenchmarkClassWatched(b *testing.B) {
	var unwatched, watched, memory float64
	for b.Loop() {
		seconds, used := playClass(b, 30, 1, 0)
		unwatched += seconds
		memory = max(memory, used)
		seconds, _ = playClass(b, 30, 1, 40)
		watched += seconds
	}
	b.ReportMetric(watched/unwatched, "x-watched")
	b.ReportMetric(memory, "MiB")
}
