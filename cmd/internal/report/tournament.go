package report

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
)

// Tournament is the standings of a round robin.
type Tournament struct {
	Rules        string          `json:"rules"`
	Seed         game.Seed       `json:"seed"`
	GamesPerPair int             `json:"games_per_pair"`
	Games        int             `json:"games"` // those finished
	Interrupted  bool            `json:"interrupted"`
	Players      []wire.Standing `json:"players"` // best first
	// CrossTable holds, for each player in that order, its wins over each.
	CrossTable [][]int `json:"cross_table"`
}

// NewTournament makes the report of a tournament's standings. The commands are
// those of its players, in their order.
func NewTournament(t arena.Tournament, commands []string, standings []arena.Standing, interrupted bool) Tournament {
	r := Tournament{Rules: t.Rules.Brief(), Seed: t.Seed, GamesPerPair: t.Games, Interrupted: interrupted}
	r.Players, r.CrossTable = wire.Standings(commands, standings)
	for _, s := range standings {
		r.Games += s.Wins
	}
	return r
}

// Text writes the standings, the cross table, the doubtful leads, who is who, and
// the forfeits.
func (r Tournament) Text(style Style) string {
	text := fmt.Sprintf("Tournament: %s, %s a pair, seed %d\n", r.Rules, games(r.GamesPerPair), r.Seed)
	if r.Interrupted {
		text += fmt.Sprintf("Interrupted: these are the standings after %s.\n", games(r.Games))
	}
	return text + r.body(style)
}

// body writes the report without its heading. There must be at least one player.
func (r Tournament) body(style Style) (text string) {
	parts := []string{
		table(r.standingRows(), style), r.crossText(style), r.doubtfulLeads(), r.namesakes(), r.forfeits(),
	}
	for _, part := range parts {
		if part != "" {
			text += "\n" + part
		}
	}
	return text
}

func (r Tournament) standingRows() [][]string {
	rows := [][]string{{"RANK", "WINS", "WIN RATE", "95% INTERVAL", "SHOTS", "FORFEITS", "PLAYER"}}
	for _, p := range r.Players {
		shots := "-"
		if p.MeanShots != nil {
			shots = fmt.Sprintf("%.1f", *p.MeanShots)
		}
		rows = append(rows, []string{
			strconv.Itoa(p.Rank),
			strconv.Itoa(p.Wins),
			fmt.Sprintf("%.1f%%", 100*p.WinRate),
			fmt.Sprintf("%.1f to %.1f", 100*p.Interval[0], 100*p.Interval[1]),
			shots,
			strconv.Itoa(p.Forfeits),
			string(p.Name),
		})
	}
	return rows
}

// crossText is empty for two players, whose standings say it all.
func (r Tournament) crossText(style Style) string {
	if len(r.Players) < 3 {
		return ""
	}
	if style.Spoken {
		return r.spokenCrossTable()
	}
	const across = 8 // opponents to a block, so that a large class fits the screen
	var blocks []string
	for first := 0; first < len(r.Players); first += across {
		blocks = append(blocks, table(r.crossRows(first, min(first+across, len(r.Players))), style))
	}
	return "Cross table: each row's wins, head to head, against each rank.\n" + strings.Join(blocks, "\n")
}

// crossRows holds the columns of the cross table from first up to end.
func (r Tournament) crossRows(first, end int) [][]string {
	heading := []string{"RANK"}
	for j := first; j < end; j++ {
		heading = append(heading, fmt.Sprint("v", j+1))
	}
	rows := [][]string{append(heading, "PLAYER")}
	for i, p := range r.Players {
		row := []string{strconv.Itoa(i + 1)}
		for j := first; j < end; j++ {
			if i == j {
				row = append(row, "-")
			} else {
				row = append(row, strconv.Itoa(r.CrossTable[i][j]))
			}
		}
		rows = append(rows, append(row, string(p.Name)))
	}
	return rows
}

func (r Tournament) spokenCrossTable() (text string) {
	for i, p := range r.Players {
		for j := i + 1; j < len(r.Players); j++ {
			text += fmt.Sprintf("Head to head, %s against %s: %d to %d.\n",
				p.Name, r.Players[j].Name, r.CrossTable[i][j], r.CrossTable[j][i])
		}
	}
	return text
}

func (r Tournament) doubtfulLeads() (text string) {
	for i, p := range r.Players[:len(r.Players)-1] {
		if next := r.Players[i+1]; p.Rank == next.Rank {
			text += fmt.Sprintf("The players %s and %s are level.\n", p.Name, next.Name)
		} else if !p.ClearLead {
			text += fmt.Sprintf("The lead of %s over %s is too small to trust.\n", p.Name, next.Name)
		}
	}
	return text
}

// namesakes gives the commands of the players that had to be numbered, and of those
// whose name they share.
func (r Tournament) namesakes() (text string) {
	for _, p := range r.Players {
		shared := slices.ContainsFunc(r.Players, func(other wire.Standing) bool {
			return isNumbered(other.Name, p.Name) || isNumbered(p.Name, other.Name)
		})
		if shared {
			text += fmt.Sprintf("The player %s is: %s\n", p.Name, p.Command)
		}
	}
	if text != "" {
		text += "To name a player, write NAME=COMMAND.\n"
	}
	return text
}

func isNumbered(name, plain player.Name) bool {
	return strings.HasPrefix(string(name), string(plain)+" (")
}

func (r Tournament) forfeits() (text string) {
	for _, p := range r.Players {
		text += forfeitsText(p.Forfeited, p.Name)
	}
	return text
}

// OnServer is the report of a server's tournament.
type OnServer struct {
	wire.Tournament
}

// Text writes the standings, as for a tournament on one machine.
func (t OnServer) Text(style Style) string {
	text := fmt.Sprintf("Tournament: %s, %s\n%s\n", t.Name, t.Terms(), t.Progress())
	if len(t.Away) > 0 {
		text += "Not connected: " + t.AwayList() + ".\n"
	}
	if t.Games == 0 || len(t.Players) == 0 {
		for _, p := range t.Players {
			text += fmt.Sprintf("Entered: %s\n", p.Name)
		}
		return text
	}
	standings := Tournament{Players: t.Players, CrossTable: t.CrossTable}
	return text + standings.body(style)
}
