package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/judge"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/repl/home"
)

func (k lessonTrack) play(ctx context.Context, args []string) error {
	j, err := judge.New(k.runner)
	if err != nil {
		return err
	}
	fmt.Fprintln(k.stderr, "Building your game.")
	files, finished, err := readFinished(ctx, j, k.Workspace, course.Lessons())
	if err != nil {
		return err
	}
	game, err := j.BuildGame(ctx, finished, files)
	if err != nil {
		return err
	}
	if len(game.Errors) > 0 {
		return fmt.Errorf("your lessons do not build together:\n%s", strings.Join(game.Errors, "\n"))
	}
	fmt.Fprintln(k.stderr, whoseCode(finished))
	return k.runGame(ctx, game.Command, args)
}

func whoseCode(finished []course.Lesson) string {
	switch len(finished) {
	case 0:
		return "No lesson of yours is finished yet, so all of this game is the reference."
	case len(course.Lessons()):
		return "Every lesson in this game is your own code."
	}
	return "This game has your code for " + numbersOf(finished) + ". The rest is the reference."
}

func (k lessonTrack) runGame(ctx context.Context, game runner.Command, args []string) error {
	folder, err := k.runner.NewFolder(nil)
	if err != nil {
		return err
	}
	game.Args = append(game.Args, args...)
	game.Stdin, game.Stdout, game.Stderr = os.Stdin, k.stdout, k.stderr
	game.Interactive = true
	saves, err := k.savesFolder()
	if err != nil {
		return err
	}
	game.Write = []string{saves}
	game.Env = []string{"BATTLESHIP_HOME=" + saves}
	game.Dir = k.dir
	if k.runner.Confines() {
		// A game that is saved under a name must not land in a folder that is thrown away.
		game.Dir = saves
		game.Env = append(game.Env, "HOME="+saves)
	}
	ran, err := folder.Run(ctx, game)
	switch {
	case ctx.Err() != nil || ran.Success:
		return nil
	case ran.Trouble() != "":
		return errors.New("your game " + ran.Trouble())
	}
	return cmp.Or(err, program.ErrReported)
}

// savesFolder keeps a workspace's games apart from the real game's, and from its tokens.
func (k lessonTrack) savesFolder() (string, error) {
	data := home.Folder(os.Getenv)
	if data == "" {
		return "", errors.New("there is no home folder to save games in: set BATTLESHIP_HOME")
	}
	workspace, _ := filepath.Abs(string(k.Workspace))
	saves, _ := filepath.Abs(filepath.Join(data, "kata", gosrc.Files{workspace: ""}.Checksum()))
	if err := os.MkdirAll(saves, 0o700); err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(saves)
}
