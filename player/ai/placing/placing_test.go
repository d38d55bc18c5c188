package placing_test

import (
	"math"
	"testing"

	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/rules"
)

// The four figures are from C. Liam Brown's battleship-data.
func TestTheModelOfPeopleOccupiesEachZoneAsPeopleDo(t *testing.T) {
	t.Parallel()
	const fleets = 1500
	var zones [4]float64
	for n := range fleets {
		fleet, _ := placing.People.Fleet(rules.Classic(), 1, n)
		for _, s := range fleet {
			for _, c := range s.Squares() {
				rows, cols := min(c.Row, 11-c.Row), min(c.Col, 11-c.Col)
				zones[min(min(rows, cols), 3, rows+cols-2)]++
			}
		}
	}
	for i, want := range []float64{0.178, 0.189, 0.168, 0.154} {
		if got := zones[i] / []float64{4, 32, 28, 36}[i] / fleets; math.Abs(got-want) > 0.012 {
			t.Errorf("zone %d is occupied %.3f of the time, want %v", i, got, want)
		}
	}
}
