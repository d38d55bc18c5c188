// Package project judges a game of a student's own design: whether it works, and how well it
// is tested. It runs only copies of their files.
//
// An error from this package means that this machine is unfit to mark anyone, or that the
// context ended. Whatever else keeps a project from being judged is its Report's Fault.
package project

import (
	"cmp"
	"context"
	"errors"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// Watcher is told how a judging goes, for a student who is waiting.
type Watcher struct {
	Rows   func(text string)             // of the page, as each is known
	Faults func(total int) (step func()) // as they are tried
}

// Unwatched is the watcher for when nobody is.
func Unwatched() Watcher {
	return Watcher{func(string) {}, func(int) func() { return func() {} }}
}

// Work is a project, and the brief that it answers.
type Work struct {
	Files gosrc.Files
	Brief brief.Brief
}

// project is a copy of one, ready to be built.
type project struct {
	Work
	runner      *runner.Runner
	game, tests language.Commands
	module      *runner.Module // if it is in Go
}

// Judge judges a project on the stages up to some last one.
func Judge(ctx context.Context, run *runner.Runner, work Work, last accept.Stage, w Watcher) (Report, error) {
	return examine(ctx, run, work, func(p project, r *Report) (err error) {
		if r.Works, err = p.works(ctx, last); err != nil {
			return err
		}
		w.Rows(r.Works.rows())
		if r.Tested, err = p.test(ctx); err != nil {
			return err
		}
		w.Rows(r.Tested.testsRow())
		if err = p.tryFaults(ctx, &r.Tested, w); err == nil {
			w.Rows(r.Tested.mutantsRow())
		}
		return err
	})
}

// Play finds only whether a project works.
func Play(ctx context.Context, run *runner.Runner, work Work) (Report, error) {
	return examine(ctx, run, work, func(p project, r *Report) (err error) {
		r.Works, err = p.works(ctx, accept.End)
		return err
	})
}

// Test runs only a project's own tests.
func Test(ctx context.Context, run *runner.Runner, work Work) (Report, error) {
	return examine(ctx, run, work, func(p project, r *Report) (err error) {
		r.Tested, err = p.test(ctx)
		return err
	})
}

// examine has a report filled in from a copy of a project.
func examine(ctx context.Context, run *runner.Runner, work Work, fill func(project, *Report) error) (Report, error) {
	p := project{Work: Work{language.WithGoMod(work.Files), work.Brief}, runner: run}
	r := Report{untouched: language.IsUntouched(p.Files), lacksGoMod: len(p.Files) > len(work.Files)}
	var gameErr, testsErr error
	p.game, gameErr = language.GameCommands(p.Files)
	p.tests, testsErr = language.TestCommands(p.Files)
	err := cmp.Or(gameErr, testsErr)
	if err == nil && language.IsGo(p.Files) {
		if p.module, err = openModule(ctx, run, p.Files); err == nil {
			defer p.module.Close()
		}
	}
	if err == nil {
		err = fill(p, &r)
	}
	if err == nil || ctx.Err() != nil || errors.Is(err, runner.ErrMachine) {
		return r, cmp.Or(ctx.Err(), err)
	}
	return Report{Fault: errors.New(prose.Plain(err.Error()))}, nil
}

// openModule fetches first, so that a machine with no network is not taken for a bad build.
func openModule(ctx context.Context, run *runner.Runner, files gosrc.Files) (*runner.Module, error) {
	if err := run.Fetch(ctx, files); err != nil {
		if runner.HasGo() != nil {
			return nil, err
		}
		return nil, cmp.Or(run.TryGo(ctx), err)
	}
	return run.NewModule(ctx, runner.Source{Files: files, Own: files})
}
