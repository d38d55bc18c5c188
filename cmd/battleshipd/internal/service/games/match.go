package games

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// match is a game after some events.
type match struct {
	store.Game
	game      *game.Game
	second    player.Name // empty until somebody joins
	askedAs   game.ID     // the id that the second player's request would have made, had it not joined
	events    int
	announced []wire.Shot // every shot, as anyone may see it
	spelled   wire.Rules
	berths    [2][]string // each side's secret
	volleys   [2]int      // fired by each side
	fleets    [2]int      // placed by each side
	deadline  store.Time
	reason    wire.Reason // empty until it is over
	began     store.Time  // at the first event
	now       store.Time  // at the latest

	steps []string // taken since it was copied
}

// verb says what a step does. An event is lines such as "1 fire B5", which are stored,
// and so are a format that must always be readable.
type verb string

const (
	join    verb = "join"   // and a name
	ask     verb = "asked"  // and an id, which lets a retry of a seek be known
	place   verb = "fleet"  // and every berth, in the order of the rules
	fire    verb = "fire"   // and squares
	resign  verb = "resign" // and perhaps why a bot forfeits
	timeOut verb = "timeout"
	abandon verb = "abandon"
)

func newMatch(settings store.Game) (*match, error) {
	set, err := rules.Parse(settings.Rules)
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %w", settings.ID, err)
	}
	m := &match{Game: settings, second: player.Name(settings.Level), announced: []wire.Shot{}}
	if settings.Tournament != "" {
		m.second = settings.Second
	}
	m.spelled = wire.RulesOf(set)
	m.berths = [2][]string{{}, {}}
	m.game = game.New(settings.ID, set, settings.Starter)
	return m, nil
}

func (m *match) copy() *match {
	next := *m
	next.game = m.game.Clone()
	next.steps = nil
	return &next
}

// after returns the match once some stored events have been replayed.
func (m *match) after(events []store.Event) (*match, error) {
	next := m.copy()
	for _, event := range events {
		next.events = event.Number
		next.now = event.At
		for line := range strings.SplitSeq(event.Steps, "\n") {
			side, rest, _ := strings.Cut(line, " ")
			word, text, _ := strings.Cut(rest, " ")
			number, _ := strconv.Atoi(side)
			if err := next.take(game.Side(number), verb(word), text); err != nil {
				// Not %w: this is no refusal of the request in hand.
				return nil, fmt.Errorf("event %d of game %s is damaged: %v", event.Number, m.ID, err)
			}
		}
	}
	return next, nil
}

// take is the one way in which a match changes, whether the step is new or replayed.
func (m *match) take(side game.Side, v verb, text string) error {
	if m.reason != "" {
		return game.ErrOver
	}
	if err := m.apply(side, v, text); err != nil {
		return err
	}
	if m.reason == "" && m.game.Over() {
		m.reason = wire.Sunk
	}
	m.began = cmp.Or(m.began, m.now)
	m.steps = append(m.steps, strings.TrimSpace(strconv.Itoa(int(side))+" "+string(v)+" "+text))
	return nil
}

func (m *match) apply(side game.Side, v verb, text string) error {
	switch v {
	case join:
		m.second = player.Name(text)
		m.deadline = m.now.Add(placingTime(m.Seconds))
		return nil
	case ask:
		m.askedAs = game.ID(text)
		return nil
	case place:
		return m.place(side, text)
	case fire:
		return m.fire(side, text)
	case resign:
		m.reason = wire.Resigned
		return m.game.Concede(game.Concession{Side: side, Forfeit: text})
	case timeOut:
		m.reason = wire.TimedOut
		return m.game.Concede(game.Concession{Side: side, Forfeit: wire.OutOfTime})
	case abandon:
		m.reason = wire.Abandoned
		return nil
	}
	return fmt.Errorf("unknown step %q", v)
}

func (m *match) place(side game.Side, berths string) error {
	fleet, err := wire.ReadBerths(m.game.Rules(), berths)
	if err != nil {
		return err
	}
	wasReady := m.isReady()
	if err := m.game.Arrange(side, fleet); err != nil {
		return err
	}
	m.fleets[side-game.One]++
	m.berths[side-game.One] = wire.Berths(m.game.Rules(), fleet)
	if m.isReady() && !wasReady { // moving a ship buys no time
		m.deadline = m.now.Add(m.moveTime())
	}
	return nil
}

func (m *match) fire(side game.Side, squares string) error {
	volley, err := space.ParseList(squares)
	if err != nil {
		return err
	}
	shots, err := m.game.Fire(side, volley)
	if err != nil {
		return err
	}
	// An earlier match shares this list, but never looks past its own end.
	for _, s := range shots {
		m.announced = append(m.announced,
			wire.Shot{By: s.By, Square: s.At.String(), Result: s.Outcome.String(), Ship: s.Ship})
	}
	m.volleys[side-game.One]++
	m.deadline = m.now.Add(m.moveTime())
	return nil
}

func (m *match) isReady() bool {
	return m.game.Placed(game.One) && m.game.Placed(game.Two)
}

// mustMove reports whether a side owes its fleet or a volley.
func (m *match) mustMove(side game.Side) bool {
	return m.reason == "" && (!m.game.Placed(side) || m.isReady() && m.game.Turn() == side)
}

// sideToMove returns a side that must move. If both must place, it is the one that fires first.
func (m *match) sideToMove() game.Side {
	if m.mustMove(m.Starter) {
		return m.Starter
	}
	return m.Starter.Other()
}

func (m *match) isWaiting() bool {
	return m.second == "" && m.reason == ""
}

// sideOf returns 0 for anyone but the two players.
func (m *match) sideOf(name player.Name) game.Side {
	switch {
	case name == m.First:
		return game.One
	case name == m.second && name != "" && m.Level == "":
		return game.Two
	}
	return 0
}
