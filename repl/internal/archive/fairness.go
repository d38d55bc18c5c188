package archive

import (
	"fmt"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
)

// fairness keeps a win from counting as fair if the person could have learned the
// computer's fleet in another game. That happens when a seed is used twice, and
// when a game is split in two: by a copy, by a second terminal, or by a run that
// does not save.
type fairness struct {
	home          store.Home
	fresh         bool // the game began in this run, and has not been judged yet
	branch        bool // the same game may also be going on elsewhere
	movesAtResume int
	marked        bool // this run has noted that the fleet is no secret
	unfair        bool
}

// note is called at each save. It leaves marks in the data folder for other runs, and
// finds the game unfair if one of them got there first. Taken says that another run has
// claimed the game.
func (f *fairness) note(r record.Record, taken bool) {
	if r.BetweenFriends() {
		return
	}
	f.noteSeed(r)
	f.noteBranch(r, taken)
}

// noteSeed finds a chosen seed that has dealt this fleet before.
func (f *fairness) noteSeed(r record.Record) {
	if f.fresh && r.Chosen && !f.home.MarkSeen(seedSecret(r)) {
		f.unfair = true
	}
	f.fresh = false
}

// noteBranch finds that another branch of the game has moved on. A branch leaves a mark
// at its first move, and the original looks for one when it ends.
func (f *fairness) noteBranch(r record.Record, taken bool) {
	if taken {
		f.branch = true
		f.unfair = true
	}
	if f.branch && !f.marked && f.hasMovedOn(r) {
		f.marked = true
		if !f.home.MarkSeen(gameSecret(r)) {
			f.unfair = true
		}
	}
	if !f.branch && r.Game.Over() && f.home.WasSeen(gameSecret(r)) {
		f.unfair = true
	}
}

// noteUnsaved takes the place of note in a run that does not save.
func (f *fairness) noteUnsaved(r record.Record) {
	if f.branch && !f.marked && f.hasMovedOn(r) && f.home.HasUnfinished() {
		f.marked = true
		f.home.MarkSeenElsewhere(gameSecret(r))
	}
}

func (f *fairness) hasMovedOn(r record.Record) bool {
	return r.Game.Over() || len(r.Game.Moves()) > f.movesAtResume
}

// seedSecret is the same for every game in which a seed gives the same fleet.
func seedSecret(r record.Record) store.Secret {
	you, _ := r.Human()
	return store.Secret(fmt.Sprint(r.Seed, r.Game.Fleet(you.Other())))
}

// gameSecret is the same for every branch of one game.
func gameSecret(r record.Record) store.Secret {
	return store.Secret(r.Game.ID()) + seedSecret(r)
}
