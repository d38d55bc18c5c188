package games

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// storedGame is a game as its stored events have left it. It may be used only while the cache
// holds its lock. Anything else is given a snapshot.
type storedGame struct {
	snapshot
	game       *game.Game
	unconceded *game.Game // as it was before a side resigned, for the record that has a forfeit's whole text
	steps      []string   // taken, but not yet stored
}

// snapshot is how a game stands at one moment. It is cheap to copy, as a game.Game is not, and later
// steps do not change a copy: its lists are only ever added to, or replaced whole.
type snapshot struct {
	store.Game // what was settled when the game was made

	set     rules.Set
	events  int             // how many have been applied
	second  online.PlayerID // empty until somebody joins
	askedAs game.ID         // the id that the second player's request would have made, had it not joined

	fleets        game.PerSide[[]ship.Ship] // each is whole, or empty
	drafts        game.PerSide[[]string]    // nil unless a side is part way through placing its fleet
	fleetChanges  game.PerSide[int]         // counting drafts too
	isFleetRandom game.PerSide[bool]

	shots     []game.Shot
	announced []wire.Shot // the same shots, as they are sent
	volleys   game.PerSide[int]
	turn      game.Side
	due       game.PerSide[int]

	reason     wire.Reason // why the game is over; empty until it is
	winner     game.Side
	concession game.Concession // with only the kind of a forfeit
	forfeit    string          // its whole text

	deadline store.Time
	began    store.Time // at the first event
	now      store.Time // at the latest event
	ended    store.Time // at the latest event that was a part of the game

	// What passes between two people, besides their moves.
	said             []wire.Said
	saidAt           game.PerSide[store.Time]
	isAway           game.PerSide[bool]
	rematchOfferedBy game.Side
}

// verb says what a step does. An event is lines such as "1 fire B5", which are stored,
// and so are a format that must always be readable.
type verb string

const (
	join    verb = "join"   // and a player's id
	ask     verb = "asked"  // and an id, which lets a retry of a seek be known
	place   verb = "fleet"  // and every placement, in the order of the rules
	auto    verb = "auto"   // the same, for a fleet that was placed at random
	draft   verb = "draft"  // the same, with - for each ship that has no placement yet
	fire    verb = "fire"   // and squares
	resign  verb = "resign" // and perhaps why a bot forfeits
	timeOut verb = "timeout"
	abandon verb = "abandon"

	// These may come after the end too.
	say      verb = "say" // and a phrase
	away     verb = "away"
	back     verb = "back"
	offer    verb = "offer"    // a rematch
	withdraw verb = "withdraw" // that offer
)

func newStoredGame(settings store.Game) (*storedGame, error) {
	set, err := rules.Parse(settings.Rules)
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %w", settings.ID, err)
	}
	g := &storedGame{game: game.New(settings.ID, set, settings.Starter)}
	g.snapshot = snapshot{Game: settings, set: set, second: online.PlayerID(settings.Level), announced: []wire.Shot{}}
	if settings.Tournament != "" {
		g.second = settings.Second
	}
	g.updateSnapshot()
	return g, nil
}

// updateSnapshot copies into the snapshot what the game has worked out from its moves.
func (g *storedGame) updateSnapshot() {
	g.turn = g.game.Turn()
	g.due = game.PerSide[int]{One: g.game.Due(game.One), Two: g.game.Due(game.Two)}
	g.winner, _ = g.game.Winner()
	g.concession, _ = g.game.Concession()
}

// Events counts the events that have been applied.
func (g *storedGame) Events() int {
	return g.events
}

// after returns a copy of the game, in which some stored events have been replayed.
func (g *storedGame) after(events []store.Event) (*storedGame, error) {
	next := *g
	next.game = g.game.Clone() // so that a damaged event leaves g as it was
	for _, event := range events {
		next.events = event.Number
		next.now = event.At
		for line := range strings.SplitSeq(event.Steps, "\n") {
			side, rest, _ := strings.Cut(line, " ")
			word, text, _ := strings.Cut(rest, " ")
			number, _ := strconv.Atoi(side)
			if err := next.take(game.Side(number), verb(word), text); err != nil {
				// Not %w: this is no refusal of the request in hand.
				return nil, fmt.Errorf("event %d of game %s is damaged: %v", event.Number, g.ID, err)
			}
		}
	}
	next.steps = nil // they were stored already
	return &next, nil
}

// take is the one way in which a stored game changes, whether the step is new or replayed.
// A step that is refused changes nothing.
func (g *storedGame) take(side game.Side, v verb, text string) error {
	if !g.applyBetweenPeople(side, v, text) {
		if g.reason != "" {
			return game.ErrOver
		}
		if err := g.apply(side, v, text); err != nil {
			return err
		}
		if g.reason == "" && g.game.Over() {
			g.reason = wire.Sunk
		}
		g.ended = g.now
		g.updateSnapshot()
	}
	if g.began == 0 {
		g.began = g.now
	}
	g.steps = append(g.steps, strings.TrimSpace(strconv.Itoa(int(side))+" "+string(v)+" "+text))
	return nil
}

// apply takes a step of the game itself.
func (g *storedGame) apply(side game.Side, v verb, text string) error {
	switch v {
	case join:
		g.second = online.PlayerID(text)
		g.deadline = g.now.Add(placingTime(g.Seconds))
		return nil
	case ask:
		g.askedAs = game.ID(text)
		return nil
	case place, auto:
		return g.place(side, text, v == auto)
	case draft:
		g.fleetChanges.Set(side, g.fleetChanges.Of(side)+1)
		g.drafts.Set(side, strings.Fields(text))
		return nil
	case fire:
		return g.fire(side, text)
	case resign:
		g.reason = wire.Resigned
		g.forfeit = text
		g.unconceded = g.game.Clone()
		return g.game.Concede(game.Concession{Side: side, Forfeit: wire.KindOfForfeit(text)})
	case timeOut:
		g.reason = wire.TimedOut
		return g.game.Concede(game.Concession{Side: side, Forfeit: wire.OutOfTime})
	case abandon:
		g.reason = wire.Abandoned
		return nil
	}
	return fmt.Errorf("unknown step %q", v)
}

func (g *storedGame) place(side game.Side, placements string, isRandom bool) error {
	fleet, err := wire.ReadPlacements(g.set, placements)
	if err != nil {
		return err
	}
	wasReady := g.isReady()
	if err := g.game.Arrange(side, fleet); err != nil {
		return err
	}
	g.fleetChanges.Set(side, g.fleetChanges.Of(side)+1)
	g.drafts.Set(side, nil)
	g.fleets.Set(side, g.game.Fleet(side))
	g.isFleetRandom.Set(side, isRandom)
	if g.isReady() && !wasReady { // moving a ship buys no time
		g.deadline = g.now.Add(g.moveTime())
	}
	return nil
}

func (g *storedGame) fire(side game.Side, squares string) error {
	volley, err := space.ParseList(squares)
	if err != nil {
		return err
	}
	shots, err := g.game.Fire(side, volley)
	if err != nil {
		return err
	}
	g.shots = append(g.shots, shots...)
	for _, s := range shots {
		g.announced = append(g.announced, wire.ShotOf(s))
	}
	g.volleys.Set(side, g.volleys.Of(side)+1)
	g.drafts = game.PerSide[[]string]{}
	g.deadline = g.now.Add(g.moveTime())
	return nil
}

func (g *snapshot) hasPlaced(side game.Side) bool {
	return len(g.fleets.Of(side)) > 0
}

func (g *snapshot) isReady() bool {
	return g.hasPlaced(game.One) && g.hasPlaced(game.Two)
}

// mustMove reports whether a side owes its fleet or a volley.
func (g *snapshot) mustMove(side game.Side) bool {
	return g.reason == "" && (!g.hasPlaced(side) || g.isReady() && g.turn == side)
}

// sideToMove returns a side that must move. If both must place, it is the one that fires first.
func (g *snapshot) sideToMove() game.Side {
	if g.mustMove(g.Starter) {
		return g.Starter
	}
	return g.Starter.Other()
}

func (g *snapshot) isWaiting() bool {
	return g.second == "" && g.reason == ""
}

// sideOf returns 0 for anyone but the two players.
func (g *snapshot) sideOf(who online.PlayerID) game.Side {
	switch {
	case who == g.First:
		return game.One
	case who == g.second && who != "" && g.Level == "":
		return game.Two
	}
	return 0
}

func (g *snapshot) playerOn(side game.Side) online.PlayerID {
	if side == game.One {
		return g.First
	}
	return g.second
}

// isBetweenPeople is true once both have sat down.
func (g *snapshot) isBetweenPeople() bool {
	return g.Level == "" && g.Tournament == "" && g.second != ""
}
