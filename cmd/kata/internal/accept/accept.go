// Package accept judges a game of any design, in any language, by what it prints.
//
// It types scripts of good and bad lines at the program (scripts.go). A referee follows each run
// with a model of the brief (referee.go). Each fault that it finds is charged to one stage
// (verdict.go), and shrunk to a short exchange (shrink.go). What no single game can show, such as
// a computer that peeks, is found from all of them together (dice.go).
package accept

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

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

// UsualTimeout is enough for a slow machine to play a few games.
const UsualTimeout = 5 * time.Second

// Program is what is to be judged.
type Program struct {
	Folder  *runner.Folder
	Command runner.Command
	Brief   brief.Brief
	Opening []string      // lines to type after the word that starts a game
	Timeout time.Duration // for a run, besides the time that it takes to start
}

// judge is one judging of a program.
type judge struct {
	Program
	dice       *rand.Rand
	nearMisses map[int]nearMisses // by ship
	pool       []fleet            // that the player's fleets are drawn from
	limit      time.Duration      // for a run
	folders    []*runner.Folder   // one for each run that is made at once, since a game may keep a file

	// These are learnt at the menu.
	playWord     string
	exitsWell    bool     // at the end of input
	ignoresWords bool     // that it does not know
	greeting     []string // the lines that it prints once, before it reads any
	menuLines    []string // that would pass for phrases

	referees []*referee // one for each run of games

	knownLinesMutex sync.Mutex
	knownLines      map[string][]brief.Phrase
}

func (p Program) newJudge() *judge {
	j := &judge{Program: p, limit: p.Timeout, playWord: p.Brief.Play[0], nearMisses: map[int]nearMisses{}}
	j.knownLines = map[string][]brief.Phrase{}
	j.dice = rand.New(rand.NewPCG(1, 1)) // so that every program is given the same lines
	return j
}

// Judge tries every stage that can be reached. It fails only if the program cannot be run.
func (p Program) Judge(ctx context.Context) (Verdict, error) {
	return p.judgeAndShrink(ctx, shrinkTime)
}

func (p Program) judgeAndShrink(ctx context.Context, shrinkFor time.Duration) (v Verdict, err error) {
	j := p.newJudge()
	j.pool = poolOf(p.Brief.Rules, j.dice)
	for range together {
		folder, err := p.Folder.Clone()
		if err != nil {
			return v, err
		}
		defer folder.Close()
		j.folders = append(j.folders, folder)
	}
	menuFault, canGoOn, err := j.menu(ctx)
	v.charge(Menu, menuFault)
	if err != nil || !canGoOn {
		return v, err
	}
	if err := j.playAll(ctx); err != nil {
		return v, err
	}
	j.chargeFaults(&v)
	if err := j.checkDice(ctx, &v); err != nil {
		return v, err
	}
	return v, j.shrinkFaults(ctx, &v, shrinkFor)
}

// playAll stops early if the first games show that there is only a menu so far.
func (j *judge) playAll(ctx context.Context) error {
	plain := j.plainScripts()
	if err := j.play(ctx, plain[:together]); err != nil {
		return err
	}
	if !slices.ContainsFunc(j.referees, func(ref *referee) bool { return len(ref.run.phrases) > 0 }) {
		return nil
	}
	if err := j.play(ctx, plain[together:]); err != nil {
		return err
	}
	return j.play(ctx, j.trickyScripts())
}

// play runs some scripts, and has each refereed.
func (j *judge) play(ctx context.Context, scripts []script) error {
	runs, err := j.runAll(ctx, scripts)
	for _, r := range runs {
		j.referees = append(j.referees, j.refereeOf(r))
	}
	return err
}

// Progress is how far a program gets in an ordinary game, right or wrong. More is further.
type Progress int

// Progress makes one run in the program's own folder.
func (p Program) Progress(ctx context.Context) (Progress, error) {
	j := p.newJudge()
	j.pool = []fleet{randomFleet(p.Brief.Rules, j.dice)}
	j.ignoresWords = p.Brief.OtherWordsIgnored
	r, err := j.run(ctx, p.Folder, j.games(2), p.Folder.Memory())
	seen := map[brief.Kind]bool{}
	for _, phrase := range r.phrases {
		if phrase.IsResult() {
			phrase.Kind = brief.Win // which it is depends on luck
		}
		if !phrase.IsSinking() {
			seen[phrase.Kind] = true
		}
	}
	if r.trouble == "" || !p.Brief.ExitsAtEnd && r.readAll {
		return Progress(len(seen) + 1), err
	}
	return Progress(len(seen)), err
}
