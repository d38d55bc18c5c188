package wire

import (
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
)

// TournamentID tells one tournament from another. It is public, and short enough to be
// copied from a wall.
type TournamentID string

// Stage is the phase of a tournament.
type Stage string

// The stages.
const (
	Open     Stage = "open" // to entries
	Playing  Stage = "playing"
	Finished Stage = "over"
)

// MaxAtOnce is the most games that an entrant can play at a time.
const MaxAtOnce = 16

// NewTournament asks for a tournament.
type NewTournament struct {
	Name    string   `json:"name"`
	Rules   string   `json:"rules,omitempty"`
	Games   int      `json:"games,omitempty"` // for each pair
	Seconds int      `json:"seconds,omitempty"`
	Levels  []string `json:"levels,omitempty"`
}

// Listing is a tournament, in a list of them.
type Listing struct {
	ID           TournamentID `json:"id"`
	Name         string       `json:"name"`
	Phase        Stage        `json:"phase"`
	Rules        string       `json:"rules"`
	GamesPerPair int          `json:"games_per_pair"`
}

// Tournaments is those that are not over, and then the newest.
type Tournaments struct {
	Tournaments []Listing `json:"tournaments"`
}

// Tournament is all that anyone may know of one. It has the fields of a report.Tournament.
type Tournament struct {
	Listing
	Version     player.Version    `json:"version"`
	Seconds     int               `json:"seconds"`
	Seed        game.Seed         `json:"seed,omitzero"` // once it is over, since fleets come from it
	Games       int               `json:"games"`
	Total       int               `json:"total_games"`
	Interrupted bool              `json:"interrupted"` // it was cancelled
	Away        []player.Name     `json:"away"`
	Players     []report.Standing `json:"players"`
	CrossTable  [][]int           `json:"cross_table"`
}

// Entry is what may be sent to enter a tournament.
type Entry struct {
	AtOnce int `json:"at_once,omitempty"`
}

// Fixtures is how a tournament stands for one entrant.
type Fixtures struct {
	Phase   Stage          `json:"phase"`
	Version player.Version `json:"version"`
	Games   []game.ID      `json:"games"` // that are to be played now
	Played  int            `json:"played"`
	Total   int            `json:"total"`
}
