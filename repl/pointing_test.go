package repl_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/synctest"
)

func TestEscClosesAPageOrAList(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("stats\r").hides("► play").press("\x1b").shows("► play")
		p.click("play").shows("► medium").press("\x1b").shows("► play").press("\x1b").shows("► play")
	})
}

func TestAGameIsPlayedByMouseAlone(t *testing.T) {
	for _, size := range [][2]int{{40, 24}, {80, 24}, {160, 50}} {
		inBubble(t, fmt.Sprint(size), func(t *testing.T) {
			p := open(t, seeded("size=2 fleet=2,2"), size[0], size[1]).click("play").click("easy").shows("Place Destroyer")
			x, y := p.find("YOUR FLEET")
			p.clickAt(x, y+2).at("> A1 right").clickAt(x, y+2).button("random").at("Fire>")
			for _, square := range []string{"A1", "A2", "B1", "B2"} {
				_, y := p.find(square[:1] + " ")
				for x := 0; !strings.HasSuffix(p.text(), square) && x < size[0]; x++ {
					if p.clickAt(x, y); strings.HasSuffix(p.text(), square) {
						p.clickAt(x, y)
						break
					}
				}
			}
			p.shows("You win").button("review").shows("Shots lost").button("back").button("menu").click("daily").shows("You only fire")
		})
	}
}

func TestPointingOnlyWritesLinesThatCouldHaveBeenTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("p\r").shows("A ◀■  ■  ■  ■  ■▌")
		p.press(down + right).at("> B2 right").shows("B    ◀■").press("\t").at("> B2 down")
		p.press(strings.Repeat(down, 6)).at("> H2 down").shows("would run off the board", "▐!▌")
		p.press("\x15a1 right\r\r").shows("A1-A5", "B1-B4").press(up).shows("overlaps")
		p.press("r\r").at("Fire>").press("sub a2" + right).at("Fire> sub A3 right").shows("overlaps")
		p.press("\x15c5" + left).at("Fire> C4").shows("[+]").press("\r").shows("You fire at C4")
		p.press("\x10").at("Fire> C4").shows("You already fired at C4").press(right + "\r").shows("You fire at C5")
		p.press("\r\r\r").shows("Turn 3").press("hel" + left + "x").at("Fire> hexl")
		p.press("\x03" + right + "log\r").shows("3     you       C5")
	})
}

func TestASalvoIsPointedAtASquareAtATime(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("salvo"), 80, 24).press("p\rr\r")
		p.press("a1\r" + right + "\r" + right).at("Fire shot 3 of 5> A3").shows("A  ◎  ◎ [+]")
		p.press("\r"+down+"\r"+down+"\r").shows("You fire at A1", "Turn 2")
		p.press("e1 e2 " + down + down).at("> e1 e2 G2").shows("E [+][+]")
	})
}

func TestTheWordsOnAButtonOrInAMenuCanBeTyped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("More\r").shows("your wins and streaks").at("Menu>")
		p.press("back\ra friend\r").shows("Play a friend").press("back\rplay\r").shows("Place Battleship")
		before := p.press("r\r").text()
		if p.press("new fleet\r").hides("only between games").text() == before {
			t.Errorf("the fleet has not changed:\n%s", before)
		}
		p.press("a1\rhelp\rback\r").shows("Turn 2").hides("give up this game")
		p.press("menu\r").winIn("easy").press("review\revery shot\r").shows("CHANCE")
		p.press("replay\rclose\r").shows("You win").at("Menu>")
	})
}

func TestALongPageCanBeLeftBeforeItsEnd(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 40, 16).press("help\r").shows("▼").button("back").shows("► play")
		p.resize(80, 24).press("stats\r" + down).hides("► play")
	})
}

func TestEscLeavesAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		open(t, seeded("classic"), 80, 24).winIn("easy").press("replay\r").at("Turn 0 of 4>").press("\x1b").at("Menu>")
	})
}

func TestAShipThatIsRefusedStaysNearWhereItWas(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("p\ri10 down\r").shows("would run off the board")
		p.press("\r").shows("F10-J10")
	})
}

func TestAClickPicksUpAShipBeforeTheFirstShot(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("beginner"), 80, 24).press("p\ra1 right\rb2 down\r").at("Fire>")
		x, y := p.find("YOUR FLEET")
		p.clickAt(x+10, y+6).at("Fire> Submarine: B2 down").press(right + "\r").at("Fire>")
		p.clickAt(x+17, y+6).at("Fire> Submarine: B3 down").press("\x15d4\r").clickAt(x+17, y+6).at("Fire>")
	})
}

func TestASalvoSaysThatEnterOnlyAims(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("salvo"), 80, 24).press("p\rr\ra1").shows("second click aims")
		p.press("\ra2\ra3\ra4\ra5").shows("second click fires").press("\x15").button("back").at("Fire shot 4 of 5>")
	})
}

func TestFriendsAreShownWhichBoardToFireAt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("p friend\rr\rdone\rr\rdone\r").shows("► BLUE'S").hides("► RED'S")
		p.press("a1\r").shows("► RED'S").hides("► BLUE'S").press("menu\r").click("play").shows("► a friend")
	})
}

func TestBothBoardsScrollTogetherWhenOneHasNoLetters(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("size=12 fleet=2"), 40, 12).press("p\rl1 right\ra1\r").shows("▼").hides("■")
		p.press("l12").hides("▼").shows("■■")
	})
}
