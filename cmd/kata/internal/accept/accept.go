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
	"math/rand/v2"
	"slices"
	"sync"

	"github.com/samber/lo"
	"github.com/samber/lo/parallel"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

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

	isFree     bool // the brief leaves the wording to the student
	way        way
	playWord   string
	pool       []fleet // that the player's fleets are drawn from
	rng        *rand.Rand
	searched   map[prompt]bool // for an answer, and none was found
	manner     *runner.Manner
	knownLines *sync.Map  // the phrases in each
	runs       []*referee // of games, so far
	verdict    Verdict
}

// Judge tries every stage that can be reached. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context) (Verdict, error) {
	j := &judge{Program: p, isFree: p.Brief.Wording.IsFree, playWord: p.Brief.Play[0]}
	j.ctx, j.abandon = context.WithCancelCause(ctx)
	defer j.abandon(nil)
	j.searched, j.manner, j.knownLines = map[prompt]bool{}, new(runner.Manner), new(sync.Map)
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

// playUntil runs some scripts, a few at a time, until there are no more or enough faults have been seen.
func (j *judge) playUntil(scripts []script, enough int, counts func(*Fault) bool) (runs []*referee, found []*Fault) {
	for next := range slices.Chunk(scripts, together) {
		runs = append(runs, parallel.Map(next, func(s script, _ int) *referee { return j.play(s) })...)
		if found = only(faultsOf(runs), counts); len(found) >= enough {
			break
		}
	}
	return runs, found
}

func faultsOf(runs []*referee) []*Fault {
	return lo.FlatMap(runs, func(run *referee, _ int) []*Fault { return run.faults })
}

func gamesOf(runs []*referee) []*gameSoFar {
	return lo.FlatMap(runs, func(run *referee, _ int) []*gameSoFar { return run.games })
}

// only returns those of a list that are wanted.
func only[T any](list []T, isWanted func(T) bool) []T {
	return lo.Filter(list, func(item T, _ int) bool { return isWanted(item) })
}

func reversed[T any](list []T) []T {
	return lo.Times(len(list), func(i int) T { return list[len(list)-1-i] })
}
