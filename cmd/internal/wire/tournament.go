package wire

import (
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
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

// Tournaments lists the tournaments that are not over, and then the newest.
type Tournaments struct {
	Tournaments []Listing `json:"tournaments"`
}

// Tournament is all that anyone may know of a tournament. It has the fields of a report.Tournament.
type Tournament struct {
	Listing
	Version    online.Version `json:"version"`
	Seconds    int            `json:"seconds"`
	Seed       game.Seed      `json:"seed,omitzero"` // once it is over, since fleets come from it
	Games      int            `json:"games"`
	Total      int            `json:"total_games"`
	Paused     bool           `json:"paused"` // since most entrants have gone at once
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
		return fmt.Sprintf("Paused after %d of %s, until the players are back.", t.Games, prose.Count(t.Total, "game"))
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

// Standing is one row of a tournament's table.
type Standing struct {
	Rank      int         `json:"rank"` // which is shared by those with the same win rate
	Name      player.Name `json:"name"`
	Command   string      `json:"command"` // or the name of a level
	Games     int         `json:"games"`
	Wins      int         `json:"wins"`
	WinRate   float64     `json:"win_rate"`
	Interval  [2]float64  `json:"win_rate_interval"`
	MeanShots *float64    `json:"mean_shots"`
	// ClearLead is whether the lead over the next row can be trusted.
	ClearLead bool `json:"clear_lead"`
	Forfeited
}

// Forfeited is the games that a player was put out of.
type Forfeited struct {
	Forfeits int             `json:"forfeits"`
	Reasons  []ForfeitReason `json:"forfeit_reasons"`
}

// ForfeitReason is one cause of forfeits.
type ForfeitReason struct {
	Reason string `json:"reason"`
	Games  int    `json:"games"`
}

// ForfeitedOf sums up a player's forfeits.
func ForfeitedOf(f arena.Forfeits) Forfeited {
	all := Forfeited{Forfeits: f.Count, Reasons: []ForfeitReason{}}
	for _, r := range f.Reasons() {
		all.Reasons = append(all.Reasons, ForfeitReason{Reason: prose.Plain(r.Text), Games: r.Games})
	}
	return all
}

// Standings makes the rows and the cross table of a report. Neither is nil.
func Standings(commands []string, standings []arena.Standing) ([]Standing, [][]int) {
	rows := make([]Standing, len(standings))
	cross := make([][]int, len(standings))
	for i, s := range standings {
		rows[i] = Standing{
			Rank:      i + 1,
			Name:      s.Name,
			Command:   prose.Plain(commands[s.Player]),
			Games:     s.Games,
			Wins:      s.Wins,
			WinRate:   s.WinRate(),
			Interval:  [2]float64{s.Interval().Low, s.Interval().High},
			MeanShots: Mean(s.Shots),
			ClearLead: i+1 < len(standings) && s.ClearlyAbove(standings[i+1]),
			Forfeited: ForfeitedOf(s.Forfeits),
		}
		if i > 0 && rows[i].WinRate == rows[i-1].WinRate {
			rows[i].Rank = rows[i-1].Rank
		}
		for _, other := range standings {
			cross[i] = append(cross[i], s.WinsOver[other.Player])
		}
	}
	return rows, cross
}

// Mean returns the average, or nil if there is nothing to average. That is null in JSON, and a dash in a
// table.
func Mean(h arena.Histogram) *float64 {
	if h.Count() == 0 {
		return nil
	}
	return new(h.Mean())
}

// The forfeits that a server words itself.
const (
	OutOfTime        = "ran out of time"
	RemovedByAdmin   = "removed by the admin"
	NotPlayedRemoved = "not played: removed by the admin"
	NotPlayedLate    = "not played: out of time in too many games running"
	NotPlayedAway    = "not played: not connected"
)

// KindOfForfeit returns as much of a forfeit's text as anyone may know. That is always one of a few fixed
// texts.
func KindOfForfeit(text string) string {
	for _, kind := range []string{
		OutOfTime, RemovedByAdmin, NotPlayedRemoved, NotPlayedLate, NotPlayedAway, "resigned", "not played",
		"crashed", "too slow", "unreadable answer", "illegal shot", "illegal fleet", "cannot start",
	} {
		if strings.HasPrefix(text, kind) {
			return kind
		}
	}
	if text == "" {
		return ""
	}
	return "a fault of the bot"
}

// ByKind returns the same forfeits, with only the kind of each.
func (f Forfeited) ByKind() Forfeited {
	kinds := []ForfeitReason{}
	for _, r := range f.Reasons {
		kind := KindOfForfeit(r.Reason)
		if i := slices.IndexFunc(kinds, func(k ForfeitReason) bool { return k.Reason == kind }); i >= 0 {
			kinds[i].Games += r.Games
		} else {
			kinds = append(kinds, ForfeitReason{Reason: kind, Games: r.Games})
		}
	}
	return Forfeited{Forfeits: f.Forfeits, Reasons: kinds}
}
