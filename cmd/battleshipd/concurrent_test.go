//go:build linux

package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/anishathalye/porcupine"
)

// pair returns two servers on PostgreSQL, and the same one twice on SQLite.
func pair(t *testing.T, database string) []*server {
	first := serve(t, database)
	if !strings.HasPrefix(database, "postgres:") {
		return []*server{first, first}
	}
	return []*server{first, serveWith(t, database, first.clock, "")}
}

func TestAMoveWakesAWaiterOnAnotherServer(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		servers := pair(t, database)
		red, blue := friends(t, servers[0].url)
		blue = blue.at(servers[1])
		woken := make(chan reply)
		go func() { woken <- blue.try("GET", fmt.Sprint(blue.path, "?after=", blue.look().Version), "") }()
		awaitWaiters(blue.client, 1)
		red.fire(1, "C1").ok()
		if r := <-woken; len(r.Shots) != 1 {
			t.Errorf("it wakes to %s", r.body)
		}
	})
}

func TestAServerThatHasMissedAMoveNeitherRefusesTheNextNorUndoesIt(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		servers := pair(t, database)
		red, blue := friends(t, servers[0].url)
		blue = blue.at(servers[1])
		blue.look()
		red.fire(1, "C1").ok()
		blue.fire(1, "C2").ok() // which is out of turn, as far as its server knows
		want(t, fmt.Sprint(len(red.try("POST", red.path+"/resign", "").ok().Shots)), "2")
	})
}

func TestOfManyWhoJoinAtOnceEachGetsOneSeat(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		servers := pair(t, database)
		invite := signUp(t, servers[0].url, "host").create(beginners).Invite
		var mu sync.Mutex
		joined := 0
		seated := map[string]int{}
		var crowd sync.WaitGroup
		for i := range 12 {
			c := signUp(t, servers[i%2].url, fmt.Sprint("p", i))
			crowd.Go(func() {
				status := c.try("POST", "/v1/invites/"+string(invite), "").status
				paired := c.create(`{"opponent":"anyone"}`)
				mu.Lock()
				defer mu.Unlock()
				if status == 200 {
					joined++
				}
				seated[string(paired.ID)]++
			})
		}
		crowd.Wait()
		if counts := fmt.Sprint(slices.Collect(maps.Values(seated))); joined != 1 || counts != "[2 2 2 2 2 2]" {
			t.Errorf("%d used the invite, and the games hold %s", joined, counts)
		}
	})
}

// shot is a request to fire, or with no square to look.
type shot struct {
	side, number int // from 0 and from 1
	square       string
}

// answered is a status, and for 200 all the squares fired so far.
type answered struct {
	status int
	fired  string
}

// referee is what one server, taking one request at a time, would answer. Its state is the
// squares fired, which alternate between the sides.
var referee = porcupine.Model{
	Init: func() any { return "" },
	Step: func(state, input, output any) (bool, any) {
		before, s, got := state.(string), input.(shot), output.(answered)
		fired := strings.Fields(before)
		at := 2*(s.number-1) + s.side
		switch {
		case s.square == "", at < len(fired) && fired[at] == s.square:
			return got == answered{200, before}, before
		case at != len(fired):
			return got.status == 409, before
		}
		after := before + s.square + " "
		return got == answered{200, after}, after
	},
}

func TestConcurrentAndRepeatedRequestsAreLinearizable(t *testing.T) {
	onBoth(t, func(t *testing.T, database string) {
		servers := pair(t, database)
		red, blue := signUp(t, servers[0].url, "red"), signUp(t, servers[0].url, "blue")
		for round := range 6 {
			one, two := battle(red, blue, "A1-A2 B1-B3")
			histories := make([][]porcupine.Operation, 8)
			var clients sync.WaitGroup
			for i := range histories {
				rng := rand.New(rand.NewPCG(uint64(round), uint64(i)))
				clients.Go(func() { histories[i] = hammer([]seat{one, two}[i%2].at(servers[i/4]), i%2, rng) })
			}
			clients.Wait()
			if shots := one.look().Shots; len(shots) < 2 || !porcupine.CheckOperations(referee, slices.Concat(histories...)) {
				t.Fatalf("no order explains %v, which ended with %v", histories, shots)
			}
		}
	})
}

var began = time.Now()

// hammer fires only at water, and gives each number two squares of its own.
func hammer(s seat, side int, rng *rand.Rand) (history []porcupine.Operation) {
	next := 1
	for range 20 {
		request := shot{side: side, number: min(4, max(1, next-rng.IntN(2)))}
		operation := porcupine.Operation{Call: int64(time.Since(began))}
		var r reply
		if row := rng.IntN(3); row == 2 {
			r = s.look()
		} else {
			request.square = fmt.Sprintf("%c%d", 'C'+row, request.number)
			r = s.fire(request.number, request.square)
		}
		operation.Return = int64(time.Since(began))
		got := answered{status: r.status}
		for _, shot := range r.Shots {
			got.fired += shot.Square + " "
		}
		next = max(next, r.Move)
		operation.Input, operation.Output = request, got
		history = append(history, operation)
	}
	return history
}
