package mutant

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// This file writes the code in which each function is a switch. Given
//
//	func (s Ship) Sunk() bool { return s.hits >= s.length }
//
// it writes
//
//	func (s Ship) Sunk() bool {
//		switch katafault.Active {
//		case 7:
//			return func() bool { return s.hits > s.length }()
//		}
//		katafault.Reach(3)
//		return s.hits >= s.length
//	}

// The settings of a run, in its environment.
const (
	activeVariable = "KATA_FAULT"
	stepsVariable  = "KATA_STEPS"
	logVariable    = "KATA_LOG"
)

// switchboard is the package that planted code calls. With no fault active it logs each site
// that is reached, and how many turns the loops take. With one, it ends a run that takes far
// more turns, which is much quicker than waiting for a clock, and the same on every machine.
const switchboard = `package katafault

import ("fmt"; "os"; "runtime/debug"; "strconv"; "sync/atomic")

var (
	Active, _ = strconv.Atoi(os.Getenv("` + activeVariable + `"))
	budget, _ = strconv.ParseInt(os.Getenv("` + stepsVariable + `"), 10, 64)
	log, _    = os.OpenFile(os.Getenv("` + logVariable + `"), os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0600)
	steps     atomic.Int64
	reached   [SITES + 1]atomic.Bool
	_         = debug.SetMaxStack(64 << 20)
)

func Reach(site int) {
	if log != nil && !reached[site].Load() && !reached[site].Swap(true) {
		fmt.Fprintln(log, "site", site)
	}
}

func Step() {
	n := steps.Add(1)
	if log != nil && n&(n-1) == 0 {
		fmt.Fprintln(log, "steps", 2*n)
	}
	if Active > 0 && n > budget {
		os.Exit(1)
	}
}
`

const stepCall = "katafault.Step();"

func reachCall(s site) string {
	return fmt.Sprintf("katafault.Reach(%d);", s)
}

// planted returns the files that hold some of a survey's mutants.
func (s *survey) planted(module string, wanted func(*Mutant) bool) gosrc.Files {
	files := gosrc.Files{"katafault/switchboard.go": strings.Replace(switchboard, "SITES", fmt.Sprint(s.sites), 1)}
	for _, f := range s.files {
		edits := []edit{insertion(f.clauseEnd, fmt.Sprintf("; import katafault %q", module+"/katafault"))}
		for _, fn := range f.functions {
			edits = append(edits, insertion(offset(fn.body.Lbrace)+1, f.switchOf(fn, wanted)))
			edits = slices.Concat(edits, fn.loopMarks, fn.marks)
		}
		files[f.name] = f.source.edited(0, len(f.source), edits) + "\nvar _ = katafault.Step\n"
	}
	return files
}

// switchOf names each copy as if it were a file, so that the compiler says which it refuses.
func (f *file) switchOf(fn *function, wanted func(*Mutant) bool) string {
	var text strings.Builder
	text.WriteString("switch katafault.Active {\n")
	for _, m := range fn.mutants {
		if !wanted(m) {
			continue
		}
		edits := append(slices.Clone(fn.loopMarks), m.edit)
		body := f.source.edited(offset(fn.body.Pos()), offset(fn.body.End()), edits)
		fmt.Fprintf(&text, "//line katafault%d.go:1\ncase %[1]d: ", m.id)
		if fn.results == "" {
			fmt.Fprintf(&text, "func() %s(); return\n", body)
		} else {
			fmt.Fprintf(&text, "return func() %s %s()\n", fn.results, body)
		}
	}
	fmt.Fprintf(&text, "//line %s:1\n};", path.Base(f.name))
	return text.String()
}

// edited returns part of the source with some edits made. One that lies inside another is lost.
func (s source) edited(from, to int, edits []edit) string {
	slices.SortStableFunc(edits, func(a, b edit) int { return cmp.Compare(a.from, b.from) })
	var text strings.Builder
	for _, e := range edits {
		if e.from >= from {
			text.WriteString(string(s[from:e.from]) + e.text)
			from = e.to
		}
	}
	return text.String() + string(s[from:to])
}
