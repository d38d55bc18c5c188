package runner

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Folder is a copy of some files, in the one place that a program may write.
//
// A program can leave anything there, even links to the user's files. So kata goes there only
// through an os.Root, which follows no link out.
type Folder struct {
	Home string // the program's home and temporary folder
	Dir  string // the files' folder, in Home

	runner *Runner
	files  gosrc.Files
	read   []string // what the links that kata made there lead to
	tools  *memo[tools]

	original *Folder // of a clone, which shares its tools and their cache
}

// The folders in a Home.
const (
	workDir = "work"
	keptDir = ".kept"        // for what is slow to build again
	nodeDir = "node_modules" // a link, which Node finds above the files
)

// NewFolder makes a folder, which should be closed.
func (r *Runner) NewFolder(files gosrc.Files) (*Folder, error) {
	home, err := os.MkdirTemp(r.scratch, "")
	if err != nil {
		return nil, err
	}
	f := &Folder{Home: home, Dir: filepath.Join(home, workDir), runner: r, tools: new(memo[tools])}
	if r.nodeModules != "" && os.Symlink(r.nodeModules, filepath.Join(home, nodeDir)) == nil {
		f.read = []string{r.nodeModules}
	}
	if err := f.Sync(files); err != nil {
		f.Close()
		return nil, err
	}
	return f, nil
}

// Close removes the folder.
func (f *Folder) Close() {
	removeFolder(f.Home)
}

// Memory is the usual limit for a run in the folder.
func (f *Folder) Memory() Size {
	return f.runner.options.Memory
}

// Sync makes the folder hold just some files, whatever a program has done to it. It leaves
// alone those that are already right.
func (f *Folder) Sync(files gosrc.Files) error {
	if !maps.Equal(files, f.files) {
		f.files = files
		f.tools = new(memo[tools])
	}
	os.Chmod(f.Home, 0o700)
	home, err := os.OpenRoot(f.Home)
	if err != nil {
		return err
	}
	defer home.Close()
	missing := gosrc.Files{}
	for name, text := range files {
		missing[path.Join(workDir, name)] = text
	}
	missing = missing.Without(keepIntact(home, missing))
	for _, dir := range append(missing.Dirs(), workDir) {
		if err := home.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	for name, text := range missing {
		if err := home.WriteFile(name, []byte(text), modeOf(text)); err != nil {
			return err
		}
	}
	return nil
}

// modeOf goes by a file's text, since a zip may not say which files are scripts.
func modeOf(text string) fs.FileMode {
	if strings.HasPrefix(text, "#!") {
		return 0o700
	}
	return 0o600
}

// keepIntact removes all but those of some files that are as they should be, and returns those.
func keepIntact(home *os.Root, files gosrc.Files) gosrc.Files {
	isWanted := map[string]bool{workDir: true}
	for _, dir := range files.Dirs() {
		for ; dir != "."; dir = path.Dir(dir) {
			isWanted[dir] = true
		}
	}
	intact := gosrc.Files{}
	fs.WalkDir(home.FS(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		info, err := home.Lstat(name)
		text, isFile := files[name]
		switch {
		case name == keptDir, name == nodeDir && entry.Type() == fs.ModeSymlink:
		case err == nil && info.IsDir() && isWanted[name] && info.Mode()&0o700 == 0o700:
			return nil
		case err == nil && isFile && info.Mode().IsRegular() && info.Mode()&0o600 == 0o600 && read(home, name) == text:
			intact[name] = text
		default:
			remove(home, name)
		}
		if entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return intact
}

// Read returns the text of a file that a program has left in Home, or else nothing.
func (f *Folder) Read(file string) string {
	home, err := os.OpenRoot(f.Home)
	if err != nil {
		return ""
	}
	defer home.Close()
	name, _ := filepath.Rel(f.Home, file)
	return read(home, name)
}

// read takes only an ordinary file, since one that is a pipe would never end.
func read(home *os.Root, name string) string {
	if info, err := home.Lstat(name); err != nil || !info.Mode().IsRegular() || info.Size() > gosrc.MaxWork {
		return ""
	}
	data, _ := home.ReadFile(name)
	return string(data)
}

// size adds up what the folder holds. Even an empty file takes some of a disk.
func (f *Folder) size() (total Size) {
	if f.original != nil {
		total = f.original.size()
	}
	filepath.WalkDir(f.Home, func(_ string, entry fs.DirEntry, err error) error {
		if err != nil {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			total += Size(max(info.Size(), 4096))
		}
		return nil
	})
	return total
}

func removeFolder(dir string) {
	os.Chmod(dir, 0o700)
	if root, err := os.OpenRoot(dir); err == nil {
		entries, _ := fs.ReadDir(root.FS(), ".")
		for _, entry := range entries {
			remove(root, entry.Name())
		}
		root.Close()
	}
	os.Remove(dir)
}

// remove removes even the folders that a program has made read-only.
func remove(root *os.Root, name string) {
	if root.RemoveAll(name) == nil {
		return
	}
	fs.WalkDir(root.FS(), name, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			root.Chmod(name, 0o700)
		}
		return nil
	})
	root.RemoveAll(name)
}
