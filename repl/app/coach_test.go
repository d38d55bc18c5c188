package app_test

import (
	"slices"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/internal/texttest"
)

func TestOddsAndHintsComeFromThePlayersOwnView(t *testing.T) {
	ready := func(ruleText string) run { return start(t, seeded(t, ruleText)).newGame("").play("random") }
	texttest.WantIn(t, ready("classic").do(app.Odds, ""),
		"\n30,093,975,536 layouts fit", "E5 21.4%", "\nA  8 11 14 16 17 17 16 14 11  8\n")
	texttest.WantIn(t, ready("russian").do(app.Odds, ""), "estimates")
	texttest.WantIn(t, ready("beginner firing=salvo").do(app.Hint, ""), "Try B2 C3: ")
}

func TestEachGameHasTheLongHintOnce(t *testing.T) {
	const long = "E5 has 21.4%, but "
	r := start(t, seeded(t, "classic")).newGame("expert").play("random")
	texttest.WantIn(t, r.do(app.Hint, ""), long)
	texttest.WantNotIn(t, r.do(app.Hint, ""), long)
	r.play("resign").newGame("").play("random")
	texttest.WantIn(t, r.do(app.Hint, ""), long)
}

func TestAHintCompletesTheSalvoThatIsBeingAimed(t *testing.T) {
	r := start(t, seeded(t, "salvo")).newGame("").play("random", "a1", "c4")
	texttest.WantIn(t, r.do(app.Hint, ""), "Try D8 H7 G3, to go with A1 C4.")
	texttest.WantIn(t, r.Match.Prompt(), "Fire shot 3 of 5")
}

func TestUndoThenTheSameShotsGivesTheSameGame(t *testing.T) {
	for _, level := range ai.Levels() {
		direct := start(t, seeded(t, "classic")).newGame(string(level)).play("random", "a1", "b2", "c3")
		undone := start(t, seeded(t, "classic")).newGame(string(level)).play("random", "a1", "b2", "j9")
		undone.do(app.Undo, "")
		undone.do(app.Undo, "2")
		undone.play("a1", "b2", "c3")
		if got, want := undone.Match.State().Shots, direct.Match.State().Shots; !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", level, got, want)
		}
	}
}

func TestAHintTheOddsAndUndoEachCountAsHelp(t *testing.T) {
	config, _ := stored(t, "beginner")
	showBoards := func(a *app.App, args string) error { return a.Match.ShowBoards(args) }
	for _, command := range []func(*app.App, string) error{showBoards, app.Hint, app.Odds, app.Undo} {
		r := start(t, config).newGame("").play("random", "a1")
		r.do(command, "")
		r.quit()
		start(t, config).resume("").play("resign").quit()
	}
	texttest.WantIn(t, start(t, config).do(app.Stats, ""), "Without help: 1 game", "or a chosen seed: 3 games")
}

// The fleets of a small game, and shots of which the last is wasted on a corner where no ship fits.
const (
	fleets   = "rules size=3 fleet=Tug:2\nplayer 1 human\nplayer 2 computer easy\n1 place Tug C1-C2\n2 place Tug C2-C3"
	shutInA1 = "1 fire A2\n2 fire A1\n1 fire B1\n2 fire A2\n1 fire A1"
)

func TestAReviewHasATableOfShotsOnlyIfThatIsAskedFor(t *testing.T) {
	r, path := start(t, app.Config{}), recordFile(t, fleets, shutInA1, "1 resign")
	short := r.do(app.Review, path)
	texttest.WantIn(t, short, "add --shots")
	texttest.WantNotIn(t, short, "CHANCE")
	texttest.WantIn(t, r.do(app.Review, "--shots "+path), "CHANCE", " bad")
}

func TestPracticeSetsAMistakeFromTheGameThatIsNamed(t *testing.T) {
	r := start(t, app.Config{})
	wantError(t, app.Practice(r.App, recordFile(t, fleets, "1 fire B2")), "no real mistake")
	texttest.WantIn(t, r.do(app.Practice, recordFile(t, fleets, shutInA1)), "This is from a game of yours.")
}

func TestASlipInAskingForFreshPracticeIsPointedOut(t *testing.T) {
	wantError(t, app.Practice(start(t, app.Config{}).App, "frsh"), "did you mean fresh?")
}
