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
	"sync"

	"golang.org/x/sync/errgroup"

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

// stageSet is some of the stages.
type stageSet [Stages + 1]bool

// Program is what is to be judged.
type Program struct {
	Folder  *runner.Folder
	Command runner.Command
	Brief   brief.Brief
	Opening []string // lines to type after the word that starts a game
}

// together is how many runs are made at once.
const together = 4

// judge is one judging of a program.
type judge struct {
	Program
	way      way
	playWord string
	pool     []fleet          // that the player's fleets are drawn from
	folders  []*runner.Folder // one for each run that is made at once, since a game may keep a file

	rng        *rand.Rand
	searched   map[prompt]bool // for an answer, and none was found
	manner     *runner.Manner
	knownLines *sync.Map // the phrases in each

	runs    []*referee // of games, so far
	verdict Verdict
}

func (p Program) newJudge() *judge {
	j := &judge{Program: p, playWord: p.Brief.Play[0], searched: map[prompt]bool{}}
	j.manner, j.knownLines = new(runner.Manner), new(sync.Map)
	j.rng = rand.New(rand.NewPCG(1, 1)) // so that every program is given the same lines and the same seeds
	j.pool = poolOf(p.Brief.Rules, j.rng)
	return j
}

// Judge tries every stage that can be reached. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context) (Verdict, error) {
	j := p.newJudge()
	for range together {
		folder, err := p.Folder.Clone()
		if err != nil {
			return Verdict{}, err
		}
		defer folder.Close()
		j.folders = append(j.folders, folder)
	}
	canPlay, err := j.judgeMenu(ctx)
	if err != nil || !canPlay {
		return j.verdict, err
	}
	first, err := j.play(ctx, j.folders[0], j.firstScript())
	if err != nil {
		return Verdict{}, err
	}
	if first, err = j.findWay(ctx, first, (*judge).firstScript); err != nil {
		return Verdict{}, err
	}
	j = first.judge
	if err := j.judgePlainGames(ctx); err != nil {
		return Verdict{}, err
	}
	j.noteWhatWasNotFollowed()
	if err := j.judgeMistakes(ctx); err != nil {
		return Verdict{}, err
	}
	err = j.judgeLuck(ctx)
	return j.verdict, err
}

// atOnce makes up to one run in each folder, and returns them in order.
func (j *judge) atOnce(count int, run func(i int) (*referee, error)) ([]*referee, error) {
	runs := make([]*referee, count)
	var group errgroup.Group
	for i := range count {
		group.Go(func() (err error) {
			runs[i], err = run(i)
			return err
		})
	}
	return runs, group.Wait()
}

// playAll runs some scripts, a few at a time, until there are no more or enough has been seen.
func (j *judge) playAll(ctx context.Context, scripts []script, isEnough func([]*referee) bool) ([]*referee, error) {
	var runs []*referee
	for len(runs) < len(scripts) && !isEnough(runs) {
		next := scripts[len(runs):]
		more, err := j.atOnce(min(len(next), together), func(i int) (*referee, error) {
			return j.play(ctx, j.folders[i], next[i])
		})
		if err != nil {
			return nil, err
		}
		runs = append(runs, more...)
	}
	return runs, nil
}
