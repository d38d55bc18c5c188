package gradebook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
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
	Written map[string]string `json:"written"` // the checksum of each file, as kata left it
	Marks   json.RawMessage   `json:"marks"`   // before the roster, and the teacher's part
}

// Folder is the one that --out names. With no path, it keeps nothing.
type Folder struct {
	Settings
	Earlier marks.Class

	dir     string
	written map[string]string
	entries []entry
}

// Open reads a folder, which need not be there yet. What is given replaces what it remembers. It
// finds each mistake that it can, so that none is left until after the grading.
func Open(dir string, given Settings) (*Folder, error) {
	f := &Folder{dir: dir}
	if dir != "" {
		if err := f.readState(); err != nil {
			return nil, err
		}
	}
	f.Roster, f.Column = cmp.Or(given.Roster, f.Roster), cmp.Or(given.Column, f.Column)
	f.DesignOutOf, f.Brief = cmp.Or(given.DesignOutOf, f.DesignOutOf, UsualDesignOutOf), cmp.Or(given.Brief, f.Brief)
	if f.Roster != "" {
		roster, err := ParseRoster(f.Roster)
		if err == nil {
			_, err = roster.assignmentNamed(f.Column)
		}
		if err != nil {
			return nil, fmt.Errorf("the roster: %w", err)
		}
	}
	return f, f.readTeachersFile()
}

// readState takes the marks that an older kata left, if it has no copy of its own.
func (f *Folder) readState() error {
	path := filepath.Join(f.dir, stateFile)
	s := state{Format: 1}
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
	if err == nil {
		f.Earlier, err = marks.Read(s.Marks)
	}
	if err != nil {
		return fmt.Errorf("the earlier marks in %s cannot be read, so give --out another folder: %w", path, err)
	}
	f.Settings, f.written = s.Settings, s.Written
	f.Earlier = withoutAdditions(f.Earlier)
	return nil
}

// withoutAdditions undoes what a roster and the teacher's file add, which they will again.
func withoutAdditions(c marks.Class) marks.Class {
	all := c.Students
	c.Students = nil
	for _, s := range all {
		if s.Teacher = (marks.Teacher{}); s.Status != marks.Missing {
			c.Students = append(c.Students, s)
		}
	}
	return c
}

func (f *Folder) readTeachersFile() error {
	path := filepath.Join(f.dir, TeachersFile)
	text, err := ReadText(path)
	if f.dir == "" || errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err == nil {
		f.entries, err = parseTeachersFile(text, f.DesignOutOf)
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
// has all the marks that it could.
func (f *Folder) Add(later marks.Class) (r Result, err error) {
	if f.dir != "" {
		unlock, err := f.lockAndReread()
		if err != nil {
			return Result{Class: later}, err
		}
		defer unlock()
	}
	own := f.Earlier.With(later)
	saved, _ := json.Marshal(own)
	r.Class = own
	var roster Roster
	if f.Roster != "" {
		roster, _ = ParseRoster(f.Roster)
		m := roster.Match(own)
		r.Class = m.Class
		r.note("No hand-in is matched to", m.Missing)
		r.note("Not matched to the roster", m.Unmatched)
	}
	if err = addTeachersPart(&r.Class, f.entries); err != nil {
		err = fmt.Errorf("%s: %w", TeachersFile, err)
	}
	if f.dir == "" {
		return r, err
	}
	files, formsErr := formsOf(r.Class)
	if f.Roster != "" && err == nil { // one that lacks some of the teacher's marks must not be uploaded
		var notes []string
		files["gradebook.csv"], notes, err = roster.Export(r.Class, f.Column)
		r.Notes = append(r.Notes, notes...)
	}
	return r, errors.Join(err, formsErr, f.write(&r, files, saved, changesAMark(f.Earlier, own)))
}

func (r *Result) note(words string, names []string) {
	if names != nil {
		r.Notes = append(r.Notes, words+": "+strings.Join(names, "; ")+".")
	}
}

// lockAndReread allows for a colleague who has graded into the same folder meanwhile.
func (f *Folder) lockAndReread() (unlock func() error, err error) {
	path := filepath.Join(f.dir, filepath.Dir(stateFile), "lock")
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	lock.Lock() // some shared drives have no locks, and that must not lose the marks
	if again, err := Open(f.dir, f.Settings); err == nil {
		*f = *again
	}
	return lock.Unlock, nil
}

func changesAMark(before, after marks.Class) bool {
	before.Settle()
	for i, s := range before.Students {
		if now := after.Students[i].Total; s.Total != nil && (now == nil || *now != *s.Total) {
			return true
		}
	}
	return false
}

func formsOf(c marks.Class) (files gosrc.Files, err error) {
	files = gosrc.Files{}
	for name, write := range map[string]func(io.Writer) error{
		"marks.csv": c.WriteCSV, handin.MarksFile: c.WriteJSON, "marks.xlsx": c.WriteExcel,
		"evidence.csv": c.WriteEvidence, "report.html": c.WriteReport,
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
