package notation_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/notation"
)

func TestAShipInARecord(t *testing.T) {
	for text, want := range map[string]string{
		"Destroyer A1-A2":       "Destroyer A1-A2",
		"the destroyer a1 down": "Destroyer A1-B1",
		"the destroyer 2 a1 b":  "Destroyer A1-B1",
		"the destroyer 3 a1 b":  "3 squares, needs 2",
		"Dinghy A1-A2":          "no such ship",
		"A1 A2":                 "no such ship",
		"Destroyer":             "needs its name and its squares",
	} {
		s, err := notation.ReadShip(text, rules.Classic())
		got := fmt.Sprint(s.Name, " ", s)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q gives %s, want %s", text, got, want)
		}
	}
}
