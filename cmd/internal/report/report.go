// Package report presents benchmarks, tournaments and checks of bots. The field
// names in its JSON are a promise to other programs.
package report

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/prose"
)

// Report is a result that can be read by a person, or as JSON.
type Report interface {
	Text(style Style) string
}

// Style is how a report is to be read.
type Style struct {
	Spoken bool // so it has sentences in place of tables
	Width  window.Width
}

// Print writes a report for a person, to fit the output.
func Print(out io.Writer, r Report, spoken bool) error {
	return window.Print(out, r.Text(Style{Spoken: spoken, Width: window.Of(out)}))
}

// WriteJSON writes a report for another program.
func WriteJSON(out io.Writer, r Report) error {
	encoder := json.NewEncoder(out)
	encoder.SetIndent("", "  ")
	return encoder.Encode(r)
}

func forfeitsText(f wire.Forfeited, name player.Name) (text string) {
	for _, r := range f.Reasons {
		text += fmt.Sprintf("forfeit by %s, %s: %s\n", name, games(r.Games), r.Reason)
	}
	return text
}

func games(n int) string {
	return prose.Count(n, "game")
}

// table lines up rows under the first, or reads them aloud. Names go in the last
// column, where no script's idea of width can push the others out of line. A table that is
// too wide is cut into several, each of which has the names.
func table(rows [][]string, style Style) string {
	if style.Spoken {
		return strings.Join(prose.Table(rows), "\n") + "\n"
	}
	var parts []string
	for first, names := 0, len(rows[0])-1; first < names; {
		end := names
		for end > first+1 && !style.Width.Holds(aligned(rows, first, end)) {
			end--
		}
		parts = append(parts, aligned(rows, first, end))
		first = end
	}
	return strings.Join(parts, "\n")
}

// aligned lines up the columns from first up to end, and the last.
func aligned(rows [][]string, first, end int) string {
	var text strings.Builder
	writer := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	for _, row := range rows {
		fmt.Fprintln(writer, strings.Join(row[first:end], "\t")+"\t"+row[len(row)-1])
	}
	writer.Flush()
	return text.String()
}
