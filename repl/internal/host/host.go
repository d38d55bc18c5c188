// Package host keeps games for the loop, which does not know where. Local keeps them on this
// machine, and package server has a Host that keeps them on another.
package host

import (
	"context"

	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/rules/game/record"
)

// Host is somewhere that games are kept.
type Host interface {
	// New makes a game with the lobby's choices, and says so.
	New(ctx context.Context) (Game, error)
	// Latest returns the unfinished game that was played last.
	Latest(ctx context.Context) (Game, error)
	// List shows the latest unfinished games with their numbers, or all of them.
	List(ctx context.Context, all bool) error
	// Numbered returns the game with some number in List.
	Numbered(ctx context.Context, number int) (Game, error)
	// Delete deletes the game with some number in List, once the person has confirmed that.
	Delete(number int) error
	// CatchUp looks at the games that are not in hand, and keeps those that have ended.
	CatchUp(ctx context.Context) News
	// Menu says what the menu is to offer, as of the last CatchUp.
	Menu() Menu
}

// News is what has happened out of sight, with a sentence for each game.
type News struct {
	Waiting []string // in which a person has begun to wait
	Ended   []string
}

// IsEmpty reports whether nothing has happened.
func (n News) IsEmpty() bool {
	return len(n.Waiting)+len(n.Ended) == 0
}

// Menu is the part of the menu that depends on the host.
type Menu struct {
	NextGame  string // such as "classic rules, against medium"
	CanResume bool
	// AboutResume says how that game stands at this moment, or "" if there is nothing to say.
	AboutResume func() string
	People      []Entry // the ways to play someone else
}

// Entry is something to type, and what it does.
type Entry struct {
	Words, Meaning string
}

// Game is a game that a host keeps.
type Game interface {
	// Begin seats the person, and shows how the game stands.
	Begin(ctx context.Context) (*match.Match, error)
	// ReadLine shows a prompt, and returns the next line. If the game changes meanwhile, it shows that.
	ReadLine(prompt string) (string, error)
	// Play carries out a move.
	Play(move match.Move) error
	// NoteHelp records that the game has been made easier.
	NoteHelp(help record.Help)
	// Record returns the whole game, if the person may have it yet.
	Record() (record.Record, error)
	// Leave keeps the game for later in this run, and returns what to say of that.
	Leave() (notice []string, err error)
	// Quit is for a run that is ending, and returns how to come back in another.
	Quit() (notice []string)
}
