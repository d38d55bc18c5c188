package wire

import (
	"errors"
	"net/http"

	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Code names a kind of refusal, for programs. It never changes.
type Code string

// The codes. Those for an illegal placement or shot are in gameErrors.
const (
	BadRequest    Code = "bad-request"
	BadName       Code = "bad-name"
	BadRules      Code = "bad-rules"
	BadOpponent   Code = "bad-opponent"
	BadClock      Code = "bad-clock"
	BadSquare     Code = "bad-square"
	BadFleet      Code = "bad-fleet"
	BadPhrase     Code = "bad-phrase"
	BadToken      Code = "bad-token"
	BadJoinCode   Code = "bad-join-code"
	NotYourGame   Code = "not-your-game"
	NotAdmin      Code = "not-admin"
	NotEntered    Code = "not-entered"
	BadTournament Code = "bad-tournament"
	NotFound      Code = "not-found"
	WrongMethod   Code = "wrong-method"
	NameTaken     Code = "name-taken"
	InviteUsed    Code = "invite-used"
	WrongNumber   Code = "wrong-move-number"
	NotYourTurn   Code = "not-your-turn"
	NotReady      Code = "not-ready"
	Started       Code = "started"
	Over          Code = "over"
	NotOver       Code = "not-over"
	LimitReached  Code = "limit-reached"
	TooLarge      Code = "too-large"
	TooFast       Code = "too-many-requests"
	Unavailable   Code = "unavailable"
)

// Status returns the HTTP status that goes with a code.
func (c Code) Status() int {
	switch c {
	case BadRequest:
		return http.StatusBadRequest
	case BadToken:
		return http.StatusUnauthorized
	case BadJoinCode, NotYourGame, NotAdmin, NotEntered:
		return http.StatusForbidden
	case NotFound:
		return http.StatusNotFound
	case WrongMethod:
		return http.StatusMethodNotAllowed
	case NameTaken, InviteUsed, WrongNumber, NotYourTurn, NotReady, Started, Over, NotOver, LimitReached:
		return http.StatusConflict
	case TooLarge:
		return http.StatusRequestEntityTooLarge
	case TooFast:
		return http.StatusTooManyRequests
	case Unavailable:
		return http.StatusServiceUnavailable
	}
	return http.StatusUnprocessableEntity
}

// Problem is a refusal, in the form of RFC 9457. A refusal changes nothing.
type Problem struct {
	Title  string `json:"title"`
	Status int    `json:"status"`
	Code   Code   `json:"code"`
	Detail string `json:"detail"`
	// Withdrawn goes with BadToken, if it was the admin who shut the token out.
	Withdrawn bool `json:"withdrawn,omitzero"`
}

// Refuse returns the problem that has a code, with a detail for people to read.
func Refuse(code Code, detail string) *Problem {
	return &Problem{Title: http.StatusText(code.Status()), Status: code.Status(), Code: code, Detail: detail}
}

// Error returns the detail.
func (p *Problem) Error() string {
	return p.Detail
}

// gameErrors gives the error of package game or rules that each code stands for.
var gameErrors = map[Code]error{
	NotYourTurn:    game.ErrNotYourTurn,
	NotReady:       game.ErrNotReady,
	Started:        game.ErrStarted,
	Over:           game.ErrOver,
	"not-in-line":  rules.ErrNotInLine,
	"wrong-length": rules.ErrLength,
	"gap":          rules.ErrGap,
	"twice":        rules.ErrTwice,
	"backwards":    rules.ErrBackwards,
	"off-board":    rules.ErrOffBoard,
	"overlap":      rules.ErrOverlap,
	"touching":     rules.ErrTouching,
	"unknown-ship": rules.ErrUnknownShip,
	"missing-ship": rules.ErrMissingShip,
	"repeat":       rules.ErrRepeat,
	"volley-size":  rules.ErrVolleySize,
}

// Unwrap returns the error that the same move would get from a game on this machine, or nil. For a server that
// is failing it returns online.ErrUnreachable, since the request is to be made again.
func (p *Problem) Unwrap() error {
	if p.Code == Unavailable {
		return online.ErrUnreachable
	}
	return gameErrors[p.Code]
}

// ProblemOf words a refusal of package rules or game. A Problem stays as it is, and any other error gets the
// code that is given.
func ProblemOf(err error, otherwise Code) *Problem {
	if problem, ok := err.(*Problem); ok {
		return problem
	}
	for code, refusal := range gameErrors {
		if errors.Is(err, refusal) {
			return Refuse(code, err.Error())
		}
	}
	return Refuse(otherwise, err.Error())
}
