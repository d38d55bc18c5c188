package project

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/prose"
)

// buildTime is for each line of a RUN file but the last.
const buildTime = 2 * time.Minute

func runFileOf(files gosrc.Files) (text string, found bool) {
	for _, name := range course.RunFiles() {
		if text, found = files[name]; found {
			break
		}
	}
	return text, found
}

// commandsIn reads a RUN file: a command to a line, but for blank ones and comments.
func commandsIn(text string) (commands [][]string, err error) {
	decoded, _ := io.ReadAll(prose.Decode(strings.NewReader(text)))
	for _, line := range strings.FieldsFunc(string(decoded), func(r rune) bool { return r == '\n' || r == '\r' }) {
		if line = strings.TrimSpace(line); line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		words, err := bot.Words(line)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", course.RunFile, err)
		}
		commands = append(commands, words)
	}
	if len(commands) == 0 {
		return nil, errors.New(course.RunFile + " holds no command. Put there the one that starts the game")
	}
	return commands, nil
}

// buildAsTold runs each command of a RUN file once, but for the last, which it returns.
func buildAsTold(ctx context.Context, folder *runner.Folder, runFile string, w *Works) (runner.Command, error) {
	commands, err := commandsIn(runFile)
	if err != nil {
		return runner.Command{}, err
	}
	for _, step := range commands[:len(commands)-1] {
		ran, err := folder.Run(ctx, runner.Command{Args: step, Limits: runner.Limits{Time: buildTime}, Unaltered: true})
		if err != nil {
			return runner.Command{}, err
		}
		if !ran.Success {
			w.obstacle = doesNotBuild
			if ran.Trouble() != "" {
				w.obstacle += ": your build " + ran.Trouble()
			}
			w.errors = runner.Excerpt(ran.Output)
			break
		}
	}
	return runner.Command{Args: commands[len(commands)-1], Unaltered: true}, nil
}
