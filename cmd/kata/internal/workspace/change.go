package workspace

import (
	"os"
	"path"
	"path/filepath"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// backups begins with an underscore so that the go command looks past it.
const backups = "_backup"

// fileChanges is an edit of a workspace. What it removes is copied first.
type fileChanges struct {
	remove, write gosrc.Files
}

// apply returns the folder that holds the copies, if there were any.
func (w Workspace) apply(c fileChanges) (backup string, err error) {
	if backup, err = w.backUp(c.remove); err != nil {
		return "", err
	}
	for name := range c.remove {
		if err := os.Remove(w.path(name)); err != nil {
			return backup, err
		}
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			os.Remove(w.path(dir)) // if it is now empty
		}
	}
	// The edition goes last, so that an update which is cut short is done again.
	last := c.write.Only([]string{editionFile})
	if err := c.write.Without(last).Write(string(w)); err != nil {
		return backup, err
	}
	return backup, last.Write(string(w))
}

func (w Workspace) backUp(files gosrc.Files) (folder string, err error) {
	if len(files) == 0 {
		return "", nil
	}
	if err := os.MkdirAll(w.path(backups), 0o755); err != nil {
		return "", err
	}
	if folder, err = os.MkdirTemp(w.path(backups), time.Now().Format("2006-01-02-150405-")); err != nil {
		return "", err
	}
	return path.Join(backups, filepath.Base(folder)), files.Write(folder)
}
