package repl_test

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/rules"
)

func TestFriendsPlayEveryRuleSetInEveryMode(t *testing.T) {
	for _, name := range rules.Names() {
		for _, spoken := range []bool{false, true} {
			config := seeded(string(name))
			config.ScreenReader = spoken
			script := []string{"play friend Ann Bo", "r", "done", "r", "done"}
			for _, line := range sweep(config.Rules) {
				script = append(script, line, line) // once for each
			}
			if name == "salvo" { // the two get out of step, so the squares are offered again
				script = append(script, slices.Repeat(sweep(config.Rules), 6)...)
			} else if name == "russian" {
				script = append(script, slices.Repeat(sweep(config.Rules), 30)...)
			}
			out := typed(t, config, script...)
			if wins := len(beginning(out, "Ann wins")) + len(beginning(out, "Bo wins")); wins != 1 {
				t.Errorf("%s has %d winners", name, wins)
			}
			wantIn(t, out, "\nAnn fires at ", "\nBo fires at ")
			wantNotIn(t, out, "\nYou fire", "\nComputer fires", "\nYou win", "\nYou lose")
		}
	}
}

func TestNothingShownToBothFriendsDependsOnAHiddenShip(t *testing.T) {
	questions := []string{"board", "fleet", "log", "row b", "row b mine", "column 1 enemy", "around b2", "hint", "odds", "undo", "r"}
	for _, spoken := range []bool{false, true} {
		var outs []string
		for _, fleets := range [][]string{{"a1 a2", "b1 b3", "c1 c2", "d1 d3"}, {"b3 b4", "a1 c1", "a3 a4", "b1 d1"}} {
			config, _ := stored(t, "beginner")
			config.ScreenReader = spoken
			typed(t, config, "play friend", fleets[0], fleets[1], "done", fleets[2], fleets[3], "done")
			script := slices.Concat([]string{"resume", "c1", "a1"}, questions, []string{"c4"}, questions)
			path := filepath.Join(t.TempDir(), "game.txt")
			out, _, _ := strings.Cut(typed(t, config, append(script, "save "+path)...), path)
			out += strings.ReplaceAll(typed(t, config, "replay "+path, "review "+path), path, "")
			outs = append(outs, out)
		}
		if wantIn(t, outs[0], "Blue fires at A1: hit.", "Review of Blue's shots"); outs[0] != outs[1] {
			t.Errorf("two pairs of fleets show differently:\n%s\n%s", outs[0], outs[1])
		}
	}
}

func TestPeekIsGivenTheNameThatFollowsIt(t *testing.T) {
	wantIn(t, reply(t, "beginner", "play friend", "r", "done", "r", "done", "peek blue"), "Red, look away")
}
