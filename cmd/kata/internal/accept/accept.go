// Package accept judges a game of any design, in any language, by talking to it.
//
// It types one line, waits until the game asks for the next (conversation.go), and reads the boards and
// sentences that came (news.go). First it finds the game's way of asking (way.go). Then a referee checks
// each answer to some scripts against a model of the brief (referee.go). A fault is charged to one stage
// (stages.go), shrunk, and seen again (shrink.go). What no single game can show, such as a computer that
// peeks, is found from all of them together (luck.go).
package accept

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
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

// Program is what is to be judged.
type Program struct {
	Folder  *runner.Folder
	Command runner.Command
	Brief   brief.Brief
	Opening []string // lines to type after the word that starts a game
	IsGuess bool     // nothing has said that the command starts the game
}

// together is how many runs are made at once.
const together = 4

// judge is one judging of a program.
type judge struct {
	Program
	ctx context.Context
	// abandon ends ctx, when the program cannot be run. Every later run then ends at once, and Judge returns
	// the cause, so no step between needs to pass an error on.
	abandon context.CancelCauseFunc

	way      way
	playWord string
	pool     []fleet // that the player's fleets are drawn from

	rng        *rand.Rand
	searched   map[prompt]bool // for an answer, and none was found
	manner     *runner.Manner
	knownLines *sync.Map // the phrases in each

	runs    []*referee // of games, so far
	verdict Verdict
}

// Judge tries every stage that can be reached. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context) (Verdict, error) {
	j := &judge{Program: p, playWord: p.Brief.Play[0], searched: map[prompt]bool{}}
	j.ctx, j.abandon = context.WithCancelCause(ctx)
	defer j.abandon(nil)
	j.manner, j.knownLines = new(runner.Manner), new(sync.Map)
	j.rng = rand.New(rand.NewPCG(1, 1)) // so that every program is given the same lines and the same seeds
	j.pool = poolOf(p.Brief.Rules, j.rng)
	if canPlay := j.judgeMenu(); canPlay {
		j = j.findWay()
		j.judgePlainGames()
		j.noteWhatWasNotFollowed()
		j.judgeMistakes()
		j.judgeLuck()
	}
	for _, f := range j.verdict.Faults(End) {
		if err := p.Folder.Lacks(f.lastWords); err != nil {
			j.abandon(err)
		}
	}
	return j.verdict, context.Cause(j.ctx)
}

// atOnce makes some runs side by side, and returns them in order.
func atOnce(count int, run func(i int) *referee) []*referee {
	runs := make([]*referee, count)
	var group sync.WaitGroup
	for i := range count {
		group.Go(func() { runs[i] = run(i) })
	}
	group.Wait()
	return runs
}

// playUntil runs some scripts, a few at a time, until there are no more or enough faults have been seen.
func (j *judge) playUntil(scripts []script, enough int, counts func(*Fault) bool) (runs []*referee, found []*Fault) {
	for next := range slices.Chunk(scripts, together) {
		runs = append(runs, atOnce(len(next), func(i int) *referee { return j.play(next[i]) })...)
		if found = only(faultsOf(runs), counts); len(found) >= enough {
			break
		}
	}
	return runs, found
}

// only returns those of a list that are wanted.
func only[T any](list []T, isWanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), func(item T) bool { return !isWanted(item) })
}
