package app_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/texttest"
)

// Red hides on A1-A2 and B1-B3, and Blue on C1-C2 and D1-D3.
var (
	friendsPlace = []string{"a1 a2", "b1 b3", "done", "c1 c2", "d1 d3", "done"}
	redWins      = []string{"c1", "a1", "c2", "b4", "d1", "c4", "d2", "d4", "d3"}
)

func TestAResumedGameGoesOnAsIfNeverLeft(t *testing.T) {
	lines := []string{"a1 a5", "random", "a1", "b2", "c3", "d4"}
	want := start(t, seeded(t, "classic")).newGame("expert").play(lines...).Match.State().Shots
	for cut := 1; cut < len(lines); cut++ {
		config := seeded(t, "classic")
		start(t, config).newGame("expert").play(lines[:cut]...).quit()
		config.Seed = nil
		r := start(t, config)
		r.ShowMenu()
		texttest.WantIn(t, r.out.String(), "continue your game")
		got := r.resume("").play(lines[cut:]...).Match.State().Shots
		hasSameFleet := cut > 1 // a fleet that is completed at random after a resume is another one
		if len(got) != len(want) || hasSameFleet && !slices.Equal(got, want) {
			t.Errorf("left after %q: got %v, want %v", lines[:cut], got, want)
		}
	}
}

func TestAGameBetweenFriendsIsResumedWhereverItWasLeft(t *testing.T) {
	lines := slices.Concat(friendsPlace, redWins)
	for cut := 1; cut < len(lines); cut++ {
		config := seeded(t, "beginner")
		texttest.WantIn(t, start(t, config).newGame("friend").play(lines[:cut]...).quit(), "Your game is saved")
		rest := lines[cut:]
		if rest[0] == "done" { // in a resumed game, a complete fleet counts as done
			rest = rest[1:]
		}
		r := start(t, config)
		texttest.WantIn(t, r.do(app.ListGames, ""), "beginner  Red against Blue")
		texttest.WantIn(t, r.resume("").play(rest...).quit(), "Resumed: beginner rules, Red against Blue", "\nRed wins!")
	}
}

func TestAResumedSalvoRecallsBothWholeVolleys(t *testing.T) {
	config := seeded(t, "salvo")
	config.ScreenReader = true
	start(t, config).newGame("").play("random", "j1 j2 j3 j4 j5", "a1 a2 a3 a4 a5").quit()
	out := start(t, config).do(app.Resume, "")
	texttest.WantIn(t, out, "Earlier, your shot: A1", "Earlier, the enemy shot")
	if recalled := strings.Count(out, "Earlier, your shot"); recalled != 5 {
		t.Errorf("it recalls %d shots, want 5:\n%s", recalled, out)
	}
}

func TestSavedGamesAreListedResumedAndDeletedByNumber(t *testing.T) {
	config := seeded(t, "classic")
	r := start(t, config)
	r.newGame("salvo").play("random").leave()
	r.newGame("russian").play("random").leave()
	r.newGame("beginner").play("random", "a1").quit()

	r = start(t, config)
	texttest.WantIn(t, r.do(app.ListGames, ""), "beginner  medium  1")
	wantError(t, app.Delete(r.App, ""), "say which")
	texttest.WantIn(t, r.do(app.Delete, "2"), "Deleted game 2 (russian")
	texttest.WantIn(t, r.do(app.Resume, "2"), "Resumed: salvo")
	r.play("resign")
	texttest.WantIn(t, r.do(app.History, ""), "salvo  lost")
	texttest.WantIn(t, r.do(app.Replay, "1"), "You resigned")
}

func TestGamesThatCannotBeSavedAreListedAndChosenLikeAnyOthers(t *testing.T) {
	r := start(t, app.Config{})
	r.newGame("beginner hard").play("random", "a1").leave()
	r.newGame("easy").play("random").leave()
	texttest.WantIn(t, r.do(app.ListGames, ""), "beginner  easy   0", "beginner  hard   1")
	texttest.WantIn(t, r.do(app.Resume, "2"), "Resumed: beginner rules, against hard, after 1 shot")
}

func TestAFileWhoseNameBeginsWithANumberIsNotAGameNumber(t *testing.T) {
	t.Chdir(t.TempDir())
	r := start(t, seeded(t, "classic"))
	r.newGame("salvo").play("random")
	r.do(app.SaveCopy, "1 salvo.txt")
	r.do(app.SaveCopy, "all mine.txt")
	r.play("resign").newGame("beginner").play("random").leave()
	texttest.WantIn(t, r.do(app.Resume, "#1 please"), "Resumed: beginner")
	for _, name := range []string{"1 salvo.txt", "all mine.txt"} {
		texttest.WantIn(t, r.leave().do(app.Resume, name), "Resumed: salvo")
		texttest.WantIn(t, r.leave().do(app.ResumeGame, name), "Resumed: salvo")
	}
}

func TestACopyIsSavedUnderTheNameThatWasTyped(t *testing.T) {
	config := seeded(t, "classic")
	env := map[string]string{"HOME": t.TempDir()}
	config.Getenv = func(name string) string { return env[name] }
	config.NoSave = true
	start(t, config).newGame("").play("random", "b5").do(app.SaveCopy, `as "~/my game.txt"`)
	saved := read(t, filepath.Join(env["HOME"], "my game.txt"))
	texttest.WantIn(t, saved, "battleship record 1\n", "seed 1 chosen\n", "1 fire B5")
}

func TestSaveAsNeedsAFileName(t *testing.T) {
	wantError(t, app.SaveCopy(start(t, app.Config{}).newGame("").play("random").App, "as"), "file")
}

func TestNoSaveWritesNothing(t *testing.T) {
	config, folder := stored(t, "beginner")
	config.NoSave = true
	r := start(t, config).newGame("expert").play("random", "a1", "resign").newGame("").play("random", "a1")
	texttest.WantIn(t, r.quit(), "Expert remembers 1 fleet", "it is not saved")
	if _, err := os.Stat(folder); err == nil {
		t.Error("the data folder was made")
	}
}

func TestAScriptsReplayWaitsBetweenTurnsOnlyIfThatIsAskedFor(t *testing.T) {
	r, path := start(t, app.Config{}), recordFile(t, fleets, shutInA1)
	texttest.WantNotIn(t, r.do(app.Replay, path), "Turn 0 of 3")
	texttest.WantIn(t, r.do(app.Replay, path+" --step"), "Turn 0 of 3")
}

func TestAnUnfinishedGameShowsNothingOfTheEnemyFleet(t *testing.T) {
	show := func(destroyer, submarine string) string {
		path := recordFile(t, "rules beginner", "player 1 human", "player 2 computer easy",
			"1 place Destroyer A1-A2", "1 place Submarine B1-B3",
			"2 place Destroyer "+destroyer, "2 place Submarine "+submarine,
			"1 fire C1", "2 fire A1", "1 fire A4")
		var out strings.Builder
		config := app.Config{In: strings.NewReader("\nwhat\nback\n\nend\n"), Out: &out}
		err := app.Once(t.Context(), config, func(a *app.App) error {
			return errors.Join(app.ReplayFile(a, path, true), app.ReviewFile(a, path, false))
		})
		if err != nil {
			t.Fatal(err)
		}
		return out.String()
	}
	one, other := show("C1-C2", "D1-D3"), show("A2-A3", "B1-D1")
	texttest.WantIn(t, one, "Turn 1 of 2", "You fire at C1: hit", "You fire at A4: miss", "too few shots", "stays hidden")
	if one != other {
		t.Errorf("two hidden fleets show differently:\n%s\n%s", one, other)
	}
}

func TestNoBotsNameCanForgeALineThatScriptsRelyOn(t *testing.T) {
	names := []string{"You win", "you lose", "You", "Computer", "Placed Tug on A1", "easy wins", "1 layouts fit"}
	for _, name := range names {
		path := recordFile(t, "rules size=2 fleet=Tug:1", "player 1 bot "+name, "player 2 computer easy",
			"1 place Tug A1", "2 place Tug B2", "1 fire B2")
		r := start(t, app.Config{ScreenReader: true})
		out := r.do(app.Replay, path) + r.do(app.Review, path)
		texttest.WantIn(t, out, `Player "`+name+`" wins!`)
		withoutTheRealLine := strings.Replace(out, "\nPlaced Tug on A1\n", "\n", 1)
		texttest.WantNotIn(t, "\n"+withoutTheRealLine, "\n"+name)
	}
}

func TestTheHistoryAndAReviewCanBeWrittenAsJSON(t *testing.T) {
	config := seeded(t, "beginner")
	start(t, config).newGame("").play("random", "a1", "resign").quit()
	r := start(t, config)
	var out strings.Builder
	r.check(app.WriteHistory(r.App, &out))
	r.check(app.WriteReview(r.App, "1", &out))
	texttest.WantIn(t, out.String(), `"result": "lost"`, `"square": "A1"`)
}

// On a board of two by two that is full of ships every shot hits, so whoever fires first wins in four.
const (
	fullBoard    = "size=2 fleet=2,2"
	countedApart = "With undo, hint, odds or a chosen seed: 1 game, 1 win"
)

func TestAGameWithAChosenSeedIsCountedApart(t *testing.T) {
	r := start(t, seeded(t, fullBoard)).newGame("").play("random", "a1", "a2", "b1", "b2")
	r.do(app.Stats, "")
	texttest.WantIn(t, r.quit(), "A game with a chosen seed is counted apart", countedApart)
}

func TestAGameFromACopyIsCountedApartButItsOriginalIsNot(t *testing.T) {
	config, _ := stored(t, fullBoard)
	r := start(t, config).newGame("").play("random", "a1")
	r.do(app.SaveCopy, "~/copy.txt")
	texttest.WantIn(t, r.play("a2", "b1", "b2").do(app.Stats, ""), "Without help: 1 game, 1 win")
	texttest.WantNotIn(t, r.quit(), "counted apart", countedApart)

	r = start(t, config).resume("~/copy.txt").play("a2", "b1", "b2")
	r.do(app.Stats, "")
	texttest.WantIn(t, r.quit(), "Going on from a copy counts as undo", countedApart)
}

func TestGamesBetweenFriendsAreKeptApartAndTeachExpertNothing(t *testing.T) {
	config, folder := stored(t, "beginner")
	config.Level = ai.Expert
	start(t, config).newGame("friend").play(friendsPlace...).play(redWins...).quit()
	r := start(t, config)
	texttest.WantIn(t, r.do(app.Stats, ""), "Between friends: 1 game.", "1    0     Red\n0    1     Blue")
	texttest.WantIn(t, r.do(app.Replay, ""), "Replay: Red against Blue", "\nBlue fires at A1: hit", "\nRed wins!")
	texttest.WantIn(t, r.do(app.Review, ""), "Review of Red's shots", "Review of Blue's shots")
	texttest.WantNotIn(t, r.newGame("").quit(), "Without help", "Where you hide", "remembers")
	if _, err := os.Stat(filepath.Join(folder, "memory.txt")); err == nil {
		t.Error("expert has learned")
	}
}

func TestTheHidingMapIsOfEnoughFleetsPlacedByHand(t *testing.T) {
	config, _ := stored(t, "beginner")
	r := start(t, config)
	for range 4 {
		r.newGame("").play("random", "resign")
		r.newGame("").play("a1 a2", "random", "resign")
		r.newGame("").play("random", "clear", "a1 a2", "b1 b3", "resign")
	}
	r.newGame("").play("d3 d4", "random").quit()

	r = start(t, config).resume("").play("resign")
	tooFew := r.do(app.Stats, "")
	texttest.WantIn(t, tooFew, "Place 1 more fleet by hand")
	texttest.WantNotIn(t, tooFew, "Where you hide")
	r.newGame("").play("a1 a2", "c1 c3", "resign")
	texttest.WantIn(t, r.do(app.Stats, ""), "most often A1, A2 and B1, in 5 fleets")
}

func TestForgetClearsExpertsMemory(t *testing.T) {
	config, _ := stored(t, "beginner")
	r := start(t, config).newGame("expert").play("random", "resign")
	texttest.WantIn(t, r.newGame("").quit(), "Expert remembers 1 fleet")
	r = start(t, config)
	r.do(app.Forget, "")
	texttest.WantNotIn(t, r.newGame("expert").quit(), "remembers")
}

func TestAGameToDeleteIsNamedInAnyLetterCase(t *testing.T) {
	for _, words := range []string{"1", "game 1", "Game 1", "GAME 1"} {
		r := start(t, seeded(t, "beginner")).newGame("").play("random").leave()
		texttest.WantIn(t, r.do(app.Delete, words), "Deleted game 1")
	}
}
