package prose

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"
)

// ErrUnknown means that a word is not on the list.
var ErrUnknown = errors.New("unknown")

// Pick returns the word that was typed, in any letter case. Its error says what
// kind of word was wanted, suggests the nearest and lists them all.
func Pick[Word ~string](kind, typed string, words []Word) (Word, error) {
	typed = strings.TrimSpace(typed)
	for _, word := range words {
		if strings.EqualFold(typed, string(word)) {
			return word, nil
		}
	}
	advice := "choose"
	if near, ok := Nearest(typed, words); ok {
		advice = fmt.Sprintf("did you mean %s? Choose", near)
	}
	return "", fmt.Errorf("%w %s %s: %s %s", ErrUnknown, kind, QuoteLong(typed), advice, List(words, "or"))
}

// List writes words as a sentence does: "a, b or c".
func List[Word ~string](words []Word, conjunction string) string {
	var list strings.Builder
	for i, word := range words {
		if i > 0 && i == len(words)-1 {
			list.WriteString(" " + conjunction + " ")
		} else if i > 0 {
			list.WriteString(", ")
		}
		list.WriteString(string(word))
	}
	return list.String()
}

// Nearest returns the word that was most likely meant, if any is close.
func Nearest[Word ~string](typed string, words []Word) (nearest Word, ok bool) {
	typed = strings.ToLower(typed)
	letters := utf8.RuneCountInString(typed)
	// The longer the word, the more slips it can hold and still be recognised.
	allowed := min(letters/3, 3)
	for _, word := range words {
		lower := strings.ToLower(string(word))
		if letters > len(lower)+allowed {
			continue // however long it is, it costs nothing to rule out
		}
		slips := distance([]rune(typed), []rune(lower))
		if letters >= 3 && strings.HasPrefix(lower, typed) {
			slips = min(slips, 1)
		}
		if slips <= allowed {
			nearest, ok = word, true
			allowed = slips - 1
		}
	}
	return nearest, ok
}

// distance counts the letters to add, drop, change or swap to turn a into b.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1) // d[i][j] is the distance from a[:i] to b[:j]
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], 1+d[i-2][j-2])
				}
			}
		}
	}
	return d[len(a)][len(b)]
}
