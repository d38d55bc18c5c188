package handin

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding"
	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/rules/prose"
)

// Finder says how to look for hand-ins.
type Finder struct {
	Dir      string            // that paths are relative to
	Track    course.Track      // if the teacher has said
	Encoding encoding.Encoding // of the names in zips that do not say
	IsOne    bool              // all that is in a path is one student's

	IsStudent func(name string) bool // if any are known already
	Out       string                 // the whole path of the folder for the marks, which may have none yet
	TempDir   string                 // for what must be unpacked, if not the system's
}

// Class is the hand-ins that were found. It must be closed once the work has been read.
type Class struct {
	HandIns []HandIn
	Skipped []string // files that were not taken for anybody's work

	opened *opened
}

// Close closes the zips that were opened to find the class.
func (c *Class) Close() {
	c.opened.close()
}

// MarksFile is how a folder of marks is known, so that it is not taken for a student's.
const MarksFile = "marks.json"

// Find returns a hand-in for each student at some paths. A path may be a folder or a zip, of one
// student or of many, or a pattern that the shell left alone.
func (f Finder) Find(paths []string) *Class {
	class := &Class{opened: &opened{finder: f}}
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
		p.opened, p.followsLinks = class.opened, true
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

// expand replaces each pattern with the paths that match it, which the shell of Windows does not do.
func expand(dir string, patterns []string) (paths []string) {
	for _, pattern := range patterns {
		matches, _ := filepath.Glob(resolve(dir, pattern))
		matches = slices.DeleteFunc(matches, func(path string) bool { return isJunk(filepath.Base(path)) })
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
	if parent.isNamedBySystem(name) || depth > maxDepth {
		return false
	}
	p, err := parent.enter(name)
	if err != nil {
		return false
	}
	d := downloadIn(p, strings.TrimSuffix(name, ".zip"))
	names := p.names()
	holders := slices.DeleteFunc(slices.Clone(names), func(entry string) bool {
		return !p.isFolder(entry) && !isArchive(entry) || isMarks(p, entry)
	})
	switch {
	case slices.ContainsFunc(names, d.isNamedBySystem) && course.TrackOf(p.files) == "":
	case trackIn(p, f.Track) != "":
		return false
	case len(holders) == 1 && f.addIfClass(class, d, holders[0], depth+1):
		return true
	case len(holders) == 1 && !p.has(".git") && f.isClassOfOne(name, holders[0], depth):
	case len(holders) < 2 && d.prefix == "" && !(usualClassName.MatchString(name) && depth == 0 && len(names) > 0):
		return false
	}
	f.addStudents(class, d, names)
	return true
}

var usualProjectName = regexp.MustCompile(`(?i)battle|ship|game|kata|proj|work|code|lesson|assign|submi|week|final|` +
	`^(my\b|mine|src|main|master|repo|app|hw|lab|go$|ruby$|python|js$|java|v?\d$)`)

// isClassOfOne tells week1/Ann from Ann/week1. A zip of one folder is nearly always a student's own.
func (f Finder) isClassOfOne(outer, inner string, depth int) bool {
	isKnown := func(name string) bool { return f.IsStudent != nil && f.IsStudent(strings.TrimSuffix(name, ".zip")) }
	if isKnown(outer) || isKnown(inner) {
		return !isKnown(outer)
	}
	return !usualProjectName.MatchString(inner) && (depth == 0 && !isZip(outer) || usualClassName.MatchString(outer))
}

func isMarks(p place, name string) bool {
	isOut := p.path != "" && filepath.Join(p.path, name) == p.finder.Out
	return isOut || p.isFolder(name) && p.has(name+"/"+MarksFile)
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
			if u.ID == "" || u.System == Canvas || u.System == Moodle { // whose numbers may be a date's or a group's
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

// attempt is a workspace that a student handed in, or a zip that may hold one but cannot be read.
type attempt struct {
	work
	track    course.Track
	brief    string
	modified time.Time
	upload   upload // that it is in
}

func (a attempt) String() string {
	if a.loose != nil {
		return "the files that came one by one"
	}
	if a.upload.System == Canvas || a.upload.System == Blackboard { // whose own part of a name is long
		return prose.Plain(path.Join(append([]string{a.upload.name}, a.route[1:]...)...))
	}
	return prose.Plain(path.Join(a.route...))
}

// handInsOf returns one hand-in, of the latest attempt. There are more only for a plain folder
// whose workspaces seem to be several people's.
func (f Finder) handInsOf(p place, uploads []upload) (all []HandIn) {
	slices.SortStableFunc(uploads, func(a, b upload) int { return cmp.Compare(a.attempt, b.attempt) })
	latest := uploads[len(uploads)-1]
	attempts := f.attemptsIn(p, uploads)
	if len(attempts) == 0 {
		nothing := work{from: p, gitAt: noRepository, fault: nothingIn(p, uploads)}
		return []HandIn{{Person: latest.Person, work: nothing}}
	}
	if latest.System == "" && !f.IsOne && !areVersions(attempts) {
		for _, a := range attempts {
			h := handInOf(p, a)
			h.Name = path.Join(h.Name, strings.TrimSuffix(a.route[min(1, len(a.route)-1)], ".zip"))
			all = append(all, h)
		}
		return all
	}
	slices.SortStableFunc(attempts, func(a, b attempt) int {
		return cmp.Or(cmp.Compare(a.upload.attempt, b.upload.attempt), a.modified.Compare(b.modified))
	})
	chosen := attempts[len(attempts)-1]
	h := handInOf(p, chosen)
	if len(attempts) > 1 {
		h.Notes = append(h.Notes, fmt.Sprintf("the latest of %d attempts counts: %v", len(attempts), chosen))
	}
	if latest.System == Blackboard && latest.attempt != chosen.upload.attempt {
		h.Notes = append(h.Notes, "the latest attempt has no work in it, so an earlier one counts")
	}
	if latest.groupmate != "" {
		h.Notes = append(h.Notes, "handed in with "+prose.Plain(latest.groupmate))
	}
	return []HandIn{h}
}

func handInOf(p place, a attempt) HandIn {
	h := HandIn{Person: a.upload.Person, Track: a.track, Brief: a.brief, work: a.work}
	h.from = p
	h.Source = path.Join(p.path, a.upload.entry)
	return h
}

func (f Finder) attemptsIn(p place, uploads []upload) (attempts []attempt) {
	var loose []upload
	for _, u := range uploads {
		if u.name == "" {
			continue
		}
		for _, a := range f.locate(p, u.entry, 0) {
			a.upload = u
			attempts = append(attempts, a)
		}
		if u.System == Blackboard && len(loose) > 0 && loose[0].attempt != u.attempt {
			attempts = f.addLoose(attempts, p, loose)
			loose = nil
		}
		if !p.isFolder(u.entry) && !isArchive(u.entry) {
			loose = append(loose, u)
		}
	}
	return f.addLoose(attempts, p, loose)
}

// addLoose takes some files for an attempt, unless they came beside a folder or a zip of the work.
func (f Finder) addLoose(attempts []attempt, p place, loose []upload) []attempt {
	if len(loose) == 0 {
		return attempts
	}
	last := loose[len(loose)-1]
	isBeside := func(a attempt) bool { return last.System != Blackboard || a.upload.attempt == last.attempt }
	if slices.ContainsFunc(attempts, isBeside) {
		return attempts
	}
	gathered := work{from: p, loose: loose}
	folder, err := gathered.open(0)
	defer folder.close()
	if err != nil {
		return attempts
	}
	if track := trackIn(folder, f.Track); track != "" {
		attempts = append(attempts, attempt{work: work{loose: loose, gitAt: noRepository}, track: track, upload: last})
	}
	return attempts
}

func nothingIn(p place, uploads []upload) error {
	switch {
	case !p.has(uploads[0].entry):
		return errors.New("there is no such file or folder")
	case !slices.ContainsFunc(uploads, func(u upload) bool { return u.name != "" }):
		return errors.New("only a link or some text was handed in, and no file")
	}
	return errNothing
}

var versionWords = regexp.MustCompile(`(?i)\.zip|copy|final|old|new|backup|draft|version|attempt|\bv\d|[\d\W_]`)

// areVersions reports whether a few workspaces have names such as game, game copy and game-v2.
func areVersions(attempts []attempt) bool {
	stem := func(a attempt) string {
		return strings.ToLower(versionWords.ReplaceAllString(strings.Join(a.route[:min(2, len(a.route))], "/"), ""))
	}
	isOther := func(a attempt) bool {
		return a.upload.entry == attempts[0].upload.entry && stem(a) != stem(attempts[0])
	}
	const maxVersions = 5
	return len(attempts) <= maxVersions && !slices.ContainsFunc(attempts, isOther)
}

// What follows finds the workspaces among some folders and zips.

// maxDepth is how many folders down a workspace is looked for.
const maxDepth = 8

// locate returns the workspaces at one entry of a place, or under it.
func (f Finder) locate(p place, name string, depth int) (all []attempt) {
	p.opened = &opened{finder: p.finder}
	defer p.close()
	inner, err := p.enter(name)
	if err == errNotAFolder || depth > maxDepth || !p.has(name) {
		return nil
	}
	if err != nil {
		info, _ := p.stat(name)
		unreadable := work{route: []string{name}, gitAt: noRepository, fault: err}
		return []attempt{{work: unreadable, modified: info.ModTime()}}
	}
	all = f.locateIn(inner, depth+1)
	for i := range all {
		all[i].route = slices.Insert(all[i].route, 0, name)
		if all[i].gitAt != noRepository {
			all[i].gitAt++
		}
	}
	return all
}

func (f Finder) locateIn(p place, depth int) (all []attempt) {
	if track := trackIn(p, f.Track); track != "" {
		here := work{gitAt: noRepository}
		all = []attempt{{work: here, track: track, brief: p.text(course.BriefFile), modified: lastChange(p)}}
	} else {
		for _, name := range p.names() {
			all = append(all, f.locate(p, name, depth)...)
		}
	}
	// The repository of several would be the teacher's. One that is a file or a link could lead to
	// somebody else's.
	lacksRepository := len(all) == 1 && all[0].gitAt == noRepository
	if lacksRepository && p.isFolder(".git") && !slices.ContainsFunc(all[0].route, isZip) {
		all[0].gitAt = 0
	}
	return all
}

func lastChange(p place) (last time.Time) {
	fs.WalkDir(p.files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || name != "." && entry.IsDir() && (isJunk(entry.Name()) || strings.Count(name, "/") > 2) {
			return fs.SkipDir
		}
		if info, err := entry.Info(); err == nil && language.IsSource(name) && info.ModTime().After(last) {
			last = info.ModTime()
		}
		return nil
	})
	return last
}

// trackIn says which track a folder is a workspace for, if any. One that kata did not make, or
// that has lost its signs, is given the benefit of the doubt for the track that is expected.
func trackIn(p place, expected course.Track) course.Track {
	if made := course.TrackOf(p.files); made != "" {
		return made
	}
	hasLesson := slices.ContainsFunc(course.Lessons(), func(l course.Lesson) bool {
		return p.has(append(l.Owned(), l.Tests()...)...)
	})
	isOurModule := gosrc.ModulePathIn(p.text("go.mod")) == course.Module
	switch {
	case hasLesson && expected != "":
		return expected
	case hasLesson && (isOurModule || !p.has("go.mod", "main.go")):
		return course.TenLessons
	case hasProjectFile(p) || hasSource(p) && !holdsProjects(p):
		return course.Scratch
	}
	return ""
}

// IsProject reports whether a folder on disk is the top of a project that kata did not make. If it
// must be sure, source files alone are not enough.
func IsProject(dir string, mustBeSure bool) bool {
	p := onDisk(dir)
	return trackIn(p, "") == course.Scratch && (!mustBeSure || hasProjectFile(p) || p.has(".git"))
}

func hasProjectFile(p place) bool {
	return p.has("go.mod", "Gemfile", "package.json", "pyproject.toml", "Cargo.toml", "pom.xml", course.ScratchMarker,
		language.RunFile, language.RunFile+".txt") && !p.isFolder(language.RunFile)
}

func hasSource(p place) bool {
	return slices.ContainsFunc(p.names(), language.IsSource) || p.isFolder("lib") || p.isFolder("src") ||
		p.isFolder("cmd")
}

// holdsProjects tells a class with a teacher's script beside it from one project.
func holdsProjects(p place) bool {
	count := 0
	for _, name := range p.names() {
		if isArchive(name) {
			count++
		} else if p.isFolder(name) {
			inner, _ := p.enter(name)
			if hasProjectFile(inner) || inner.has("lib", ".git", ".kata") {
				count++
			}
		}
	}
	return count > 1
}
