package project

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

// Works is how a project did at the stages.
type Works struct {
	accept.Verdict
	Last accept.Stage // that was asked for

	obstacle string   // why there is no program to play
	errors   []string // of its build
	note     string
}

// Passes reports whether a stage does.
func (w Works) Passes(s accept.Stage) bool {
	return w.obstacle == "" && s <= w.Last && w.Verdict.Passes(s)
}

// Passed returns how many do.
func (w Works) Passed() int {
	if w.obstacle != "" {
		return 0
	}
	return w.Count(w.Last)
}

// FirstFault returns that of the earliest stage that has one, if any does.
func (w Works) FirstFault() *accept.Fault {
	if faults := w.Faults(w.Last); len(faults) > 0 {
		return faults[0]
	}
	return nil
}

const doesNotBuild = "the game does not build"

var errNoGame = errors.New("there is no telling which program is the game. " +
	"Put the command that starts it in a file named " + language.RunFile)

func (p project) works(ctx context.Context, last accept.Stage) (w Works, err error) {
	w.Last = last
	folder, err := p.runner.NewFolder(p.Files)
	if err != nil {
		return w, err
	}
	defer folder.Close()
	var command runner.Command
	switch {
	case len(p.game.Lines) > 0:
		command, err = p.buildAsTold(ctx, folder, &w)
	case language.IsGo(p.Files):
		command, err = p.buildGo(ctx, &w)
	default:
		err = errNoGame
	}
	if err == nil && w.obstacle == "" {
		w.Verdict, err = p.program(folder, command).Judge(ctx)
	}
	if errors.Is(err, runner.ErrStart) {
		err = fmt.Errorf("%s: %w", language.RunFile, err)
	}
	if errors.Is(err, runner.ErrStart) && errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w. Hidden folders and Python's environments are not copied, so use the PATH", err)
	}
	return w, err
}

func (p project) program(folder *runner.Folder, c runner.Command) accept.Program {
	return accept.Program{
		Folder: folder, Command: c, Brief: p.Brief, Opening: language.Opening(p.Files), Timeout: accept.UsualTimeout,
	}
}

// plays says how far a game with a fault in it gets.
func (p project) plays(ctx context.Context, folder *runner.Folder, c runner.Command) (int, error) {
	if c.Args == nil {
		c.Args = p.game.Last()
	}
	game := p.program(folder, c)
	game.Timeout /= 2
	progress, err := game.Progress(ctx)
	return int(progress), err
}

// buildAsTold runs each of the game's commands once, but for the last, which it returns.
func (p project) buildAsTold(ctx context.Context, folder *runner.Folder, w *Works) (runner.Command, error) {
	w.note = p.game.Note
	ran, err := folder.RunSteps(ctx, p.game.Builds(), true)
	if err == nil && !ran.Success {
		w.obstacle = doesNotBuild
		if ran.Trouble() != "" {
			w.obstacle += ": your build " + ran.Trouble()
		}
		w.errors = runner.Excerpt(ran.Output)
		err = folder.Lacks(ran.Output)
	}
	return runner.Command{Args: p.game.Last(), Unaltered: true}, err
}

// buildGo returns the command that plays a Go project, or else notes what stands in the way.
func (p project) buildGo(ctx context.Context, w *Works) (command runner.Command, err error) {
	programs := programsIn(p.Files)
	switch {
	case len(p.Files.Source()) == 0:
		w.obstacle = "there is no code, and no " + language.RunFile + " file with the command that starts the game"
		return command, nil
	case len(programs) == 0:
		w.obstacle = "there is no package main, so nothing can be played"
		return command, nil
	case len(programs) > 1 && programs[0] != ".":
		w.note = fmt.Sprintf("Of several programs, %s was played. To choose, put a command in a file named %s.",
			runner.Line(programs[0]), language.RunFile)
	}
	code := p.Files.Without(language.Tests(p.Files)).NeededBy(programs[0])
	if err := p.module.Sync(ctx, runner.Source{Files: code, Own: code}); err != nil {
		return command, err
	}
	game, err := p.module.Build(ctx, runner.Target{Dir: programs[0], Vet: true})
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
	if dirs := mains.Dirs(); language.IsStarter("main.go", files["main.go"]) && len(dirs) > 1 {
		return slices.DeleteFunc(dirs, func(dir string) bool { return dir == "." })
	}
	return mains.Dirs()
}
