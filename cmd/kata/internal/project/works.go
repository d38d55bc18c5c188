package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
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
	folder, err := p.runner.NewFolder(p.files)
	if err != nil {
		return w, err
	}
	defer folder.Close()
	game := accept.Program{Folder: folder, Timeout: accept.UsualTimeout, Last: last}
	text, hasRunFile := runFileOf(p.files)
	if hasRunFile {
		game.Command, err = buildAsTold(ctx, folder, text, &w)
	} else {
		game.Command, err = p.buildGo(ctx, &w)
	}
	if err == nil && w.obstacle == "" {
		w.Fault, err = game.Judge(ctx, func(stage accept.Stage) { w.Passed = stage })
	}
	if hasRunFile && errors.Is(err, runner.ErrStart) {
		err = fmt.Errorf("%s: %w", course.RunFile, err)
	}
	if hasRunFile && errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w. Hidden folders and Python's environments are not copied, so use the PATH", err)
	}
	return w, err
}

// buildGo returns the command that plays a Go project, or else notes what stands in the way.
func (p project) buildGo(ctx context.Context, w *Works) (command runner.Command, err error) {
	programs := programsIn(p.files)
	switch {
	case len(p.files.Source()) == 0:
		w.obstacle = "there is no Go code, and no " + course.RunFile + " file with the command that starts the game"
		return command, nil
	case p.files["go.mod"] == "":
		w.obstacle = "there is no go.mod. To make one, run: go mod init battleship"
		return command, nil
	case len(programs) == 0:
		w.obstacle = "there is no package main, so nothing can be played"
		return command, nil
	case len(programs) > 1 && programs[0] != ".":
		w.note = fmt.Sprintf("Of several programs, %s was played. To choose, put a command in a file named %s.",
			runner.Line(programs[0]), course.RunFile)
	}
	game, err := p.module.Build(ctx, runner.Target{Dir: programs[0]})
	command = game.Command()
	command.Unaltered = true
	if err != nil || game.Complaints == "" {
		return command, err
	}
	w.obstacle = doesNotBuild
	w.errors = runner.Excerpt(game.Complaints)
	return command, p.runner.TryGo(ctx)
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
