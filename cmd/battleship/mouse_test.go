//go:build linux

package main

import (
	"strings"
	"testing"
)

// clickOn clicks the start of some text, once it shows.
func (term *terminal) clickOn(text string) *terminal {
	term.shows(text)
	for row, line := range strings.Split(term.text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return term.press(click(0, row, len([]rune(before))))
		}
	}
	return term
}

func TestAGameIsPlayedByMouseAlone(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80, "--size", "2", "--fleet", "2,2").clickOn("easy  ").at("squares>")
	a1 := click(0, 5, 3)
	term.press(a1).at("> A1 right").press(a1).shows("on A1-A2").clickOn("[random]").at("Fire>")
	for i, square := range []string{"A1", "A2", "B1", "B2"} {
		aim := click(0, 5+i/2, 3+2*(i%2))
		term.press(aim).at("Fire> " + square).press(aim).shows("You fire at " + square)
	}
	term.clickOn("[review]").shows("Shots lost").clickOn("[menu]").clickOn("daily").shows("You only fire")
}

func TestALargeWindowHasLargerSquaresAndALogOfShots(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\rr\ra1\rb2\r").shows("You fire at B2")
	term.reshape(120, 40)
	term.shows("LATEST SHOTS").shows("you   A1 miss").shows("\nB  .  [o]  .   .")
	term.press(click(0, 8, 15)).at("Fire> C4").press(click(0, 9, 16)).shows("You fire at C4") // anywhere in the square
}

func TestANarrowWindowHasItsButtons(t *testing.T) {
	t.Parallel()
	fullscreen(t, 40).press("p\r").clickOn("[random]").at("Fire>").clickOn("[menu]").shows("BATTLESHIP")
}

func TestLeavingFullscreenLeavesTheResult(t *testing.T) {
	t.Parallel()
	term := fullscreen(t, 80).press("p\rr\rresign\r").shows("You resigned").press("q\r")
	term.leaves(0)
	term.shows("You resigned")
}
