package gradebook

import (
	"errors"
	"regexp"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

// joinPartners gives a hand-in's marks to each partner who has none of their own. With no roster, a partner
// need not be in the class yet. It returns notes for the teacher.
func joinPartners(class *marks.Class, entries []entry, hasRoster bool) (notes []string, err error) {
	var teams [][]int
	for _, e := range entries {
		if e.partner == "" {
			continue
		}
		var team []int
		for _, person := range append([]entry{e}, e.partnersIn(*class)...) {
			found := person.studentsIn(*class)
			if found == nil && !hasRoster && person.name != "" {
				found = []int{len(class.Students)}
				absent := marks.Student{Name: person.name, Status: marks.Missing}
				if person.id != person.name {
					absent.ID = person.id
				}
				class.Students = append(class.Students, withNote(absent, noHandIn))
			}
			if len(found) != 1 && !(found != nil && person.isGroupOf(class.Students, found)) {
				err = errors.Join(err, errNobody(e.line, person.name))
				continue
			}
			team = append(team, found...)
		}
		teams = joined(teams, team)
	}
	for _, team := range teams {
		notes = append(notes, share(class.Students, team)...)
	}
	// The row of a group that has gone to its members is no student's.
	taken := map[string]bool{}
	for _, s := range class.Students {
		taken[s.HandIn.Group] = taken[s.HandIn.Group] || !s.HandIn.Unmatched
	}
	class.Students = slices.DeleteFunc(class.Students, func(s marks.Student) bool {
		return s.HandIn.Unmatched && taken[s.HandIn.Group]
	})
	return notes, err
}

var (
	betweenNames = regexp.MustCompile(`\s*[;&+]\s*| and `)
	comma        = regexp.MustCompile(`\s*,\s*`)
)

// partnersIn reads one name or id, or else several. A comma may be part of a name, as in "Lee, Ann".
func (e entry) partnersIn(class marks.Class) (partners []entry) {
	isUnknown := func(name string) bool { return entry{name: name, id: name}.studentsIn(class) == nil }
	names := []string{e.partner}
	if isUnknown(e.partner) {
		names = betweenNames.Split(e.partner, -1)
	}
	if listed := comma.Split(e.partner, -1); isUnknown(e.partner) && !slices.ContainsFunc(listed, isUnknown) {
		names = listed
	}
	for _, name := range names {
		if name != "" {
			partners = append(partners, entry{name: name, id: name})
		}
	}
	return partners
}

// joined adds a team to some others, and makes it one with any that shares a member.
func joined(teams [][]int, team []int) (all [][]int) {
	for _, other := range teams {
		if slices.ContainsFunc(other, func(i int) bool { return slices.Contains(team, i) }) {
			team = append(team, other...)
		} else {
			all = append(all, other)
		}
	}
	slices.Sort(team)
	return append(all, slices.Compact(team))
}

// share gives a team's one hand-in to the rest of it. If it has several, it returns a note.
func share(students []marks.Student, team []int) []string {
	hasWork := hasHandedIn
	if slices.ContainsFunc(team, func(i int) bool { return hasBegun(students[i]) }) {
		hasWork = hasBegun
	}
	var work []marks.Student
	var names []string
	for _, i := range team {
		s := students[i]
		if hasWork(s) && !slices.ContainsFunc(work, s.IsWith) {
			work, names = append(work, s), append(names, s.Name)
		}
	}
	if len(work) > 1 {
		return noteOf("These partners each handed in, so each keeps their own marks", names)
	}
	for _, i := range team {
		if s := students[i]; len(work) == 1 && !hasWork(s) {
			s = s.WithMarksOf(work[0])
			s.Late, s.HandIn.Notes = work[0].Late, []string{"handed in by " + work[0].Name}
			if work[0].HandIn.Unmatched {
				s.HandIn.Aliases = append(slices.Clip(s.HandIn.Aliases), work[0].Name)
			}
			students[i] = s
		}
	}
	return nil
}

// hasHandedIn is false for one who has handed in only a note to say who their partner is.
func hasHandedIn(s marks.Student) bool {
	return s.Status != marks.Missing && s.HandIn.Fault == ""
}

// hasBegun is false for one who has handed in only the starter, too.
func hasBegun(s marks.Student) bool {
	return hasHandedIn(s) && s.Status != judge.NotAttempted
}
