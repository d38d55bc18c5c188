package match_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/table"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/match"
	"github.com/battleship/battleship/repl/internal/texttest"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// beginFriends starts a match between Red and Blue, who each have a Destroyer and a Submarine.
func beginFriends(t *testing.T) (m *match.Match, out *strings.Builder) {
	t.Helper()
	set, err := rules.Parse("beginner")
	check(t, err)
	r := record.Record{Game: game.New("test", set, game.One)}
	r.Players.One = record.Player{Kind: record.Human, Name: "Red"}
	r.Players.Two = record.Player{Kind: record.Human, Name: "Blue"}
	tbl := table.New(r, time.Now, func(record.Record) {})

	out = &strings.Builder{}
	setup := match.Setup{Console: console.New(t.Context(), console.Options{Out: out}), Controls: tbl}
	seats := game.PerSide[player.Seat]{One: tbl.Seat(game.One), Two: tbl.Seat(game.Two)}
	m, err = match.BeginBetweenFriends(t.Context(), setup, seats, 0)
	check(t, err)
	return m, out
}

// friendsInBattle is beginFriends, with both fleets placed and hidden.
func friendsInBattle(t *testing.T) (m *match.Match, out *strings.Builder) {
	t.Helper()
	m, out = beginFriends(t)
	play(t, m, "a1 a2", "b1 b3")
	check(t, m.Done())
	play(t, m, "c1 c2", "d1 d3")
	check(t, m.Done())
	out.Reset()
	return m, out
}

func TestTwoFriendsTakeTurnsUntilOneWins(t *testing.T) {
	m, out := friendsInBattle(t)
	play(t, m, "c1", "a1", "c2", "b4", "d1", "c4", "d2", "d4", "d3")
	texttest.WantIn(t, out.String(), "\nRed fires at C1: hit.\n", "\nBlue fires at A1: hit.\n", "\nBlue fires at B4: miss.\n",
		"\nRed fires at C2: sunk Blue's Destroyer!\n", "\nRed wins! All of Blue's fleet is sunk.\n",
		"Red: 5 shots, 5 hits", "RED'S FLEET")
}

func TestAFriendCannotFireBeforeTypingDone(t *testing.T) {
	m, out := beginFriends(t)
	play(t, m, "a1 a2", "b1 b3")
	wantRefusal(t, m, out, "c1", "type done when")
}

func TestAFriendCannotMoveAShipOnceBothAreDone(t *testing.T) {
	m, out := friendsInBattle(t)
	wantRefusal(t, m, out, "sub c1 c3", "cannot move")
}

func TestUndoWhilePlacingNeverReachesTheOtherFriendsFleet(t *testing.T) {
	m, _ := beginFriends(t)
	play(t, m, "a1 a2", "b1 b3")
	check(t, m.Done())
	if err := m.Undo(""); err != game.ErrNoMove {
		t.Errorf("got %v, want %v", err, game.ErrNoMove)
	}
}

func TestPeekShowsTheFleetOfTheFriendWhoIsToFire(t *testing.T) {
	m, out := friendsInBattle(t)
	check(t, m.Peek(""))
	texttest.WantIn(t, out.String(), "Blue, look away", "A  D D . .", "B  S S S .")
}

func TestPeekShowsTheFleetOfTheFriendWhoIsNamed(t *testing.T) {
	m, out := friendsInBattle(t)
	check(t, m.Peek("BLUE"))
	texttest.WantIn(t, out.String(), "Red, look away", "C  D D . .")
}

func TestPeekRefusesAnyOtherName(t *testing.T) {
	m, out := friendsInBattle(t)
	texttest.WantIn(t, fmt.Sprint(m.Peek("Green")), "choose Red or Blue")
	if out.Len() > 0 {
		t.Errorf("it showed:\n%s", out)
	}
}
