package repl_test

import (
	"regexp"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules"
)

func TestTheMenuHasALineForEveryLevelAndRuleSetAndHelpExplainsEach(t *testing.T) {
	menu := typed(t, seeded("classic"))
	texttest.WantIn(t, menu, "play friend", "help online")
	hasLine := func(name string) {
		if !regexp.MustCompile(`(?m)^  ` + name + ` +\w+`).MatchString(menu) {
			t.Errorf("there is no line for %s:\n%s", name, menu)
		}
	}
	for _, level := range ai.Levels() {
		hasLine(string(level))
		texttest.WantIn(t, reply(t, "classic", "", "help "+string(level)), "Example: play "+string(level))
	}
	for _, name := range rules.Names() {
		hasLine(string(name))
		for _, ask := range []string{"help ", "instructions ", "Rules for "} {
			texttest.WantIn(t, reply(t, "size=5 fleet=2", "p", ask+string(name)), "How to play: "+string(name))
		}
	}
	texttest.WantIn(t, reply(t, "classic", "", "help online"), "battleshipd")
	texttest.WantIn(t, reply(t, "classic", "", "help rusian"), "russian?")
	texttest.WantIn(t, reply(t, "classic", "", "instructions slavo"), "salvo?")
}

func TestMenuLeavesAGameForLaterWithNoLoss(t *testing.T) {
	for notice, noSave := range map[string]bool{"is saved": false, "is kept until you quit": true} {
		config, _ := stored(t, "beginner")
		config.Seed, config.NoSave = nil, noSave
		out := typed(t, config, "p", "r", "a1", "menu", "stats", "r", "a2", "log", "resign", "stats")
		texttest.WantIn(t, out, "Your game "+notice, "r, resume", "no finished game", "after 1 shot of yours", "3     you       A2")
		texttest.WantNotIn(t, out, "With undo")
	}
}

func TestRIsResumeAtTheMenuAndRandomInAGame(t *testing.T) {
	texttest.WantIn(t, reply(t, "classic", "", "r"), "no unfinished game")
	texttest.WantIn(t, reply(t, "classic", "", "random"), "only in a game")
	texttest.WantIn(t, reply(t, "classic", "p", "r", "a1", "r"), "random only before the first shot")
}

func TestStartBackAndRestartDoWhatTheySay(t *testing.T) {
	texttest.WantIn(t, reply(t, "classic", "", "start salvo easy"), "A new game: salvo rules, against easy")
	texttest.WantIn(t, reply(t, "classic", "p", "start"), "Place your fleet first")
	texttest.WantIn(t, reply(t, "classic", "p", "r", "start"), "ENEMY WATERS", "To fire")
	texttest.WantIn(t, reply(t, "classic", "p friend", "r", "start"), "Red's fleet is placed and hidden")

	texttest.WantIn(t, reply(t, "classic", "p", "a1 a5", "back"), "Took back 1 change")
	texttest.WantIn(t, reply(t, "classic", "p", "back"), "BATTLESHIP")
	texttest.WantIn(t, reply(t, "classic", "p", "r", "a1", "back"), "BATTLESHIP", "Type r to resume")

	texttest.WantIn(t, reply(t, "classic", "p", "j9", "back"), "Took back J9.")
	texttest.WantIn(t, reply(t, "classic", "p hard", "r", "restart"), "A new game: classic rules, against hard")
}

func TestTheMenuTakesOverAgainAfterPractice(t *testing.T) {
	texttest.WantIn(t, typed(t, seeded("beginner"), "practise fresh", "back", "p"), "Practice 1 of 5", "A new game")
}
