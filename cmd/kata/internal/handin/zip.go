package handin

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

// Limits on a zip. It is judged by its own table of contents, which package zip holds
// it to, so a refusal costs no unpacking.
const (
	maxUnpacked = 256 << 20
	maxEntries  = 100_000
	maxNesting  = 2 // a student's zip in the class's
)

var errTooLarge = errors.New("it unpacks to more than 256 MB")

func isZip(name string) bool {
	return strings.EqualFold(path.Ext(name), ".zip")
}

func (p place) openZip(name string, size int64) (fs.FS, error) {
	if p.zips == maxNesting {
		return nil, errors.New("it is a zip in a zip in a zip")
	}
	if size > maxUnpacked {
		return nil, errTooLarge
	}
	data, err := p.readFile(name)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is damaged, or is not a zip")
	}
	return archive, vet(archive)
}

func (p place) readFile(name string) ([]byte, error) {
	if p.path != "" {
		return os.ReadFile(filepath.Join(p.path, name))
	}
	return fs.ReadFile(p.files, name)
}

// vet refuses a zip that is not safe to take, and mends the names in one that is.
func vet(archive *zip.Reader) error {
	if len(archive.File) > maxEntries {
		return errors.New("it holds more than 100,000 files")
	}
	left := uint64(maxUnpacked)
	for _, file := range archive.File {
		if !utf8.ValidString(file.Name) {
			// The format's own code page, which Windows still writes.
			file.Name, _ = charmap.CodePage437.NewDecoder().String(file.Name)
		}
		file.Name = strings.ReplaceAll(file.Name, `\`, "/")
		const encrypted = 1
		switch {
		case escapes(file.Name):
			return fmt.Errorf("%.80q would land outside its folder", file.Name)
		case file.Mode()&fs.ModeSymlink != 0:
			return fmt.Errorf("%.80q is a link", file.Name)
		case file.Flags&encrypted != 0:
			return errors.New("it has a password")
		case file.UncompressedSize64 > left:
			return errTooLarge
		}
		left -= file.UncompressedSize64
	}
	return nil
}

func escapes(name string) bool {
	hasDrive := strings.Index(name, ":") == 1
	return path.IsAbs(name) || hasDrive || slices.Contains(strings.Split(name, "/"), "..")
}
