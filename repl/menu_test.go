package repl_test

import (
	"regexp"
	"slices"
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
	as, _ := household(t)
	unsaved := as("other")
	unsaved.NoSave = true
	for notice, config := range map[string]func() string{
		"is saved": func() string {
			return typed(t, as(""), "p", "r", "a1", "menu", "stats", "r", "a2", "log", "resign", "stats")
		},
		"is kept until you quit": func() string { return typed(t, unsaved, "p", "r", "a1", "menu", "stats", "r", "a2", "log", "resign") },
	} {
		out := config()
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

	out := typed(t, seeded("classic"), lastShot(t, "hard"), "restart", "menu", "r", "b3")
	wantIn(t, out, "A new game: custom rules, against hard", "Place Tug", "You win")
	wantNotIn(t, out, "You lose")
}

func TestAShipCanBeGivenAnEndAtATime(t *testing.T) {
	out := typed(t, seeded("classic"), "p", "a1", "a5", "b1", "b2", "down", "sub c3", "c5",
		"j1", "h1 h3", "j9", "back", "j1", "j2")
	want := []string{"Placed Battleship on A1-A5", "Placed Cruiser on B1-E1", "Placed Submarine on C3-C5",
		"Placed Frigate on H1-H3", "Placed Destroyer on J1-J2"}
	if got := beginning(out, "Placed"); !slices.Equal(got, want) {
		t.Errorf("got %q in:\n%s", got, out)
	}
	wantIn(t, out, "Place Battleship, A1 to> a5", "needs 4. Try another end, or type back to leave B1.", "Took back J9.")
}

func TestASalvoCanBeGivenASquareAtATime(t *testing.T) {
	config := seeded("size=6 fleet=2,2,2 firing=salvo")
	out := typed(t, config, "p easy", "r", "a1", "a1", "z9", "a6", "back", "a2", "hint", "a3", "a1", "f1", "b1 b2 b3", "c1 c2 c3")
	whole := typed(t, config, "p easy", "r", "a1 a2 a3", "b1 b2 b3", "c1 c2 c3")
	if got, want := beginning(out, "You fire"), beginning(whole, "You fire"); len(want) != 9 || !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	rest := typed(t, config, "p easy", "r", "a1", "a2 a3", "b1", "b2", "b3 b4", "b3", "c1 c2 c3")
	if got, want := beginning(rest, "You fire"), beginning(whole, "You fire"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	wantIn(t, rest, "room for 1 more square, not 2")
	wantIn(t, out, "Fire shot 3 of 3> a3", "Aimed at A1 A2.", "You already fired at A1", "Took back A6.")
}

func TestGamesThatCannotBeSavedAreListedAndChosenLikeAnyOthers(t *testing.T) {
	out := typed(t, seeded("beginner"), "p hard", "r", "a1", "menu", "p easy", "r", "menu", "games", "resume 2")
	wantIn(t, out, "beginner  easy   0", "beginner  hard   1", "Resumed: beginner rules, against hard, after 1 shot")
}
