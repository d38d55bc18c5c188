package tournaments

import (
	"cmp"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
)

// A game begins only when both its players are there, so one who is away loses nothing and
// delays nobody, until there is nothing else left to play.
const (
	longestAsk = 5 * time.Second            // that a request for games is kept waiting
	staysFor   = longestAsk + 3*time.Second // an entrant counts as there, after it asks
	lastCall   = 30 * time.Second           // for those who are away, when the rest have finished
	lateRounds = 3                          // times running that an entrant may lose all its games on time
)

// whyOut says why an entrant plays no more, or returns "".
func (e entrant) whyOut() string {
	switch {
	case e.removed:
		return "not played: removed by the admin"
	case e.level == "" && e.late >= e.maxLate:
		return "not played: out of time in too many games running"
	}
	return ""
}

func (e entrant) isAmong(present []player.Name) bool {
	return e.level != "" || slices.Contains(present, e.name)
}

// next decides what happens now, in a tournament that is playing. It may be nothing.
func (c *tournament) next(present []player.Name, now store.Time) *step {
	if c.isComplete() {
		return &step{Phase: wire.Finished}
	}
	if walkovers := c.walkovers(entrant.whyOut); walkovers != nil {
		return &step{Walkovers: walkovers}
	}
	if ready := c.readyToBegin(present); ready != nil {
		return &step{Begin: ready}
	}
	isPlaying := slices.ContainsFunc(c.series, func(s series) bool { return s.game != "" })
	if isPlaying || now < c.latest.Add(lastCall) {
		return nil
	}
	return &step{Walkovers: c.walkovers(func(e entrant) string {
		if e.isAmong(present) {
			return ""
		}
		return "not played: not connected"
	})}
}

// waiting lists the series that have a game to come, and none in play.
func (c *tournament) waiting() (indexes []int) {
	for i, s := range c.series {
		if s.game == "" && s.played < c.GamesPerPair {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// walkovers ends each series that has an entrant who, for some reason, cannot play.
func (c *tournament) walkovers(whyNot func(entrant) string) (walkovers []walkover) {
	for _, i := range c.waiting() {
		pair := c.series[i].pair
		reasons := [2]string{whyNot(c.entrants[pair[0]]), whyNot(c.entrants[pair[1]])}
		if reasons != [2]string{} {
			walkovers = append(walkovers, walkover{i, reasons})
		}
	}
	return walkovers
}

// readyToBegin picks as many series as the entrants have room for. Those under way come
// first, so that a bot that learns keeps its opponent. The rest go in rounds, each of which
// has everyone at most once, so that nobody's games are all left to the end.
func (c *tournament) readyToBegin(present []player.Name) (ready []int) {
	room := make([]int, len(c.entrants))
	for i, e := range c.entrants {
		if e.isAmong(present) {
			room[i] = e.atOnce - e.playing
		}
	}
	round := func(s series) int { return (s.pair[0] + s.pair[1]) % len(c.entrants) }
	waiting := c.waiting()
	slices.SortStableFunc(waiting, func(i, j int) int {
		return cmp.Or(c.series[j].played-c.series[i].played, round(c.series[i])-round(c.series[j]))
	})
	for _, i := range waiting {
		if pair := c.series[i].pair; room[pair[0]] > 0 && room[pair[1]] > 0 {
			room[pair[0]]--
			room[pair[1]]--
			ready = append(ready, i)
		}
	}
	return ready
}
