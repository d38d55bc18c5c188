package rules

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/battleship/battleship/rules/prose"
)

// Firing says how many shots a turn holds. Besides the choices below it can be a number, such
// as "3", for a salvo of that many.
type Firing string

// The choices of Firing that have names.
const (
	Single Firing = "single"
	Again  Firing = "again" // a hit earns another shot
	Salvo  Firing = "salvo" // one shot for each of your ships afloat
)

// MaxVolley is the most shots that a turn can hold.
const MaxVolley = MaxShips

func parseFiring(text string) (Firing, error) {
	shots, err := strconv.Atoi(strings.TrimSpace(text))
	if err != nil {
		firing, err := prose.Pick("firing rule", text, []Firing{Single, Again, Salvo})
		if err != nil {
			return "", fmt.Errorf("%w, or a number of shots", err)
		}
		return firing, nil
	}
	if shots < 1 || shots > MaxVolley {
		return "", fmt.Errorf("a turn holds 1 to %d shots, not %d", MaxVolley, shots)
	}
	if shots == 1 {
		return Single, nil
	}
	return Firing(strconv.Itoa(shots)), nil
}

// VolleySize is how many shots a side fires in one move. It depends on how many of its own
// ships are afloat, and on how many shots it has fired, since no square is fired at twice.
func (s Set) VolleySize(afloat, fired int) int {
	if !s.HasSalvos() {
		return 1
	}
	shots := afloat
	if s.Firing != Salvo {
		shots, _ = strconv.Atoi(string(s.Firing))
	}
	return min(shots, s.Size.Rows*s.Size.Cols-fired)
}

// HasSalvos reports whether a move can hold more than one shot.
func (s Set) HasSalvos() bool {
	return s.Firing != Single && s.Firing != Again
}
