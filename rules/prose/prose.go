// Package prose is the small things that all of the game's text needs: making
// other people's words safe to show, plurals, sentences, and "did you mean".
package prose

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain makes someone else's text safe to keep and to show: one line, single
// spaces, and "?" for whatever cannot be printed.
func Plain(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) || r == unicode.ReplacementChar {
			return '?'
		}
		return r
	}, strings.Join(strings.Fields(text), " "))
}

// Count writes a number with its noun: "1 shot", "2 shots", "2 misses".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	if strings.HasSuffix(noun, "s") {
		noun += "e"
	}
	return strconv.Itoa(n) + " " + noun + "s"
}

// Sentence gives a phrase its capital and its full stop.
func Sentence(phrase string) string {
	if !strings.HasSuffix(phrase, ".") && !strings.HasSuffix(phrase, "?") {
		phrase += "."
	}
	first, size := utf8.DecodeRuneInString(phrase)
	return string(unicode.ToUpper(first)) + phrase[size:]
}

// Table reads a table aloud: a sentence for each row after the first, which holds
// the headings. Empty cells are left out.
func Table(rows [][]string) (sentences []string) {
	for _, row := range rows[1:] {
		var parts []string
		for i, cell := range row {
			if cell != "" {
				parts = append(parts, strings.ToLower(rows[0][i])+" "+cell)
			}
		}
		sentences = append(sentences, Sentence(strings.Join(parts, ", ")))
	}
	return sentences
}

// Quote puts a word that someone typed in quotation marks, for an error. It keeps only the first
// 20 characters, and writes control codes so that they do nothing.
func Quote[Text ~string](word Text) string {
	return fmt.Sprintf("%.20q", string(word))
}

// QuoteLong is Quote, but keeps 30 characters. It is for a name or a phrase.
func QuoteLong[Text ~string](phrase Text) string {
	return fmt.Sprintf("%.30q", string(phrase))
}
