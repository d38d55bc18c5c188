package history

import (
	"fmt"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Summary counts the commits of each kind, or says why there are none.
func (t Timeline) Summary() string {
	if len(t.Steps) == 0 {
		return t.Note + ". No mark depends on it"
	}
	var counts []string
	for _, kind := range Kinds() {
		if n := t.Count(kind); n > 0 {
			counts = append(counts, fmt.Sprint(n, " ", kind))
		}
	}
	text := prose.Count(len(t.Steps), "commit") + ": " + strings.Join(counts, ", ")
	if len(t.Authors) > 1 {
		text += "; by " + t.ByAuthor()
	}
	if t.Note != "" {
		text += "; " + t.Note
	}
	return text
}

// Text is the whole timeline, and then the commits that added code which no test asked for.
func (t Timeline) Text() string {
	var text strings.Builder
	day := ""
	for _, s := range t.Steps {
		if date := s.Time.Format("Monday 2 January 2006"); date != day {
			day = date
			text.WriteString(day + "\n")
		}
		fmt.Fprintf(&text, "  %s %s %-10s %s\n", s.Time.Format("15:04"), s.Commit, s.Kind, s.Reason)
	}
	if unasked := t.Unasked(); len(unasked) > 0 {
		text.WriteString("\nCode that no test asked for:\n")
		for _, s := range unasked {
			fmt.Fprintf(&text, "  %s %s, from %s\n", s.Commit, prose.Count(s.Unasked, "statement"), s.Place)
			fmt.Fprintf(&text, "    %s\n", s.Subject)
		}
	}
	if len(t.Steps) > 0 {
		text.WriteString("\n")
	}
	return text.String() + prose.Sentence(t.Summary()) + "\n"
}
