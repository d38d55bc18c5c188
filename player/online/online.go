// Package online is what the game needs of a server: games to join, a seat that can wait for
// the other player, and news of that player.
package online

import (
	"context"
	"errors"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// ErrUnreachable is a failure of a server, or of the way to it. The same call may be
// made again, and will not take effect twice.
var ErrUnreachable = errors.New("cannot reach the server")

// ErrNeedsName means that a server has no name for the player, or will not take the one that they gave.
var ErrNeedsName = errors.New("choose another name")

// RetryPause is the time between two tries.
const RetryPause = time.Second / 2

// Retry makes a call again and again for as long as it fails with ErrUnreachable, and ctx lasts.
// It tells note of each such failure, and returns the last error.
func Retry(ctx context.Context, note func(error), call func() error) error {
	for {
		err := call()
		if !errors.Is(err, ErrUnreachable) {
			return err
		}
		note(err)
		select {
		case <-time.After(RetryPause):
		case <-ctx.Done():
			return err
		}
	}
}

// Server is somewhere else that games are kept, as one player meets it.
type Server interface {
	// Play begins a game against a level, "friend" or "anyone". A pace of 0 is the server's usual one.
	Play(ctx context.Context, set rules.Set, opponent player.Name, pace time.Duration) (Seat, error)
	// Unfinished lists the games to come back to, the newest first.
	Unfinished(ctx context.Context) ([]Seat, error)
	// Missed lists the finished games that have not been kept here, the oldest first. Each is
	// listed only once in a run.
	Missed(ctx context.Context) ([]Seat, error)
	// HowToReturn says how the player can come back to their game. The flags are added to any command in that.
	HowToReturn(flags string) []string
}

// Seat is a seat at a game on a server. In its states and its record the player in the
// seat has no name, and so is "you".
type Seat interface {
	player.Seat
	// Latest returns the last state that the server has sent.
	Latest() State
	// Await returns the state once its version is other than known. With 0 it does not wait.
	Await(ctx context.Context, known Version) (State, error)
	// Invitation is what a friend needs to take the other seat. It is zero once they have.
	Invitation(ctx context.Context) Invitation
	// Clock returns when the latest state's time to move is up, or zero, and the time for each move.
	Clock() (deadline time.Time, pace time.Duration)
	// Say passes a phrase to the other player.
	Say(ctx context.Context, phrase Phrase) error
	// Leave tells the other player that this one has gone, or withdraws an offer that nobody has taken.
	Leave(ctx context.Context) error
	// NoteHelp keeps on this machine that the game was made easier, for its Record.
	NoteHelp(help record.Help)
	// Record returns the game once it is over.
	Record(ctx context.Context) (record.Record, error)
	// NoteKept keeps on this machine that the record is safe, so that it is never Missed.
	NoteKept()
	// Rematch offers the same opponent another game, or accepts their offer.
	Rematch(ctx context.Context) (Seat, error)
}

// Version counts the changes to a game, from 1.
type Version int

// State is all that a seat on a server may know, at one moment.
type State struct {
	player.State
	ID       game.ID
	Version  Version
	Opponent Opponent
}

// Invitation is the ways into a game.
type Invitation struct {
	Link    string
	IsLocal bool     // the link works only on this machine
	SSH     string   // a command, if the server takes one
	QR      [][]bool // the link's code, in which true is dark
}

// Dailies keeps the daily games of a player who has no data folder.
type Dailies interface {
	Load(ctx context.Context) ([]Daily, error)
	// Save replaces a day's try, unless that is closed.
	Save(d Daily) error
}

// Daily is the first try at a day's fleet.
type Daily struct {
	Day, Record string // as in 2026-03-14, and the game as text
	IsClosed    bool   // it is over, or has been given up
	IsSunk      bool   // on that day, so that it counts in a streak
}

// PlayerID stands for one player on a server for good, even once their name is somebody else's. For a
// level it is the level's name. It is never shown.
type PlayerID string

// Admin stands for a server's admin, who plays no games but may see more than a stranger.
const Admin PlayerID = "#admin"

// Phrase is one of the few things that can be said to a person online. There is no free text,
// since a class has nobody to moderate it.
type Phrase string

// Phrases lists every phrase that can be said.
func Phrases() []Phrase {
	return []Phrase{"hi", "gl", "nice", "ouch", "thanks", "gg"}
}

var phraseTexts = map[Phrase]string{
	"hi":     "Hello!",
	"gl":     "Good luck!",
	"nice":   "Nice shot!",
	"ouch":   "Ouch!",
	"thanks": "Thanks!",
	"gg":     "Good game!",
}

// Text is what the other player reads. It is empty for a phrase that is not among the Phrases.
func (p Phrase) Text() string {
	return phraseTexts[p]
}

// Opponent is what is known of a person on another machine, besides their moves.
type Opponent struct {
	IsAway        bool
	OffersRematch bool
	Said          []Phrase // by them, in this game
	Won, Lost     int      // by this side, in all its games against them. Both are 0 until this one is over
}
