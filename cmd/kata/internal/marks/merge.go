package marks

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
)

// With returns a class's marks after some of it has been graded again. The students and the
// lessons that were not are kept.
func (c Class) With(later Class) Class {
	round := 1
	for _, s := range c.Students {
		round = max(round, s.HandIn.Round+1)
	}
	earlier := c.Students
	c.Students = slices.Clone(earlier)
	c.Track, c.Brief = cmp.Or(later.Track, c.Track), cmp.Or(later.Brief, c.Brief)
	for _, s := range later.Students {
		s.HandIn.Round = round
		if i := indexOf(earlier, s); i >= 0 && c.Students[i].HandIn.Round < round {
			c.Students[i] = earlier[i].With(s)
		} else {
			c.Students = append(c.Students, s)
		}
	}
	c.Settle()
	return c
}

// indexOf finds a student by id. It goes by name only where one of the two has no id, and only if
// just one student could be meant.
func indexOf(all []Student, s Student) int {
	if i := slices.IndexFunc(all,
		func(o Student) bool { return o.ID == s.ID && (s.ID != "" || o.Name == s.Name) }); i >= 0 {
		return i
	}
	couldBe := func(o Student) bool { return (o.ID == "") != (s.ID == "") && AreOneName(o.Name, s.Name) }
	i := slices.IndexFunc(all, couldBe)
	if i >= 0 && slices.ContainsFunc(all[i+1:], couldBe) {
		return -1
	}
	return i
}

// With returns a student's marks after they have been graded again.
func (s Student) With(later Student) Student {
	if later.ID == "" && s.ID != "" {
		later.Name, later.ID, later.HandIn.System = s.Name, s.ID, s.HandIn.System
	}
	later.TestFirst = cmp.Or(later.TestFirst, s.TestFirst)
	for _, l := range s.Lessons {
		if !slices.ContainsFunc(later.Lessons, func(other Lesson) bool { return other.Number == l.Number }) {
			later.Lessons = append(slices.Clip(later.Lessons), l)
		}
	}
	slices.SortFunc(later.Lessons, func(a, b Lesson) int { return a.Number - b.Number })
	return later
}

// AreOneName reports whether two names differ only in case, in punctuation, and in which part comes
// first. So "Ann Lee" is "Lee, Ann", and is Canvas's "leeann".
func AreOneName(a, b string) bool {
	return isTurnOf(a, b) || isTurnOf(b, a)
}

func isTurnOf(name, other string) bool {
	words := wordsOf(name)
	whole := strings.Join(wordsOf(other), "")
	for i := range words {
		if strings.Join(slices.Concat(words[i:], words[:i]), "") == whole {
			return true
		}
	}
	return false
}

func wordsOf(name string) []string {
	return strings.FieldsFunc(strings.ToLower(norm.NFC.String(name)), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r)
	})
}

// Read reads what WriteJSON wrote, in any release.
func Read(data []byte) (c Class, err error) {
	if err := json.Unmarshal(data, &c); err != nil {
		return c, err
	}
	for i := range c.Students {
		s := &c.Students[i]
		isOdd := func(l Lesson) bool {
			return l.Number < 1 || l.Number > len(course.Lessons()) || len(l.Checks) != checksEach
		}
		if slices.ContainsFunc(s.Lessons, isOdd) || s.Project == nil && s.Lessons == nil && s.Status != Missing {
			return c, errors.New("these are not kata's marks")
		}
		if c.Track == "" {
			s.fillInFirstFormat()
		}
	}
	if c.Track == "" && len(c.Students) > 0 {
		c.Track = course.TenLessons
		if c.Students[0].Project != nil {
			c.Track = course.Scratch
		}
	}
	return c, nil
}

// fillInFirstFormat works out what the JSON did not have before it named its track.
func (s *Student) fillInFirstFormat() {
	for i := range s.Lessons {
		l := &s.Lessons[i]
		l.HasTests = l.Status != judge.NotAttempted
		for _, c := range l.Checks {
			l.Feedback += fmt.Sprintf("%-4s  %-8s  %s\n", passOrFail(c.Passed), c.Name, c.Summary)
			if !c.Passed && l.HasTests && l.Obstacle == "" {
				l.Obstacle = c.Summary
			}
		}
	}
	if p := s.Project; p != nil {
		p.Obstacles, p.Feedback = s.Notes, p.Works.Failure+"\nNext: "+p.Next+"\n"
		for stage := accept.Menu; stage <= accept.End; stage++ {
			p.Works.Checks = append(p.Works.Checks, Check{Name: stage.String(), Passed: int(stage) <= p.Works.Stages})
		}
	}
}
