package project

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
)

// Works is how a project did at the stages.
type Works struct {
	Passed accept.Stage  // the last that does, if any
	Fault  *accept.Fault // at the next

	obstacle string   // why there is no program to play
	errors   []string // of its build
	note     string
}

const doesNotBuild = "the game does not build"

func (p project) works(ctx context.Context, last accept.Stage) (w Works, err error) {
	var command []string
	if text, found := runFileOf(p.files); found {
		command, err = p.buildAsTold(ctx, text, &w)
	} else {
		command, err = p.buildGo(ctx, &w)
	}
	if err == nil && w.obstacle == "" {
		game := accept.Program{Command: command, Dir: p.module.Dir, Patience: accept.UsualPatience, Last: last}
		w.Fault, err = game.Judge(ctx, func(stage accept.Stage) { w.Passed = stage })
	}
	if errors.Is(err, accept.ErrStart) {
		err = unjudgeable{fmt.Errorf("%s: %w", course.RunFile, err)}
	}
	return w, err
}

// buildGo returns the command that plays a Go project, or else notes what stands in the way.
func (p project) buildGo(ctx context.Context, w *Works) (command []string, err error) {
	programs := programsIn(p.files)
	switch {
	case len(p.files.Source()) == 0:
		w.obstacle = "there is no Go code, and no " + course.RunFile + " file with the command that starts the game"
		return nil, nil
	case p.files["go.mod"] == "":
		w.obstacle = "there is no go.mod. To make one, run: go mod init battleship"
		return nil, nil
	case len(programs) == 0:
		w.obstacle = "there is no package main, so nothing can be played"
		return nil, nil
	case len(programs) > 1 && programs[0] != ".":
		w.note = fmt.Sprintf("Of several programs, %s was played. To choose, put a command in a file named %s.",
			contain.Line(programs[0]), course.RunFile)
	}
	game := filepath.Join(p.module.Scratch, "game.exe")
	ran, err := p.module.Go(ctx, "build", "-ldflags=-s -w", "-o", game, "./"+programs[0])
	if err != nil || ran.Success {
		return []string{game}, err
	}
	w.obstacle = doesNotBuild
	w.errors = contain.Excerpt(gotool.Complaints(ran.Output))
	return nil, gotool.Canary(ctx)
}

// programsIn lists the folders of main packages. It leaves out the starter's empty one, if
// there is any other.
func programsIn(files gosrc.Files) []string {
	mains := files.Source().Where(gosrc.IsCode).Where(func(name string) bool {
		clause := gosrc.PackageOf(files[name])
		return clause == "main" || clause == "" && name == "main.go" // the compiler will explain
	})
	isStarter := gosrc.Tidy(files["main.go"]) == course.ScratchStarter()["main.go"]
	if dirs := mains.Dirs(); isStarter && len(dirs) > 1 {
		return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "." })
	}
	return mains.Dirs()
}
