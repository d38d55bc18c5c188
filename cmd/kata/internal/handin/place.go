package handin

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/prose"
	"github.com/battleship/battleship/rules/prose/utf"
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
	finder  Finder
	closers []func()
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
		if !isJunk(entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

func isJunk(name string) bool {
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
	data, _ := io.ReadAll(utf.Decode(io.LimitReader(file, gosrc.MaxFile)))
	return string(data)
}

// gather puts some files in a temporary folder, under the names that their student gave them.
func (p place) gather(uploads []upload) (place, error) {
	dir, err := os.MkdirTemp(p.finder.TempDir, "kata-")
	if err != nil {
		return p, err
	}
	p.closers = append(p.closers, func() { os.RemoveAll(dir) })
	files := gosrc.Files{}
	const maxFiles = 200
	for _, u := range uploads[:min(len(uploads), maxFiles)] {
		if info, err := p.stat(u.entry); err == nil && info.Size() <= gosrc.MaxFile && filepath.IsLocal(u.name) {
			files[u.name] = p.text(u.entry)
		}
	}
	return place{files: os.DirFS(dir), path: dir, opened: p.opened}, files.Write(dir)
}

// Limits on a zip that is inside another. One on disk has none, since only what is wanted is read.
const (
	maxInnerZip = 1 << 30
	maxEntries  = 200_000
	maxNesting  = 3
)

var errPacking = errors.New("it has a password, or is compressed in a way that kata cannot read, so unpack it first")

func (p place) openZip(name string, size int64) (fs.FS, error) {
	file, err := p.zipOnDisk(name, size)
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(file, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errors.New("it is damaged, or is not a zip")
	}
	if p.zips > 0 && len(archive.File) > maxEntries {
		return nil, errors.New("it holds more than 200,000 files")
	}
	for _, file := range archive.File {
		file.Name = nameIn(file, p.finder.Encoding)
		if isEncrypted(file) {
			const unknownMethod = 99
			file.Method = unknownMethod // so that reading it fails with zip.ErrAlgorithm
		}
	}
	// Such a file could pass for a part of another student's work.
	archive.File = slices.DeleteFunc(archive.File, func(file *zip.File) bool {
		return slices.Contains(strings.Split(file.Name, "/"), "..")
	})
	return archive, nil
}

func isEncrypted(file *zip.File) bool {
	const encryptedFlag = 1
	return file.Flags&encryptedFlag != 0
}

// zipOnDisk opens a zip's file. One that is inside another is copied to a temporary file, since a zip is read
// from its end.
func (p place) zipOnDisk(name string, size int64) (*os.File, error) {
	switch {
	case p.zips == maxNesting:
		return nil, errors.New("it is inside three other zips")
	case p.path != "":
		file, err := os.Open(filepath.Join(p.path, name))
		p.closers = append(p.closers, func() { file.Close() })
		return file, err
	case size > maxInnerZip:
		return nil, errors.New("it is over 1 GB")
	}
	packed, err := p.files.Open(name)
	if errors.Is(err, zip.ErrAlgorithm) {
		return nil, errPacking
	}
	if err != nil {
		return nil, err
	}
	defer packed.Close()
	file, err := os.CreateTemp(p.finder.TempDir, "kata-")
	if err != nil {
		return nil, err
	}
	p.closers = append(p.closers, func() { os.Remove(file.Name()) }, func() { file.Close() })
	_, err = io.Copy(file, packed)
	return file, err
}

// ParseEncoding reads a name such as cp850, windows-1252 or shift_jis.
func ParseEncoding(name string) (encoding.Encoding, error) {
	if found, _ := ianaindex.IANA.Encoding(strings.TrimSpace(name)); found != nil {
		return found, nil
	}
	found, err := htmlindex.Get(name)
	if err != nil {
		return nil, fmt.Errorf("%s is not an encoding such as cp437, cp850, windows-1252, shift_jis or gbk",
			prose.QuoteLong(name))
	}
	return found, nil
}

// nameIn returns a file's name in UTF-8, with slashes. A zip need not say what encoding its names
// are in. If neither it nor the teacher does, the bytes that are not English are shown as %9B.
func nameIn(file *zip.File, given encoding.Encoding) string {
	name := file.Name
	unicode := unicodeName(file)
	switch {
	case unicode != "":
		name = unicode
	case utf8.ValidString(name):
	case given != nil:
		name, _ = given.NewDecoder().String(name)
	default:
		name = withBytesShown(name)
	}
	return strings.ReplaceAll(name, `\`, "/")
}

func withBytesShown(name string) (shown string) {
	for i := range len(name) {
		endsALetter := name[i] == '\\' && i > 0 && name[i-1] >= utf8.RuneSelf // as it may in Shift JIS
		if name[i] >= utf8.RuneSelf || endsALetter {
			shown += fmt.Sprintf("%%%02X", name[i])
		} else {
			shown += name[i : i+1]
		}
	}
	return shown
}

var hasBytesShown = regexp.MustCompile(`%[89A-F][0-9A-F]`).MatchString

const ambiguousNote = "the zip does not say what encoding this name is in: " +
	"give --zip-encoding, such as cp850 or shift_jis"

// unicodeName returns the name in Info-ZIP's extra field for UTF-8, unless the file has been renamed since.
func unicodeName(file *zip.File) string {
	const unicodePath = 0x7075
	for extra := file.Extra; len(extra) >= 4; {
		tag, size := binary.LittleEndian.Uint16(extra), int(binary.LittleEndian.Uint16(extra[2:]))
		field := extra[4:min(len(extra), 4+size)]
		if tag == unicodePath && len(field) > 5 && utf8.Valid(field[5:]) &&
			binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(file.Name)) {
			return string(field[5:])
		}
		extra = extra[4+len(field):]
	}
	return ""
}
