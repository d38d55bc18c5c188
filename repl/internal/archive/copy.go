package archive

import (
	"errors"
	"fmt"

	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// SaveCopy writes a game to a file of the person's own. It asks before it replaces one.
func (a *Archive) SaveCopy(r record.Record, path string) error {
	if path == "" {
		return errors.New("name a file, as in: save mygame.txt")
	}
	exists, err := a.files.Exists(path)
	if err != nil {
		return err
	}
	if exists && !a.console.Confirm("The file "+prose.Plain(path)+" exists. Overwrite it?") {
		return errors.New("not saved: the file is as it was")
	}
	if err := a.files.Save(path, r); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	a.console.Say("Saved a copy in " + prose.Plain(path))
	if !r.Game.Over() {
		a.console.Say("It holds both fleets, so do not read it until the game is over.")
	}
	return nil
}
