//go:build linux

package main

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"golang.org/x/crypto/ssh"
)

func launchSSH(b *testing.B) (p process, address string) {
	port := freePort()
	return launch(b, newSQLite(b), freePort(), "--ssh", port), "127.0.0.1:" + port
}

// await is quicker than drawing the screen, and so suits only text that is sent in one piece.
func (l *lockedText) await(t testing.TB, text string, from int) {
	for start := time.Now(); !strings.Contains(l.text()[from:], text); time.Sleep(time.Millisecond) {
		if time.Since(start) > 2*time.Minute {
			t.Errorf("there is no %q in %s", text, l.screen())
			return
		}
	}
}

// BenchmarkThirtyReviews has each visitor play a whole classic game of their own first.
func BenchmarkThirtyReviews(b *testing.B) {
	for b.Loop() {
		p, address := launchSSH(b)
		keys, screens := make([]io.Writer, 30), make([]*lockedText, 30)
		for i := range keys {
			key, name := newKey(), fmt.Sprint("p", i)
			_, script := newSession(b, address, 0, name, key)
			order := slices.Concat(squares[3*i:], squares[:3*i])
			script.Stdin = strings.NewReader("play medium\nr\n" + strings.Join(order, "\n"))
			script.Run("")
			_, session := newSession(b, address, 0, name, key)
			keys[i], screens[i] = inWindow(b, session)
		}
		_, before := p.usage()
		start := time.Now()
		for _, k := range keys {
			io.WriteString(k, "review\r")
		}
		for _, screen := range screens {
			screen.await(b, "Skill:", 0)
		}
		b.ReportMetric(time.Since(start).Seconds(), "s-for-all")
		_, after := p.usage()
		b.ReportMetric((after - before).Seconds(), "s-of-CPU")
	}
}

// BenchmarkNoisyVisitors times one visitor's shots, while others paste or resize.
func BenchmarkNoisyVisitors(b *testing.B) {
	paste := func(size int) func(context.Context, *ssh.Session, io.Writer) {
		text := []byte(strings.Repeat("some pasted words, and then some more\r", size/38))
		return func(_ context.Context, _ *ssh.Session, keys io.Writer) { keys.Write(text) }
	}
	resize := func(ctx context.Context, session *ssh.Session, _ io.Writer) {
		for i := 0; ctx.Err() == nil && session.WindowChange(50+i%7, 200+i%11) == nil; i++ {
			time.Sleep(5 * time.Millisecond)
		}
	}
	for _, noise := range []struct {
		name     string
		visitors int
		make     func(context.Context, *ssh.Session, io.Writer)
	}{{"none", 0, nil}, {"paste60KB", 500, paste(60 << 10)}, {"paste3MB", 500, paste(3 << 20)}, {"resize", 50, resize}} {
		b.Run(noise.name, func(b *testing.B) {
			for b.Loop() {
				p, address := launchSSH(b)
				_, session := newSession(b, address, 0, "ann")
				keys, seen := inWindow(b, session)
				io.WriteString(keys, "fullscreen off\rplay easy\rr\r")
				var noisy sync.WaitGroup
				ctx, stop := context.WithCancel(b.Context())
				for i := range noise.visitors {
					_, session := newSession(b, address, 1+i/100, "bo")
					keys, _ := inWindow(b, session)
					noisy.Go(func() { noise.make(ctx, session, keys) })
				}
				time.Sleep(3 * time.Second)
				var times []time.Duration
				_, before := p.usage()
				start := time.Now()
				for _, square := range squares[:30] {
					time.Sleep(time.Second / 3)
					from, sent := len(seen.text()), time.Now()
					io.WriteString(keys, square+"\r")
					seen.await(b, "You fire at", from)
					times = append(times, time.Since(sent))
				}
				memory, after := p.usage()
				b.ReportMetric(slices.Sorted(slices.Values(times))[len(times)/2].Seconds()*1000, "ms-a-shot")
				b.ReportMetric((after-before).Seconds()/time.Since(start).Seconds(), "cores")
				b.ReportMetric(memory, "MiB")
				stop()
				p.kill()
				noisy.Wait()
			}
		})
	}
}
