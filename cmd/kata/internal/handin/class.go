package handin

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/rules/prose"
)

// Finder says how to look for hand-ins.
type Finder struct {
	Dir      string            // that paths are relative to
	Track    course.Track      // if the teacher has said
	Encoding encoding.Encoding // of the names in zips that do not say
	IsOne    bool              // all that is in a path is one student's
}

// Class is what was found. It must be closed once the work has been read.
type Class struct {
	HandIns []HandIn
	Skipped []string // files that were not taken for anybody's work

	opened []*opened
}

// Close closes its zips.
func (c *Class) Close() {
	for _, o := range c.opened {
		o.close()
	}
}

// MarksFile is how a folder of marks is known, so that it is not taken for a student's.
const MarksFile = "marks.json"

// Find returns a hand-in for each student at some paths. A path may be a folder or a zip, of one
// student or of many, or a pattern that the shell left alone.
func (f Finder) Find(paths []string) *Class {
	class := &Class{}
	paths = expand(f.Dir, paths)
	var parents []string
	entries := map[string][]string{}
	for _, given := range paths {
		parent, name := filepath.Split(resolve(f.Dir, given))
		if entries[parent] == nil {
			parents = append(parents, parent)
		}
		entries[parent] = append(entries[parent], name)
	}
	for _, parent := range parents {
		p := onDisk(parent)
		p.encoding, p.followsLinks = f.Encoding, true
		class.opened = append(class.opened, p.opened)
		d := downloadIn(p, filepath.Base(parent))
		if len(paths) > 1 || f.IsOne || !f.addIfClass(class, d, entries[parent][0], 0) {
			f.addStudents(class, d, entries[parent])
		}
	}
	tellNamesakesApart(class.HandIns, f.Dir)
	return class
}

func resolve(dir, path string) string {
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	full, _ := filepath.Abs(path)
	return full
}

// expand does what the shell of Windows does not.
func expand(dir string, patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(resolve(dir, pattern))
		matches = slices.DeleteFunc(matches, func(path string) bool { return isLitter(filepath.Base(path)) })
		if _, err := os.Lstat(resolve(dir, pattern)); err == nil || len(matches) == 0 {
			matches = []string{pattern}
		}
		paths = append(paths, matches...)
	}
	return paths
}

var usualClassName = regexp.MustCompile(`(?i)class|submissions|students|hand-?ins`)

// addIfClass adds the students in an entry, unless it is one student's. It looks inside a folder
// that only wraps another.
func (f Finder) addIfClass(class *Class, parent download, name string, depth int) bool {
	if system := parent.uploadsOf(name)[0].System; system != "" && system != GitHub || depth > maxDepth {
		return false
	}
	p, err := parent.enter(name)
	if err != nil {
		return false
	}
	d := downloadIn(p, strings.TrimSuffix(name, ".zip"))
	names := p.names()
	isNamedBySystem := func(entry string) bool {
		system := d.uploadsOf(entry)[0].System
		return system != "" && system != GitHub
	}
	holders := slices.DeleteFunc(slices.Clone(names), func(entry string) bool {
		return !p.isFolder(entry) && !isArchive(entry) || isMarks(p, entry)
	})
	switch {
	case slices.ContainsFunc(names, isNamedBySystem) && course.TrackOf(p.files) == "":
	case trackIn(p, f.Track) != "":
		return false
	case len(holders) == 1 && f.addIfClass(class, d, holders[0], depth+1):
		return true
	case len(holders) < 2 && d.prefix == "" && !(usualClassName.MatchString(name) && depth == 0 && len(names) > 0):
		return false
	}
	f.addStudents(class, d, names)
	return true
}

func isMarks(p place, name string) bool {
	return p.isFolder(name) && p.has(name+"/"+MarksFile)
}

var teachersFile = regexp.MustCompile(`(?i)\.(csv|tsv|xlsx?|ods|md|json|ya?ml|sh)$|^(readme|roster|brief|index)\b`)

// addStudents groups some entries by who handed them in.
func (f Finder) addStudents(class *Class, d download, entries []string) {
	var people []string
	uploads := map[string][]upload{}
	for _, entry := range entries {
		for _, u := range d.uploadsOf(entry) {
			isTeachers := isMarks(d.place, entry) || !d.isFolder(entry) && teachersFile.MatchString(entry)
			if u.System == "" && len(entries) > 1 && isTeachers {
				if entry != gradescopeMetadata {
					class.Skipped = append(class.Skipped, prose.Plain(entry))
				}
				continue
			}
			who := string(u.System) + "\n" + u.ID
			if u.ID == "" || u.System == Canvas { // a date in a plain name can pass for Canvas's numbers
				who += "\n" + u.Name
			}
			if uploads[who] == nil {
				people = append(people, who)
			}
			uploads[who] = append(uploads[who], u)
		}
	}
	for _, who := range people {
		for _, h := range f.handInsOf(d.place, uploads[who]) {
			h.Name = cmp.Or(norm.NFC.String(prose.Plain(h.Name)), "?")
			h.ID = prose.Plain(h.ID)
			if hasBytesShown(h.Name) {
				h.Notes = append(h.Notes, ambiguousNote)
			}
			class.HandIns = append(class.HandIns, h)
		}
	}
}

// tellNamesakesApart names by their paths any who have nothing else to be known by.
func tellNamesakesApart(all []HandIn, dir string) {
	names, ids := map[string]int{}, map[string]int{}
	for _, h := range all {
		ids[h.ID]++
	}
	for i, h := range all {
		if ids[h.ID] > 1 && slices.ContainsFunc(all, func(o HandIn) bool { return o.ID == h.ID && o.Name != h.Name }) {
			all[i].Person = Person{Name: h.Name, Aliases: h.Aliases}
		}
		names[h.Name+"\n"+all[i].ID]++
	}
	for i, h := range all {
		if names[h.Name+"\n"+h.ID] > 1 {
			folder, err := filepath.Rel(resolve(dir, "."), h.from.path)
			if err != nil || strings.HasPrefix(folder, "..") {
				folder = h.from.path
			}
			all[i].Person = Person{Name: prose.Plain(path.Join(filepath.ToSlash(folder), h.Name))}
		}
	}
}
