package archive

import (
	"fmt"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/repl/internal/store"
	"github.com/battleship/battleship/rules/game/record"
)

// Files is those that a person may name, as in "save FILE" and "replay FILE".
type Files interface {
	Load(path string) (record.Record, error)
	// Exists fails if no game could be saved at the path.
	Exists(path string) (bool, error)
	Save(path string, r record.Record) error
}

// Disk is Files for all that this machine's user can reach.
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
