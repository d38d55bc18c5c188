package tournaments

import (
	"cmp"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
)

// A game begins only when both its players are there, so one who is away loses nothing and
// delays nobody, until there is nothing else left to play.
const (
	lastCall         = 30 * time.Second // for those who are away, when the rest have finished
	lastCallOfReplay = 10 * time.Minute // since they must first be told to come back
	lateRounds       = 3                // times running that an entrant may lose all its games on time
)

// attendance is who is connected, at some moment.
type attendance struct {
	store.Activity
	now     store.Time
	present []online.PlayerID // those who are asking for games
}

func (a attendance) isSilent() bool {
	return a.present == nil && a.Heard.Add(games.Silence) < a.now
}

// whyOut says why an entrant plays no more, or returns "".
func (e entrant) whyOut() string {
	switch {
	case e.removed:
		return wire.NotPlayedRemoved
	case e.level == "" && e.late >= e.maxLate:
		return wire.NotPlayedLate
	}
	return ""
}

func (e entrant) isAmong(present []online.PlayerID) bool {
	return e.level != "" || slices.Contains(present, e.id)
}

// next decides what happens now, in a tournament that is playing. It may be nothing.
func (c *tournament) next(a attendance) *step {
	if c.isComplete() {
		return &step{Phase: wire.Finished}
	}
	if walkovers := c.walkovers(entrant.whyOut); walkovers != nil {
		return &step{Walkovers: walkovers}
	}
	if ready := c.readyToBegin(a.present); ready != nil {
		return &step{Begin: ready}
	}
	isPlaying := slices.ContainsFunc(c.series, func(s series) bool { return s.game != "" })
	wait := lastCall
	if c.replayed != 0 {
		wait = lastCallOfReplay
	}
	// As with a game's clock, only the time in which somebody was connected counts.
	if isPlaying || a.Heard < max(c.latest, a.Resumed).Add(wait) || a.isSilent() {
		return nil
	}
	return &step{Walkovers: c.walkovers(func(e entrant) string {
		if e.isAmong(a.present) {
			return ""
		}
		return wire.NotPlayedAway
	})}
}

// waiting lists the series that have a game to come, and none in play.
func (c *tournament) waiting() (indexes []int) {
	for i, s := range c.series {
		if s.game == "" && s.gamesLeft() > 0 {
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
func (c *tournament) readyToBegin(present []online.PlayerID) (ready []int) {
	room := make([]int, len(c.entrants))
	for i, e := range c.entrants {
		if e.isAmong(present) {
			room[i] = e.atOnce - e.playing
		}
	}
	round := func(s series) int { return (s.pair[0] + s.pair[1]) % len(c.entrants) }
	waiting := c.waiting()
	slices.SortStableFunc(waiting, func(i, j int) int {
		return cmp.Or(c.series[i].gamesLeft()-c.series[j].gamesLeft(), round(c.series[i])-round(c.series[j]))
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
