package narrate_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// The players of a game, as a record names them.
const (
	againstEasy = "player 1 human\nplayer 2 computer easy\n"
	friends     = "player 1 human Red\nplayer 2 human Blue\n"
)

// oneHitFromWinning leaves side One to win by firing at B3.
const oneHitFromWinning = "1 fire A1\n1 fire A2\n1 fire B1\n1 fire B2\n1 fire D3\n1 fire D4\n"

// story is a game as side One sees it, and its narrator, who prints to out.
type story struct {
	narrate.Narrator
	console *console.Console
	out     *strings.Builder
	record  record.Record
	state   player.State
}

// tell sets up a game in which a hit earns another shot, and plays some moves.
func tell(t *testing.T, players, moves string) story {
	t.Helper()
	r, err := record.Read(strings.NewReader(`battleship record 1
		rules size=4 fleet=Tug:2,Ark:3,Yawl:2 firing=again
		` + players + `1 place Tug A1-A2
		1 place Ark B1-B3
		1 place Yawl D1-D2
		2 place Tug A1-A2
		2 place Ark B1-B3
		2 place Yawl D3-D4
		` + moves))
	if err != nil {
		t.Fatal(err)
	}
	out := &strings.Builder{}
	c := console.New(t.Context(), console.Options{Out: out})
	state := player.StateOf(r, game.One)
	return story{Narrator: narrate.New(c, r.Players), console: c, out: out, record: r, state: state}
}

func wantLines(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

const someShots = "1 fire A1\n1 fire A2\n1 fire C1\n2 fire B1\n2 fire C4\n"

func TestYouAreToldWhichOfYourShipsIsHitButNotWhichOfTheEnemys(t *testing.T) {
	s := tell(t, againstEasy, someShots)
	wantLines(t, s.Shots(s.state.View, s.state.Shots),
		"You fire at A1: hit.",
		"You fire at A2: sunk the enemy Tug!",
		"You fire at C1: miss.",
		"Computer fires at B1: hit on your Ark.",
		"Computer fires at C4: miss.")
}

func TestBetweenFriendsAShipIsNamedOnlyWhenItSinks(t *testing.T) {
	s := tell(t, friends, someShots)
	wantLines(t, s.Shots(s.state.View, s.state.Shots),
		"Red fires at A1: hit.",
		"Red fires at A2: sunk Blue's Tug!",
		"Red fires at C1: miss.",
		"Blue fires at B1: hit.",
		"Blue fires at C4: miss.")
}

func TestEachShipThatIsPlacedHasALine(t *testing.T) {
	wantLines(t, narrate.Placed(tell(t, againstEasy, "").state.Fleet),
		"Placed Tug on A1-A2", "Placed Ark on B1-B3", "Placed Yawl on D1-D2")
}

func TestARecapRecallsTheLastTwoVolleys(t *testing.T) {
	s := tell(t, againstEasy, "1 fire A1\n1 fire C1\n2 fire C4\n")
	wantLines(t, s.Recap(s.state.Rules, s.state.Shots),
		"Earlier, your shot: C1 miss.", "Earlier, the enemy shot: C4 miss.")
}

func TestTheMatchupSaysWhoPlays(t *testing.T) {
	for players, want := range map[string]string{againstEasy: "against easy", friends: "Red against Blue"} {
		if got := tell(t, players, "").Matchup(); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestTwoPlayersWithOneNameAreNumbered(t *testing.T) {
	s := tell(t, "player 1 computer hard\nplayer 2 computer hard\n", "")
	wantLines(t, []string{s.Actor(game.One).Name, s.Actor(game.Two).Name}, "hard 1", "hard 2")
}

func TestTheBoardsOfABattleHoldNoHiddenShip(t *testing.T) {
	s := tell(t, againstEasy, someShots)
	if boards := s.Battle(s.state.View).Boards; len(boards[0].View.Fleet) != 0 || len(boards[1].View.Fleet) != 3 {
		t.Errorf("against the computer, want only your own three ships: %+v", boards)
	}
	s = tell(t, friends, someShots)
	if boards := s.Battle(s.state.View).Boards; len(boards[0].View.Fleet) != 0 || len(boards[1].View.Fleet) != 0 {
		t.Errorf("between friends, want no ships: %+v", boards)
	}
}

func TestSunkShipsThatTouchGetTheirOwnLettersAtTheEnd(t *testing.T) {
	before := tell(t, againstEasy, oneHitFromWinning)
	before.console.Boards(before.Battle(before.state.View))
	texttest.WantIn(t, before.out.String(), "\nA [# #]. .", "\nB [X X]. .")

	after := tell(t, againstEasy, oneHitFromWinning+"1 fire B3")
	after.End(after.state, nil)
	texttest.WantIn(t, after.out.String(), "\nA [t t]. .", "\nB [a a a].", "\nD  . .[# #]")
}

func TestAWinEndsWithABannerAndHowBothSidesShot(t *testing.T) {
	s := tell(t, againstEasy, "1 fire C1\n2 fire C1\n"+oneHitFromWinning+"1 fire B3")
	s.End(s.state, nil)
	texttest.WantIn(t, s.out.String(), "* *  V I C T O R Y  * *", "\nYou win! All of the enemy fleet is sunk.\n",
		"\nYou: 8 shots, 7 hits, 88% accuracy.\n", "\nComputer: 1 shot, 0 hits, 0% accuracy.\n")
}

func TestResigningEndsInDefeat(t *testing.T) {
	s := tell(t, againstEasy, oneHitFromWinning+"1 resign")
	s.End(s.state, nil)
	texttest.WantIn(t, s.out.String(), "~ ~  defeat  ~ ~", "\nYou lose. You resigned.\n")
}

func TestTheResultSaysHowCloseTheLoserCame(t *testing.T) {
	const threeHits = "2 fire A1\n2 fire A2\n2 fire B1\n"
	for hits, want := range map[string]string{
		"":                        "Computer never scored a hit.",
		threeHits:                 "Computer still needed 4 more hits.",
		threeHits + "2 fire B2\n": "Close! Computer needed only 3 more hits.",
	} {
		s := tell(t, againstEasy, "1 fire C1\n"+hits+"2 fire C1\n"+oneHitFromWinning+"1 fire B3")
		wantLines(t, s.EndScene(s.state, nil).Result.Lines[:2], "You win! All of the enemy fleet is sunk.", want)
	}
}

func TestAGameThatEndedWhileYouWereAwayIsToldInALine(t *testing.T) {
	s := tell(t, "player 1 human\nplayer 2 human Ann\n", "1 fire C1\n2 resign")
	const want = "Your game against Ann has ended. You won. Ann resigned."
	if got := narrate.Missed(s.console, s.record); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
