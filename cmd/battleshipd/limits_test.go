//go:build linux

package main

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/battleship/battleship/cmd/internal/wire"
)

func TestAClassSignsUpAtOnceButAFloodIsRefused(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		stranger := client{t: t, url: serve(t, database).url}
		var class sync.WaitGroup
		for i := range 100 {
			class.Go(func() {
				if r := stranger.try("POST", "/v1/players", fmt.Sprintf(`{"name":"p%d"}`, i)); r.status != 201 {
					t.Error(r.body)
				}
			})
		}
		class.Wait()
		eventually(t, "a refusal", func() bool { return stranger.try("POST", "/v1/players", `{"name":"p1"}`).status == 429 })
	})
}

func TestAMoveThatIsDueIsNeverThrottled(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		red, blue := friends(t, serve(t, database).url)
		flooding, stop := context.WithCancel(t.Context())
		var flood sync.WaitGroup
		defer flood.Wait()
		defer stop()
		for range 4 {
			flood.Go(func() {
				for flooding.Err() == nil {
					red.create(`{"opponent":"nobody"}`)
				}
			})
		}
		var throttled reply
		eventually(t, "a refusal", func() bool {
			throttled = red.look()
			return throttled.status == 429
		})
		if throttled.refused(429, wire.TooFast); throttled.header.Get("Retry-After") == "" {
			t.Error("it does not say when to try again")
		}
		for i, square := range strings.Fields("A1 A2 A3 A4 B1 B2 B3 B4") {
			red.fire(i+1, square).ok()
			blue.fire(i+1, strings.NewReplacer("A", "C", "B", "D").Replace(square)).ok()
			blue.look().ok() // who is behind the same address
		}
	})
}

func TestOpenGamesAndWaitersAreLimited(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		s := serve(t, database)
		red := signUp(t, s.url, "red")
		var game seat
		for range 20 {
			game = red.in(red.create(beginners))
		}
		red.create(beginners).refused(409, wire.LimitReached)
		var waiters sync.WaitGroup
		for range 40 {
			waiters.Go(func() { wantEnd(t, game.try("GET", game.path+"?after=1", ""), "over 0 abandoned") })
		}
		awaitWaiters(red, 40)
		game.try("GET", game.path+"?after=1", "").refused(429, wire.TooFast)
		game.try("POST", game.path+"/resign", "").ok()
		waiters.Wait()
		red.create(beginners).ok()
	})
}
