package accept

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/cmd/kata/internal/contain"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

// The limits of one run.
const (
	maxOutput  = 1 << 20
	keptStderr = 4096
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
	output  string // without colours
	phrases []phrase
	stderr  string
	trouble string // how it ended, unless that was with status 0
}

// run fails only if the program cannot be started, or ctx ends.
func (j *judge) run(ctx context.Context, s script) (run, error) {
	keys, err := startTyping(s)
	if err != nil {
		return run{}, err
	}
	defer keys.close()
	cmd := exec.Command(j.Command[0], j.Command[1:]...)
	cmd.Dir = j.Dir
	// The game itself is such a program, and must not take these for its player's games.
	cmd.Env = append(cmd.Environ(), "BATTLESHIP_HOME="+j.scratch, "BATTLESHIP_SERVER=")
	cmd.Stdin = keys.input
	stderr := &child.Tail{Max: keptStderr}
	cmd.Stderr = stderr
	ran, err := contain.Run(ctx, cmd, contain.Limits{Time: j.limit, Output: maxOutput})
	if err != nil {
		return run{}, cmp.Or(ctx.Err(), fmt.Errorf("%w %.200q: %w", ErrStart, strings.Join(j.Command, " "), err))
	}
	text, _ := io.ReadAll(prose.Decode(strings.NewReader(ran.Output)))
	r := run{script: s, output: ansi.Strip(string(text)), stderr: stderr.String()}
	r.phrases = phrasesIn(r.output, j.menuLines)
	switch {
	case ran.Stopped == contain.ErrFlood:
		r.trouble = "it printed over 1 MB, and was stopped. Does it go on asking after its input has ended?"
	case ran.Stopped == contain.ErrLate:
		r.trouble = fmt.Sprintf("it was still running after %v, and was stopped", j.limit.Round(time.Second))
	case !ran.Success:
		r.trouble = fmt.Sprint("it ended with ", cmd.ProcessState)
	}
	return r, nil
}
