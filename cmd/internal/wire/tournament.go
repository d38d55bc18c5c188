package wire

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// TournamentID tells one tournament from another. It is public, and short enough to be
// copied from a wall.
type TournamentID string

// NoTournament stands in for an id, to ask for the games that are in none.
const NoTournament TournamentID = "none"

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
	Interrupted  bool         `json:"interrupted"` // it was cancelled
}

// Terms says what is played, as "classic, 10 games a pair".
func (l Listing) Terms() string {
	return fmt.Sprintf("%s, %s a pair", l.Rules, prose.Count(l.GamesPerPair, "game"))
}

// Tournaments is those that are not over, and then the newest.
type Tournaments struct {
	Tournaments []Listing `json:"tournaments"`
}

// Tournament is all that anyone may know of one. It has the fields of a report.Tournament.
type Tournament struct {
	Listing
	Version    online.Version `json:"version"`
	Seconds    int            `json:"seconds"`
	Seed       game.Seed      `json:"seed,omitzero"` // once it is over, since fleets come from it
	Games      int            `json:"games"`
	Total      int            `json:"total_games"`
	Paused     bool           `json:"paused"` // since no entrant is connected
	Away       []player.Name  `json:"away"`
	Players    []Standing     `json:"players"`
	CrossTable [][]int        `json:"cross_table"`
}

// Progress says in a sentence how far the tournament has got.
func (t Tournament) Progress() string {
	switch {
	case t.Interrupted:
		return fmt.Sprintf("Cancelled after %s.", prose.Count(t.Games, "game"))
	case t.Phase == Open:
		return fmt.Sprintf("Open, with %s so far.", prose.Count(len(t.Players), "entrant"))
	case t.Paused:
		return fmt.Sprintf("Paused after %d of %s, until somebody connects.", t.Games, prose.Count(t.Total, "game"))
	case t.Phase == Playing:
		return fmt.Sprintf("Playing: %d of %s.", t.Games, prose.Count(t.Total, "game"))
	}
	return fmt.Sprintf("Over, after %s.", prose.Count(t.Games, "game"))
}

// AwayList names those who are away, with commas between them.
func (t Tournament) AwayList() string {
	names := make([]string, len(t.Away))
	for i, name := range t.Away {
		names[i] = string(name)
	}
	return strings.Join(names, ", ")
}

// Entry is what may be sent to enter a tournament.
type Entry struct {
	AtOnce int `json:"at_once,omitempty"`
}

// Fixtures is how a tournament stands for one entrant.
type Fixtures struct {
	Phase   Stage          `json:"phase"`
	Version online.Version `json:"version"`
	Games   []game.ID      `json:"games"` // that are to be played now
	Played  int            `json:"played"`
	Total   int            `json:"total"`
}
