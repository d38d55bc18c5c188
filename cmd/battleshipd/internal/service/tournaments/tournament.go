package tournaments

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// tournament is a tournament after some events. It holds totals, and of single games only the ids
// of those that were forfeited.
type tournament struct {
	store.Tournament
	events    int
	latest    store.Time // of the last event
	cancelled bool
	started   store.Time // at the start, or at the last replay
	replayed  store.Time // when the admin last had games played again, if ever
	entrants  []entrant

	// These are set at the start.
	table  arena.Table
	series []series // in the order of arena's pairs
	played int

	isReplayed map[game.ID]bool // the forfeits that have been taken out of the table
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
	t := &tournament{Tournament: settings, isReplayed: map[game.ID]bool{}}
	t.Phase = wire.Open
	for _, level := range settings.Levels {
		t.entrants = append(t.entrants, entrant{id: online.PlayerID(level), level: level, atOnce: wire.MaxAtOnce})
	}
	return t
}

// Events counts the events that have been applied.
func (t *tournament) Events() int {
	return t.events
}

func (t *tournament) version() online.Version {
	return online.Version(1 + t.events)
}

// find returns an entrant's index, or -1 for anyone who is not entered.
func (t *tournament) find(who online.PlayerID) int {
	return slices.IndexFunc(t.entrants, func(e entrant) bool { return e.id == who && !e.removed })
}

// plan is the same tournament, as it would be played on one machine.
func (t *tournament) plan() arena.Tournament {
	return arena.Tournament{Games: t.GamesPerPair, Seed: t.Seed, Players: make([]arena.Contender, len(t.entrants))}
}

// after replays some stored events. It does that in place, so no tournament may be kept once it has been read.
func (t *tournament) after(events []store.Event) (*tournament, error) {
	for _, event := range events {
		var s step
		if err := json.Unmarshal([]byte(event.Steps), &s); err != nil {
			return nil, fmt.Errorf("event %d of tournament %s is damaged: %w", event.Number, t.ID, err)
		}
		t.take(s, event.At)
	}
	return t, nil
}

// take is the one way in which a tournament changes, whether the step is new or replayed.
func (t *tournament) take(s step, at store.Time) {
	t.events++
	t.latest = at
	if s.Enter != "" {
		t.enter(s.Enter, s.AtOnce)
	}
	if s.Remove != "" {
		t.remove(t.find(s.Remove))
	}
	for _, r := range s.Results {
		t.finish(r)
	}
	for _, w := range s.Walkovers {
		t.walkOver(w)
	}
	for _, i := range s.Begin {
		t.begin(&t.series[i])
	}
	if s.Phase == wire.Playing {
		t.started = at
	}
	if s.Replay {
		t.replay()
	} else if s.Phase == wire.Playing {
		t.start()
	}
	t.cancelled = t.cancelled || t.isCancelledBy(s)
	t.Phase = t.phaseAfter(s)
}

func (t *tournament) phaseAfter(s step) wire.Stage {
	if s.Phase == "" {
		return t.Phase
	}
	return s.Phase
}

func (t *tournament) isCancelledBy(s step) bool {
	return s.Phase == wire.Finished && (t.Phase == wire.Open || !t.isComplete())
}

func (t *tournament) enter(who online.PlayerID, atOnce int) {
	if t.find(who) < 0 {
		t.entrants = append(t.entrants, entrant{id: who})
	}
	e := &t.entrants[t.find(who)]
	e.atOnce = atOnce
	e.maxLate = max(e.maxLate, lateRounds*atOnce) // coming back with fewer at once must not put it out
}

// remove keeps the results of one who has played, since they are its opponents' too.
func (t *tournament) remove(i int) {
	if t.series == nil {
		t.entrants = slices.Delete(t.entrants, i, i+1)
		return
	}
	t.entrants[i].removed = true
}

func (t *tournament) start() {
	t.table = t.plan().NewTable()
	for _, pair := range t.plan().Pairs() {
		left := [2]int{(t.GamesPerPair + 1) / 2, t.GamesPerPair / 2}
		t.series = append(t.series, series{pair: pair, left: left, results: map[arena.Result]int{}})
	}
}

func (t *tournament) isComplete() bool {
	return t.played == len(t.series)*t.GamesPerPair
}

// roundFor returns all that must be stored for a step to be taken.
func (t *tournament) roundFor(s step, now store.Time, wall time.Time) store.Round {
	text, _ := json.Marshal(s)
	round := store.Round{
		Event: store.Event{Number: t.events + 1, At: now, Steps: string(text)},
		Phase: t.phaseAfter(s), Cancelled: t.isCancelledBy(s),
		Entrant: s.Enter, CheckAt: now.Add(games.TimeToBegin(t.Seconds)),
	}
	for _, i := range s.Begin {
		round.Games = append(round.Games, t.nextGame(t.series[i], wall))
	}
	return round
}

// series is the games of one pair, which are played one after another. The two take turns to fire
// first, so a game's number, modulo 2, says who does.
type series struct {
	pair    arena.Pair
	number  int            // of the game in play, or the least that the next can have
	game    game.ID        // the one in play, if any
	begunAt online.Version // of that game

	left, forfeited [2]int               // games, by who fires first
	results         map[arena.Result]int // how many games had each
	walkovers       []unplayed           // those of them that were not played
	forfeits        []game.ID            // the games that were played, and forfeited
}

// unplayed is some games that were given one result, without being played.
type unplayed struct {
	arena.Result
	games int
}

func (s *series) noteWalkover(r arena.Result, games int) {
	if len(s.walkovers) == 0 || s.walkovers[0].Result != r {
		s.walkovers = slices.Insert(s.walkovers, 0, unplayed{Result: r})
	}
	s.walkovers[0].games += games
}

func (s series) gamesLeft() int {
	return s.left[0] + s.left[1]
}

func (s series) nextNumber() int {
	if s.left[s.number%2] == 0 {
		return s.number + 1
	}
	return s.number
}

// gameID is that of a series' next game.
func (t *tournament) gameID(s series) game.ID {
	return game.ID(games.KeyOf(fmt.Sprint(t.ID, " ", t.Seed, " ", s.pair, " ", s.nextNumber())))
}

// seats returns side One and side Two of a series' games. To clients, a level is side Two.
func (t *tournament) seats(s series) arena.Pair {
	if t.entrants[s.pair[0]].level != "" && t.entrants[s.pair[1]].level == "" {
		return arena.Pair{s.pair[1], s.pair[0]}
	}
	return s.pair
}

func (t *tournament) nextGame(s series, wall time.Time) store.Game {
	pairing := t.plan().Pairing(s.pair, s.nextNumber())
	seats := t.seats(s)
	if seats != s.pair {
		pairing.First = pairing.First.Other()
	}
	one, two := t.entrants[seats[0]], t.entrants[seats[1]]
	if one.level == "" { // the tournament's seed may be known, if it was over once before
		pairing.Seed = game.NewSeed()
	}
	return store.Game{
		ID: t.gameID(s), Began: wall, Rules: t.Rules, Seed: pairing.Seed, Seconds: t.Seconds, Tournament: t.ID,
		First: one.id, Second: two.id, Level: two.level, Starter: pairing.First,
	}
}

func (t *tournament) begin(s *series) {
	s.game = t.gameID(*s)
	s.number = s.nextNumber()
	s.begunAt = t.version()
	for _, i := range s.pair {
		t.entrants[i].playing++
	}
}

func (t *tournament) finish(r result) {
	s := &t.series[r.Series]
	t.count(s, arena.Result{Winner: r.Winner, Loser: r.Loser, Shots: r.Shots, Forfeit: r.Forfeit}, s.number%2, 1)
	if r.Forfeit != "" {
		s.forfeits = append(s.forfeits, s.game)
	}
	s.game = ""
	s.number++
	winner, loser := &t.entrants[r.Winner], &t.entrants[r.Loser]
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
func (t *tournament) walkOver(w walkover) {
	s := &t.series[w.Series]
	for first, left := range s.left {
		loser := first
		if w.Reasons[loser] == "" {
			loser = 1 - first
		}
		if left > 0 {
			r := arena.Result{Winner: s.pair[1-loser], Loser: s.pair[loser], Forfeit: w.Reasons[loser]}
			t.count(s, r, first, left)
			s.noteWalkover(r, left)
		}
	}
}

// count adds to the table some games that had the same result. First is which of the pair fired first.
func (t *tournament) count(s *series, r arena.Result, first, games int) {
	t.table.AddMany(r, games)
	t.played += games
	s.results[r] += games
	s.left[first] -= games
	if r.Forfeit != "" {
		s.forfeited[first] += games
	}
}

// replayable counts the forfeits of a pair who could both play again.
func (t *tournament) replayable(s series) int {
	if t.entrants[s.pair[0]].removed || t.entrants[s.pair[1]].removed {
		return 0
	}
	return s.forfeited[0] + s.forfeited[1]
}

// replay takes the replayable games out of the table, so that they are still to be played.
func (t *tournament) replay() {
	t.replayed = t.latest
	t.table = t.plan().NewTable()
	for i := range t.series {
		s := &t.series[i]
		if n := t.replayable(*s); n > 0 {
			t.played -= n
			s.left = [2]int{s.left[0] + s.forfeited[0], s.left[1] + s.forfeited[1]}
			s.forfeited = [2]int{}
			maps.DeleteFunc(s.results, func(r arena.Result, _ int) bool { return r.Forfeit != "" })
			s.walkovers = nil
			for _, id := range s.forfeits {
				t.isReplayed[id] = true
			}
		}
		for r, games := range s.results {
			t.table.AddMany(r, games)
		}
	}
	for i := range t.entrants {
		t.entrants[i].late = 0
	}
}
