package term

import (
	"slices"
	"strings"
)

// completeWord extends the last word of text as far as all its candidates agree,
// in any letter case. If that adds nothing, it returns the candidates to list.
func completeWord(text string, complete Completer) (extended string, matches []string) {
	start := strings.LastIndexByte(text, ' ') + 1
	before := text[:start]
	typed := []rune(text[start:])
	for _, word := range complete(strings.Fields(before)) {
		if shared([]rune(word), typed) == len(typed) && !slices.Contains(matches, word) {
			matches = append(matches, word)
		}
	}
	switch len(matches) {
	case 0:
		return text, nil
	case 1:
		return before + matches[0] + " ", nil
	}
	common := []rune(matches[0])
	for _, word := range matches {
		common = common[:shared(common, []rune(word))]
	}
	if len(common) > len(typed) {
		return before + string(common), nil
	}
	return text, matches
}

// shared is the length of the start that two words have in common.
func shared(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && strings.EqualFold(string(a[n]), string(b[n])) {
		n++
	}
	return n
}
