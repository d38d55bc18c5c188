package lobby_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/lobby"
	"github.com/battleship/battleship/rules"
)

func TestChoosingTheNextGame(t *testing.T) {
	for args, want := range map[string]string{
		"":                                     "classic {{human } {computer medium}}",
		"a game of":                            `unknown rule set or level "of"`,
		"Salvo, against HARD":                  "salvo {{human } {computer hard}}",
		"friend":                               "classic {{human Red} {human Blue}}",
		"with a friend":                        "classic {{human Red} {human Blue}}",
		"russian friend Zoë Jo-Jo":             "russian {{human Zoë} {human Jo-Jo}}",
		"friend ann vs bo salvo":               "salvo {{human ann} {human bo}}",
		"friend Ann, Young":                    "classic {{human Ann} {human Young}}",
		"freind":                               "did you mean friend?",
		"easy hard":                            "choose one rule set and one level",
		"hard friend":                          "choose one rule set and one level or friend",
		"friend Ann":                           "give two names",
		"friend Ann Bo Cy":                     "give two names",
		"friend Ann ANN":                       "both players are named Ann",
		"friend Zo\u00eb Zoe\u0308":            "both players are named",
		"friend You Me":                        "would be confused",
		"friend Ann computer":                  "would be confused",
		"friend Placed Bo":                     "would be confused",
		"friend Bo Bo-wins":                    "would be confused",
		"friend Ann #2":                        "not made of letters and digits",
		"friend Bo " + strings.Repeat("x", 21): "longer than 20",
	} {
		l := lobby.Lobby{Rules: rules.Classic(), Level: ai.Medium}
		err := l.Choose(args)
		got := fmt.Sprint(l.Rules.Name(), " ", l.Players())
		if err != nil && (!strings.Contains(err.Error(), want) || got != "classic {{human } {computer medium}}") {
			t.Errorf("%q: refused with %v, leaving %s; want %s", args, err, got, want)
		}
		if err == nil && got != want {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
}
