package player

import (
	"context"
	"errors"
	"time"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game/record"
)

// ErrUnreachable is a failure of a server, or of the way to it. The same call may be
// made again, and will not take effect twice.
var ErrUnreachable = errors.New("cannot reach the server")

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
	Play(ctx context.Context, set rules.Set, opponent Name, pace time.Duration) (Remote, error)
	// Unfinished lists the games to come back to, the newest first.
	Unfinished(ctx context.Context) ([]Remote, error)
	// Missed lists the finished games that have not been kept here, the oldest first. Each is
	// listed only once in a run.
	Missed(ctx context.Context) ([]Remote, error)
	// Return says how the player can come back to their game. A command must have some more flags.
	Return(flags string) []string
}

// Remote is a seat at a game on a server. In its states and its record the player in the
// seat has no name, and so is "you".
type Remote interface {
	Seat
	// Invitation is what a friend needs to take the other seat. It is zero once they have.
	Invitation(ctx context.Context) Invitation
	// Clock returns when the latest state's time to move is up, or zero, and the time for each move.
	Clock() (deadline time.Time, pace time.Duration)
	// Say passes a phrase to the other player.
	Say(ctx context.Context, phrase Phrase) error
	// Leave tells them that this one has gone, or withdraws an offer that nobody has taken.
	Leave(ctx context.Context) error
	// NoteHelp keeps on this machine that the game was made easier, for its Record.
	NoteHelp(help record.Help)
	// Record returns the game once it is over.
	Record(ctx context.Context) (record.Record, error)
	// NoteKept keeps on this machine that the record is safe, so that it is never Missed.
	NoteKept()
	// Rematch offers the same opponent another game, or accepts their offer.
	Rematch(ctx context.Context) (Remote, error)
}

// Invitation is the ways into a game.
type Invitation struct {
	Link    string
	IsLocal bool     // the link works only on this machine
	SSH     string   // a command, if the server takes one
	QR      [][]bool // the link's code, in which true is dark
}

// ID stands for one player on a server for good, even once their name is somebody else's. A level's
// is its name. It is never shown.
type ID string

// Admin stands for a server's admin, who plays no games but may see more than a stranger.
const Admin ID = "#admin"
