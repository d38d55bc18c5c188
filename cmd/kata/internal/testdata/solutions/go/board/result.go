package board

// Result is what a shot found, in the word that the game prints for it.
type Result string

// The results of a shot.
const (
	Miss Result = "miss"
	Hit  Result = "hit"
	Sunk Result = "sunk"
)
