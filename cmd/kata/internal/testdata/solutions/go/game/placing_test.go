package game

import "testing"

func TestPlacesBothShips(t *testing.T) {
	out := run("p", "A1 A2", "d3 b3")
	wantCount(t, out, "Placed Destroyer on A1-A2", 1)
	wantCount(t, out, "Placed Submarine on B3-D3", 1)
}

func TestBadPlacingAsksAgain(t *testing.T) {
	for line, reason := range map[string]string{
		"A1 B2": "along one row",
		"A1 A3": "needs 2 squares",
		"A4 A5": "there is no A5",
		"E1 D1": "there is no E1",
		"hello": "two ends",
		"":      "two ends",
	} {
		out := run("p", line, "C1 C2")
		wantCount(t, out, reason, 1)
		wantCount(t, out, "Placed", 1)
		wantCount(t, out, "Placed Destroyer on C1-C2", 1)
	}
}

func TestOverlapAsksAgain(t *testing.T) {
	out := run("p", "B1 B2", "A2 C2", "D1 D3")
	wantCount(t, out, "already on B2", 1)
	wantCount(t, out, "Placed Submarine", 1)
	wantCount(t, out, "Placed Submarine on D1-D3", 1)
}
