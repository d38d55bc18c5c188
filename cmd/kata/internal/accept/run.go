package accept

import (
	"context"
	"io"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// script is the lines for one run of a program. What it prints is read once it has ended.
type script struct {
	lines     []string
	rule      string // if it is a short one, that tries just that
	staysOpen bool   // the input does not end after them, so the program must leave by itself
}

func typed(lines ...string) script {
	return script{lines: lines}
}

// run is what came of a script.
type run struct {
	script
	output   string // without colours
	phrases  []phrase
	stderr   string
	trouble  string // how it ended, unless that was with status 0
	stopped  runner.Limit
	isBreach bool // the trouble is with a rule of the sandbox
}

// run fails only if the program cannot be started, or ctx ends.
func (j *judge) run(ctx context.Context, folder *runner.Folder, s script, memory runner.Size) (run, error) {
	keys, err := startTyping(s)
	if err != nil {
		return run{}, err
	}
	defer keys.close()
	c := j.Command
	c.Stdin = keys.input
	c.StderrApart = true
	c.Limits = runner.Limits{Time: j.limit, Output: runner.MiB, Memory: memory}
	ran, err := folder.Run(ctx, c)
	if err != nil {
		return run{}, err
	}
	text, _ := io.ReadAll(prose.Decode(strings.NewReader(ran.Output)))
	r := run{script: s, output: ansi.Strip(string(text)), stderr: ran.Stderr, stopped: ran.Stopped}
	r.phrases = phrasesIn(r.output, j.menuLines)
	switch {
	case ran.Success:
	case ran.Stopped == runner.OutputLimit:
		r.trouble = "it printed over 1 MB, and was stopped. Does it go on asking after its input has ended?"
	case ran.Stopped == runner.TimeLimit:
		r.trouble = "it " + ran.Trouble() + ", and was stopped"
	case ran.Trouble() != "":
		r.trouble = "your game " + ran.Trouble()
		r.isBreach = true
	default:
		r.trouble = "it ended with " + ran.Status
	}
	return r, nil
}
