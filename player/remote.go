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
	// Play begins a game against a level, "friend" or "anyone".
	Play(ctx context.Context, set rules.Set, opponent Name) (Remote, error)
	// Unfinished lists the games to come back to, the newest first.
	Unfinished(ctx context.Context) ([]Remote, error)
	// Flags returns the flags that bring the player back to this server.
	Flags() string
}

// Remote is a seat at a game on a server. In its states and its record the player in the
// seat has no name, and so is "you".
type Remote interface {
	Seat
	// Link is what a friend needs to take the other seat, or "".
	Link() string
	// Deadline is when the latest state's time to move is up, or zero.
	Deadline() time.Time
	// NoteHelp keeps on this machine that the game was made easier, for its Record.
	NoteHelp(help record.Help)
	// Record returns the game once it is over.
	Record(ctx context.Context) (record.Record, error)
	// Rematch offers the same opponent another game, or accepts their offer.
	Rematch(ctx context.Context) (Remote, error)
}
