package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/cmd/kata/internal/course"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/gotool"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/prose"
)

// buildLimits is for each line of a RUN file but the last.
var buildLimits = contain.Limits{Time: 2 * time.Minute, Output: gotool.MaxOutput}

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
func (p project) buildAsTold(ctx context.Context, runFile string, w *Works) (command []string, err error) {
	commands, err := commandsIn(runFile)
	if err != nil {
		return nil, unjudgeable{err}
	}
	for name, text := range p.files {
		if strings.HasPrefix(text, "#!") { // a zip may not say which files are scripts
			os.Chmod(filepath.Join(p.module.Dir, name), 0o755)
		}
	}
	for _, step := range commands[:len(commands)-1] {
		cmd := exec.Command(step[0], step[1:]...)
		cmd.Dir = p.module.Dir
		ran, err := contain.Run(ctx, cmd, buildLimits)
		if err != nil {
			return nil, cmp.Or(ctx.Err(), fmt.Errorf("%w %.200q: %w", accept.ErrStart, strings.Join(step, " "), err))
		}
		if !ran.Success {
			w.obstacle = doesNotBuild
			if ran.Stopped != nil {
				w.obstacle += ": " + ran.Stopped.Error()
			}
			w.errors = contain.Excerpt(ran.Output)
			break
		}
	}
	return commands[len(commands)-1], nil
}
