package archive

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/battleship/battleship/rules/game"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// Delete deletes an unfinished game by its number in List. It asks first, if a person is there.
func (a *Archive) Delete(number int) error {
	path, err := a.numbered(number)
	if err != nil {
		return err
	}
	if a.noSave && path != "" {
		return errors.New("nothing on disk is changed with --no-save")
	}
	r, loadErr := record.Load(path)
	if path == "" {
		r, loadErr = a.aside[number-1].Record, nil
	}
	about := "a file that cannot be read"
	if loadErr == nil {
		you, _ := r.Players.Human()
		about = fmt.Sprintf("%s, %s, after %s", r.Game.Rules().Name(), opponentIn(r),
			prose.Count(r.Game.Fired(you), "shot"))
	}
	isFirstTry := !r.Daily.IsPractice && a.Try(r.Daily.Date) == store.Begun
	givesUp := isFirstTry && r.Game.Fired(game.One) > 0
	if givesUp {
		about += ", which gives up that day"
	}
	if a.console.Interactive() && !a.console.Confirm(fmt.Sprintf("Delete game %d for good (%s)?", number, about)) {
		a.console.Say("Nothing was deleted.")
		return nil
	}
	if path == "" {
		autosave := a.aside[number-1].Autosave
		a.unsaved = slices.DeleteFunc(a.unsaved, func(s *Autosave) bool { return s == autosave })
		a.aside = slices.Delete(a.aside, number-1, number)
	} else if err := os.Remove(path); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	if givesUp {
		a.KeepTry(r.Daily.Date, store.GivenUp)
	} else if isFirstTry {
		a.KeepTry(r.Daily.Date, store.NotBegun)
	}
	a.console.Say(fmt.Sprintf("Deleted game %d (%s). The later ones have new numbers.", number, about))
	return nil
}
