package tournaments

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
)

// tournament is a tournament after some events. It holds only totals, so it does not grow with
// the number of games.
type tournament struct {
	store.Tournament
	events    int
	latest    store.Time // of the last event
	cancelled bool
	entrants  []entrant

	// These are set at the start.
	table  arena.Table
	series []series // in the order of arena's pairs
	played int
}

type entrant struct {
	name    player.Name
	level   ai.Level // if it is one
	atOnce  int
	maxLate int // games running that it may lose on time
	playing int // games, now
	late    int // games running lost on time
	removed bool
}

// series is the games of one pair, which are played one after another.
type series struct {
	pair    arena.Pair
	played  int
	game    game.ID        // the one in play, if any
	begunAt player.Version // of that game
}

// step is one event. It is stored as JSON, and so is a format that must always be readable.
// It names a series, and an entrant, by their places in the tournament.
type step struct {
	Enter     player.Name `json:"enter,omitzero"` // or come back
	AtOnce    int         `json:"at_once,omitzero"`
	Remove    player.Name `json:"remove,omitzero"`
	Results   []result    `json:"results,omitzero"`
	Walkovers []walkover  `json:"walkovers,omitzero"`
	Begin     []int       `json:"begin,omitzero"`
	Phase     wire.Stage  `json:"phase,omitzero"` // if it changes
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
		c.entrants = append(c.entrants, entrant{name: player.Name(level), level: level, atOnce: wire.MaxAtOnce})
	}
	return c
}

func (c *tournament) version() player.Version {
	return player.Version(1 + c.events)
}

// find returns -1 for anyone who is not entered.
func (c *tournament) find(name player.Name) int {
	return slices.IndexFunc(c.entrants, func(e entrant) bool { return e.name == name && !e.removed })
}

// plan is the same tournament, as it would be played on one machine.
func (c *tournament) plan() arena.Tournament {
	plan := arena.Tournament{Games: c.GamesPerPair, Seed: c.Seed, Players: make([]arena.Contender, len(c.entrants))}
	for i, e := range c.entrants {
		plan.Players[i].Name = e.name
	}
	return plan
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
	if s.Phase == wire.Playing {
		c.start()
	}
	if s.Phase == wire.Finished {
		c.cancelled = c.Phase == wire.Open || !c.isComplete()
	}
	c.Phase = cmp.Or(s.Phase, c.Phase)
}

func (c *tournament) enter(name player.Name, atOnce int) {
	if c.find(name) < 0 {
		c.entrants = append(c.entrants, entrant{name: name})
	}
	e := &c.entrants[c.find(name)]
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
	c.entrants[i].name = player.Name(fmt.Sprintf("(removed %d)", i+1))
}

func (c *tournament) start() {
	c.table = c.plan().NewTable()
	for _, pair := range c.plan().Pairs() {
		c.series = append(c.series, series{pair: pair})
	}
}

func (c *tournament) begin(s *series) {
	s.game = c.gameID(*s)
	s.begunAt = c.version()
	for _, i := range s.pair {
		c.entrants[i].playing++
	}
}

func (c *tournament) finish(r result) {
	s := &c.series[r.Series]
	s.game = ""
	c.count(s, arena.Result{Winner: r.Winner, Loser: r.Loser, Shots: r.Shots, Forfeit: r.Forfeit})
	winner, loser := &c.entrants[r.Winner], &c.entrants[r.Loser]
	winner.playing--
	loser.playing--
	if r.Forfeit == wire.OutOfTime {
		loser.late++
	} else {
		winner.late = 0
		loser.late = 0
	}
}

// walkOver goes by the same rule as a game does: of two who cannot play, the one that
// would have begun forfeits.
func (c *tournament) walkOver(w walkover) {
	s := &c.series[w.Series]
	for plan := c.plan(); s.played < c.GamesPerPair; {
		loser := plan.Pairing(s.pair, s.played).First - game.One
		if w.Reasons[loser] == "" {
			loser = 1 - loser
		}
		c.count(s, arena.Result{Winner: s.pair[1-loser], Loser: s.pair[loser], Forfeit: w.Reasons[loser]})
	}
}

func (c *tournament) count(s *series, r arena.Result) {
	c.table.Add(r)
	c.played++
	s.played++
}

func (c *tournament) isComplete() bool {
	return c.played == len(c.series)*c.GamesPerPair
}

// gameID is that of a series' next game. It cannot be guessed without the seed.
func (c *tournament) gameID(s series) game.ID {
	return game.ID(games.KeyOf(fmt.Sprint(c.ID, " ", c.Seed, " ", s.pair, " ", s.played)))
}

// seats returns side One and side Two of a series' games. To clients, a level is side Two.
func (c *tournament) seats(s series) arena.Pair {
	if c.entrants[s.pair[0]].level != "" && c.entrants[s.pair[1]].level == "" {
		return arena.Pair{s.pair[1], s.pair[0]}
	}
	return s.pair
}

// roundFor returns all that must be stored for a step to be taken.
func (c *tournament) roundFor(s step, now store.Time, wall time.Time) store.Round {
	text, _ := json.Marshal(s)
	round := store.Round{
		Event: store.Event{Number: c.events + 1, At: now, Steps: string(text)},
		Phase: cmp.Or(s.Phase, c.Phase), Entrant: s.Enter, CheckAt: now.Add(games.TimeToBegin(c.Seconds)),
	}
	for _, i := range s.Begin {
		round.Games = append(round.Games, c.nextGame(c.series[i], wall))
	}
	return round
}

func (c *tournament) nextGame(s series, wall time.Time) store.Game {
	fixture := c.plan().Pairing(s.pair, s.played)
	seats := c.seats(s)
	if seats != s.pair {
		fixture.First = fixture.First.Other()
	}
	one, two := c.entrants[seats[0]], c.entrants[seats[1]]
	return store.Game{
		ID: c.gameID(s), Began: wall, Rules: c.Rules, Seed: fixture.Seed, Seconds: c.Seconds, Tournament: c.ID,
		First: one.name, Second: two.name, Level: two.level, Starter: fixture.First,
	}
}
