package runner

import (
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Excerpt returns the start of what a program printed, made safe to show.
func Excerpt(output string) (lines []string) {
	for line := range strings.Lines(output) {
		if len(lines) == 14 {
			return append(lines, "...")
		}
		lines = append(lines, Line(line))
	}
	return lines
}

// Line makes one line of it safe and short. It keeps the spaces, which a board needs.
func Line(line string) string {
	indent := len(line) - len(strings.TrimLeft(line, " "))
	words := strings.Split(strings.TrimSpace(line), " ")
	for i, word := range words {
		words[i] = prose.Plain(word)
	}
	text := []rune(strings.Join(words, " "))
	if len(text) > 240 {
		text = slices.Concat(text[:120], []rune(" ... "), text[len(text)-120:])
	}
	return strings.Repeat(" ", min(indent, 40)) + string(text)
}
