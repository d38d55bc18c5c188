package store

import (
	"path/filepath"
	"time"
)

// Try is how far the first try at a day's fleet has got. Each is kept in a small file named for its
// day, so that the menu need not read any game.
type Try string

// The tries.
const (
	NotBegun Try = ""
	Begun    Try = "begun"
	GivenUp  Try = "given up"
	Finished Try = "finished"
)

func (h Home) dayFile(day time.Time) Setting {
	return Setting(filepath.Join("daily", day.Format(time.DateOnly)))
}

// Try returns what KeepTry was last given.
func (h Home) Try(day time.Time) Try {
	return Try(h.Value(h.dayFile(day)))
}

// KeepTry notes how far a day's has got.
func (h Home) KeepTry(day time.Time, try Try) {
	h.SetValue(h.dayFile(day), string(try))
}
