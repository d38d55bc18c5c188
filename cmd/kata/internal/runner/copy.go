package runner

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner/sandbox"
	"github.com/battleship/battleship/player/bot"
)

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

// copyOf links to hidden folders, and to what is large or past the limits. Those can only be read.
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
