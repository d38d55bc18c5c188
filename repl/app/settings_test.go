package app_test

import (
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/app"
	"github.com/battleship/battleship/repl/home"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/repl/tty"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// terminal has a person at it.
type terminal struct{ tty.Terminal }

func (terminal) Size() (columns, rows int) { return 80, 24 }
func (terminal) HasKeyboard() bool         { return true }

// withoutFlags returns two set-ups that share a data folder, and leave every choice open.
func withoutFlags(t *testing.T) (person, script app.Config) {
	script, _ = stored(t, "classic")
	script.Rules = rules.Set{}
	person = script
	person.Terminal = terminal{}
	return person, script
}

func wantNextGame(t *testing.T, config app.Config, ruleName rules.Name, level ai.Level) {
	t.Helper()
	if l := start(t, config).Lobby; l.Rules.Name() != ruleName || l.Level != level {
		t.Errorf("the next game is %s against %s, want %s against %s", l.Rules.Name(), l.Level, ruleName, level)
	}
}

func TestChoicesAreRememberedOnlyOnATerminal(t *testing.T) {
	person, script := withoutFlags(t)
	start(t, script).newGame("salvo easy").quit()
	wantNextGame(t, person, "classic", ai.Medium)
	start(t, person).newGame("beginner hard").quit()
	wantNextGame(t, person, "beginner", ai.Hard)
	wantNextGame(t, script, "classic", ai.Medium)
}

func TestAFlagComesBeforeARememberedChoice(t *testing.T) {
	person, _ := withoutFlags(t)
	start(t, person).newGame("beginner hard").quit()
	person.Level = ai.Easy
	wantNextGame(t, person, "beginner", ai.Easy)
}

func TestASeedIgnoresRememberedChoices(t *testing.T) {
	person, _ := withoutFlags(t)
	start(t, person).newGame("beginner hard").quit()
	seed := game.Seed(1)
	person.Seed = &seed
	wantNextGame(t, person, "classic", ai.Medium)
}

func TestAScreenReaderIsRememberedUntilItIsTurnedOff(t *testing.T) {
	menu := func(config app.Config) string {
		r := start(t, config)
		r.ShowMenu()
		return r.quit()
	}
	const spoken = "q, quit: leave."
	person, script := withoutFlags(t)
	on, off := person, person
	on.ScreenReader, off.NoScreenReader = true, true
	texttest.WantIn(t, menu(on), spoken)
	texttest.WantIn(t, menu(person), spoken)
	texttest.WantNotIn(t, menu(script), spoken)
	texttest.WantNotIn(t, menu(off), spoken)
	texttest.WantNotIn(t, menu(person), spoken)
}

func TestTheMenuNamesTheProfile(t *testing.T) {
	profile, _ := home.ParseProfile("Bo")
	r := start(t, app.Config{Profile: profile})
	r.ShowMenu()
	texttest.WantIn(t, r.quit(), "BATTLESHIP, for Bo")
}

func TestEachProfileHasItsOwnGamesStatisticsAndMemory(t *testing.T) {
	config, _ := stored(t, "beginner")
	as := func(name string) run {
		config.Profile, _ = home.ParseProfile(name)
		return start(t, config)
	}
	as("Zoë").newGame("expert").play("random", "resign").newGame("").play("random", "a1").quit()
	for _, other := range []string{"Bo", ""} {
		r := as(other)
		texttest.WantIn(t, r.do(app.Stats, ""), "no finished game")
		wantError(t, app.Resume(r.App, ""), "no unfinished game")
		texttest.WantNotIn(t, r.newGame("expert").quit(), "Expert remembers")
	}
	r := as(" ZOE\u0308 ") // the same name, written another way
	texttest.WantIn(t, r.do(app.Stats, ""), "1 loss")
	texttest.WantIn(t, r.do(app.Resume, ""), "Resumed", "Expert remembers 1 fleet")
}
