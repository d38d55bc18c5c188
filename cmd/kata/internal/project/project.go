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
	"fmt"
	"io/fs"
	"slices"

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

// Unwatched returns a Watcher that shows nothing.
func Unwatched() Watcher {
	return Watcher{Rows: func(string) {}, Faults: func(int) func() { return func() {} }}
}

// Work is a project, and the brief that it answers.
type Work struct {
	Files gosrc.Files
	Brief brief.Brief
}

// project is a copy of a student's project, ready to be built.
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
		if err := p.tryFaults(ctx, &r.Tested, w); err != nil {
			return err
		}
		w.Rows(r.Tested.mutantsRow())
		return nil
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
	p := project{Work: Work{Files: language.WithGoMod(work.Files), Brief: work.Brief}}
	r := Report{untouched: language.IsUntouched(p.Files), lacksGoMod: len(p.Files) > len(work.Files)}
	err := run.WithRoom(func(run *runner.Runner) error {
		p.runner = run
		if err := p.open(ctx); err != nil {
			return err
		}
		defer p.close()
		if err := fill(p, &r); err != nil {
			return err
		}
		return p.proveMachine(ctx, r)
	})
	switch {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case err == nil || errors.Is(err, runner.ErrMachine):
		return r, err
	}
	return Report{Fault: errors.New(prose.Plain(err.Error())), IsMachinesFault: runner.IsMachinesFault(err)}, nil
}

func (p *project) open(ctx context.Context) (err error) {
	if p.game, err = language.GameCommands(p.Files); err != nil {
		return err
	}
	if p.tests, err = language.TestCommands(p.Files); err != nil {
		return err
	}
	if len(p.game.Else) > 0 {
		guesses := append([]language.Commands{p.game}, p.game.Else...)
		first := slices.IndexFunc(guesses, func(guess language.Commands) bool { return !p.endsAtOnce(ctx, guess) })
		p.game = guesses[max(0, first)]
	}
	if language.IsGo(p.Files) {
		p.module, err = openModule(ctx, p.runner, p.Files)
	}
	return err
}

// endsAtOnce reports whether a command stops before it waits for a line, and the machine is not the cause.
func (p project) endsAtOnce(ctx context.Context, game language.Commands) bool {
	folder, err := p.runner.NewFolder(p.Files)
	if err != nil {
		return false
	}
	defer folder.Close()
	talk, err := folder.Talk(ctx, runner.Command{Args: game.Last(), Unaltered: true, Seed: 1}, new(runner.Manner))
	if err != nil {
		return false
	}
	defer talk.Close()
	greeting := talk.Listen(accept.StartTime)
	return greeting.Ended != nil && folder.Lacks(greeting.Text) == nil
}

func (p project) close() {
	if p.module != nil {
		p.module.Close()
	}
}

// openModule makes a project's module. It fetches first, so that a machine with no network is not taken for a
// bad build.
func openModule(ctx context.Context, run *runner.Runner, files gosrc.Files) (*runner.Module, error) {
	if err := run.Fetch(ctx, files); err != nil {
		if runner.HasGo() == nil {
			err = cmp.Or(proveGo(ctx, run), err) // the machine's fault, if it has one
		}
		return nil, err
	}
	return run.NewModule(ctx, runner.Source{Files: files, Own: files})
}

// Works is how a project did at the stages.
type Works struct {
	accept.Verdict
	Last accept.Stage // that was asked for

	obstacle string   // why there is no program to play
	errors   []string // of its build
	note     string
}

// Passes reports whether a stage passes.
func (w Works) Passes(s accept.Stage) bool {
	return w.obstacle == "" && s <= w.Last && w.Verdict.Passes(s)
}

// Passed returns how many stages pass.
func (w Works) Passed() int {
	if w.obstacle != "" {
		return 0
	}
	return w.Count(w.Last)
}

// IsMarked reports whether each of the stages that were asked for has a mark.
func (w Works) IsMarked() bool {
	return w.Verdict.IsMarked(w.Last)
}

// FirstFault returns the fault of the earliest stage that has one, or else nil.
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
	err = p.play(ctx, &w, func(folder *runner.Folder, command runner.Command) (err error) {
		game := accept.Program{
			Folder: folder, Command: command, Brief: p.Brief,
			Opening: language.Opening(p.Files), IsGuess: p.game.Note != "",
		}
		w.Verdict, err = game.Judge(ctx)
		return err
	})
	if errors.Is(err, runner.ErrStart) {
		err = fmt.Errorf("%s: %w", language.RunFile, err)
	}
	if errors.Is(err, runner.ErrStart) && errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w. Hidden folders and Python's environments are not copied, so use the PATH", err)
	}
	return w, err
}

// Player plays a game, which a command starts in a folder.
type Player func(*runner.Folder, runner.Command) error

// play builds the game and has it played, or else notes what stands in the way.
func (p project) play(ctx context.Context, w *Works, player Player) error {
	folder, err := p.runner.NewFolder(p.Files)
	if err != nil {
		return err
	}
	defer folder.Close()
	var command runner.Command
	switch {
	case len(p.game.Lines) > 0:
		command, err = p.buildAsTold(ctx, folder, w)
	case language.IsGo(p.Files):
		command, err = p.buildGo(ctx, w)
	default:
		return errNoGame
	}
	if err != nil || w.obstacle != "" {
		return err
	}
	return player(folder, command)
}

// Lend builds a project's game, and lets a person play it.
func Lend(ctx context.Context, run *runner.Runner, files gosrc.Files, player Player) error {
	p := project{Work: Work{Files: language.WithGoMod(files)}, runner: run}
	if err := p.open(ctx); err != nil {
		return err
	}
	defer p.close()
	var w Works
	if err := p.play(ctx, &w, player); err != nil || w.obstacle == "" {
		return err
	}
	return errors.New(w.obstacle + indented(w.errors))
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
	return command, nil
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
