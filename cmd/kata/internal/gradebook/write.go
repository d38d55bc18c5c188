package gradebook

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/rules/prose"
)

// keptDir holds a copy of each file that was about to be lost, in a folder for each run.
const keptDir = "earlier"

func checksumOf(text string) string {
	return gosrc.Files{"": text}.Checksum()
}

// write saves the marks first, since every other file can be made again from those. Each file is
// tried, so that one which is open in Excel does not hold up the rest.
func (f *Folder) write(r *Result, files gosrc.Files, saved []byte, marksChange bool) error {
	s := state{Format: 1, Settings: f.Settings, Written: map[string]string{}, Marks: saved}
	maps.Copy(s.Written, f.written)
	if err := f.saveState(s); err != nil {
		return err
	}
	copies := filepath.Join(f.dir, keptDir, time.Now().Format("2006-01-02 15.04.05.000"))
	var kept []string
	var errs []error
	stale := slices.DeleteFunc(slices.Sorted(maps.Keys(f.written)), func(name string) bool {
		return files[name] != "" || !filepath.IsLocal(name)
	})
	for _, name := range append(files.Names(), stale...) {
		path := filepath.Join(f.dir, name)
		old, err := os.ReadFile(path)
		isChanged := checksumOf(string(old)) != f.written[name] || name == "marks.csv" && marksChange
		if err == nil && isChanged && string(old) != files[name] {
			err = gosrc.Files{name: string(old)}.Write(copies)
			kept = append(kept, prose.Plain(name))
		}
		if err == nil || errors.Is(err, fs.ErrNotExist) {
			err = replace(path, files[name])
		}
		if err == nil {
			s.Written[name] = checksumOf(files[name])
		}
		errs = append(errs, err)
	}
	if len(kept) > 5 {
		kept = append(kept[:5], "and more")
	}
	r.note("Copies of what was replaced are in "+prose.Plain(copies), kept)
	if _, err := os.Lstat(filepath.Join(f.dir, TeachersFile)); errors.Is(err, fs.ErrNotExist) {
		errs = append(errs, replace(filepath.Join(f.dir, TeachersFile), startTeachersFile(r.Class)))
	}
	return errors.Join(append(errs, f.saveState(s))...)
}

func (f *Folder) saveState(s state) error {
	data, err := json.Marshal(s)
	return cmp.Or(err, replace(filepath.Join(f.dir, stateFile), string(data)))
}

// replace leaves the old file or the new one, even if it is stopped. With no text it leaves none.
func replace(path, text string) error {
	if text == "" {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := (gosrc.Files{filepath.Base(path) + ".new": text}).Write(filepath.Dir(path)); err != nil {
		return err
	}
	defer os.Remove(path + ".new")
	return os.Rename(path+".new", path)
}
