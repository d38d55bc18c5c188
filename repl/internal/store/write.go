package store

import (
	"cmp"
	"errors"
	"io/fs"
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
	err := writeAndRename(path, data, perm)
	for tries := 1; errors.Is(err, fs.ErrNotExist) && tries < 10; tries++ {
		err = writeAndRename(path, data, perm) // another run's Sweep took the temporary file
	}
	if err == nil {
		err = syncFolder(filepath.Dir(path))
	}
	if err != nil {
		// The cause is given with the file that was wanted, not the temporary one.
		return &fs.PathError{Op: "write", Path: path, Err: cmp.Or(errors.Unwrap(err), err)}
	}
	return nil
}

func writeAndRename(path string, data []byte, perm fs.FileMode) error {
	temp, err := os.CreateTemp(filepath.Dir(path), tempPrefix+"*")
	if err != nil {
		return err
	}
	_, err = temp.Write(data)
	temp.Chmod(perm) // not every file system has permissions
	err = cmp.Or(err, temp.Sync(), temp.Close())
	if err == nil {
		err = os.Rename(temp.Name(), path)
	}
	if err != nil {
		os.Remove(temp.Name())
	}
	return err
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
