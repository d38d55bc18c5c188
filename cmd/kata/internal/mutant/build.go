package mutant

import (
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

// The limits on what is built. A function is copied for each of its mutants.
const (
	maxMutants = 1000
	maxCopied  = 4 << 20
)

// shuffled returns some mutants in an order that is fair to stop anywhere in.
func shuffled(mutants []*Mutant) []*Mutant {
	mutants = slices.Clone(mutants)
	dice := rand.New(rand.NewPCG(0, 0)) // the same work must always get the same mark
	dice.Shuffle(len(mutants), func(i, j int) { mutants[i], mutants[j] = mutants[j], mutants[i] })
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

// quickly makes the compiler list every error, and spend no time on the speed of code that
// will hardly be run.
func (j *judging) quickly() string {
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
		j.planted = j.Files.With(j.survey.planted(j.Files.ModulePath(), func(m *Mutant) bool { return wanted[m] }))
		if err := j.module.Sync(ctx, runner.Source{Files: j.planted, Own: j.Files}); err != nil {
			return err
		}
		complaints, err := j.module.Compile(ctx, []string{"..."}, j.quickly())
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
			j.survey.mutants[id-1].Verdict = Unbuilt
		}
	}
	return j.drop(func(m *Mutant) bool { return m.Verdict == Unbuilt })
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
			program, err := j.module.Build(ctx, runner.Target{Dir: dir, Tests: true, Flags: []string{j.quickly()}})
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
