package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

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
		switch found := r.membersLike(s); len(found) {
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
		s.Name, s.ID, s.Late = member.name, cmp.Or(member.id, s.ID), cmp.Or(s.Late, member.late)
		m.Class.Students = append(m.Class.Students, s)
	}
	for _, s := range unmatched {
		m.Unmatched = append(m.Unmatched, s.Name)
	}
	m.Class.Students = append(m.Class.Students, unmatched...)
	m.Class.Settle()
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

// membersLike tries the surest sign first.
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
