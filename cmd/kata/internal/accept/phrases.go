package accept

import (
	"regexp"
	"strings"
	"unicode"
)

// kind is how a phrase begins.
type kind string

const (
	placed   kind = "Placed"
	yourShot kind = "You fire at"
	itsShot  kind = "Computer fires at"
	win      kind = "You win"
	loss     kind = "You lose"
)

// phrase is one of the few things that every program must print in the same words.
type phrase struct {
	kind           kind
	text           string
	square, answer string // of a shot
	end            int    // in the output, of its line
}

// A ship and a square are matched loosely, so that a wrong one is shown as it was printed.
var phrases = regexp.MustCompile(
	`(Placed) \w+ on \S+|(You fire at|Computer fires at) (\S+?): *((?i:miss|hit|sunk))|(You win|You lose)\b`)

// phrasesIn passes over the lines of the menu, which may well say how "You win".
func phrasesIn(output string, menuLines []string) (found []phrase) {
	for _, line := range menuLines {
		output = strings.ReplaceAll(output, line, strings.Repeat(" ", len(line)))
	}
	for _, at := range phrases.FindAllStringSubmatchIndex(output, -1) {
		group := func(n int) string { return output[max(0, at[2*n]):max(0, at[2*n+1])] }
		restOfLine, _, _ := strings.Cut(output[at[1]:], "\n")
		found = append(found, phrase{
			kind:   kind(group(1) + group(2) + group(5)),
			text:   strings.TrimRight(group(0), ".,;!"),
			square: group(3),
			answer: strings.ToLower(group(4)),
			end:    at[1] + len(restOfLine),
		})
	}
	return found
}

// linesWithPhrases returns the lines that hold a phrase among words of their own.
func linesWithPhrases(output string) (lines []string) {
	for line := range strings.Lines(output) {
		rest := phrases.ReplaceAllString(line, "")
		if rest != line && strings.ContainsFunc(rest, unicode.IsLetter) {
			lines = append(lines, strings.TrimSpace(line))
		}
	}
	return lines
}
