package sshd

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"
)

func TestEveryVisitorHasATurnWithTheCoachHoweverLongTheQueue(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		v := visit{server: &server{coach: semaphore.NewWeighted(1)}}
		takes := func(d time.Duration) func(context.Context) error {
			return func(ctx context.Context) error {
				time.Sleep(d)
				return ctx.Err()
			}
		}
		var toldToWait atomic.Int64
		var class sync.WaitGroup
		for range 30 {
			class.Go(func() {
				if err := v.newCoachLimit()(t.Context(), func() { toldToWait.Add(1) }, takes(time.Second)); err != nil {
					t.Error(err)
				}
			})
		}
		class.Wait()
		if err := v.newCoachLimit()(t.Context(), nil, takes(time.Minute)); err != errCoachSlow || toldToWait.Load() != 29 {
			t.Errorf("%d were told to wait, and slow work gives %v", toldToWait.Load(), err)
		}
	})
}

func TestPastesAndResizingTakeTurnsAndTypingWaitsForNeither(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		shared := rate.NewLimiter(sharedPerSecond, sharedBurst)
		visitor := func() rawTerminal {
			v := newTerminal(t.Context(), nil, shared)
			v.onKeys = func() {}
			return rawTerminal{v}
		}
		var frames atomic.Int64
		for range 50 {
			paster, resizer := visitor(), visitor()
			paster.keyboard.Write(make([]byte, maxUnread))
			go func() {
				for keys := make([]byte, 4096); t.Context().Err() == nil; {
					n, _ := paster.Read(keys)
					frames.Add(int64(n))
				}
			}()
			go func() {
				for ; t.Context().Err() == nil; time.Sleep(10 * time.Millisecond) {
					resizer.resize(maxColumns, maxRows)
					signal(resizer.resized)
					if len(resizer.changed) > 0 {
						<-resizer.changed
						frames.Add(framesToResize * maxColumns * maxRows / frameCells)
					}
				}
			}()
		}
		t.Cleanup(func() { time.Sleep(time.Second) }) // for those to end
		typist, start := visitor(), time.Now()
		for range 100 {
			time.Sleep(time.Second / 10)
			typist.keyboard.Write([]byte("\x1b[A"))
			typist.Read(make([]byte, 10))
		}
		if took := time.Since(start); took != 10*time.Second || frames.Load() > 11*sharedPerSecond+sharedBurst {
			t.Errorf("typing for 10s took %v, while the others had %d frames", took, frames.Load())
		}
	})
}
