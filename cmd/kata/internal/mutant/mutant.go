// Package mutant measures a student's tests. It makes small faults in their code, one at a
// time, and sees whether any assertion fails.
//
// Building each mutant would take half a second, so they are all built into one set of test
// programs, in which each function is a switch between itself and its faulty copies. That is for
// Go, and tokens.go is for other languages.
package mutant

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Status is what became of a mutant.
type Status int

// The statuses of a mutant.
const (
	Unjudged  Status = iota // it is not in the sample
	Unbuilt                 // it does not compile, so it does not count
	Noticed                 // an assertion failed
	Crashed                 // tests only crashed or hung, which needs no assertion, so it does not count
	Survived                // tests ran its line, and all passed
	Unreached               // no test runs its line
)

// Mutant is one small fault.
type Mutant struct {
	File          string
	Line          int
	Function      string // in Go
	Before, After string // the line, and what it becomes. After is empty if it is removed
	Status        Status

	id     int // from 1
	kind   kind
	change string
	edit   edit
	site   site
	owner  *function
}

// Place returns the file and the line of the fault, as in "board/ship.go:12".
func (m Mutant) Place() string {
	return fmt.Sprintf("%s:%d", m.File, m.Line)
}

// Report is how some tests did.
type Report struct {
	Mutants  []Mutant // in the order of the source
	SetAside []string // the tests that do not pass every time when there is no fault
	Skipped  []string // the files that could not take faults
}

func reportOf(mutants []*Mutant) (r Report) {
	for _, m := range mutants {
		r.Mutants = append(r.Mutants, *m)
	}
	return r
}

// Count returns how many mutants have any of some statuses.
func (r Report) Count(statuses ...Status) (count int) {
	for _, m := range r.Mutants {
		if slices.Contains(statuses, m.Status) {
			count++
		}
	}
	return count
}

// Judged returns how many mutants count towards the Share.
func (r Report) Judged() int {
	return r.Count(Noticed, Survived, Unreached)
}

// Share returns the part of the judged mutants that the tests noticed, from 0 to 1.
func (r Report) Share() float64 {
	return float64(r.Count(Noticed)) / float64(max(1, r.Judged()))
}

// Missed returns the faults that count against the tests.
func (r Report) Missed() []Mutant {
	return slices.DeleteFunc(slices.Clone(r.Mutants), func(m Mutant) bool {
		return m.Status != Survived && m.Status != Unreached
	})
}

// Worst returns the survivors that are most worth a test: one from each of the functions that
// have most, and there the one that is surest to change what the program does.
func (r Report) Worst(most int) []Mutant {
	weights := map[*function]int{}
	surest := map[*function]Mutant{}
	for _, m := range r.Missed() {
		weights[m.owner] += int(m.kind)
		if m.kind > surest[m.owner].kind {
			surest[m.owner] = m
		}
	}
	worst := slices.SortedFunc(maps.Values(surest), func(a, b Mutant) int {
		return cmp.Or(cmp.Compare(weights[b.owner], weights[a.owner]), cmp.Compare(a.id, b.id))
	})
	return worst[:min(most, len(worst))]
}

// MostlyMissed lists the kinds of change of which at least half were not noticed.
func (r Report) MostlyMissed() (kinds []string) {
	balance := map[string]int{}
	for _, m := range r.Mutants {
		switch m.Status {
		case Survived, Unreached:
			balance[m.change]++
		case Noticed:
			balance[m.change]--
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(balance)), func(kind string) bool { return balance[kind] < 0 })
}

// changeOf names the kind of an edit, in words that are the same for every project.
func changeOf(before, after string) string {
	_, isSwap := swaps[before]
	_, err := strconv.Atoi(after)
	switch {
	case err == nil:
		return "a number is one too high"
	case before == "!" || before == "not" || strings.HasPrefix(before, "!") && before[1:] == after ||
		after == "!"+before:
		return "a condition is reversed"
	case isSwap:
		return before + " becomes " + after
	case after == "":
		return "a statement is left out"
	case after == "false":
		return "a condition is never true"
	}
	return "a wrong value is returned"
}
