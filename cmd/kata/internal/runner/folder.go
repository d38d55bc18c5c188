package runner

import (
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
	"github.com/battleship/battleship/player/bot"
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

// modeOf returns a file's permissions. It goes by the text, since a zip may not say which files are scripts.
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
		case err == nil && info.IsDir() && isWanted[name] && allows(info, 0o700):
			return nil
		case err == nil && isFile && info.Mode().IsRegular() && allows(info, 0o600) && read(home, name) == text:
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

// allows reports whether a file has all of some permissions.
func allows(info fs.FileInfo, permissions fs.FileMode) bool {
	return info.Mode()&permissions == permissions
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

// read returns the text of an ordinary file, or else nothing. To read a pipe would never end.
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
			const diskBlock = 4096
			total += Size(max(info.Size(), diskBlock))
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

// Clone returns a second folder with all that a build has left in this one, so that no run
// meets the files of another. It should be closed before this one is.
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

// maxCopied is how many files and folders AsTyped copies.
const maxCopied = 2000

// AsTyped prepares to run a command that the user typed in one of their own folders. It is run
// in a copy of that folder, and may read whatever else its words name.
func (r *Runner) AsTyped(dir string, words []string) (*Folder, Command, error) {
	words = bot.InFolder(dir, words)
	c := Command{Args: slices.Clone(words), Unaltered: true}
	dir, err := realPath(dir)
	if err != nil {
		return nil, c, err
	}
	if !r.Confines() {
		c.Dir = dir
		f, err := r.NewFolder(nil)
		return f, c, err
	}
	for i, word := range words {
		if !filepath.IsAbs(word) {
			word = filepath.Join(dir, word)
		}
		isCopied := !filepath.IsAbs(words[i]) && sandbox.IsWithin(word, dir) && !holdsHome(dir)
		isOnPath := i == 0 && filepath.Base(words[i]) == words[i]
		if _, err := os.Stat(word); err == nil && !isCopied && !isOnPath && !holdsHome(word) {
			c.Args[i] = word
			c.Read = append(c.Read, word)
		}
	}
	if holdsHome(dir) {
		f, err := r.NewFolder(nil)
		return f, c, err
	}
	f, err := r.copyOf(dir)
	return f, c, err
}

// holdsHome reports whether a folder is the user's home, or is above it. That is no project.
func holdsHome(dir string) bool {
	home, _ := os.UserHomeDir()
	home, _ = realPath(home)
	dir, _ = realPath(dir)
	return sandbox.IsWithin(home, dir)
}

// copyOf copies a folder of the user's. It only links to hidden folders, and to what is large or past the
// limits, so those cannot be written.
func (r *Runner) copyOf(dir string) (*Folder, error) {
	files := gosrc.Files{}
	modes := map[string]fs.FileMode{}
	var links []string
	total := 0
	fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return nil
		}
		info, err := entry.Info()
		isSmall := err == nil && (info.IsDir() || info.Mode().IsRegular() && info.Size() <= gosrc.MaxFile)
		isLeftOut := entry.IsDir() && (strings.HasPrefix(entry.Name(), ".") || entry.Name() == "node_modules")
		if !isSmall || isLeftOut || len(modes) > maxCopied || total > gosrc.MaxWork {
			links = append(links, name)
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		modes[name] = info.Mode()
		if data, err := os.ReadFile(filepath.Join(dir, name)); err == nil {
			files[name] = string(data)
			total += len(data)
		}
		return nil
	})
	f, err := r.NewFolder(files)
	if err != nil {
		return nil, err
	}
	f.read = []string{dir}
	for name, mode := range modes {
		if mode.IsDir() {
			err = errors.Join(err, os.MkdirAll(filepath.Join(f.Dir, name), 0o700))
		} else {
			os.Chmod(filepath.Join(f.Dir, name), mode|0o600)
		}
	}
	for _, name := range links {
		err = errors.Join(err, os.Symlink(filepath.Join(dir, name), filepath.Join(f.Dir, name)))
	}
	return f, err
}
