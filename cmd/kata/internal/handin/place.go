package handin

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/prose"
)

// place is a folder, on disk or in a zip.
type place struct {
	files fs.FS
	path  string // if it is on disk
	zips  int    // how many it is inside

	followsLinks bool // since the teacher named them
	*opened
}

// opened is what some places share, and are closed with.
type opened struct {
	encoding encoding.Encoding // of the names in zips that do not say
	closers  []func()
}

func (o *opened) close() {
	for _, closer := range slices.Backward(o.closers) {
		closer()
	}
	o.closers = nil
}

var errNotAFolder = errors.New("it is not a folder or a zip")

func (p place) enter(name string) (place, error) {
	inner := place{zips: p.zips, opened: p.opened}
	info, err := p.stat(name)
	switch {
	case err != nil:
	case info.IsDir() && p.path != "":
		inner.path = filepath.Join(p.path, name)
		inner.files = os.DirFS(inner.path)
	case info.IsDir():
		inner.files, err = fs.Sub(p.files, name)
	case isZip(name) && info.Mode().IsRegular():
		inner.zips++
		inner.files, err = p.openZip(name, info.Size())
	case isArchive(name):
		err = errors.New("only folders and zips can be read, so unpack it first")
	default:
		err = errNotAFolder
	}
	if err != nil && err != errNotAFolder {
		err = fmt.Errorf("%s is refused: %w", name, err)
	}
	return inner, err
}

func isZip(name string) bool {
	return strings.EqualFold(path.Ext(name), ".zip")
}

func isArchive(name string) bool {
	return isZip(name) ||
		slices.Contains([]string{".rar", ".7z", ".tar", ".gz", ".tgz"}, strings.ToLower(path.Ext(name)))
}

// stat bypasses fs.FS on disk, since that refuses names that are not UTF-8.
func (p place) stat(name string) (fs.FileInfo, error) {
	switch {
	case p.followsLinks:
		return os.Stat(filepath.Join(p.path, name))
	case p.path != "":
		return os.Lstat(filepath.Join(p.path, name))
	}
	return fs.Stat(p.files, name)
}

func (p place) isFolder(name string) bool {
	info, err := p.stat(name)
	return err == nil && info.IsDir()
}

func (p place) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		_, err := p.stat(name)
		return err == nil
	})
}

// names lists what is in a place, without what computers leave in folders.
func (p place) names() (names []string) {
	entries, _ := fs.ReadDir(p.files, ".")
	for _, entry := range entries {
		if !isLitter(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isLitter(name string) bool {
	litter := []string{"__MACOSX", "Thumbs.db", "desktop.ini", "node_modules", "__pycache__"}
	return strings.HasPrefix(name, ".") || slices.Contains(litter, name)
}

// openFile opens only an ordinary file.
func (p place) openFile(name string) (fs.File, error) {
	if info, err := p.stat(name); err != nil || !info.Mode().IsRegular() {
		return nil, fs.ErrNotExist
	}
	if p.path != "" {
		return os.Open(filepath.Join(p.path, name))
	}
	return p.files.Open(name)
}

// text returns the start of a file, or else nothing.
func (p place) text(name string) string {
	file, err := p.openFile(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	data, _ := io.ReadAll(prose.Decode(io.LimitReader(file, gosrc.MaxFile)))
	return string(data)
}

// gather puts some files in a temporary folder, under the names that their student gave them.
func (p place) gather(uploads []upload) (place, error) {
	dir, err := os.MkdirTemp("", "kata-")
	if err != nil {
		return p, err
	}
	p.closers = append(p.closers, func() { os.RemoveAll(dir) })
	files := gosrc.Files{}
	for _, u := range uploads[:min(len(uploads), 200)] {
		if info, err := p.stat(u.entry); err == nil && info.Size() <= gosrc.MaxFile && filepath.IsLocal(u.name) {
			files[u.name] = p.text(u.entry)
		}
	}
	return place{files: os.DirFS(dir), path: dir, opened: p.opened}, files.Write(dir)
}
