package game

import (
	"slices"
	"testing"

	"battleship/board"
)

// fakeOpponent always hides the fixed fleet, and fires at A1, A2, A3 and so on.
type fakeOpponent struct {
	learnt []board.Result
}

func (f *fakeOpponent) Aim() board.Square {
	return board.Squares()[len(f.learnt)]
}

func (f *fakeOpponent) Learn(_ board.Square, result board.Result) {
	f.learnt = append(f.learnt, result)
}

func (f *fakeOpponent) NewGame() *board.Board {
	f.learnt = nil
	return fixedFleet()
}

// battle places the player's ships on A1-A2 and B1-B3, and then types the lines.
func battle(lines ...string) string {
	return run(append([]string{"p", "A1 A2", "B1 B3"}, lines...)...)
}

func TestPlayerFires(t *testing.T) {
	out := battle("b2", "A1", "A2")
	wantCount(t, out, "You fire at B2: miss", 1)
	wantCount(t, out, "You fire at A1: hit", 1)
	wantCount(t, out, "You fire at A2: sunk", 1)
}

func TestBadShotsFireNothing(t *testing.T) {
	out := battle("B2", "B2", "E1", "A11", "hello", "")
	wantCount(t, out, "You fire at", 1)
	wantCount(t, out, "No shot", 5)
}

func TestComputerFiresAfterEachRealShot(t *testing.T) {
	out := battle("D1", "D1", "hello", "D2", "D4")
	wantCount(t, out, "Computer fires at A1: hit", 1)
	wantCount(t, out, "Computer fires at A2: sunk", 1)
	wantCount(t, out, "Computer fires at A3: miss", 1)
	wantCount(t, out, "Computer fires at", 3)
}

var winningShots = []string{"A1", "A2", "B3", "C3", "D3"}

func TestWinEndsTheGame(t *testing.T) {
	out := battle(winningShots...)
	wantCount(t, out, "You win", 1)
	wantCount(t, out, "Computer fires at", 4)
	wantCount(t, out, "(q)uit", 2)
}

func TestLossEndsTheGame(t *testing.T) {
	out := battle("A3", "A4", "B1", "B2", "B4", "C1", "C2", "C4")
	wantCount(t, out, "You lose", 1)
	wantCount(t, out, "You win", 0)
	wantCount(t, out, "You fire at", 7)
}

func TestMenuKeepsScoreOverCleanGames(t *testing.T) {
	out := battle(slices.Concat(winningShots, []string{"p", "A1 A2", "B1 B3"}, winningShots)...)
	wantCount(t, out, "You win", 2)
	wantCount(t, out, "Games so far: you 2, computer 0", 1)
}
