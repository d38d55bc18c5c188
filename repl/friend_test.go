package repl_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
)

// Red hides on A1-A2 and B1-B3, and Blue on C1-C2 and D1-D3.
var (
	friendsPlace = []string{"play beginner friend", "a1 a2", "b1 b3", "done", "c1 c2", "d1 d3", "done"}
	redWins      = []string{"c1", "a1", "c2", "b4", "d1", "c4", "d2", "d4", "d3"}
)

func TestTwoFriendsPlayAGame(t *testing.T) {
	wantIn(t, typed(t, seeded("classic"), slices.Concat(friendsPlace, redWins)...),
		"play friend ", "A new game: beginner rules, Red against Blue.",
		"\nRed fires at C1: hit.\n", "\nBlue fires at A1: hit.\n", "\nBlue fires at B4: miss.\n",
		"\nRed fires at C2: sunk Blue's Destroyer!\n", "\nRed wins! All of Blue's fleet is sunk.\n",
		"Red: 5 shots, 5 hits", "RED'S FLEET")
}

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

func TestAFriendCanPeek(t *testing.T) {
	wantIn(t, reply(t, "classic", append(friendsPlace, "peek")...), "Blue, look away", "D D . .", "S S S .")
	wantIn(t, reply(t, "classic", append(friendsPlace, "peek BLUE")...), "Red, look away", "C  D D . .")
}

func TestRefusalsBetweenFriends(t *testing.T) {
	for _, test := range []struct {
		typed       int // how many lines of friendsPlace come first
		line, cause string
	}{
		{2, "done", "once your fleet is placed"},
		{3, "c1", "Type done when"},
		{3, "peek", "type done first"},
		{7, "hint", "only against the computer"},
		{7, "odds", "only against the computer"},
		{7, "undo", "only against the computer"},
		{7, "r", "while you place your fleet"},
		{7, "sub c1 c3", "cannot move"},
		{7, "peek Green", "choose Red or Blue"},
	} {
		wantRefusal(t, "classic", slices.Clone(friendsPlace[:test.typed]), test.line, test.cause)
	}
	wantRefusal(t, "classic", []string{"p", "r"}, "done", "in a game with a friend")
}

func TestUndoWhilePlacingNeverReachesTheOtherFriendsFleet(t *testing.T) {
	wantIn(t, reply(t, "classic", append(friendsPlace[:4:4], "undo")...), "no move to take back")
}

func TestEitherFriendCanResignAndTheNextGameIsARematch(t *testing.T) {
	wantIn(t, typed(t, seeded("beginner"), "play friend Ann Bo", "r", "done", "resign", "p", "resign", "p easy"),
		"\nAnn wins. Bo resigned.", "\nBo wins. Ann resigned.", "beginner rules, against easy")
}

func TestAGameBetweenFriendsIsResumedWhereverItWasLeft(t *testing.T) {
	script := slices.Concat(friendsPlace, redWins)
	for cut := 2; cut < len(script); cut++ {
		config, _ := stored(t, "classic")
		wantIn(t, typed(t, config, script[:cut]...), "Your game is saved")
		out := typed(t, config, append([]string{"games", "resume"}, script[cut:]...)...)
		wantIn(t, out, "beginner  Red against Blue", "Resumed: beginner rules, Red against Blue", "\nRed wins!")
	}
}

func TestGamesBetweenFriendsAreKeptApartAndTeachExpertNothing(t *testing.T) {
	config, home := stored(t, "classic")
	config.Seed, config.Level = nil, ai.Expert
	typed(t, config, slices.Concat(friendsPlace, redWins)...)
	out := typed(t, config, "stats", "replay", "review", "p beginner")
	wantIn(t, out, "Between friends: 1 game.", "1    0     Red\n0    1     Blue",
		"Replay: Red against Blue", "\nBlue fires at A1: hit", "\nRed wins!", "Review of Red's shots", "Review of Blue's shots")
	wantNotIn(t, out, "Without help", "Where you hide", "remembers")
	if _, err := os.Stat(filepath.Join(home, "memory.txt")); err == nil {
		t.Error("expert has learned")
	}
}
