package wire

import (
	"slices"
	"strings"
)

// The forfeits that a server words itself.
const (
	OutOfTime        = "ran out of time"
	RemovedByAdmin   = "removed by the admin"
	NotPlayedRemoved = "not played: removed by the admin"
	NotPlayedLate    = "not played: out of time in too many games running"
	NotPlayedAway    = "not played: not connected"
)

// KindOfForfeit returns what anyone may know of one. It is always one of a few fixed texts.
func KindOfForfeit(text string) string {
	for _, kind := range []string{
		OutOfTime, RemovedByAdmin, NotPlayedRemoved, NotPlayedLate, NotPlayedAway, "resigned", "not played",
		"crashed", "too slow", "unreadable answer", "illegal shot", "illegal fleet", "cannot start",
	} {
		if strings.HasPrefix(text, kind) {
			return kind
		}
	}
	if text == "" {
		return ""
	}
	return "a fault of the bot"
}

// ByKind returns the same forfeits, with only the kind of each.
func (f Forfeited) ByKind() Forfeited {
	kinds := []ForfeitReason{}
	for _, r := range f.Reasons {
		kind := KindOfForfeit(r.Reason)
		if i := slices.IndexFunc(kinds, func(k ForfeitReason) bool { return k.Reason == kind }); i >= 0 {
			kinds[i].Games += r.Games
		} else {
			kinds = append(kinds, ForfeitReason{kind, r.Games})
		}
	}
	return Forfeited{f.Forfeits, kinds}
}
