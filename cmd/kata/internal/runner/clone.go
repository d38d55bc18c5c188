package runner

import (
	"io/fs"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Clone returns a second folder with all that a build has left in this one, so that two runs at
// once do not meet in one file. It should be closed before this one is.
func (f *Folder) Clone() (*Folder, error) {
	clone, err := f.runner.NewFolder(nil)
	if err != nil {
		return nil, err
	}
	clone.read = f.read
	clone.original = f
	from, err := os.OpenRoot(f.Home)
	if err != nil {
		return clone, err
	}
	defer from.Close()
	// What a build has made unreadable is left out, and the game will say that it is missing.
	fs.WalkDir(from.FS(), workDir, func(name string, _ fs.DirEntry, _ error) error {
		info, err := from.Lstat(name)
		copied := filepath.Join(clone.Home, name)
		switch {
		case err != nil:
		case info.IsDir():
			os.Mkdir(copied, 0o700)
		case info.Mode().IsRegular() && info.Size() <= gosrc.MaxFile:
			os.WriteFile(copied, []byte(read(from, name)), info.Mode())
		default:
			os.Link(filepath.Join(f.Home, name), copied) // which is quick, and does not follow a link
		}
		return nil
	})
	return clone, nil
}
