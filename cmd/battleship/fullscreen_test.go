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
	return play(t, columns, append(args, "--fullscreen")...)
}

func TestPointingOnlyWritesLinesThatCouldHaveBeenTyped(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\r").at("5 squares>")
	term.press(down + down + right).at("> B2 right").shows("\nB  . + + + + + . . . .")
	term.press("\t").at("> B2 down").shows("\nF  . + . ").press(click(0, 11, 21)).at("> I10 down")
	term.shows("\nJ  . . . . . . . . . !").shows("would run off the board")
	term.press(click(2, 0, 0) + click(0, 3, 3)).at("> A1 right").press("\r").shows("Placed Battleship on A1-A5")
	term.press(right).at("> A2 right").shows("\nA  B ! ! ! ! . ").shows("overlap")
	term.press("r\r").at("Fire>").press("sub " + right).at("Fire> sub A3 right").shows("A  B B ! ! ! ")
	term.press("\x15").press(click(0, 6, 11)).at("Fire> D5").shows("\nD  . . . . + . ")
	term.press(click(0, 6, 40) + click(0, 20, 11) + left + up).at("Fire> C4").press("\r").shows("You fire at C4")
	term.press("\x10").at("Fire> C4").shows("You already fired at C4").press(right + "\r").shows("You fire at C5")

	term.press("hel" + left + "x").at("Fire> hexl")
	term.press("\x03" + right + "log\r").shows("3     you       C5")
}

func TestASalvoIsPointedAtASquareAtATime(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 40, "--rules", "salvo").press("p\rr\r").at("Fire 5 shots>")
	term.press(down + "\r" + right + "\r" + right).at("Fire shot 3 of 5> A3").shows("\nA  * * + . ")
	term.press("\r" + down + "\r" + down + "\r").shows("You fire at A1").shows("Turn 2")
	term.press("e1 e2 " + down + down).at("> e1 e2 G2").shows("\nE  + + . ").shows("\nG  . + . ")
}

func TestTheBoardsStayWhereTheyAre(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80)
	term.enter("p")
	term.enter("r")
	boards := func(screen string) []string { return strings.Split(screen, "\n")[:13] }
	before := strings.Join(boards(term.enter("a1")), "\n")
	for _, line := range []string{"help", "help all", "", "i", "stats", "log", "oops", "hint", strings.Repeat("long ", 60), "\t\x15"} {
		if screen := term.enter(line); !strings.HasPrefix(screen, before) {
			t.Errorf("after %q:\n%s", line, screen)
		}
	}
	odds := term.enter("odds")
	if titles := boards(odds)[1]; !strings.Contains(titles, "ENEMY WATERS, % CHANCE") || !strings.Contains(titles, "YOUR FLEET") {
		t.Error(odds)
	}
	term.press("\x15" + click(0, 4, 15)).at("Fire> B5")
}

func TestFullscreenFollowsAResizeWithoutAKey(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\rr\rb").shows("SHIP").at("Fire> b")
	term.reshape(40, 30).shows("Your ships: 5 4 3 3 2").at("Fire> b")
	term.reshape(40, 12).shows("too small").press("5\r").shows("\nJ  . ").at("Fire>")
	term.reshape(80, 24).press("\r").shows("Arrows or a click")
}

func TestFullscreenIsACommandAndIsRemembered(t *testing.T) {
	t.Parallel()
	const hint = "Arrows move"
	first := command(t)
	term := start(t, first, 80).at("Menu>").press("p\r").at("squares>").press("fullscreen\r").shows(hint)
	term.press("a1 a5\rq\r").shows("Your game is saved").leaves(0)
	start(t, sameHome(t, first, "--profile", "Bo"), 80).at("Menu>").press("p\r" + down + "\x04").leaves(0)
	term = start(t, sameHome(t, first, "resume"), 80).shows(hint).press("fullscreen off\r")
	term.await("the screen to scroll", term.isGivenBack).shows("\nA  B B B B B").press("\x04").leaves(0)
	if term = start(t, sameHome(t, first, "resume"), 80).at("squares>"); strings.Contains(term.output(), "\x1b[?1049h") {
		t.Error("it is still fullscreen")
	}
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
	term := startShell(t, "bash", "--norc", "-i").press(binary + " --fullscreen\r").at("Menu>")
	term.press("p\rr\r"+down).at("Fire> A1").press("\x1a").at("shell$").await("the screen", term.isGivenBack)
	term.press("fg\r").shows("ENEMY WATERS").at("Fire> A1").press(click(0, 6, 11) + "\r").shows("You fire at D5")
	term.press("quit\r").at("shell$")
}

func TestFullscreenLeavesNothingOfAFriendsFleet(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p beginner friend\r").shows("Red, place your fleet while Blue looks away")
	term.press("c2 c1\r" + down + "\r").shows("Placed Submarine on D1-D3").press("done\r").shows("Blue, place your fleet while")
	if screen := term.press(up).at("> A1 right").text(); strings.Contains(screen, "D1") || strings.Contains(screen, "S S S") {
		t.Error(screen)
	}
	term.press("r\rfullscreen off\r").shows("YOUR FLEET").at("done>").press("\x04").leaves(0)
	if screen := term.text(); strings.Contains(screen, "YOUR FLEET") || strings.Contains(screen, "Placed") {
		t.Error(screen)
	}
}

func TestASlipAfterTheEndLeavesTheBoardsAndReplayBeginsWithThem(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\rr\ra1\rresign\ra1\r").shows("not a command").shows("ENEMY FLEET")
	term.press("replay\r").at("Turn 0 of 1>").shows("ENEMY WATERS")
}

func TestAnInviteStaysInViewUntilItIsUsed(t *testing.T) {
	slowtest.Only(t)
	t.Parallel()
	server := startServer(t)
	ann := start(t, command(t, "--fullscreen", "--server", server.url, "--name", "Ann"), 80).at("Menu>")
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
