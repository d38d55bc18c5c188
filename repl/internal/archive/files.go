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

// Files reads and writes the files that a person names, as in "save FILE" and "replay FILE".
type Files interface {
	Load(path string) (record.Record, error)
	// Exists fails if no game could be saved at the path.
	Exists(path string) (bool, error)
	Save(path string, r record.Record) error
}

// Disk is the Files of this machine: any that its user can reach.
type Disk struct{}

// Load implements Files.
func (Disk) Load(path string) (record.Record, error) {
	return record.Load(path)
}

// Exists implements Files.
func (Disk) Exists(path string) (bool, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return true, fmt.Errorf("cannot save to %s: it is a folder or a device, not a file", path)
	}
	return err == nil, nil
}

// Save implements Files. A file that it replaces keeps its permissions, and any link to it.
func (Disk) Save(path string, r record.Record) error {
	perm := os.FileMode(0o644)
	if info, err := os.Stat(path); err == nil {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
		perm = info.Mode().Perm()
	}
	return store.Replace(path, r.Text(), perm)
}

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

// load reads a record. Its error begins with words of its own, because a refusal's first letter
// is made a capital, and a file's name must be shown as it is.
func load(files Files, path string) (record.Record, error) {
	r, err := files.Load(path)
	if err != nil {
		return r, fmt.Errorf("cannot open %w", err)
	}
	return r, nil
}
