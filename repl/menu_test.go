package repl_test

import (
	"regexp"
	"testing"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
)

func TestTheMenuHasALineForEveryLevelAndRuleSetAndHelpExplainsEach(t *testing.T) {
	menu := typed(t, seeded("classic"))
	wantIn(t, menu, "play friend", "help online")
	hasLine := func(name string) {
		if !regexp.MustCompile(`(?m)^  ` + name + ` +\w+`).MatchString(menu) {
			t.Errorf("there is no line for %s:\n%s", name, menu)
		}
	}
	for _, level := range ai.Levels() {
		hasLine(string(level))
		wantIn(t, reply(t, "classic", "", "help "+string(level)), "Example: play "+string(level))
	}
	for _, name := range rules.Names() {
		hasLine(string(name))
		for _, ask := range []string{"help ", "instructions ", "Rules for "} {
			wantIn(t, reply(t, "size=5 fleet=2", "p", ask+string(name)), "How to play: "+string(name))
		}
	}
	wantIn(t, reply(t, "classic", "", "help online"), "battleshipd")
	wantIn(t, reply(t, "classic", "", "help rusian"), "russian?")
	wantIn(t, reply(t, "classic", "", "instructions slavo"), "salvo?")
}

func TestMenuLeavesAGameForLaterWithNoLoss(t *testing.T) {
	for notice, noSave := range map[string]bool{"is saved": false, "is kept until you quit": true} {
		config, _ := stored(t, "beginner")
		config.Seed, config.NoSave = nil, noSave
		out := typed(t, config, "p", "r", "a1", "menu", "stats", "r", "a2", "log", "resign", "stats")
		wantIn(t, out, "Your game "+notice, "r, resume", "no finished game", "after 1 shot of yours", "3     you       A2")
		wantNotIn(t, out, "With undo")
	}
}

func TestRIsResumeAtTheMenuAndRandomInAGame(t *testing.T) {
	wantIn(t, reply(t, "classic", "", "r"), "no unfinished game")
	wantIn(t, reply(t, "classic", "", "random"), "only in a game")
	wantIn(t, reply(t, "classic", "p", "r", "a1", "r"), "random only before the first shot")
}

func TestStartBackAndRestartDoWhatTheySay(t *testing.T) {
	wantIn(t, reply(t, "classic", "", "start salvo easy"), "A new game: salvo rules, against easy")
	wantIn(t, reply(t, "classic", "p", "start"), "Place your fleet first")
	wantIn(t, reply(t, "classic", "p", "r", "start"), "ENEMY WATERS", "To fire")
	wantIn(t, reply(t, "classic", "p friend", "r", "start"), "Red's fleet is placed and hidden")

	wantIn(t, reply(t, "classic", "p", "a1 a5", "back"), "Took back 1 change")
	wantIn(t, reply(t, "classic", "p", "back"), "BATTLESHIP")
	wantIn(t, reply(t, "classic", "p", "r", "a1", "back"), "BATTLESHIP", "Type r to resume")

	wantIn(t, reply(t, "classic", "p", "j9", "back"), "Took back J9.")
	wantIn(t, reply(t, "classic", "p hard", "r", "restart"), "A new game: classic rules, against hard")
}

func TestTheMenuTakesOverAgainAfterPractice(t *testing.T) {
	wantIn(t, typed(t, seeded("beginner"), "practise fresh", "back", "p"), "Practice 1 of 5", "A new game")
}
