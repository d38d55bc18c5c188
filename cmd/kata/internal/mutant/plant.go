package mutant

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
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

// faultPackage is the package that planted code calls. With no fault active it logs each site
// that is reached, and how many turns the loops take. With one, it ends a run that takes far
// more turns, which is much quicker than waiting for a clock, and the same on every machine.
const faultPackage = `package katafault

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
		os.Exit(3)
	}
}
`

const stepCall = "katafault.Step();"

func reachCall(s site) string {
	return fmt.Sprintf("katafault.Reach(%d);", s)
}

// planted returns the files that hold some of a survey's mutants.
func (s *survey) planted(module string, wanted map[*Mutant]bool) gosrc.Files {
	files := gosrc.Files{"katafault/switchboard.go": strings.Replace(faultPackage, "SITES", fmt.Sprint(s.sites), 1)}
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
func (f *file) switchOf(fn *function, wanted map[*Mutant]bool) string {
	var text strings.Builder
	text.WriteString("switch katafault.Active {\n")
	for _, m := range fn.mutants {
		if !wanted[m] {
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

// The limits on what is built. A function is copied for each of its mutants.
const (
	maxMutants = 1000
	maxCopied  = 4 << 20
)

// shuffled returns some mutants in an order that is fair to stop anywhere in.
func shuffled(mutants []*Mutant) []*Mutant {
	mutants = slices.Clone(mutants)
	rng := rand.New(rand.NewPCG(0, 0)) // the same work must always get the same mark
	rng.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
	return mutants
}

// sample returns the mutants that are to be judged.
func (s *survey) sample() []*Mutant {
	shuffled := shuffled(s.mutants)
	copied := 0
	for i, m := range shuffled {
		copied += int(m.owner.body.End() - m.owner.body.Pos())
		if i == maxMutants || copied > maxCopied {
			return shuffled[:i]
		}
	}
	return shuffled
}

// compilerFlags makes the compiler list every error, and spend no time on the speed of code that
// will hardly be run.
func (j *judging) compilerFlags() string {
	return "-gcflags=" + j.Files.ModulePath() + "/...=-e -N -l"
}

// plant builds the code with its faults in, and drops those that the compiler refuses. That
// takes some rounds, since it stops at the first package that has any.
func (j *judging) plant(ctx context.Context) error {
	for {
		wanted := map[*Mutant]bool{}
		for _, m := range j.queue {
			wanted[m] = true
		}
		j.planted = j.Files.With(j.survey.planted(j.Files.ModulePath(), wanted))
		if err := j.module.Sync(ctx, runner.Source{Files: j.planted, Own: j.Files}); err != nil {
			return err
		}
		complaints, err := j.module.Compile(ctx, []string{"..."}, j.compilerFlags())
		if err != nil || complaints == "" {
			return err
		}
		if !j.dropRefused(complaints) && !j.skipBlamedFile(complaints) {
			return unbuilt(complaints)
		}
	}
}

func unbuilt(complaints string) error {
	return fmt.Errorf("the code does not build with faults in it:\n%s", strings.Join(runner.Excerpt(complaints), "\n"))
}

func (j *judging) dropRefused(complaints string) (dropped bool) {
	for _, match := range regexp.MustCompile(`katafault(\d+)\.go:`).FindAllStringSubmatch(complaints, -1) {
		if id, _ := strconv.Atoi(match[1]); 1 <= id && id <= len(j.survey.mutants) {
			j.survey.mutants[id-1].Status = Unbuilt
		}
	}
	return j.drop(func(m *Mutant) bool { return m.Status == Unbuilt })
}

// skipBlamedFile leaves a file as it was written, if something odd in it clashes with the switch.
func (j *judging) skipBlamedFile(complaints string) bool {
	for i, f := range j.survey.files {
		if strings.Contains(complaints, path.Base(f.name)+":") {
			j.survey.files = slices.Delete(j.survey.files, i, i+1)
			j.report.Skipped = append(j.report.Skipped, f.name)
			j.drop(func(m *Mutant) bool { return m.File == f.name })
			return true
		}
	}
	return false
}

func (j *judging) drop(unwanted func(*Mutant) bool) (dropped bool) {
	before := len(j.queue)
	j.queue = slices.DeleteFunc(j.queue, unwanted)
	return len(j.queue) < before
}

// buildSuites builds the tests of each package. One whose tests do not compile is left out.
func (j *judging) buildSuites(ctx context.Context) ([]*suite, error) {
	tests := j.Files.Source().Where(gosrc.IsTest)
	suites := make([]*suite, len(tests.Dirs()))
	var group errgroup.Group
	for i, dir := range tests.Dirs() {
		group.Go(func() error {
			target := runner.Target{Dir: dir, Tests: true, Flags: []string{j.compilerFlags()}}
			program, err := j.module.Build(ctx, target)
			if program.Complaints == "" {
				suites[i] = newSuite(program, dir, tests.In(dir).Tests(), j.Skip)
			} else if !strings.Contains(program.Complaints, "_test.go") {
				return unbuilt(program.Complaints)
			}
			return err
		})
	}
	err := group.Wait()
	return slices.DeleteFunc(suites, func(s *suite) bool { return s == nil }), err
}
