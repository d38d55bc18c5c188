package store

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
)

// tempPrefix begins the name of a file that is being written.
const tempPrefix = ".saving-"

// syncFolder makes a folder's entries survive a power cut. Tests stand in for it.
var syncFolder = func(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return nil // it may be written, but not read
	}
	defer folder.Close()
	err = folder.Sync()
	if runtime.GOOS == "windows" || errors.Is(err, syscall.EINVAL) || errors.Is(err, errors.ErrUnsupported) {
		return nil // not every system can do this
	}
	return err
}

// put writes a file in the data folder, for its owner's eyes only.
func put(path string, data []byte) error {
	if err := makeFolderFor(path); err != nil {
		return err
	}
	return Replace(path, data, 0o600)
}

// makeFolderFor makes whichever of the folders above a file are missing.
func makeFolderFor(path string) error {
	if path == "" {
		return ErrNoHome
	}
	folder := filepath.Dir(path)
	if _, err := os.Stat(folder); !errors.Is(err, fs.ErrNotExist) || folder == path {
		return nil // any other fault will show when the file is written
	}
	if err := makeFolderFor(folder); err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(folder))
}

// Replace writes a file so that, whenever the program or the power is cut off,
// it holds either all the old data or all the new. Once it returns, it is the new.
func Replace(path string, data []byte, perm fs.FileMode) error {
	const maxTries = 10
	err := writeAndRename(path, data, perm)
	for tries := 1; errors.Is(err, fs.ErrNotExist) && tries < maxTries; tries++ {
		err = writeAndRename(path, data, perm) // another run's Sweep took the temporary file
	}
	if err == nil {
		err = syncFolder(filepath.Dir(path))
	}
	if err != nil {
		// The cause is given with the file that was wanted, not the temporary one.
		if cause := errors.Unwrap(err); cause != nil {
			err = cause
		}
		return &fs.PathError{Op: "write", Path: path, Err: err}
	}
	return nil
}

func writeAndRename(path string, data []byte, perm fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPrefix+"*")
	if err != nil {
		return err
	}
	err = writeAndClose(temp, data, perm)
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
}

func writeAndClose(file *os.File, data []byte, perm fs.FileMode) error {
	defer file.Close() // for the early returns; closing twice does no harm
	if _, err := file.Write(data); err != nil {
		return err
	}
	file.Chmod(perm) // not every file system has permissions
	if err := file.Sync(); err != nil {
		return err
	}
	return file.Close()
}

// Sweep removes the temporary files that killed runs have left.
func (h Home) Sweep() {
	for _, folder := range []string{".", unfinished, finished} {
		for entry := range entriesOf(h.path(folder)) {
			if strings.HasPrefix(entry.Name(), tempPrefix) {
				os.Remove(filepath.Join(h.path(folder), entry.Name()))
			}
		}
	}
}

// isOrdinary reports whether a path leads to a file that can safely be read. To
// open a named pipe would be to wait for ever.
func isOrdinary(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}

// readOrdinary reads a file. Whatever else is there counts as absent.
func readOrdinary(path string) ([]byte, error) {
	if !isOrdinary(path) {
		return nil, fs.ErrNotExist
	}
	return os.ReadFile(path)
}

// isWritable reports whether a name in the data folder is an ordinary file, or can
// become one. It makes the folder if need be.
func (h Home) isWritable(name string) bool {
	if _, err := os.Lstat(h.path(name)); err == nil {
		return isOrdinary(h.path(name))
	}
	return makeFolderFor(h.path(name)) == nil
}

// unlessAbsent forgives a file for not being there yet.
func unlessAbsent(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return nil
	}
	return err
}

// entriesOf reads a folder a few entries at a time, in no order. One that cannot
// be read has none.
func entriesOf(path string) iter.Seq[fs.DirEntry] {
	return func(yield func(fs.DirEntry) bool) {
		if info, err := os.Stat(path); err != nil || !info.IsDir() {
			return
		}
		folder, err := os.Open(path)
		if err != nil {
			return
		}
		defer folder.Close()
		const batch = 16
		for err == nil {
			var entries []fs.DirEntry
			entries, err = folder.ReadDir(batch)
			for _, entry := range entries {
				if !yield(entry) {
					return
				}
			}
		}
	}
}
