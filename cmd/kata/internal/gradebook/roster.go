// Package gradebook is the teacher's side of the marks: the roster and the file that a learning
// system imports, the teacher's own marks, and the folder that keeps them all from run to run.
package gradebook

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/rules/prose"
)

// Roster is a class list: a learning system's gradebook, or plain names and ids.
type Roster struct {
	table
	system    handin.System // or none, for a plain list
	worksheet worksheet     // if that is Moodle
	members   []member
}

// member is one student on a roster.
type member struct {
	name, id  string
	ids       []string // all that they may be known by
	groups    []string // any of which may be the name of theirs
	anonymous string   // what Moodle calls them if it hides their name
	late      *bool
	row       []string
}

var (
	nameHeadings = []string{"name", "full name", "student", "student name", "roster identifier"}
	idHeadings   = []string{
		"id", "sid", "student id", "id number", "student number", "username", "login", "github", "github username",
		"sis user id", "sis login id", "email", "email address", "canvas user id",
	}
	lastNameHeadings = []string{"last name", "surname", "family name"}
	groupHeadings    = []string{"group", "group name", "team", "team name"}
)

// ParseRoster reads a roster, and knows its system by its headings. An error is safe to show.
func ParseRoster(text string) (r Roster, err error) {
	var hasHeadings bool
	if r.table, hasHeadings, err = parseTable(text, rosterHeadingsIn); err != nil {
		return r, err
	}
	if len(r.rows) == 0 {
		return r, errors.New("it is empty")
	}
	w, isWorksheet := worksheetIn(r.rows)
	if !isWorksheet && !r.hasNames() && slices.ContainsFunc(r.rows, isLikeWorksheet) {
		return r, errRearranged
	}
	if !hasHeadings {
		if err := r.addHeadings(); err != nil {
			return r, err
		}
	}
	r.system = r.systemOf()
	if isWorksheet {
		r.system, r.worksheet = handin.Moodle, w
	}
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

func rosterHeadingsIn(rows [][]string) int {
	known := slices.Concat(nameHeadings, idHeadings, lastNameHeadings, []string{"identifier"})
	if first := slices.IndexFunc(rows, func(row []string) bool { return indexOfHeading(row, known) >= 0 }); first >= 0 {
		return first
	}
	for i := range rows[:min(len(rows), maxTitleRows)] {
		if _, found := worksheetIn(rows[i:]); found {
			return i
		}
	}
	return -1
}

const maxTitleRows = 10

func (r Roster) hasNames() bool {
	return r.column(slices.Concat(nameHeadings, lastNameHeadings)...) >= 0
}

func (r Roster) systemOf() handin.System {
	switch {
	case r.has("student", "id", "section"), r.has("last name", "first name", "id", "section", "sis login id"):
		return handin.Canvas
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
	m := member{row: row, id: r.cell(row, idHeadings...), groups: []string{r.cell(row, groupHeadings...)}}
	inParts := strings.TrimSpace(r.cell(row, "first name", "given name") + " " + r.cell(row, lastNameHeadings...))
	m.name = cmp.Or(r.cell(row, nameHeadings...), inParts)
	switch r.system {
	case handin.Canvas:
		if last, first, isSortable := strings.Cut(m.name, ", "); isSortable {
			m.name = first + " " + last
		}
	case handin.Moodle:
		identifier := at(row, r.worksheet.id)
		m.id = lastNumber.FindString(identifier)
		m.anonymous = strings.TrimSuffix(identifier, m.id)
		if m.name == "" && r.worksheet.hasNames {
			m.name = at(row, 1)
		}
		if grade := r.worksheet.grade; !r.has("identifier") {
			m.groups = []string{at(row, max(2, grade-2)), at(row, max(2, grade-1))} // the marker may come between
		}
		if status := r.cell(row, "status"); strings.Contains(status, "Submitted") {
			m.late = new(strings.Contains(status, " late"))
		}
	case handin.Blackboard:
		m.id = r.cell(row, "username")
	case handin.Gradescope:
		m.id = cmp.Or(m.id, r.cell(row, "email"))
		if lateness := r.cell(row, "lateness (h:m:s)"); lateness != "" {
			m.late = new(strings.Trim(lateness, "0:") != "")
		}
	case handin.GitHub:
		m.id = r.cell(row, "github username")
		m.name = cmp.Or(r.cell(row, "roster identifier", "identifier"), m.name)
	}
	m.ids = []string{m.id}
	for _, heading := range idHeadings {
		m.ids = append(m.ids, r.cell(row, heading))
	}
	m.ids = slices.DeleteFunc(m.ids, func(id string) bool { return id == "" })
	m.name, m.id = prose.Plain(cmp.Or(m.name, m.id)), prose.Plain(m.id)
	return m
}
