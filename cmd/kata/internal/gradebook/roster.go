// Package gradebook is the teacher's side of the marks: the roster and the file that a learning
// system imports, the teacher's own marks, and the folder that keeps them all from run to run.
package gradebook

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
	"github.com/battleship/battleship/rules/prose"
)

// Roster is a class list: a learning system's gradebook, or plain names and ids.
type Roster struct {
	table
	system  handin.System // or none, for a plain list
	members []member
}

// member is one student on a roster.
type member struct {
	name, id string
	ids      []string // all that they may be known by
	late     *bool
	row      []string
}

var (
	nameHeadings = []string{"name", "full name", "student", "student name", "roster identifier"}
	idHeadings   = []string{
		"id", "sid", "student id", "id number", "student number", "username", "login", "github", "github username",
		"sis user id", "sis login id", "email", "email address",
	}
)

// ParseRoster reads a roster, and knows its system by its headings. An error is safe to show.
func ParseRoster(text string) (r Roster, err error) {
	if r.table, err = parseTable(text); err != nil {
		return r, err
	}
	if len(r.rows) == 0 {
		return r, errors.New("it is empty")
	}
	if titles := slices.IndexFunc(r.rows, isHeadings); titles >= 0 {
		r.rows, r.lines = r.rows[titles:], r.lines[titles:]
	} else if err := r.addHeadings(); err != nil {
		return r, err
	}
	r.system = r.systemOf()
	for i, row := range r.rows[1:] {
		m := r.memberOf(row)
		if r.system == handin.Canvas && (m.id == "" || at(row, 0) == "Student, Test") {
			continue // the points possible, and the like
		}
		if m.name == "" {
			return r, fmt.Errorf("line %d has no name and no id", r.lines[i+1])
		}
		if m.id != "" && slices.ContainsFunc(r.members, func(o member) bool { return strings.EqualFold(o.id, m.id) }) {
			return r, fmt.Errorf("line %d has the id %.40q, which an earlier line has", r.lines[i+1], m.id)
		}
		r.members = append(r.members, m)
	}
	if len(r.members) == 0 {
		return r, errors.New("it lists no students")
	}
	return r, nil
}

func isHeadings(row []string) bool {
	known := slices.Concat(nameHeadings, idHeadings, []string{"last name", "surname"})
	return indexOfHeading(row, known) >= 0
}

func (r Roster) systemOf() handin.System {
	switch {
	case r.has("student", "id", "section"), r.has("last name", "first name", "id", "section", "sis login id"):
		return handin.Canvas
	case r.has("identifier", "grade", "last modified (grade)"):
		return handin.Moodle
	case r.has("username", "last name", "first name"):
		return handin.Blackboard
	case r.has("sid", "email"):
		return handin.Gradescope
	case r.has("github username"):
		return handin.GitHub
	}
	return ""
}

var likeAnID = regexp.MustCompile(`^\S*[\d@]\S*$`)

// addHeadings is for a list that has none: a name on each line, with an id before or after it.
func (r *Roster) addHeadings() error {
	headings := []string{"name", "id"}
	first := r.rows[0]
	switch {
	case len(first) > 2 && strings.Join(first[2:], "") != "":
		return errors.New("its first line has no heading such as name or id, and is more than a name and an id")
	case len(first) > 1 && likeAnID.MatchString(first[0]) && !likeAnID.MatchString(first[1]):
		headings = []string{"id", "name"}
	}
	r.rows, r.lines = slices.Insert(r.rows, 0, headings), slices.Insert(r.lines, 0, 0)
	return nil
}

func (r Roster) memberOf(row []string) member {
	m := member{row: row, id: r.cell(row, idHeadings...)}
	m.name = r.cell(row, nameHeadings...)
	if m.name == "" {
		first, last := r.cell(row, "first name", "given name"), r.cell(row, "last name", "surname", "family name")
		m.name = strings.TrimSpace(first + " " + last)
	}
	switch r.system {
	case handin.Canvas:
		if last, first, isSortable := strings.Cut(m.name, ", "); isSortable {
			m.name = first + " " + last
		}
	case handin.Moodle:
		m.id = regexp.MustCompile(`\d*$`).FindString(r.cell(row, "identifier")) // as in "Participant 501"
		if status := r.cell(row, "status"); strings.Contains(status, "Submitted") {
			isLate := strings.Contains(status, " late")
			m.late = &isLate
		}
	case handin.Blackboard:
		m.id = r.cell(row, "username")
	case handin.Gradescope:
		if m.id == "" {
			m.id = r.cell(row, "email")
		}
		if lateness := r.cell(row, "lateness (h:m:s)"); lateness != "" {
			isLate := strings.Trim(lateness, "0:") != ""
			m.late = &isLate
		}
	case handin.GitHub:
		m.id = r.cell(row, "github username")
		if name := r.cell(row, "roster identifier", "identifier"); name != "" {
			m.name = name
		}
	}
	m.ids = []string{m.id}
	for _, heading := range idHeadings {
		m.ids = append(m.ids, r.cell(row, heading))
	}
	m.ids = slices.DeleteFunc(m.ids, func(id string) bool { return id == "" })
	if m.name == "" {
		m.name = m.id
	}
	m.name, m.id = prose.Plain(m.name), prose.Plain(m.id)
	return m
}

// Matching is what a roster makes of a class.
type Matching struct {
	// Class has a row for each member, in the roster's order, and then those who match nobody.
	Class              marks.Class
	Missing, Unmatched []string
}

// Match gives each hand-in to the one member that it can belong to. It never takes the nearest.
func (r Roster) Match(class marks.Class) Matching {
	claims := make([][]marks.Student, len(r.members))
	var unmatched []marks.Student
	for _, s := range class.Students {
		found := r.membersLike(s)
		switch len(found) {
		case 1:
			claims[found[0]] = append(claims[found[0]], s)
		case 0:
			unmatched = append(unmatched, withNote(s, "not on the roster"))
		default:
			unmatched = append(unmatched,
				withNote(s, "could be several people on the roster, so put an id in its name"))
		}
	}
	m := Matching{Class: class}
	m.Class.Students = nil
	for i, member := range r.members {
		s, isSure := latestOf(claims[i])
		if !isSure {
			s = withNote(marks.Student{Status: marks.Missing}, "no hand-in is matched")
			m.Missing = append(m.Missing, member.name)
			for _, rival := range claims[i] {
				unmatched = append(unmatched, withNote(rival, "one of several that could be "+member.name+"'s"))
			}
		}
		s.HandIn.Aliases = append(slices.Clip(s.HandIn.Aliases), s.Name, s.ID)
		s.Name = member.name
		if member.id != "" {
			s.ID = member.id
		}
		if s.Late == nil {
			s.Late = member.late
		}
		m.Class.Students = append(m.Class.Students, s)
	}
	for _, s := range unmatched {
		m.Unmatched = append(m.Unmatched, s.Name)
	}
	m.Class.Students = append(m.Class.Students, unmatched...)
	m.Class.WorkOutTotals()
	return m
}

func withNote(s marks.Student, note string) marks.Student {
	s.HandIn.Notes = append(slices.Clip(s.HandIn.Notes), note)
	return s
}

// latestOf joins the hand-ins of one member, so long as no two were graded together.
func latestOf(claims []marks.Student) (latest marks.Student, isSure bool) {
	slices.SortStableFunc(claims, func(a, b marks.Student) int { return a.HandIn.Round - b.HandIn.Round })
	for i, s := range claims {
		if i > 0 && s.HandIn.Round == claims[i-1].HandIn.Round {
			return latest, false
		}
		latest = latest.With(s)
	}
	return latest, len(claims) > 0
}

// membersLike returns the indexes of the members that a student could be. It tries the surest sign first.
func (r Roster) membersLike(s marks.Student) (found []int) {
	names := append([]string{s.Name}, s.HandIn.Aliases...)
	hasOwnID := s.ID != "" && s.HandIn.System == r.system && r.system != handin.GitHub
	signs := []func(member) bool{
		func(m member) bool { return s.ID != "" && strings.EqualFold(m.id, s.ID) },
		func(m member) bool { return m.isKnownAs(s.ID) || slices.ContainsFunc(names, m.isKnownAs) },
		func(m member) bool { return marks.AreOneName(m.name, s.Name) },
		func(m member) bool { return slices.ContainsFunc(names, m.isNamedIn) },
	}
	if hasOwnID { // another id in the same system is another person, whatever their name
		signs = signs[:1]
	}
	for _, hasSign := range signs {
		for i, m := range r.members {
			if hasSign(m) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

func (m member) isKnownAs(text string) bool {
	return slices.ContainsFunc(m.ids, func(id string) bool { return strings.EqualFold(id, text) })
}

// isNamedIn finds a whole id at either end of a folder's name, as in battleship-alee.
func (m member) isNamedIn(name string) bool {
	name = strings.ToLower(name)
	for _, id := range m.ids {
		for _, gap := range []string{"-", "_", " "} {
			id = strings.ToLower(id)
			if len(id) > 2 && (strings.HasSuffix(name, gap+id) || strings.HasPrefix(name, id+gap)) {
				return true
			}
		}
	}
	return false
}
