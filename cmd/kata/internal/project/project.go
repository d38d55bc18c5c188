// Package project judges a game of a student's own design: whether it works, and how well it
// is tested. It runs only copies of their files.
//
// An error from this package is a fault of the machine or of kata. A student's fault is always
// in the Report.
package project

import (
	"context"
	"errors"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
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

// unjudgeable is why a project cannot be judged on this machine. It earns no mark either way.
type unjudgeable struct{ error }

// project is a copy of one, ready to be built.
type project struct {
	files  gosrc.Files
	module *gotool.Module
}

// Judge judges a project on the stages up to some last one.
func Judge(ctx context.Context, files gosrc.Files, last accept.Stage, w Watcher) (Report, error) {
	return examine(ctx, files, func(p project, r *Report) (err error) {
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
func Play(ctx context.Context, files gosrc.Files) (Report, error) {
	return examine(ctx, files, func(p project, r *Report) (err error) {
		r.Works, err = p.works(ctx, accept.End)
		return err
	})
}

// Test runs only a project's own tests.
func Test(ctx context.Context, files gosrc.Files) (Report, error) {
	return examine(ctx, files, func(p project, r *Report) (err error) {
		r.Tested, err = p.test(ctx)
		return err
	})
}

// examine has a report filled in from a copy of a project.
func examine(ctx context.Context, files gosrc.Files, fill func(project, *Report) error) (Report, error) {
	module, err := gotool.Open(files)
	if err != nil {
		return Report{}, err
	}
	defer module.Close()
	p := project{files, module}
	r := Report{untouched: isUntouched(files)}
	if err = p.fetchModules(ctx); err == nil {
		err = fill(p, &r)
	}
	if cause := new(unjudgeable); errors.As(err, cause) {
		return Report{Fault: errors.New(prose.Plain(cause.Error()))}, nil
	}
	return r, err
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

// fetchModules comes first so that a machine with no network is not taken for a bad build.
func (p project) fetchModules(ctx context.Context) error {
	if !IsGo(p.files) || p.files["go.mod"] == "" {
		return nil
	}
	if err := gotool.Present(); err != nil {
		return err
	}
	ran, err := p.module.Go(ctx, "mod", "download")
	if err != nil || ran.Success {
		return err
	}
	if err := gotool.Canary(ctx); err != nil {
		return err
	}
	complaint := strings.Join(contain.Excerpt(ran.Output), " ")
	return unjudgeable{errors.New("what its go.mod asks for cannot be had here: " + complaint)}
}
