package cli

import (
	"context"
	"fmt"
	"math"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/player/bot"
)

func acceptCommand(k *kata) program.Command {
	return program.Command{
		Name: "accept", Args: "COMMAND", About: "judge a game of your own design, in any language",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: k.accept,
		Examples: []string{`accept "python3 game.py"`, "accept battleship --rules beginner --level easy"},
	}
}

// accept takes a command in quotes, or as several words.
func (k *kata) accept(ctx context.Context, command []string) (err error) {
	if len(command) == 1 {
		if command, err = bot.Words(command[0]); err != nil {
			return program.Usage(err)
		}
	}
	judged := accept.Program{Timeout: accept.UsualTimeout}
	if judged.Folder, judged.Command, err = k.runner.AsTyped(k.dir, command); err != nil {
		return err
	}
	fault, err := judged.Judge(ctx, func(stage accept.Stage) { fmt.Fprintf(k.stdout, "ok    %v\n", stage) })
	if err != nil {
		return err
	}
	if fault == nil {
		return window.Print(k.stdout, "\nAll five stages pass.\n")
	}
	window.Print(k.stdout, fmt.Sprintf("FAIL  %v\n\n%s", fault.Stage, fault.Text()))
	return program.ErrReported
}
