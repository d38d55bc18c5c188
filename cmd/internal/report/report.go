// Package report presents benchmarks, tournaments and checks of bots. The field
// names in its JSON are a promise to other programs.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/prose"
)

// Report is a result that can be read by a person, or as JSON.
type Report interface {
	// Text uses sentences in place of tables if it is to be spoken.
	Text(spoken bool) string
}

// WriteJSON writes a report for another program.
func WriteJSON(out io.Writer, r Report) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

// Forfeited is the games that a player was put out of.
type Forfeited struct {
	Forfeits int      `json:"forfeits"`
	Reasons  []Reason `json:"forfeit_reasons"`
}

// Reason is one cause of forfeits.
type Reason struct {
	Reason string `json:"reason"`
	Games  int    `json:"games"`
}

func forfeited(f arena.Forfeits) Forfeited {
	all := Forfeited{Forfeits: f.Count, Reasons: []Reason{}}
	for _, r := range f.Reasons() {
		all.Reasons = append(all.Reasons, Reason{prose.Plain(r.Text), r.Games})
	}
	return all
}

func (f Forfeited) text(name player.Name) (text string) {
	for _, r := range f.Reasons {
		text += fmt.Sprintf("forfeit by %s, %s: %s\n", name, games(r.Games), r.Reason)
	}
	return text
}

func games(n int) string {
	return prose.Count(n, "game")
}

// mean is null in JSON, and a dash in a table, when there is nothing to average.
func mean(h arena.Histogram) *float64 {
	if h.Count() == 0 {
		return nil
	}
	m := h.Mean()
	return &m
}

func orDash(format string, value *float64) string {
	if value == nil {
		return "-"
	}
	return fmt.Sprintf(format, *value)
}

// table lines up rows under the first, or reads them aloud. Names go in the last
// column, where no script's idea of width can push the others out of line.
func table(rows [][]string, spoken bool) string {
	if spoken {
		return strings.Join(prose.Table(rows), "\n") + "\n"
	}
	var text strings.Builder
	writer := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(writer, strings.Join(row, "\t"))
	}
	writer.Flush()
	return text.String()
}
