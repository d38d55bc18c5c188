package repl_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/battleship/battleship/board"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/rules"
)

// nearlyOver is a game in which the person can hit at A1, sink a ship at A2, and then win at C1 and C2.
func nearlyOver(t *testing.T, level string) string {
	path := filepath.Join(t.TempDir(), "game.txt")
	os.WriteFile(path, []byte("battleship record 1\nrules size=10 fleet=Tug:2,Ark:2\nplayer 1 human\nplayer 2 computer "+level+
		"\n1 place Tug I1-I2\n1 place Ark J1-J2\n2 place Tug A1-A2\n2 place Ark C1-C2"), 0o600)
	return "resume " + path + "\r"
}

// winIn plays that game to a win, with some misses first.
func (p playing) winIn(level string, misses ...string) playing {
	return p.press(nearlyOver(p.t, level) + strings.Join(append(misses, "a1", "a2", "c1", "c2"), "\r") + "\r")
}

// unseeded returns a config whose games count, and that keeps them and its choices in a new folder.
func unseeded(t *testing.T) repl.Config {
	config := withEnv(repl.Config{}, "BATTLESHIP_HOME="+t.TempDir())
	config.NoSave = false
	return config
}

func TestThreeLinesFireTheFirstShotInFullscreen(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).shows("► play", "daily", "a friend", "more", "Arrows").at("Menu>")
		p.press("p\rr\r").hides("Placed").shows("arrows or the mouse")
		p.press("b5\r").shows("You fire at B5: miss.", "Computer fires at B5: miss.").at("Fire>")
	})
}

func TestYourShotLandsFirstAndTheReplyAfterABeat(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press(nearlyOver(t, "easy"))
		p.tap("a1\r").shows("You fire at A1: hit!", "✸✸✸").hides("Computer fires")
		p.after(400).hides("Computer fires", "✸✸✸").after(100).shows("Computer fires", "Turn 1")
		p.after(200).shows("Turn 2").take()
		if sent := p.after(60_000).take(); sent != "" {
			t.Errorf("an idle game has sent %q", sent)
		}
		p.tap("a2\r").shows("TUG SUNK").after(800).hides("Turn 3").after(700).shows("Turn 3", "TUG SUNK", "◀×  ×▌")
	})
}

func TestALongTurnIsShownNoMoreSlowlyThanAShortOne(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("size=6 fleet=6,6,6,6 firing=again"), 80, 24).press("p hard\rr\r")
		for _, c := range (board.Size{Rows: 6, Cols: 6}).Coords() {
			p.tap(c.String() + "\r").after(1500).take()
			if sent := p.after(5000).take(); sent != "" {
				t.Fatalf("the turn at %v is still being shown after 1.5 seconds", c)
			}
		}
		p.at("Menu>")
	})
}

func TestNothingGivesTheEndAwayUntilTheLastShotHasLanded(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press(nearlyOver(t, "easy") + "a1\ra2\rc1\r")
		p.tap("c2\r").at("Fire>").hides("You win", "Ready for more").after(1500).shows("You win").at("Menu>")
	})
}

func TestAKeyEndsTheAnimationAndIsNotLost(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := unseeded(t)
		p := open(t, config, 80, 24).press("p\rr\r").tap("a1\r").hides("Computer fires")
		wantIn(t, typed(t, config, "games"), "medium  1") // the move is saved already
		p.tap("b").shows("Computer fires", "Turn 2").at("Fire> b")
		p.tap("2\rc3\rd4\r ").shows("Turn 5", "You fire at D4").at("Fire>")
	})
}

func TestFullscreenAndAnimationCanBeTurnedOffAndThatIsRemembered(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		config := unseeded(t)
		open(t, config, 80, 24).press("animation off\rp\rr\r").tap("a1\r").shows("Computer fires")
		p := open(t, config, 80, 24).press("p\rr\r").tap("a1\r").shows("Computer fires")
		p.tap("fullscreen off\r").shows("SHIP", "scrolls again").tap("a2\r").shows("Fire> a2", "Computer fires")
		open(t, config, 80, 40).shows("p, play")
		on := true
		flagged := config
		flagged.Fullscreen, flagged.Animation = &on, &on
		open(t, flagged, 80, 24).hides("p, play")
		open(t, config, 80, 24).press("p\rr\r").tap("a1\r").shows("You fire").hides("Computer fires")
	})
}

func TestLevelsAndRulesAreChosenFromLists(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("\r").shows("► medium", "learns where you hide")
		p.press(left).shows("► play").press(right).click("other rules").shows("► classic", "beginner      a tiny board")
		p.press(down + "\r" + up + "\r").shows("beginner rules, against easy").at("2 squares>")
	})
}

func TestEveryRuleSetShowsBothFleetsAndBothShots(t *testing.T) {
	for _, name := range rules.Names() {
		for _, columns := range []int{40, 80} {
			inBubble(t, fmt.Sprint(name, columns), func(t *testing.T) {
				config := seeded(string(name))
				p := open(t, config, columns, 24).press("p\rr\r")
				for _, c := range config.Rules.Size.Coords() {
					if p.press(c.String() + "\r"); strings.Contains(p.text(), "Computer fires") {
						break
					}
				}
				lastRow := "\n" + string(rune('A'+config.Rules.Size.Rows-1))
				p.shows("You fire at", "Computer fires at", "YOUR FLEET", "■■■", "menu")
				wantIn(t, strings.ReplaceAll(p.text(), " ", ""), lastRow)
			})
		}
	}
}

func TestPagesReplaceEachOther(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).winIn("easy")
		marks := map[string]string{"review": "Shots lost", "stats": "STREAK", "history": "OPPONENT", "help": "start a game"}
		for command, mark := range marks {
			p.press(command+"\r").shows(mark).hides("You win", "add --shots")
			for _, other := range marks {
				if other != mark {
					p.hides(other)
				}
			}
		}
		p.press("review\r").button("every shot").shows("CHANCE").press("\r").shows("You win")
		p.press("review 9\r").shows("You win", "There is no game 9")
	})
}

func TestALongPageScrolls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 40, 16).press("help\r").shows("start a game", "▼").hides("Ctrl-D")
		p.press(down).hides("start a game").press("\x1b[5~").shows("start a game")
		for i := 0; i < 20 && strings.Contains(p.text(), "▼"); i++ {
			p.press("\r")
		}
		p.shows("Ctrl-D").press("\r").shows("► play")
	})
}

func TestHelpInAGameIsShortAndStandsBesideTheBoard(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("p\rr\ra1\rhelp\r")
		p.shows("ENEMY WATERS", " J ", "give up this game").hides("describe a row", "▼")
		p.press("help all\r").shows("describe a row")
		p.resize(40, 24).hides("ENEMY WATERS").press("b2").shows("ENEMY WATERS")
	})
}

func TestArrowsAndSpaceStepThroughAReplay(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).winIn("easy").press("replay\r").at("Turn 0 of 4>")
		p.press(" ").shows("You fire at A1").press(right + down).at("Turn 3 of 4>").press(left).at("Turn 2 of 4>")
		p.press("     ").at("Turn 4 of 4>").shows("You win").button("close").at("Menu>")
	})
}

func TestTheEndSaysHowCloseItWasAndAnyFirstOrBest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, unseeded(t), 80, 24).winIn("easy", "e5", "e6")
		p.shows("ENEMY FLEET", "6 shots, 4 hits", "Your first win against easy!", "Try play medium.")
		p.winIn("easy", "e5", "e6").hides("first win", "Your best").winIn("easy").shows("Your best against easy")
		p.button("play medium").shows("against medium").press("menu\r").winIn("expert").shows("first win").hides("Ready for")
		p.press(right).at("Menu> restart").press("\r").shows("against expert")
	})
}

func TestResigningAsksFirstAndTheFirstHelpSaysWhatItCosts(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const cost = "counted apart from your record"
		p := open(t, seeded("classic"), 80, 24).press("p\rr\ra1\rhint\r").shows("Try ", cost).press("hint\r").hides(cost)
		p.press("odds\r").shows("CHANCE OF A HIT", "Best squares").hides("layouts")
		p.press("resign\r").shows("Give up", "ENEMY WATERS").press("b5\r").shows("The game goes on", "Turn 2")
		p.press("resign\r").button("yes").shows("You resigned").press("p\rr\ra1\rundo\r").shows(cost)
	})
}

func TestFullscreenFollowsAResizeAndKeepsTheLine(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 24).press("p\rr\rb").shows("YOUR FLEET")
		p.resize(24, 13).shows("\nJ").hides("YOUR FLEET").at("Fire> b").resize(160, 50).shows("Battleship ■■■■■").at("Fire> b")
		p.resize(24, 13).press("\x15board mine\r").shows("◀■").press("\r").hides("◀■")
	})
}

func TestFullscreenLeavesNothingOfAFriendsFleet(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		p := open(t, seeded("classic"), 80, 14).press("p beginner friend\r").shows("Red, place your fleet while Blue looks away")
		p.press("c2 c1\rd1 d3\r").shows("D1-D3").button("done").hides("D1-D3").press(right).at("> A2 right")
		p.press("r\rdone\r").at("Red, fire>").hides("◀", "▲").press("peek\r").hides("◀").button("show").shows("◀")
		p.button("hide").hides("◀", "▲").at("Red, fire>")
	})
}

// Some terminals erase in black, whatever colour has been set.
func TestColouredBlanksAreSentAsSpaces(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		wantIn(t, open(t, seeded("classic"), 80, 24).take(), strings.Repeat(" ", 80)) // the sky above the title
	})
}

func TestLeavingFullscreenLeavesTheResult(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		open(t, seeded("classic"), 80, 30).winIn("easy").press("q\r").shows("You win", "Computer never scored a hit")
	})
}

// BenchmarkKey times a key in a large window, in the middle of a battle and while placing.
func BenchmarkKey(b *testing.B) {
	battle := "p hard\rr\r"
	for _, c := range rules.Classic().Size.Coords()[:40] {
		battle += c.String() + "\r"
	}
	for name, opening := range map[string]string{"aiming": battle + "a1", "placing": "p\ra1 right"} {
		b.Run(name, func(b *testing.B) {
			w := newWindow()
			w.columns, w.rows = 200, 60
			painted := make(chan struct{}, 1000)
			w.onWrite = func() { painted <- struct{}{} }
			go w.run(b.Context(), withEnv(seeded("classic"), modern...))
			io.WriteString(w.keys, opening)
			for isBusy := true; isBusy; {
				select {
				case <-painted:
				case <-time.After(time.Second):
					isBusy = false
				}
			}
			w.take()
			tour := slices.Concat(slices.Repeat([]string{right}, 5), slices.Repeat([]string{down}, 5),
				slices.Repeat([]string{left}, 5), slices.Repeat([]string{up}, 5))
			total, most := 0, 0
			for i := 0; b.Loop(); i++ {
				io.WriteString(w.keys, tour[i%len(tour)])
				<-painted
				sent := len(w.take())
				total, most = total+sent, max(most, sent)
			}
			b.ReportMetric(float64(total)/float64(b.N), "bytes/key")
			b.ReportMetric(float64(most), "most-bytes")
		})
	}
}
