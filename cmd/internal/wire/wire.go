// Package wire is the JSON that passes between the server and its clients. Its fields
// are a promise, and are described in the server's OpenAPI document.
package wire

import (
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// Token proves who a player is. It is a secret.
type Token string

// Invite lets the first who uses it into a game.
type Invite string

// Request is the bodies that the server takes.
type Request interface {
	SignUp | NewGame | Fleet | Move | Resignation | NewTournament | Entry
}

// Answer is the bodies that it sends, apart from a Problem.
type Answer interface {
	Account | State | Games | Tournament | Tournaments | Fixtures
}

// SignUp asks for a new player.
type SignUp struct {
	Name string `json:"name"`
	Code string `json:"code,omitempty"`
}

// Account is a player, with their token if it is new.
type Account struct {
	Name  player.Name `json:"name"`
	Token Token       `json:"token,omitzero"`
}

// Opponent is a level, or one of the constants.
type Opponent string

// The opponents that are people.
const (
	Friend Opponent = "friend" // whoever is given the invite
	Anyone Opponent = "anyone" // the next to ask for the same game
)

// NewGame asks for a game.
type NewGame struct {
	Rules    string   `json:"rules"`
	Opponent Opponent `json:"opponent"`
	Seconds  int      `json:"seconds,omitempty"`
}

// Fleet places a whole fleet.
type Fleet struct {
	Ships []string `json:"ships,omitempty"`
	Auto  bool     `json:"auto,omitempty"`
}

// Move is one volley.
type Move struct {
	Squares []string `json:"squares"`
}

// Resignation is what may be sent with one.
type Resignation struct {
	Forfeit string `json:"forfeit,omitempty"` // why a bot cannot go on
}

// Games is a player's unfinished games, the newest first.
type Games struct {
	Games []State `json:"games"`
}

// Waiting is the phase of a game that has only one player. The others are player.Phase's.
const Waiting player.Phase = "waiting"

// Reason is why a game is over.
type Reason string

// The reasons.
const (
	Sunk      Reason = "sunk"
	Resigned  Reason = "resigned"
	TimedOut  Reason = "timeout"
	Abandoned Reason = "abandoned" // before the first shot, so nobody wins
)

// OutOfTime is how a record words the forfeit of a game that TimedOut.
const OutOfTime = "ran out of time"

// State is all that one asker may know of a game.
type State struct {
	ID         game.ID        `json:"id"`
	Version    player.Version `json:"version"`
	Phase      player.Phase   `json:"phase"`
	You        game.Side      `json:"you,omitzero"`
	Turn       game.Side      `json:"turn"`
	Move       int            `json:"move,omitzero"`
	Due        int            `json:"due,omitzero"`
	Rules      Rules          `json:"rules,omitzero"`
	Players    []player.Name  `json:"players,omitzero"`
	Level      Opponent       `json:"level,omitzero"`
	Tournament TournamentID   `json:"tournament,omitzero"`
	Placed     [2]bool        `json:"placed"`
	Invite     Invite         `json:"invite,omitzero"`
	Fleet      []string       `json:"fleet,omitzero"`
	Seconds    int            `json:"seconds"`
	Deadline   time.Time      `json:"deadline,omitzero"`

	Winner     game.Side `json:"winner,omitzero"`
	Reason     Reason    `json:"reason,omitzero"`
	Played     int       `json:"seconds_played,omitzero"`
	EnemyFleet []string  `json:"enemy_fleet,omitzero"`

	Shots []Shot `json:"shots"`
}

// Skipping returns the state without its first shots, for a caller who has those. It then
// also leaves out what cannot have changed since the first.
func (s State) Skipping(shots int) State {
	if shots > 0 {
		s.Shots = s.Shots[min(shots, len(s.Shots)):]
		s.Rules = Rules{}
		s.Players = nil
		s.Fleet = nil
	}
	return s
}

// IsWaitingOnOthers reports whether the game goes on, and the asker has no move to make.
func (s State) IsWaitingOnOthers() bool {
	myTurn := s.Phase == player.Battle && s.Turn == s.You
	return s.Phase != player.Over && len(s.Fleet) > 0 && !myTurn
}

// Shot is one shot and its answer.
type Shot struct {
	By     game.Side `json:"by"`
	Square string    `json:"square"`
	Result string    `json:"result"`
	Ship   ship.Name `json:"ship,omitzero"`
}

// Rules is a rule set, spelled out.
type Rules struct {
	Rows     int            `json:"rows"`
	Cols     int            `json:"cols"`
	Fleet    []Class        `json:"fleet"`
	Touch    rules.Touch    `json:"touch"`
	Firing   rules.Firing   `json:"firing"`
	Announce rules.Announce `json:"announce"`
}

// Class is one ship of a rule set.
type Class struct {
	Name   ship.Name `json:"name"`
	Length int       `json:"length"`
}

// RulesOf spells out a rule set.
func RulesOf(set rules.Set) Rules {
	r := Rules{Rows: set.Size.Rows, Cols: set.Size.Cols, Touch: set.Touch, Firing: set.Firing, Announce: set.Announce}
	for _, class := range set.Fleet {
		r.Fleet = append(r.Fleet, Class{class.Name, class.Length})
	}
	return r
}

// Texts writes each of some squares or berths. The list is never nil.
func Texts[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// Berths writes a fleet in the order of its rules, which is what names its ships.
func Berths(set rules.Set, fleet []ship.Ship) []string {
	place := func(s ship.Ship) int {
		return slices.IndexFunc(set.Fleet, func(class ship.Class) bool { return class.Name == s.Name })
	}
	return Texts(slices.SortedFunc(slices.Values(fleet), func(a, b ship.Ship) int { return place(a) - place(b) }))
}

// ReadBerths undoes Berths, for a whole fleet. It does not judge where the ships lie.
func ReadBerths(set rules.Set, text string) ([]ship.Ship, error) {
	fleet, err := notation.ReadBerths(text)
	if err != nil {
		return nil, err
	}
	if len(fleet) != len(set.Fleet) {
		return nil, rules.ErrMissingShip
	}
	for i := range fleet {
		fleet[i].Name = set.Fleet[i].Name
	}
	return fleet, nil
}
