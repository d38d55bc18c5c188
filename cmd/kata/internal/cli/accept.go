package cli

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/kata/internal/accept"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
	"github.com/battleship/battleship/cmd/kata/internal/workspace"
	"github.com/battleship/battleship/player/bot"
)

func acceptCommand(k *kata) program.Command {
	return program.Command{
		Name: "accept", Args: "COMMAND", About: "judge a game of your own design, in any language",
		MinArgs: 1, MaxArgs: math.MaxInt, Run: k.accept, Flags: []program.Flag{k.briefFlag()},
		Examples: []string{`accept "python3 game.py"`, `accept --brief turing "ruby runner.rb"`},
	}
}

// accept takes a command in quotes, or as several words.
func (k *kata) accept(ctx context.Context, command []string) (err error) {
	if len(command) == 1 {
		if command, err = bot.Words(command[0]); err != nil {
			return program.Usage(err)
		}
	}
	judged := accept.Program{Timeout: accept.UsualTimeout, Opening: k.opening()}
	w, _ := workspace.Find(k.dir)
	if judged.Brief, err = k.briefIn(w); err != nil {
		return err
	}
	if judged.Folder, judged.Command, err = k.runner.AsTyped(k.dir, command); err != nil {
		return err
	}
	verdict, err := judged.Judge(ctx)
	if err != nil {
		return err
	}
	text := ""
	for stage := accept.Menu; stage <= accept.End; stage++ {
		switch {
		case verdict.Passes(stage):
			text += fmt.Sprintf("ok    %v\n", stage)
		case verdict.Fault(stage) != nil:
			text += fmt.Sprintf("FAIL  %v\n", stage)
		default:
			text += fmt.Sprintf("-     %v: not reached\n", stage)
		}
	}
	if verdict.Count(accept.End) == accept.Stages {
		return window.Print(k.stdout, text+"\nAll five stages pass.\n")
	}
	// The earliest comes last, where a terminal will still show it.
	for _, f := range slices.Backward(verdict.Faults(accept.End)) {
		text += fmt.Sprintf("\n%v, does not work yet.\n%s", f.Stage, f.Text())
	}
	window.Print(k.stdout, text)
	return program.ErrReported
}

func (k *kata) opening() []string {
	files := gosrc.Files{}
	for _, name := range []string{language.OpeningFile, language.OpeningFile + ".txt"} {
		if data, err := os.ReadFile(filepath.Join(k.dir, name)); err == nil {
			files[name] = string(data)
		}
	}
	return language.Opening(files)
}
