package gradebook

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/handin"
	"github.com/battleship/battleship/cmd/kata/internal/marks"
)

// Match gives each hand-in to the one member that it can belong to, or to every member of its group. It never
// takes the nearest. The result has a row for each member, in the roster's order, and then those who match nobody.
func (r Roster) Match(class marks.Class) marks.Class {
	claims := make([][]marks.Student, len(r.members))
	var unmatched []marks.Student
	for _, s := range class.Students {
		owners, whyNone := r.ownersOf(s)
		for _, i := range owners {
			claims[i] = append(claims[i], s)
		}
		if owners == nil {
			unmatched = append(unmatched, withNote(s, whyNone))
		}
	}
	class.Students = nil
	for i, member := range r.members {
		s, isSure := latestOf(claims[i])
		if !isSure {
			s = withNote(marks.Student{Status: marks.Missing}, noHandIn)
			for _, rival := range claims[i] {
				s = withNote(s, "it could be "+rival.Name)
				unmatched = append(unmatched, withNote(rival, "one of several that could be "+member.name+"'s"))
			}
		}
		s.HandIn.Aliases = append(slices.Clip(s.HandIn.Aliases), s.Name)
		if member.isIn(s.Name) {
			s = withNote(s, "handed in by "+s.Name)
			s.ID = ""
		}
		s.Name, s.ID, s.Late = member.name, cmp.Or(member.id, s.ID), cmp.Or(s.Late, member.late)
		class.Students = append(class.Students, s)
	}
	for i, s := range unmatched {
		isSame := func(other marks.Student) bool { return other.Name == s.Name && other.ID == s.ID }
		if !slices.ContainsFunc(unmatched[:i], isSame) { // a group's may be in doubt for several of its members
			s.HandIn.Unmatched = true
			class.Students = append(class.Students, s)
		}
	}
	return class
}

const noHandIn = "no hand-in is matched"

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

// ownersOf returns the indexes of the members whose work a hand-in is, or else says why there are none.
func (r Roster) ownersOf(s marks.Student) (owners []int, whyNone string) {
	group := indexesOf(r.members, func(m member) bool { return m.isIn(s.Name) })
	people := r.membersLike(s)
	switch {
	case group != nil && (people == nil || s.HandIn.System != ""):
		return group, ""
	case group == nil && len(people) == 1:
		return people, ""
	case people == nil:
		return nil, "not on the roster"
	}
	return nil, "could be several people on the roster, so put an id in its name"
}

func (m member) isIn(group string) bool {
	return fold(group) != "" && slices.ContainsFunc(m.groups, func(g string) bool { return fold(g) == fold(group) })
}

// indexesOf lists those of some things that have the first sign that any of them has.
func indexesOf[T member | marks.Student](all []T, signs ...func(T) bool) (found []int) {
	for _, hasSign := range signs {
		for i, one := range all {
			if hasSign(one) {
				found = append(found, i)
			}
		}
		if found != nil {
			break
		}
	}
	return found
}

var (
	numberedGroup = regexp.MustCompile(`(?i)(^|\PL)(group|team|pair)[ _-]*\d+$`)
	onlyDigits    = regexp.MustCompile(`^\d+$`)
)

// membersLike returns the indexes of the members that a student could be. It tries the surest sign first.
func (r Roster) membersLike(s marks.Student) []int {
	system := s.HandIn.System
	names := slices.DeleteFunc(append([]string{s.Name}, s.HandIn.Aliases...), func(name string) bool {
		return numberedGroup.MatchString(name) || onlyDigits.MatchString(name) && s.ID != name && system != ""
	})
	// Moodle numbers its groups as it does its people, so there the name must agree too.
	isPerson := func(m member) bool { return system != handin.Moodle || m.isNamedByMoodle(s.Name) }
	signs := []func(member) bool{
		func(m member) bool { return s.ID != "" && strings.EqualFold(m.id, s.ID) && isPerson(m) },
		func(m member) bool {
			return m.isKnownAs(s.ID) && isPerson(m) || slices.ContainsFunc(names, m.isKnownAs)
		},
		func(m member) bool { return marks.AreOneName(m.name, s.Name) },
		func(m member) bool { return slices.ContainsFunc(names, m.isNamedIn) },
	}
	if system != "" && system == r.system && system != handin.GitHub {
		signs = signs[:1] // another id in the same system is another person, whatever their name
	}
	return indexesOf(r.members, signs...)
}

// isNamedByMoodle allows for "Team Red-Ann Lee", from before Moodle 4.1, and for "Participant", which is anonymous.
func (m member) isNamedByMoodle(name string) bool {
	isAfterGroup := func(group string) bool { return group != "" && strings.HasPrefix(name, group+"-") }
	isName := func(cell string) bool { return marks.AreOneName(cell, name) }
	return isName(m.name) || slices.ContainsFunc(m.row, isName) || slices.ContainsFunc(m.groups, isAfterGroup) ||
		!onlyDigits.MatchString(m.name) && strings.HasSuffix(fold(name), fold(m.name)) ||
		m.anonymous != "" && fold(m.anonymous) == fold(name)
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
