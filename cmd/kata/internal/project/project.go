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
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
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

// project is a copy of one, ready to be built.
type project struct {
	runner *runner.Runner
	files  gosrc.Files
	module *runner.Module // if it is in Go, and has a go.mod
}

// Judge judges a project on the stages up to some last one.
func Judge(ctx context.Context, run *runner.Runner, files gosrc.Files, last accept.Stage, w Watcher) (Report, error) {
	return examine(ctx, run, files, func(p project, r *Report) (err error) {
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
func Play(ctx context.Context, run *runner.Runner, files gosrc.Files) (Report, error) {
	return examine(ctx, run, files, func(p project, r *Report) (err error) {
		r.Works, err = p.works(ctx, accept.End)
		return err
	})
}

// Test runs only a project's own tests.
func Test(ctx context.Context, run *runner.Runner, files gosrc.Files) (Report, error) {
	return examine(ctx, run, files, func(p project, r *Report) (err error) {
		r.Tested, err = p.test(ctx)
		return err
	})
}

// examine has a report filled in from a copy of a project.
func examine(
	ctx context.Context, run *runner.Runner, files gosrc.Files, fill func(project, *Report) error,
) (Report, error) {
	p := project{runner: run, files: files}
	r := Report{untouched: isUntouched(files)}
	var err error
	if IsGo(files) && files["go.mod"] != "" {
		if p.module, err = openModule(ctx, run, files); err == nil {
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
		return nil, cmp.Or(run.TryGo(ctx), err)
	}
	return run.NewModule(ctx, runner.Source{Files: files, Own: files})
}

// IsGo reports whether a project is written in Go. The starter's empty main may be left in one
// that is not.
func IsGo(files gosrc.Files) bool {
	_, hasRunFile := runFileOf(files)
	return !hasRunFile || len(gosrc.Statements(files.Source())) > 0
}

func isUntouched(files gosrc.Files) bool {
	return IsGo(files) && len(gosrc.Statements(files.Source())) == 0 && len(files.Source()) == 1
}
