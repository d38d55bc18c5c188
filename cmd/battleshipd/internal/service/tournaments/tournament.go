package tournaments

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
)

// tournament is a tournament after some events. It holds only totals, so it does not grow with
// the number of games.
type tournament struct {
	store.Tournament
	events    int
	latest    store.Time // of the last event
	cancelled bool
	replayed  store.Time // when the admin last had games played again, if ever
	entrants  []entrant

	// These are set at the start.
	table  arena.Table
	series []series // in the order of arena's pairs
	played int
}

type entrant struct {
	id      online.PlayerID
	level   ai.Level // if it is one
	atOnce  int
	maxLate int // games running that it may lose on time
	playing int // games, now
	late    int // games running lost on time
	removed bool
}

// step is one event. It is stored as JSON, and so is a format that must always be readable.
// It names a series, and an entrant, by their places in the tournament.
type step struct {
	Enter     online.PlayerID `json:"enter,omitzero"` // or come back
	AtOnce    int             `json:"at_once,omitzero"`
	Remove    online.PlayerID `json:"remove,omitzero"`
	Results   []result        `json:"results,omitzero"`
	Walkovers []walkover      `json:"walkovers,omitzero"`
	Begin     []int           `json:"begin,omitzero"`
	Replay    bool            `json:"replay,omitzero"` // the games that were forfeited
	Phase     wire.Stage      `json:"phase,omitzero"`  // if it changes
}

// result is how the game in play of a series ended.
type result struct {
	Series  int    `json:"series"`
	Winner  int    `json:"winner"`
	Loser   int    `json:"loser"`
	Shots   int    `json:"shots,omitzero"`
	Forfeit string `json:"forfeit,omitzero"`
}

// walkover ends a series without playing the rest of it.
type walkover struct {
	Series  int       `json:"series"`
	Reasons [2]string `json:"reasons"` // why each of the pair cannot play, if it cannot
}

func newTournament(settings store.Tournament) *tournament {
	c := &tournament{Tournament: settings}
	c.Phase = wire.Open
	for _, level := range settings.Levels {
		c.entrants = append(c.entrants, entrant{id: online.PlayerID(level), level: level, atOnce: wire.MaxAtOnce})
	}
	return c
}

// Events implements eventlog.Replayed.
func (c *tournament) Events() int {
	return c.events
}

func (c *tournament) version() online.Version {
	return online.Version(1 + c.events)
}

// find returns -1 for anyone who is not entered.
func (c *tournament) find(who online.PlayerID) int {
	return slices.IndexFunc(c.entrants, func(e entrant) bool { return e.id == who && !e.removed })
}

// plan is the same tournament, as it would be played on one machine.
func (c *tournament) plan() arena.Tournament {
	return arena.Tournament{Games: c.GamesPerPair, Seed: c.Seed, Players: make([]arena.Contender, len(c.entrants))}
}

// take is the one way in which a tournament changes, whether the step is new or replayed.
func (c *tournament) take(s step, at store.Time) {
	c.events++
	c.latest = at
	if s.Enter != "" {
		c.enter(s.Enter, s.AtOnce)
	}
	if s.Remove != "" {
		c.remove(c.find(s.Remove))
	}
	for _, r := range s.Results {
		c.finish(r)
	}
	for _, w := range s.Walkovers {
		c.walkOver(w)
	}
	for _, i := range s.Begin {
		c.begin(&c.series[i])
	}
	if s.Replay {
		c.replay()
	} else if s.Phase == wire.Playing {
		c.start()
	}
	c.cancelled = c.cancelled || c.isCancelledBy(s)
	c.Phase = cmp.Or(s.Phase, c.Phase)
}

func (c *tournament) isCancelledBy(s step) bool {
	return s.Phase == wire.Finished && (c.Phase == wire.Open || !c.isComplete())
}

func (c *tournament) enter(who online.PlayerID, atOnce int) {
	if c.find(who) < 0 {
		c.entrants = append(c.entrants, entrant{id: who})
	}
	e := &c.entrants[c.find(who)]
	e.atOnce = atOnce
	e.maxLate = max(e.maxLate, lateRounds*atOnce) // coming back with fewer at once must not put it out
}

// remove keeps the results of one who has played, since they are its opponents' too.
func (c *tournament) remove(i int) {
	if c.series == nil {
		c.entrants = slices.Delete(c.entrants, i, i+1)
		return
	}
	c.entrants[i].removed = true
}

func (c *tournament) start() {
	c.table = c.plan().NewTable()
	for _, pair := range c.plan().Pairs() {
		left := [2]int{(c.GamesPerPair + 1) / 2, c.GamesPerPair / 2}
		c.series = append(c.series, series{pair: pair, left: left, results: map[arena.Result]int{}})
	}
}

func (c *tournament) isComplete() bool {
	return c.played == len(c.series)*c.GamesPerPair
}

// roundFor returns all that must be stored for a step to be taken.
func (c *tournament) roundFor(s step, now store.Time, wall time.Time) store.Round {
	text, _ := json.Marshal(s)
	round := store.Round{
		Event: store.Event{Number: c.events + 1, At: now, Steps: string(text)},
		Phase: cmp.Or(s.Phase, c.Phase), Cancelled: c.isCancelledBy(s),
		Entrant: s.Enter, CheckAt: now.Add(games.TimeToBegin(c.Seconds)),
	}
	for _, i := range s.Begin {
		round.Games = append(round.Games, c.nextGame(c.series[i], wall))
	}
	return round
}
