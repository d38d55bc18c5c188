package arena

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
)

// Result is what a table needs to know of a game.
type Result struct {
	Winner, Loser int    // as indexes of Tournament.Players
	Shots         int    // the winner's, if it sank the fleet
	Forfeit       string // why the loser was put out, if it was
}

// ResultOf returns the result of a finished game, whose side One is the first of a pair.
func ResultOf(g *game.Game, pair Pair) Result {
	side, _ := g.Winner()
	players := game.PerSide[int]{One: pair[0], Two: pair[1]}
	r := Result{Winner: players.Of(side), Loser: players.Of(side.Other())}
	concession, conceded := g.Concession()
	switch {
	case !conceded:
		r.Shots = g.Fired(side)
	case concession.Forfeit == "":
		r.Forfeit = "resigned"
	default:
		r.Forfeit = concession.Forfeit
	}
	return r
}

// Table adds up results, in any order. It is not safe for concurrent use.
type Table struct {
	rows []Standing
}

// NewTable returns the table of a tournament before its first game.
func (t Tournament) NewTable() Table {
	rows := make([]Standing, len(t.Players))
	for i, p := range t.Players {
		rows[i] = Standing{Name: p.Name, Shots: Histogram{}, Player: i, WinsOver: map[int]int{}}
	}
	return Table{rows: rows}
}

// Add counts one game.
func (t Table) Add(r Result) {
	t.AddMany(r, 1)
}

// AddMany counts some games that ended alike.
func (t Table) AddMany(r Result, games int) {
	winner, loser := &t.rows[r.Winner], &t.rows[r.Loser]
	winner.Games += games
	loser.Games += games
	winner.Wins += games
	winner.WinsOver[r.Loser] += games
	if r.Forfeit != "" {
		loser.Forfeits.add(r.Forfeit, games)
	} else {
		winner.Shots[r.Shots] += games
	}
}

// Standings lists the players, best first. They hold good until the next Add.
func (t Table) Standings() []Standing {
	byWinRate := func(a, b Standing) int { return b.Wins*max(1, a.Games) - a.Wins*max(1, b.Games) }
	return slices.SortedStableFunc(slices.Values(t.rows), byWinRate)
}

// Standing is one player's results.
type Standing struct {
	Name        player.Name
	Games, Wins int
	Shots       Histogram // in the games that it won by sinking the fleet
	Forfeits    Forfeits
	Player      int         // its index in Tournament.Players
	WinsOver    map[int]int // its wins over each of the others, by that index
}

// WinRate is the share of its games that the player won.
func (s Standing) WinRate() float64 {
	return float64(s.Wins) / float64(max(1, s.Games))
}

// Interval is where the true win rate lies.
func (s Standing) Interval() Interval {
	return wilson(s.Wins, s.Games)
}

// ClearlyAbove reports whether a lead over another player can be trusted. That is
// judged on their games against each other.
func (s Standing) ClearlyAbove(other Standing) bool {
	return beyondChance(s.WinsOver[other.Player], other.WinsOver[s.Player])
}

// maxReasons bounds the different causes kept for one player's forfeits.
const maxReasons = 50

// Forfeits counts the games that a player was put out of, and why.
type Forfeits struct {
	Count   int
	reasons map[string]Reason // by cause
}

// Reason is one cause of forfeits, and how many games it cost. Text is the reason
// given in one of them: the others may name another square, ship or answer.
type Reason struct {
	Text  string
	Games int
}

// add counts some forfeits. It keeps the causes and the examples that sort first, so that which
// are kept does not depend on the order in which games finish.
func (f *Forfeits) add(text string, games int) {
	if f.reasons == nil {
		f.reasons = map[string]Reason{}
	}
	f.Count += games
	cause := causeOf(text)
	r := f.reasons[cause]
	if r.Text == "" || text < r.Text {
		r.Text = text
	}
	r.Games += games
	f.reasons[cause] = r
	if len(f.reasons) > maxReasons {
		delete(f.reasons, slices.Max(slices.Collect(maps.Keys(f.reasons))))
	}
}

// causeOf drops the particulars of a reason: what is quoted, what follows a comma,
// and each word that is a number, a square or the name of a ship.
func causeOf(reason string) string {
	var unquoted strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(reason, `\"`, ""), `"`) {
		if i%2 == 0 {
			unquoted.WriteString(part)
		}
	}
	general, _, _ := strings.Cut(unquoted.String(), ",")
	var words []string
	previous := ""
	for word := range strings.FieldsSeq(general) {
		if !strings.ContainsAny(word, "0123456789") && previous != "the" {
			words = append(words, word)
		}
		previous = word
	}
	return strings.Join(words, " ")
}

// Reasons accounts for every forfeit, commonest first.
func (f Forfeits) Reasons() []Reason {
	reasons := slices.SortedFunc(maps.Values(f.reasons), func(a, b Reason) int {
		return cmp.Or(b.Games-a.Games, cmp.Compare(a.Text, b.Text))
	})
	others := f.Count
	for _, r := range reasons {
		others -= r.Games
	}
	if others > 0 {
		reasons = append(reasons, Reason{Text: "other reasons, too many to list", Games: others})
	}
	return reasons
}
