package games

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// match is a game after some events.
type match struct {
	store.Game
	game       *game.Game
	second     online.PlayerID // empty until somebody joins
	askedAs    game.ID         // the id that the second player's request would have made, had it not joined
	events     int
	announced  []wire.Shot // every shot, as anyone may see it
	spelled    wire.Rules
	placements [2][]string // each side's secret
	volleys    [2]int      // fired by each side
	fleets     [2]int      // placed by each side
	deadline   store.Time
	reason     wire.Reason // empty until it is over
	began      store.Time  // at the first event
	now        store.Time  // at the latest
	ended      store.Time  // at the latest that was a part of the game
	drafts     [2][]string // nil unless a side is part way through placing its fleet
	isAuto     [2]bool     // dice chose that side's fleet
	// The game has only the kind of a forfeit. These make the record that has its text.
	forfeit    string
	unconceded *game.Game
	company

	steps []string // taken since it was copied
}

// verb says what a step does. An event is lines such as "1 fire B5", which are stored,
// and so are a format that must always be readable.
type verb string

const (
	join    verb = "join"   // and a player's id
	ask     verb = "asked"  // and an id, which lets a retry of a seek be known
	place   verb = "fleet"  // and every placement, in the order of the rules
	auto    verb = "auto"   // the same, for a fleet that dice chose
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

func newMatch(settings store.Game) (*match, error) {
	set, err := rules.Parse(settings.Rules)
	if err != nil {
		return nil, fmt.Errorf("game %s is damaged: %w", settings.ID, err)
	}
	m := &match{Game: settings, second: online.PlayerID(settings.Level), announced: []wire.Shot{}}
	if settings.Tournament != "" {
		m.second = settings.Second
	}
	m.spelled = wire.RulesOf(set)
	m.placements = [2][]string{{}, {}}
	m.game = game.New(settings.ID, set, settings.Starter)
	return m, nil
}

// Events implements eventlog.Replayed.
func (m *match) Events() int {
	return m.events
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
	if !m.company.apply(side, v, text, m.now) {
		if m.reason != "" {
			return game.ErrOver
		}
		if err := m.apply(side, v, text); err != nil {
			return err
		}
		if m.reason == "" && m.game.Over() {
			m.reason = wire.Sunk
		}
		m.ended = m.now
	}
	m.began = cmp.Or(m.began, m.now)
	m.steps = append(m.steps, strings.TrimSpace(strconv.Itoa(int(side))+" "+string(v)+" "+text))
	return nil
}

func (m *match) apply(side game.Side, v verb, text string) error {
	switch v {
	case join:
		m.second = online.PlayerID(text)
		m.deadline = m.now.Add(placingTime(m.Seconds))
		return nil
	case ask:
		m.askedAs = game.ID(text)
		return nil
	case place, auto:
		m.isAuto[side-game.One] = v == auto
		return m.place(side, text)
	case draft:
		m.fleets[side-game.One]++
		m.drafts[side-game.One] = strings.Fields(text)
		return nil
	case fire:
		return m.fire(side, text)
	case resign:
		m.reason = wire.Resigned
		m.forfeit = text
		m.unconceded = m.game.Clone()
		return m.game.Concede(game.Concession{Side: side, Forfeit: wire.KindOfForfeit(text)})
	case timeOut:
		m.reason = wire.TimedOut
		return m.game.Concede(game.Concession{Side: side, Forfeit: wire.OutOfTime})
	case abandon:
		m.reason = wire.Abandoned
		return nil
	}
	return fmt.Errorf("unknown step %q", v)
}

func (m *match) place(side game.Side, placements string) error {
	fleet, err := wire.ReadPlacements(m.game.Rules(), placements)
	if err != nil {
		return err
	}
	wasReady := m.isReady()
	if err := m.game.Arrange(side, fleet); err != nil {
		return err
	}
	m.fleets[side-game.One]++
	m.drafts[side-game.One] = nil
	m.placements[side-game.One] = wire.Placements(m.game.Rules(), fleet)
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
		m.announced = append(m.announced, wire.ShotOf(s))
	}
	m.volleys[side-game.One]++
	m.drafts = [2][]string{}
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
func (m *match) sideOf(who online.PlayerID) game.Side {
	switch {
	case who == m.First:
		return game.One
	case who == m.second && who != "" && m.Level == "":
		return game.Two
	}
	return 0
}

func (m *match) playerOn(side game.Side) online.PlayerID {
	if side == game.One {
		return m.First
	}
	return m.second
}

// isBetweenPeople is true once both have sat down.
func (m *match) isBetweenPeople() bool {
	return m.Level == "" && m.Tournament == "" && m.second != ""
}
