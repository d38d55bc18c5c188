package arena

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// maxReasons bounds the different causes kept for one player's forfeits.
const maxReasons = 50

// Forfeits counts the games that a player was put out of, and why.
type Forfeits struct {
	Count   int
	reasons map[string]Reason // by cause
}

// Reason is one cause of forfeits, and how many games it cost. Text is the reason
// given in one of them: the others may name another square, ship or answer.
type Reason struct {
	Text  string
	Games int
}

// add keeps the causes and the examples that sort first, so that which are kept
// does not depend on the order in which games finish.
func (f *Forfeits) add(text string, games int) {
	if f.reasons == nil {
		f.reasons = map[string]Reason{}
	}
	f.Count += games
	cause := causeOf(text)
	r := f.reasons[cause]
	f.reasons[cause] = Reason{Text: min(cmp.Or(r.Text, text), text), Games: r.Games + games}
	if len(f.reasons) > maxReasons {
		delete(f.reasons, slices.Max(slices.Collect(maps.Keys(f.reasons))))
	}
}

// causeOf drops the particulars of a reason: what is quoted, what follows a comma,
// and each word that is a number, a square or the name of a ship.
func causeOf(reason string) string {
	var unquoted strings.Builder
	for i, part := range strings.Split(strings.ReplaceAll(reason, `\"`, ""), `"`) {
		if i%2 == 0 {
			unquoted.WriteString(part)
		}
	}
	general, _, _ := strings.Cut(unquoted.String(), ",")
	var words []string
	previous := ""
	for word := range strings.FieldsSeq(general) {
		if !strings.ContainsAny(word, "0123456789") && previous != "the" {
			words = append(words, word)
		}
		previous = word
	}
	return strings.Join(words, " ")
}

// Reasons accounts for every forfeit, commonest first.
func (f Forfeits) Reasons() []Reason {
	reasons := slices.SortedFunc(maps.Values(f.reasons), func(a, b Reason) int {
		return cmp.Or(b.Games-a.Games, cmp.Compare(a.Text, b.Text))
	})
	others := f.Count
	for _, r := range reasons {
		others -= r.Games
	}
	if others > 0 {
		reasons = append(reasons, Reason{"other reasons, too many to list", others})
	}
	return reasons
}
