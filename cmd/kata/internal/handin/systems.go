package handin

import (
	"bufio"
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v4"
)

// This file knows how each learning system names what it puts in a download.

// System is where a download or a roster came from.
type System string

// The systems. Plain folders come from none.
const (
	Canvas     System = "Canvas"
	Moodle     System = "Moodle"
	Blackboard System = "Blackboard"
	Gradescope System = "Gradescope"
	GitHub     System = "GitHub Classroom"
)

// upload is one entry of a download.
type upload struct {
	Person
	entry     string
	name      string // as its student gave it, or nothing for what the system has added
	attempt   string // a later one sorts after
	groupmate string
}

// download is a folder that holds a class.
type download struct {
	place
	prefix     string // of every repository, for GitHub Classroom
	submitters map[string]gradescopeSubmission
}

const gradescopeMetadata = "submission_metadata.yml"

func downloadIn(p place, name string) download {
	return download{place: p, prefix: commonPrefix(p, name), submitters: readGradescope(p)}
}

var (
	canvasName = regexp.MustCompile(
		`^(?:(\pN*[\pL\pM][\pL\pM\pN_%]*?)_)??((?i:late)_)?(\d+|anon_\w{5})_(?:(\d+)_(.+)|(?:link|text)\.html)$`)
	canvasNumbered = regexp.MustCompile(`^(\d+)_((?i:late)_)?(\d{3,})_(\d{3,})_(.+)$`) // a group, and not a date
	moodleName     = regexp.MustCompile(`^(.+?)(?:_(\d+))?_assignsubmission_([a-z]+)_?(.*)$`)
	blackboardName = regexp.MustCompile(`^(.+_([^_]+)_\pL+_(\d{4}(?:-\d\d){5}))(?:\.txt|_(.+))$`)
	receiptName    = regexp.MustCompile(`^[^:：\n]*[:：] *(.+?) *(?:\(([^()\n]+)\))?\s*\n`) // a group has no login
	canvasRepeat   = regexp.MustCompile(`-\d+(\.\w+)?$`)
	browserRepeat  = regexp.MustCompile(` ?\(\d+\)$`)
)

// uploadsOf reads an entry's name. There are several if a group handed it in.
func (d download) uploadsOf(entry string) []upload {
	if u, found := moodleUpload(entry); found {
		return []upload{u}
	}
	if u, found := d.blackboardUpload(entry); found {
		return []upload{u}
	}
	if u, found := canvasUpload(entry); found {
		return []upload{u}
	}
	if submission, found := d.submitters[entry]; found {
		return submission.uploads(entry)
	}
	return []upload{d.plainUpload(entry)}
}

// isNamedBySystem leaves out GitHub Classroom, whose names look like those of plain folders.
func (d download) isNamedBySystem(entry string) bool {
	system := d.uploadsOf(entry)[0].System
	return system != "" && system != GitHub
}

func moodleUpload(entry string) (u upload, found bool) {
	parts := moodleName.FindStringSubmatch(entry)
	if parts == nil {
		return u, false
	}
	student, id, kind, file := parts[1], parts[2], parts[3], parts[4]
	u = upload{Person: Person{Name: student, ID: id, System: Moodle}, entry: entry}
	if kind == "file" {
		u.name = cmp.Or(file, entry)
	}
	return u, true
}

func (d download) blackboardUpload(entry string) (u upload, found bool) {
	parts := blackboardName.FindStringSubmatch(entry)
	if parts == nil {
		return u, false
	}
	stem, login, date, file := parts[1], parts[2], parts[3], parts[4]
	u = upload{Person: Person{Name: login, ID: login, System: Blackboard}, entry: entry, name: file, attempt: date}
	if receipt := receiptName.FindStringSubmatch(d.text(stem + ".txt")); receipt != nil {
		u.Name, u.ID = receipt[1], receipt[2]
	}
	return u, true
}

func canvasUpload(entry string) (u upload, found bool) {
	parts := canvasNumbered.FindStringSubmatch(entry)
	if parts == nil {
		parts = canvasName.FindStringSubmatch(entry)
	}
	if parts == nil {
		return u, false
	}
	student, late, id, number, file := parts[1], parts[2], parts[3], parts[4], parts[5]
	if student == "" {
		if !strings.HasPrefix(id, "anon") {
			return u, false
		}
		student = id
	}
	if !isArchive(file) { // a second upload of game.rb is game-1.rb, which nothing would load
		file = canvasRepeat.ReplaceAllString(file, "$1")
	}
	person := Person{Name: student, ID: id, Late: new(late != ""), System: Canvas}
	return upload{Person: person, entry: entry, name: file, attempt: sortable(number)}, true
}

// sortable pads a number with zeros, so that as text a larger one sorts later.
func sortable(number string) string {
	return fmt.Sprintf("%020s", number)
}

func (d download) plainUpload(entry string) upload {
	name := entry
	stem := strings.TrimSuffix(strings.TrimSuffix(entry, path.Ext(entry)), ".tar")
	if !d.isFolder(entry) && stem != "" {
		name = stem
	}
	u := upload{Person: Person{Name: browserRepeat.ReplaceAllString(name, "")}, entry: entry, name: entry}
	if login, found := strings.CutPrefix(name, d.prefix); found && d.prefix != "" {
		u.Person = Person{Name: login, ID: login, System: GitHub, Aliases: []string{name}}
	}
	return u
}

// commonPrefix finds the assignment's name, with which GitHub Classroom begins every repository's.
// A login may have dashes too, so the name of the class's own folder is a better guide, if it has one.
func commonPrefix(p place, className string) (prefix string) {
	names := slices.DeleteFunc(p.names(), func(name string) bool { return !p.isFolder(name) || isMarks(p, name) })
	if len(names) == 0 {
		return ""
	}
	fromClassName := ""
	for i, r := range names[0] {
		start := names[0][:i+1]
		isOdd := func(name string) bool { return !strings.HasPrefix(name, start) || name == start }
		if r != '-' || slices.ContainsFunc(names, isOdd) {
			continue
		}
		if len(names) > 1 && strings.Trim(names[0][i+1:], "0123456789-") != "" {
			prefix = start
		}
		if rest, found := strings.CutPrefix(className+"-", start); found && (rest == "" || rest == "submissions-") {
			fromClassName = start
		}
	}
	return cmp.Or(fromClassName, prefix)
}

// gradescopeSubmission is an entry of the metadata, whose keys are Ruby's symbols.
type gradescopeSubmission struct {
	Submitters []struct {
		Name  string `yaml:":name"`
		SID   string `yaml:":sid"`
		Email string `yaml:":email"`
	} `yaml:":submitters"`
}

// readGradescope passes over all but the names, since the file also has every autograder's output.
func readGradescope(p place) (all map[string]gradescopeSubmission) {
	file, err := p.openFile(gradescopeMetadata)
	if err != nil {
		return nil
	}
	defer file.Close()
	var wanted []byte
	inSubmitters := false
	lines := bufio.NewScanner(file)
	const longestLine = 64 << 20
	lines.Buffer(nil, longestLine)
	for lines.Scan() {
		line := strings.TrimPrefix(lines.Text(), "\ufeff")
		isSubmission := strings.HasPrefix(line, "submission_")
		if isSubmission || strings.HasPrefix(line, "  :") {
			inSubmitters = strings.HasPrefix(line, "  :submitters:")
		}
		if isSubmission || inSubmitters {
			wanted = append(wanted, line+"\n"...)
		}
	}
	yaml.Unmarshal(wanted, &all) // what it cannot read is named after its folder
	return all
}

func (s gradescopeSubmission) uploads(entry string) (uploads []upload) {
	number := strings.TrimPrefix(entry, "submission_")
	for _, who := range s.Submitters {
		u := upload{entry: entry, name: entry, attempt: sortable(number)}
		id := cmp.Or(who.SID, who.Email)
		u.Person = Person{Name: who.Name, ID: id, System: Gradescope, Aliases: []string{who.Email}}
		for _, other := range s.Submitters {
			if other != who {
				u.groupmate = strings.TrimPrefix(u.groupmate+", "+other.Name, ", ")
			}
		}
		uploads = append(uploads, u)
	}
	if len(uploads) == 0 {
		return []upload{{Person: Person{Name: entry}, entry: entry, name: entry}}
	}
	return uploads
}
