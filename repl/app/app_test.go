package app_test

import (
	"strings"
	"testing"

	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/texttest"
)

func TestASecondGameCarriesNothingOver(t *testing.T) {
	r := start(t, seeded(t, "classic")).newGame("").play("random", "a1", "a2", "resign")
	r.out.Reset()
	r.newGame("").play("random", "a1", "resign")
	texttest.WantIn(t, r.quit(), "You fire at A1", "Turn 2,", "You: 1 shot,", "Computer: 1 shot,")
}

func TestRestartBeginsTheSameKindOfGameAndKeepsTheOldOne(t *testing.T) {
	r := start(t, seeded(t, "classic")).resume(lastShot(t, "hard"))
	texttest.WantIn(t, r.do(app.Restart, ""), "A new game: custom rules, against hard", "Tug")
	out := r.leave().resume("").play("b2").quit()
	texttest.WantIn(t, out, "You win")
	texttest.WantNotIn(t, out, "You lose")
}

func TestARematchIsLikeTheGameThatWasResumed(t *testing.T) {
	r := start(t, seeded(t, "classic")).resume(lastShot(t, "hard")).play("b2")
	texttest.WantIn(t, r.do(app.Rematch, ""), "A new game: custom rules, against hard", "Tug")

	config := seeded(t, "classic")
	start(t, config).newGame("beginner friend Ann Bo").play("random").quit()
	r = start(t, config).resume("").play("resign")
	texttest.WantIn(t, r.do(app.Rematch, ""), "A new game: beginner rules, Ann against Bo")
}

func TestSquaresThatAreAimedAtOutlastTheMenu(t *testing.T) {
	r := start(t, seeded(t, "salvo")).newGame("").play("random", "a1", "c4")
	r.leave().resume("").play("j1 j2 j3")
	texttest.WantIn(t, r.quit(), "You fire at A1", "You fire at C4", "You fire at J3")
}

func TestAfterThreeWinsTheNextLevelIsSuggested(t *testing.T) {
	const suggestion = "That is 3 wins against easy. Ready for more? Type play medium."
	config, _ := stored(t, "beginner")
	win := func() string { return start(t, config).resume(lastShot(t, "easy")).play("b2").quit() }
	texttest.WantNotIn(t, win()+win(), "Ready for more?")
	texttest.WantIn(t, win(), suggestion)
	texttest.WantNotIn(t, start(t, config).newGame("easy").play("resign").quit(), "Ready for more?")

	start(t, config).newGame("hard").play("resign").quit() // so the person has found a harder level
	texttest.WantNotIn(t, win(), "Ready for more?")
}

func TestWinsThatAreNotSavedCountTowardsTheSuggestionBelowExpert(t *testing.T) {
	winThrice := func(level string) string {
		r := start(t, app.Config{})
		for range 3 {
			r.resume(lastShot(t, level)).play("b2")
		}
		return r.quit()
	}
	texttest.WantIn(t, winThrice("easy"), "Ready for more?")
	texttest.WantNotIn(t, winThrice("expert"), "Ready for more?")
}

func TestEitherFriendCanResignAndTheNextGameIsARematch(t *testing.T) {
	r := start(t, seeded(t, "beginner")).newGame("friend Ann Bo").play("random", "done", "resign")
	r.newGame("").play("resign").newGame("easy")
	texttest.WantIn(t, r.quit(), "A new game: beginner rules, Ann against Bo.",
		"\nAnn wins. Bo resigned.", "\nBo wins. Ann resigned.", "beginner rules, against easy")
}

func TestACommandAtTheWrongTimeIsToldWhenItCanBeUsed(t *testing.T) {
	for _, test := range []struct {
		opponent string
		played   []string
		when     func(*app.App) error
		want     string
	}{
		{"easy", nil, app.BetweenGames, "between games"},
		{"easy", nil, app.WhenHelpIsFair, "once your fleet is placed"},
		{"easy", []string{"random"}, app.WhenFriendHasPlaced, "in a game with a friend"},
		{"easy", []string{"random", "a1"}, app.WhilePlacing, "before the first shot"},
		{"friend", nil, app.WhileFriendsFire, "in battle, once you have both placed"},
		{"friend", []string{"a1 a2"}, app.WhenFriendHasPlaced, "once your fleet is placed"},
		{"friend", []string{"random"}, app.WhileFriendsFire, "type done first"},
		{"friend", friendsPlace, app.WhenHelpIsFair, "against the computer"},
		{"friend", friendsPlace, app.WhenUndoIsFair, "against the computer"},
		{"friend", friendsPlace, app.WhenFriendHasPlaced, "while you place your fleet"},
		{"friend", friendsPlace, app.WhilePlacing, "while you place your fleet"},
	} {
		r := start(t, app.Config{}).newGame("beginner " + test.opponent).play(test.played...)
		wantError(t, test.when(r.App), test.want)
	}
}

func TestTheDailyGameEndsWithParAndAResultThatNamesNoSquare(t *testing.T) {
	config, _ := stored(t, "beginner") // the day's rules are classic, whatever is chosen
	r := start(t, config)
	r.ShowMenu()
	r.do(app.Daily, "")
	r.play(strings.Fields("a1 d2 e2 f2 g2 h2 e4 e5 e6 e7 b5 b6 b7 d8 d9 d10 h9 i9")...)
	r.ShowMenu()
	r.do(app.Review, "")
	out := r.quit()
	texttest.WantIn(t, out, "today's fleet is still to play", "\nDaily 2026-03-14: 18 shots, par 35. Streak: 1 day.",
		"\nScore: 0.1 shots lost, ", "To paste:\nBattleship 2026-03-14: 0.1 shots lost\n🟨\nEach miss: ", "Shots lost: 0.1 of 18.",
		"today's fleet is sunk", "Review of your shots")
	texttest.WantIn(t, out, "\nA  o . . .", "\nD  .[X]. .") // only the latest shot has brackets
	texttest.WantNotIn(t, out, "fires at", "YOUR FLEET", "Hiding")
	if strings.Count(strings.ToLower(out), "par ") != 1 {
		t.Errorf("par is shown before the end:\n%s", out)
	}
}
