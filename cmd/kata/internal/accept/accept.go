// Package accept judges a game of any design, in any language, by what it prints. It types
// scripts at the program, and holds the phrases in its output to the rules.
package accept

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"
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

// UsualPatience is enough for a slow machine to play two games.
const UsualPatience = 5 * time.Second

// ErrStart is the cause of an error when a program cannot be started.
var ErrStart = errors.New("cannot start")

// Program is what is to be judged.
type Program struct {
	Command  []string
	Dir      string
	Patience time.Duration // for a run, besides the time that it takes to start
	Last     Stage         // to be tried, if not the end
}

// judge is one judging of a program.
type judge struct {
	Program
	scratch string
	limit   time.Duration // for a run
	games   []run         // of whole games, which three stages share

	menuLines []string // that would pass for phrases
}

// Judge tries the stages in order, and calls passed with each that passes. It stops at the
// first that does not, and returns its fault. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context, passed func(Stage)) (*Fault, error) {
	scratch, err := os.MkdirTemp("", "kata-accept")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)
	j := &judge{Program: p, scratch: scratch}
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

// runAll runs scripts on every core. Once a run has been in trouble it starts no more, since
// each of those might take the whole time limit.
func (j *judge) runAll(ctx context.Context, scripts []script) ([]run, error) {
	var runs []run
	for batch := range slices.Chunk(scripts, 4*runtime.GOMAXPROCS(0)) {
		done := make([]run, len(batch))
		var group errgroup.Group
		for i, s := range batch {
			group.Go(func() (err error) {
				done[i], err = j.run(ctx, s)
				return err
			})
		}
		err := group.Wait()
		runs = append(runs, done...)
		if err != nil || slices.ContainsFunc(done, func(r run) bool { return r.trouble != "" }) {
			return runs, err
		}
	}
	return runs, nil
}
