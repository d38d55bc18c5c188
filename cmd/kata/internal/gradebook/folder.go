package gradebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// stateFile is kata's own copy of the marks. The files beside it are made afresh from that each
// time, so the teacher may do as they like with those.
const stateFile = ".kata/marks.json"

// Settings is what a folder remembers of the teacher's flags.
type Settings struct {
	Roster      string  `json:"roster,omitempty"` // the file's text
	Column      string  `json:"column,omitempty"`
	DesignOutOf float64 `json:"design_out_of,omitempty"`
	Brief       string  `json:"brief,omitempty"` // as in a course.BriefFile
}

// state is the JSON of the stateFile.
type state struct {
	Format int `json:"format"`
	Settings
	Written map[string]string `json:"written"`           // the checksum of each file, as kata left it
	Writing map[string]string `json:"writing,omitempty"` // the same, as it was about to, if it was stopped
	Marks   json.RawMessage   `json:"marks"`             // before the roster, and the teacher's part
}

// Folder is the folder of marks that --out names. With no path, it keeps nothing.
type Folder struct {
	Settings
	Earlier marks.Class

	dir     string
	written map[string]string
	teacher teachersFile

	copies string   // the folder for those of this run
	copied []string // the files that are in it
}

// Open reads a folder, which need not be there yet. What is given replaces what it remembers. It
// finds each mistake that it can, so that none is left until after the grading.
func Open(dir string, given Settings) (*Folder, error) {
	f := &Folder{dir: dir, copies: filepath.Join(dir, keptDir, time.Now().Format("2006-01-02 15.04.05.000"))}
	if dir != "" {
		if err := f.readState(); err != nil {
			return nil, err
		}
	}
	f.Settings.override(given)
	if err := f.checkRoster(); err != nil {
		return nil, fmt.Errorf("the roster: %w", err)
	}
	return f, f.readTeachersFile()
}

// Knows reports whether a name is that of a student on the roster, or of one who has been graded.
func (f *Folder) Knows(name string) bool {
	roster, _ := ParseRoster(f.Roster)
	return roster.membersLike(marks.Student{Name: name}) != nil || entry{name: name}.studentsIn(f.Earlier) != nil
}

// override replaces each setting for which another is given.
func (s *Settings) override(given Settings) {
	s.Roster = cmp.Or(given.Roster, s.Roster)
	s.Column = cmp.Or(given.Column, s.Column)
	s.Brief = cmp.Or(given.Brief, s.Brief)
	s.DesignOutOf = cmp.Or(given.DesignOutOf, s.DesignOutOf, UsualDesignOutOf)
}

func (s Settings) checkRoster() error {
	if s.Roster == "" {
		return nil
	}
	roster, err := ParseRoster(s.Roster)
	if err != nil {
		return err
	}
	_, err = roster.assignmentNamed(s.Column)
	return err
}

// readState reads the stateFile. If there is none, it reads the marks that an older kata left.
func (f *Folder) readState() error {
	path := filepath.Join(f.dir, stateFile)
	s := state{Format: 1, Written: map[string]string{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		path = filepath.Join(f.dir, handin.MarksFile)
		if s.Marks, err = os.ReadFile(path); errors.Is(err, fs.ErrNotExist) {
			return nil
		}
	} else if err == nil {
		err = json.Unmarshal(data, &s)
	}
	if err == nil && s.Format != 1 {
		err = errors.New("a newer kata wrote it")
	}
	var earlier marks.Class
	if err == nil {
		earlier, err = marks.Read(s.Marks)
	}
	if err != nil {
		return fmt.Errorf("the earlier marks in %s cannot be read, so give --out another folder: %w", path, err)
	}
	for name, checksum := range s.Writing {
		if data, _ := os.ReadFile(filepath.Join(f.dir, name)); checksumOf(string(data)) == checksum {
			s.Written[name] = checksum
		}
	}
	f.Settings, f.written = s.Settings, s.Written
	f.Earlier = withoutAdditions(earlier)
	return nil
}

// withoutAdditions undoes what a roster and the teacher's file add, which they will again.
func withoutAdditions(c marks.Class) marks.Class {
	all := c.Students
	c.Students = nil
	for _, s := range all {
		s.Teacher, s.HandIn.Unmatched = marks.Teacher{}, false
		if s.Status != marks.Missing {
			c.Students = append(c.Students, s)
		}
	}
	return c
}

func (f *Folder) readTeachersFile() (err error) {
	path := filepath.Join(f.dir, TeachersFile)
	text := ""
	if f.dir != "" {
		text, err = ReadText(path)
	}
	if err == nil || errors.Is(err, fs.ErrNotExist) {
		f.teacher, err = parseTeachersFile(text, f.DesignOutOf)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}

// Result is the marks as they now stand.
type Result struct {
	Class marks.Class
	Notes []string // for the teacher
}

// Add puts some new marks with the earlier ones, and writes every file. Even if it fails, the result
// has all the marks that it could. It may be called again and again, as a grading goes on.
func (f *Folder) Add(later marks.Class) (r Result, err error) {
	if f.dir != "" {
		unlock := f.lockAndReread()
		defer unlock()
	}
	own := f.Earlier.With(later)
	saved, _ := json.Marshal(own)
	marksChange := changesAMark(f.Earlier, own)
	r.Class = own
	roster, _ := ParseRoster(f.Roster)
	if f.Roster != "" {
		r.Class = roster.Match(own)
	}
	if err = f.readTeachersFile(); err == nil {
		err = f.addTeachersFile(&r)
	}
	r.Class.WorkOutTotals()
	r.noteWhoIsUnmatched()
	if f.dir == "" {
		return r, err
	}
	files, formsErr := formsOf(r.Class, f.dir)
	if f.Roster != "" && err == nil { // one that lacks some of the teacher's marks must not be uploaded
		var notes []string
		files["gradebook.csv"], notes, err = roster.Export(r.Class, f.Column)
		r.Notes = append(r.Notes, notes...)
	}
	return r, errors.Join(err, formsErr, f.write(&r, files, saved, marksChange))
}

// addTeachersFile puts what the teacher has written into the marks, and then gives that file any new rows.
func (f *Folder) addTeachersFile(r *Result) error {
	notes, partnersErr := joinPartners(&r.Class, f.teacher.entries, f.Roster != "")
	r.Notes = append(r.Notes, notes...)
	if err := errors.Join(partnersErr, addTeachersPart(&r.Class, f.teacher.entries)); err != nil {
		return fmt.Errorf("%s: %w", TeachersFile, err)
	}
	path := filepath.Join(f.dir, TeachersFile)
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	if text := f.teacher.extended(r.Class); f.dir != "" && text != "" && replace(path, text) != nil {
		r.Notes = append(r.Notes, TeachersFile+" could not be given its new rows. Close it, and grade again.")
	}
	return nil
}

func (r *Result) noteWhoIsUnmatched() {
	var missing, unmatched []string
	for _, s := range r.Class.Students {
		if s.Status == marks.Missing {
			missing = append(missing, s.Name)
		} else if s.HandIn.Unmatched {
			unmatched = append(unmatched, s.Name)
		}
	}
	for _, note := range noteOf("No hand-in is matched to", missing) {
		r.Notes = append(r.Notes, note+" For one who worked with others, fill in partner in "+TeachersFile+".")
	}
	r.Notes = append(r.Notes, noteOf("Not matched to the roster", unmatched)...)
}

// noteOf returns a note, unless it would name nobody.
func noteOf(words string, names []string) []string {
	if names == nil {
		return nil
	}
	return []string{words + ": " + strings.Join(names, "; ") + "."}
}

// lockAndReread allows for a colleague who has graded into the same folder meanwhile.
func (f *Folder) lockAndReread() (unlock func() error) {
	path := filepath.Join(f.dir, filepath.Dir(stateFile), "lock")
	os.MkdirAll(filepath.Dir(path), 0o755) // if that fails, so does saving the state, which reports it
	lock := flock.New(path)
	lock.Lock() // some shared drives have no locks, and that must not lose the marks
	ours := f.Settings
	f.readState() // if that fails, what was read before still stands
	f.Settings.override(ours)
	return lock.Unlock
}

func changesAMark(before, after marks.Class) bool {
	before.WorkOutTotals()
	for i, s := range before.Students {
		if now := after.Students[i].Total; s.Total != nil && (now == nil || *now != *s.Total) {
			return true
		}
	}
	return false
}

func formsOf(c marks.Class, dir string) (files gosrc.Files, err error) {
	files = gosrc.Files{}
	for name, write := range map[string]func(io.Writer) error{
		"marks.csv": c.WriteCSV, handin.MarksFile: c.WriteJSON, "marks.xlsx": c.WriteExcel,
		"evidence.csv": c.WriteEvidence, "report.html": func(out io.Writer) error { return c.WriteReport(out, dir) },
	} {
		var data bytes.Buffer
		if formErr := write(&data); formErr == nil {
			files[name] = data.String()
		} else {
			err = errors.Join(err, formErr)
		}
	}
	for name, page := range c.Feedback() {
		files["feedback/"+name] = page
	}
	return files, err
}

// keptDir holds a copy of each file that was about to be lost, in a folder for each run.
const keptDir = "earlier"

func checksumOf(text string) string {
	return gosrc.Checksum("", text)
}

// write saves the marks first, since every other file can be made again from those. Each file is
// tried, so that one which is open in Excel does not hold up the rest.
func (f *Folder) write(r *Result, files gosrc.Files, saved []byte, marksChange bool) error {
	s := state{Format: 1, Settings: f.Settings, Written: map[string]string{}, Marks: saved}
	maps.Copy(s.Written, f.written)
	s.Writing = map[string]string{}
	for name, text := range files {
		s.Writing[name] = checksumOf(text)
	}
	if err := f.saveState(s); err != nil {
		return err
	}
	var errs []error
	stale := slices.DeleteFunc(slices.Sorted(maps.Keys(f.written)), func(name string) bool {
		return files[name] != "" || !filepath.IsLocal(name)
	})
	for _, name := range append(files.Names(), stale...) {
		path := filepath.Join(f.dir, name)
		old, err := os.ReadFile(path)
		isEdited := checksumOf(string(old)) != f.written[name]
		losesAMark := name == "marks.csv" && marksChange && !slices.Contains(f.copied, name)
		isSame := err == nil && string(old) == files[name] && len(old) > 0
		if err == nil && !isSame && (isEdited || losesAMark) {
			err = f.keepCopy(name, string(old))
		}
		if err == nil && !isSame || errors.Is(err, fs.ErrNotExist) {
			err = replace(path, files[name])
		}
		if err == nil {
			s.Written[name] = checksumOf(files[name])
		}
		errs = append(errs, err)
	}
	const maxNamed = 5
	named := f.copied
	if len(named) > maxNamed {
		named = slices.Concat(named[:maxNamed], []string{"and more"})
	}
	r.Notes = append(r.Notes, noteOf("Copies of what was replaced are in "+prose.Plain(f.copies), named)...)
	s.Writing = nil
	return errors.Join(append(errs, f.saveState(s))...)
}

// keepCopy never replaces a copy, though a file may be edited twice in one run.
func (f *Folder) keepCopy(name, text string) error {
	for slices.Contains(f.copied, name) {
		name += ".later"
	}
	f.copied = append(f.copied, name)
	return gosrc.WriteFile(f.copies, name, text)
}

func (f *Folder) saveState(s state) error {
	data, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return replace(filepath.Join(f.dir, stateFile), string(data))
}

// replace leaves the old file or the new one, even if it is stopped. With no text it leaves none.
func replace(path, text string) error {
	if text == "" {
		if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	if err := gosrc.WriteFile(filepath.Dir(path), filepath.Base(path)+".new", text); err != nil {
		return err
	}
	defer os.Remove(path + ".new")
	return os.Rename(path+".new", path)
}
