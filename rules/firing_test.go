package rules_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
)

func TestTheRulesSayHowManyShotsAMoveHolds(t *testing.T) {
	for _, c := range []struct {
		firing              string
		afloat, fired, want int
	}{
		{"single", 2, 0, 1}, {"again", 2, 0, 1},
		{"salvo", 2, 0, 2}, {"salvo", 1, 0, 1}, {"salvo", 2, 15, 1},
		{"3", 2, 0, 3}, {"3", 1, 12, 3}, {"3", 1, 14, 2}, {"20", 2, 0, 16},
	} {
		set, err := rules.Parse("beginner firing=" + c.firing)
		if got := set.VolleySize(c.afloat, c.fired); err != nil || got != c.want {
			t.Errorf("%+v: got %d, %v", c, got, err)
		}
	}
}

func TestANumberOfShotsIsWrittenOneWay(t *testing.T) {
	for text, want := range map[string]string{
		"3": "classic firing=3", " 03": "classic firing=3", "1": "classic",
		"0": "1 to 20 shots, not 0", "21": "1 to 20 shots, not 21", "three": "or salvo, or a number of shots",
	} {
		set, err := rules.Classic().With(rules.OptionFiring, text)
		got := set.Brief()
		if err != nil {
			got = err.Error()
		}
		if !strings.HasSuffix(got, want) {
			t.Errorf("%q gives %q", text, got)
		}
	}
}
