// Package accept judges a game of any design, in any language, by what it prints. It types
// scripts at the program, and holds the phrases in its output to the rules.
package accept

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Stage is one of the five steps in which the game is built.
type Stage int

// The stages, in order.
const (
	Menu Stage = iota + 1
	Placing
	Firing
	Computer
	End
)

// Stages is how many there are.
const Stages = int(End)

var titles = map[Stage]string{
	Menu: "Menu", Placing: "Placing", Firing: "Firing", Computer: "The computer", End: "The end",
}

// String is "Stage 3, Firing".
func (s Stage) String() string {
	return fmt.Sprintf("Stage %d, %s", int(s), titles[s])
}

// UsualTimeout is enough for a slow machine to play two games.
const UsualTimeout = 5 * time.Second

// together is how many runs are made at once. They spend much of their time waiting for a line.
const together = 8

// Program is what is to be judged.
type Program struct {
	Folder  *runner.Folder
	Command runner.Command
	Timeout time.Duration // for a run, besides the time that it takes to start
	Last    Stage         // to be tried, if not the end
}

// judge is one judging of a program.
type judge struct {
	Program
	limit   time.Duration    // for a run
	folders []*runner.Folder // one for each run that is made at once, since a game may keep a file
	games   []run            // of whole games, which three stages share

	menuLines []string // that would pass for phrases
}

// Judge tries the stages in order, and calls passed with each that passes. It stops at the
// first that does not, and returns its fault. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context, passed func(Stage)) (*Fault, error) {
	j := &judge{Program: p}
	for range together {
		folder, err := p.Folder.Clone()
		if err != nil {
			return nil, err
		}
		defer folder.Close()
		j.folders = append(j.folders, folder)
	}
	checks := []func(context.Context) (*Fault, error){j.menu, j.placing, j.firing, j.computer, j.end}
	for i, check := range checks[:cmp.Or(p.Last, End)] {
		stage := Menu + Stage(i)
		fault, err := check(ctx)
		if err != nil {
			return nil, err
		}
		if fault != nil {
			fault.Stage = stage
			return fault, nil
		}
		passed(stage)
	}
	return nil, nil
}

// runAll runs several scripts at once. Once a run has been in trouble it starts no more, since
// each of those might take the whole time limit.
func (j *judge) runAll(ctx context.Context, scripts []script) (runs []run, err error) {
	for len(runs) < len(scripts) {
		batch, err := j.runTogether(ctx, scripts[len(runs):min(len(scripts), len(runs)+len(j.folders))])
		if len(batch) > 1 && slices.ContainsFunc(batch, func(r run) bool { return r.stopped == runner.MemoryLimit }) {
			j.folders = j.folders[:1] // so that each may have all that is allowed
			continue
		}
		runs = append(runs, batch...)
		if err != nil || slices.ContainsFunc(batch, func(r run) bool { return r.trouble != "" }) {
			return runs, err
		}
	}
	return runs, nil
}

// runTogether shares out twice the memory of one run, or a greedy game could fill the machine.
func (j *judge) runTogether(ctx context.Context, scripts []script) ([]run, error) {
	memory := min(j.Folder.Memory(), 2*j.Folder.Memory()/runner.Size(len(scripts)))
	runs := make([]run, len(scripts))
	var group errgroup.Group
	for i, s := range scripts {
		group.Go(func() (err error) {
			runs[i], err = j.run(ctx, j.folders[i], s, memory)
			return err
		})
	}
	return runs, group.Wait()
}
