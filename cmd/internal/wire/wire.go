// Package wire is the JSON that passes between the server and its clients. Its fields
// are a promise, and are described in the server's OpenAPI document.
package wire

import (
	"strings"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Token proves who a player is. It is a secret.
type Token string

// Fingerprint tells one SSH key from another.
type Fingerprint string

// Invite lets the first who uses it into a game.
type Invite string

// IsWellFormed reports whether a server could have made it. An id has the same form.
func (i Invite) IsWellFormed() bool {
	return i != "" && len(i) <= 32 && strings.Trim(string(i), "abcdefghijklmnopqrstuvwxyz234567") == ""
}

// Request is the bodies that the server takes.
type Request interface {
	SignUp | NewGame | Fleet | Move | Resignation | Remark | NewTournament | Entry
}

// Answer is the bodies that it sends, apart from a Problem.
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
	Dealt bool     `json:"dealt,omitempty"` // the client's own dice chose those ships
}

// Move is one volley.
type Move struct {
	Squares []string `json:"squares"`
}

// Resignation is what may be sent with one.
type Resignation struct {
	Forfeit string `json:"forfeit,omitempty"` // why a bot cannot go on
}

// Remark is a phrase to say.
type Remark struct {
	Phrase online.Phrase `json:"phrase"`
}

// Said is a phrase that has been.
type Said struct {
	By     game.Side     `json:"by"`
	Phrase online.Phrase `json:"phrase"`
}

// Games is some of a player's games, the newest first.
type Games struct {
	Games []State `json:"games"`
	Next  Page    `json:"next,omitzero"`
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

	Winner     game.Side `json:"winner,omitzero"`
	Reason     Reason    `json:"reason,omitzero"`
	Forfeit    string    `json:"forfeit,omitzero"`
	Played     int       `json:"seconds_played,omitzero"`
	EnemyFleet []string  `json:"enemy_fleet,omitzero"`

	Away    [2]bool   `json:"away,omitzero"`
	Said    []Said    `json:"said,omitzero"`
	Rematch game.Side `json:"rematch,omitzero"` // the side that is offering one
	Score   []int     `json:"score,omitzero"`

	Charts []Chart `json:"charts,omitzero"` // of side One's waters, and of side Two's
	Shots  []Shot  `json:"shots"`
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

// Chart is what the announcements prove about one side's waters.
type Chart struct {
	Rows   []string `json:"rows"`   // . untried, o miss, x hit, # sunk, - no ship can be there
	Wrecks []string `json:"wrecks"` // as in a draft
}
