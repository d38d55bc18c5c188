// Package input is the one place that makes sense of what a player types. Any
// ordinary way to write something means the same as the clean way, and what
// could mean two things is refused.
package input

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Fold puts text in lower case, and turns what other keyboards produce, such as
// full-width letters and other scripts' digits, into the plain forms.
func Fold(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case unicode.Is(unicode.Cf, r):
			return -1 // invisible
		case unicode.IsDigit(r):
			return plainDigit(r)
		}
		// By way of upper case, so that Turkish ı and İ both become i.
		return unicode.ToLower(unicode.ToUpper(r))
	}, norm.NFKC.String(text))
}

// plainDigit relies on Unicode laying out every script's digits from 0 to 9.
func plainDigit(r rune) rune {
	zero := r
	for unicode.IsDigit(zero - 1) {
		zero--
	}
	return '0' + (r-zero)%10
}

// Words folds a line and splits it at spaces and punctuation.
func Words(line string) []string {
	return strings.FieldsFunc(Fold(line), separates)
}

func separates(r rune) bool {
	return !unicode.In(r, unicode.Letter, unicode.Digit, unicode.Mark)
}

// Command returns the first word of a line that counts, folded,
// and the rest as typed.
func Command(line string) (word, rest string) {
	word = strings.TrimSpace(line)
	if end := strings.IndexFunc(word, unicode.IsSpace); end >= 0 {
		word, rest = word[:end], strings.TrimSpace(word[end:])
	}
	word = Fold(word)
	if bare := strings.TrimFunc(word, separates); bare != "" {
		word = bare
	}
	if rest == "" {
		return word, rest
	}
	switch word {
	case "show", "please", "me", "the":
		return Command(rest)
	case "my", "your", "enemy": // "my row b" is "row b my"
		next, more := Command(rest)
		return next, strings.TrimSpace(more + " " + word)
	}
	return word, rest
}

// IsCourtesy reports whether some text adds nothing to the command before it.
func IsCourtesy(text string) bool {
	return !slices.ContainsFunc(Words(text), func(word string) bool {
		return !slices.Contains([]string{"please", "me", "my", "your", "enemy", "the", "game", "all", "ships"}, word)
	})
}

// pieces splits a word where letters meet digits: "a10" is "a" and "10".
func pieces(word string) []string {
	var spaced strings.Builder
	var last rune
	for _, r := range word {
		if r == 'ー' { // the dash key of a Japanese keyboard, which counts as a letter
			r = ' '
		}
		if unicode.IsDigit(r) != unicode.IsDigit(last) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		last = r
	}
	return strings.Fields(spaced.String())
}

func isNumber(piece string) bool {
	return piece[0] >= '0' && piece[0] <= '9'
}

func isLetter(piece string) bool {
	return len(piece) == 1 && !isNumber(piece)
}
