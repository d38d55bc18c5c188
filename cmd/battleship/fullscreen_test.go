//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"syscall"
	"testing"

	"github.com/creack/pty"

	"github.com/battleship/battleship/rules/slowtest"
)

// click presses and lets go of a button, on a row and a column that count from 0.
func click(button, row, column int) string {
	return fmt.Sprintf("\x1b[<%d;%d;%dM\x1b[<%[1]d;%d;%dm", button, column+1, row+1)
}

func fullscreen(t *testing.T, columns int, args ...string) *terminal {
	return start(t, command(t, append(args, "--seed", "1")...), columns).at("Menu>")
}

func TestTheFlagsForFullscreenAndAnimationAreRemembered(t *testing.T) {
	t.Parallel()
	first := command(t, "--fullscreen=false", "--animation=false")
	start(t, first, 80).shows("p, play").at("Menu>").press("\x04").leaves(0)
	start(t, sameHome(t, first, "--profile", "Bo"), 80).shows("> play").press("\x04").leaves(0)
	start(t, sameHome(t, first), 80).at("Menu>").shows("p, play").press("animation\r").shows("you see each shot land")
}

func TestFullscreenFollowsARealResize(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\rr\rb").shows("BATTLESHIP   Turn 1").at("Fire> b")
	term.reshape(40, 30).shows("Enemy ===== ====").at("Fire> b")
}

func TestEveryWayOfLeavingFullscreenGivesTheTerminalBack(t *testing.T) {
	keys := func(keys string) func(*terminal) { return func(term *terminal) { term.press(keys) } }
	signal := func(s syscall.Signal) func(*terminal) { return func(term *terminal) { term.cmd.Process.Signal(s) } }
	for name, way := range map[string]struct {
		leave  func(*terminal)
		status int
	}{
		"quit": {keys("quit\r"), 0}, "Ctrl-C": {keys("\x03"), 0}, "Ctrl-D": {keys("\x04"), 0},
		"SIGINT": {signal(syscall.SIGINT), 0}, "SIGTERM": {signal(syscall.SIGTERM), 143},
		"SIGHUP": {signal(syscall.SIGHUP), 129}, "SIGQUIT": {signal(syscall.SIGQUIT), 131},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			term := fullscreen(t, 80).press("p\rr\rb5\r").shows("Computer fires").at("Fire>")
			way.leave(term)
			term.shows("Your game is saved").leaves(way.status)
		})
	}
}

func TestFullscreenSurvivesCtrlZ(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	term := startShell(t, "bash", "--norc", "-i").press(binary + "\r").at("Menu>")
	term.press("p\rr\r"+down).at("Fire> E5").press("\x1a").at("shell$").await("the screen", term.isGivenBack)
	term.press("fg\r").shows("ENEMY WATERS").at("Fire> E5").press(click(0, 7, 18) + "\r").shows("You fire at D5")
	term.press("quit\r").at("shell$")
}

func TestATranscriptThatFollowsFullscreenLeavesNothingOfAFriendsFleet(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p beginner friend\rr\rfullscreen off\r").shows("SHIP").at("done>")
	term.press("\x04").leaves(0)
	term.hides("YOUR FLEET", "Placed")
}

func TestAnInviteStaysInViewUntilItIsUsed(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	ann := start(t, command(t, "--server", server.url, "--name", "Ann"), 80).at("Menu>")
	ann.press("play friend\rr\ra1\r").shows("has not joined yet").shows("against nobody yet")
	start(t, command(t, "join", regexp.MustCompile(`http\S+`).FindString(ann.text()), "--name", "Bo"), 80)
	if screen := ann.shows("Bo has joined").shows("against Bo").text(); strings.Contains(screen, "/join/") {
		t.Error(screen)
	}
}

func TestRandomKeysClicksAndResizesInFullscreen(t *testing.T) {
	openings := []string{"", "p\r", "p salvo\rr\r", "p russian\rr\r", "p beginner friend\r", "p advanced\rr\rodds\r"}
	runAtRandom(t, func(t *testing.T, rng *rand.Rand) {
		term := fullscreen(t, 80, "--no-save").press(openings[rng.IntN(len(openings))])
		stir := func() (keys string) {
			pty.Setsize(term.tty, &pty.Winsize{Rows: uint16(1 + rng.IntN(40)), Cols: uint16(randomWidth(rng))})
			for range 8 {
				gestures := []string{up, down, left, right, "\t", "\r", "\x1b[M #$", click(rng.IntN(70), rng.IntN(9), 0),
					click(0, rng.IntN(16), rng.IntN(40)), click(0, rng.IntN(16), rng.IntN(40)), click(2, 0, 0), "fullscreen\r"}
				keys += gestures[rng.IntN(len(gestures))]
			}
			return keys + randomKeys(rng)
		}
		for range 2 {
			term.press(strings.ReplaceAll(stir(), "\x1a", "")).awaitKeysRead() // as in TestRandomKeys
		}
		term.press(stir() + "\x03\x03\x03\x03").leaves(0)
	})
}
