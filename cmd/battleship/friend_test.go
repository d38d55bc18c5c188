//go:build linux

package main

import (
	"strings"
	"syscall"
	"testing"

	"github.com/battleship/battleship/rules/slowtest"
)

// public returns all that is on the screen or in its scrollback.
func (term *terminal) public() string {
	text := term.text()
	term.mu.Lock()
	defer term.mu.Unlock()
	for _, line := range term.screen.Scrollback().Lines() {
		text += "\n" + line.String()
	}
	return text
}

func (term *terminal) hides(secrets ...string) *terminal {
	term.Helper()
	for _, secret := range secrets {
		if strings.Contains(strings.ToLower(term.public()), strings.ToLower(secret)) {
			term.Errorf("%q can be seen:\n%s", secret, term.public())
		}
	}
	return term
}

func TestTwoFriendsPlayAWholeGameAndLeaveNothingOfTheirFleets(t *testing.T) {
	for _, flag := range []string{"--fullscreen=false", "--screen-reader"} {
		t.Run(flag, func(t *testing.T) {
			t.Parallel()
			secrets := []string{"a1 a2\n", "b1 b3", "A1-A2", "B1-B3", "c1 c2", "d1 d3", "D D .", "S S S", "on A1", "Placed Sub"}
			term := start(t, command(t, flag), 80).shows("Menu").press("play beginner friend\r").shows("Red, place Destroyer")
			term.press("a1 a2\r").shows("Red, place Submarine").press("help\r").shows("For more")
			term.press("b1 b3\r").shows("Red, type done").press("done\r").shows("Blue, place Destroyer").hides("b1 b3", "S S S")
			term.press("c1 c2\r").shows("Blue, place Submarine").press("d1 d3\r").shows("Blue, type done")
			term.press("done\r").shows("Red, fire").hides(secrets...)

			term.press("peek\r").shows("Enter to show").hides(secrets...).press("\r").shows("Enter to hide")
			if text := strings.ToLower(term.text()); !strings.Contains(text, "s s s") && !strings.Contains(text, "b1 to b3") {
				t.Errorf("Red's fleet is not shown:\n%s", text)
			}
			term.press("\r").shows("Red, fire").hides(secrets...)
			term.press("c1\ra4\rc2\rb4\rd1\rc4\rd2\rd4\r").shows("Blue fires at D4: miss").hides(secrets...)
			term.press("d3\r").shows("Red wins").press("\x04").leaves(0)
		})
	}
}

func TestAFleetCannotBeCalledBackFromTheHistory(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("play beginner friend\ra1 a2\rb1 b3\x15b1 b3\rdone\r").at("Blue, place Destroyer, 2 squares>")
	recall := up + up + up + "\x19x"
	term.press(recall).at("squares> x").press("\x15r\rdone\r").at("Red, fire>")
	term.press(recall).at("Red, fire> play beginner friendx")
}

func TestLeavingWhilePlacingInPrivateWipesTheFleet(t *testing.T) {
	for name, leave := range map[string]func(*terminal){
		"Ctrl-D":  func(term *terminal) { term.press("\x04") },
		"SIGTERM": func(term *terminal) { term.cmd.Process.Signal(syscall.SIGTERM) },
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := play(t, 80).press("play beginner friend\rb1 b2\r").shows("Placed Destroyer")
			leave(term)
			term.shows("Your game is saved").hides("b1 b2", "B1-B2", "D D .")
		})
	}
}

func TestAShotAtProvenWaterIsHeldBackOnce(t *testing.T) {
	t.Parallel()
	term := play(t, 80, "--rules", "russian").press("p\rr\re5\r").shows("You fire at E5: ").at("Fire>")
	term.press("d4\r").shows("No ship can be at D4").at("Fire>").hides("You fire at D4")
	term.press("d4\r").shows("You fire at D4: miss")
}

func TestTypingAtThePauseShowsNothing(t *testing.T) {
	t.Parallel()
	term := play(t, 80).press("play beginner friend\ra1 a2\rb1 b3\rdone\rr\rdone\rpeek\r").shows("Enter to show")
	term.press("quit\r").shows("Nothing was shown").at("Red, fire>").hides("S S S")
}

func TestAShipTypedAtThePauseOfAResumedGameStaysPrivate(t *testing.T) {
	t.Parallel()
	cmd := command(t, "--fullscreen=false")
	again := command(t, "resume")
	again.Env = cmd.Env
	start(t, cmd, 80).press("play beginner friend\ra1 a2\r").shows("Red, place Submarine").press("\x04").leaves(0)
	term := start(t, again, 80).shows("Enter to show").press("c1 c3\r").shows("That line was not run").hides("D D .")
	term.press("\rr\rdone\rr\rdone\r").at("Red, fire>").hides("c1 c3")
}

func TestCtrlZLeavesNoFleetAtTheShell(t *testing.T) {
	slowtest.Only(t)
	inShell := func(t *testing.T, flags string) *terminal {
		term := startShell(t, "sh", "-i").press(binary + flags + "\r").shows("Menu")
		return term.press("play beginner friend\r").shows("Red, place").press("a1 a2\r").shows("Red, place Submarine")
	}
	t.Run("edited", func(t *testing.T) {
		t.Parallel()
		term := inShell(t, "").press("\x1a").at("shell$").hides("A1-A2")
		term.press("fg\r").shows("A1-A2").shows("Red, place Submarine").press("quit\r").at("shell$")
	})
	t.Run("plain", func(t *testing.T) {
		t.Parallel()
		term := inShell(t, " --screen-reader").press("\x1a")
		term.press("r\r").shows("Red, type done").hides("Stopped").press("quit\r").at("shell$")
	})
}

func TestAWarningAboutSavingIsSeenByBothFriends(t *testing.T) {
	t.Parallel()
	cmd := command(t, "--rules", "russian")
	cmd.Env = append(cmd.Env, "BATTLESHIP_HOME="+binary+"/below-a-file")
	term := start(t, cmd, 80).press("play friend\rr\r").at("Red, type done>").shows("cannot save")
	term.press("done\rr\rdone\r").at("Red, fire>").shows("cannot save")
}
