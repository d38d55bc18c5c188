// Package wire is the JSON that passes between the server and its clients. Its fields
// are a promise, and are described in the server's OpenAPI document.
package wire

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// Token proves who a player is. It is a secret.
type Token string

// Fingerprint tells one SSH key from another.
type Fingerprint string

// Invite lets the first who uses it into a game.
type Invite string

// IsWellFormed reports whether a server could have made the invite. A game's id has the same form.
func (i Invite) IsWellFormed() bool {
	return i != "" && len(i) <= 32 && strings.Trim(string(i), "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Request is the bodies that the server takes.
type Request interface {
	SignUp | NewName | NewGame | Fleet | Move | Resignation | Remark | NewTournament | Entry
}

// Answer is the bodies that the server sends, apart from a Problem.
type Answer interface {
	Account | State | Games | Tournament | Tournaments | Fixtures | Invitation | Plan
}

// SignUp asks for a new player.
type SignUp struct {
	Name   string `json:"name"`
	Code   string `json:"code,omitempty"`
	Invite Invite `json:"invite,omitempty"` // which does in place of the code, and is used up
	Token  Token  `json:"token,omitempty"`  // of the client's own making, so that the request can be repeated
}

// NewName asks for another name.
type NewName struct {
	Name string `json:"name"`
}

// Account is a player, with their token if it is new.
type Account struct {
	Name  player.Name `json:"name"`
	Token Token       `json:"token,omitzero"`
}

// Opponent is whom a new game is against: the name of a level, Friend or Anyone.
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
	Auto  bool     `json:"auto,omitempty"` // the server is to place them at random
	// IsRandom says that the client itself placed those ships at random.
	IsRandom bool `json:"dealt,omitempty"`
}

// Move is one volley.
type Move struct {
	Squares []string `json:"squares"`
}

// Resignation is the body that may be sent to give a game up.
type Resignation struct {
	Forfeit string `json:"forfeit,omitempty"` // why a bot cannot go on
}

// Remark is a phrase to say.
type Remark struct {
	Phrase online.Phrase `json:"phrase"`
}

// Said is a phrase that one side has said.
type Said struct {
	By     game.Side     `json:"by"`
	Phrase online.Phrase `json:"phrase"`
}

// Games is some of a player's games, the newest first.
type Games struct {
	Games     []State    `json:"games"`
	Walkovers []Walkover `json:"walkovers,omitzero"` // on the first page of the finished games
	Next      Page       `json:"next,omitzero"`
}

// Walkover is some games of a tournament that were counted without being played.
type Walkover struct {
	Tournament TournamentID `json:"tournament"`
	Winner     player.Name  `json:"winner"`
	Loser      player.Name  `json:"loser"`
	Games      int          `json:"games"`
	Forfeit    string       `json:"forfeit"`
}

// Page asks for the games after those of an earlier answer.
type Page string

// Invitation is what an invite is to, and the ways to use it.
type Invitation struct {
	From    player.Name `json:"from"`
	Rules   string      `json:"rules"`
	Seconds int         `json:"seconds"`
	Open    bool        `json:"open"` // it can still be used
	Link    string      `json:"link"`
	SSH     string      `json:"ssh,omitzero"` // the command, if the server takes one
	QR      []string    `json:"qr"`           // the link's code, as rows in which 1 is dark
}

// Plan is what one of the admin's requests does, or would if it were confirmed.
type Plan struct {
	Games int  `json:"games"`
	Done  bool `json:"done"`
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

// State is all that one asker may know of a game.
type State struct {
	ID         game.ID        `json:"id"`
	Version    online.Version `json:"version"`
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
	Draft      []string       `json:"draft,omitzero"`
	Seconds    int            `json:"seconds"`
	Deadline   time.Time      `json:"deadline,omitzero"`

	// These are given only in a list of games.
	RulesName   rules.Name `json:"rules_name,omitzero"`
	SecondsLeft *int       `json:"seconds_left,omitzero"`
	IsReplayed  bool       `json:"replayed,omitzero"` // it is a forfeit that no longer counts

	Winner     game.Side `json:"winner,omitzero"`
	Reason     Reason    `json:"reason,omitzero"`
	Forfeit    string    `json:"forfeit,omitzero"`
	Played     int       `json:"seconds_played,omitzero"`
	EnemyFleet []string  `json:"enemy_fleet,omitzero"`

	Away      [2]bool   `json:"away,omitzero"`
	Said      []Said    `json:"said,omitzero"`
	Rematch   game.Side `json:"rematch,omitzero"`    // the side that is offering one
	RematchOf game.ID   `json:"rematch_of,omitzero"` // the game after which this one was offered
	Score     []int     `json:"score,omitzero"`

	KnownBoards []KnownBoard `json:"charts,omitzero"` // side One's, and side Two's
	Shots       []Shot       `json:"shots"`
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

// Brief returns only how the game stands, without its rules, fleets or shots.
func (s State) Brief() State {
	s.Rules, s.Shots = Rules{}, []Shot{}
	s.Fleet, s.Draft, s.EnemyFleet = nil, nil, nil
	return s
}

// IsWaitingOnOthers reports whether the game goes on, and the asker has no move to make.
func (s State) IsWaitingOnOthers() bool {
	myTurn := s.Phase == player.Battle && s.Turn == s.You
	return s.Phase != player.Over && len(s.Fleet) > 0 && !myTurn
}

// PlayerOn returns the name of a side's player.
func (s State) PlayerOn(side game.Side) player.Name {
	return PerSide(s.Players).Of(side)
}

// PerSide reads a list of two, such as a state's Score. JSON has side One's value first.
func PerSide[T any](pair []T) game.PerSide[T] {
	return game.PerSide[T]{One: pair[0], Two: pair[1]}
}

// Shot is one shot and its answer.
type Shot struct {
	By     game.Side `json:"by"`
	Square string    `json:"square"`
	Result string    `json:"result"`
	Ship   ship.Name `json:"ship,omitzero"`
}

// ShotOf returns a shot as anyone may see it.
func ShotOf(s game.Shot) Shot {
	return Shot{By: s.By, Square: s.At.String(), Result: s.Outcome.String(), Ship: s.Ship}
}

// KnownBoard is what the announced shots prove about one side's board.
type KnownBoard struct {
	Rows   []string `json:"rows"`   // . untried, o miss, x hit, # sunk, - no ship can be there
	Wrecks []string `json:"wrecks"` // as in a draft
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
		r.Fleet = append(r.Fleet, Class{Name: class.Name, Length: class.Length})
	}
	return r
}

// Texts writes each of some squares or placements. The list is never nil.
func Texts[T fmt.Stringer](items []T) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return texts
}

// Placements writes a fleet in the order of its rules, which is what names its ships.
func Placements(set rules.Set, fleet []ship.Ship) []string {
	return slices.DeleteFunc(Draft(set, fleet), func(placement string) bool { return placement == unplaced })
}

// ReadPlacements undoes Placements, for a whole fleet. It does not judge where the ships lie.
func ReadPlacements(set rules.Set, text string) ([]ship.Ship, error) {
	fleet, err := notation.ReadPlacements(text)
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

// unplaced stands for a ship that has no placement yet.
const unplaced = "-"

// Draft writes a fleet that may lack some ships, in the order of its rules. A missing ship is "-".
func Draft(set rules.Set, fleet []ship.Ship) []string {
	placements := slices.Repeat([]string{unplaced}, len(set.Fleet))
	for i, class := range set.Fleet {
		if j := slices.IndexFunc(fleet, func(s ship.Ship) bool { return s.Name == class.Name }); j >= 0 {
			placements[i] = fleet[j].String()
		}
	}
	return placements
}

// ReadDraft undoes Draft.
func ReadDraft(set rules.Set, placements []string) (fleet []ship.Ship, err error) {
	if len(placements) != len(set.Fleet) {
		return nil, fmt.Errorf("a draft has a place or %q for each of the %d ships", unplaced, len(set.Fleet))
	}
	for i, text := range placements {
		if text == unplaced {
			continue
		}
		s, err := notation.ReadShip(string(set.Fleet[i].Name)+" "+text, set)
		if err != nil {
			return nil, err
		}
		fleet = append(fleet, s)
	}
	return fleet, nil
}
