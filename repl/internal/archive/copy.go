package archive

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// SaveCopy writes a game to a file of the person's own. It asks before it replaces one.
func (a *Archive) SaveCopy(r record.Record, path string) error {
	if path == "" {
		return errors.New("name a file, as in: save mygame.txt")
	}
	target := path
	perm := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if !info.Mode().IsRegular() {
			return fmt.Errorf("cannot save to %s: it is a folder or a device, not a file", path)
		}
		if !a.console.Confirm("The file " + prose.Plain(path) + " exists. Overwrite it?") {
			return errors.New("not saved: the file is as it was")
		}
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		perm = info.Mode().Perm()
	}
	if err := store.Replace(target, r.Text(), perm); err != nil {
		return fmt.Errorf("cannot %w", err)
	}
	a.console.Say("Saved a copy in " + prose.Plain(path))
	if !r.Game.Over() {
		a.console.Say("It holds both fleets, so do not read it until the game is over.")
	}
	return nil
}
