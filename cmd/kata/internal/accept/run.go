package accept

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync/atomic"
	"time"

	"github.com/charmbracelet/x/ansi"

	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules/prose"
)

// The limits of one run.
const (
	maxOutput  = 1 << 20
	keptStderr = 4096
)

// script is the lines for one run of a program. They are all sent at once, and what it prints
// is read once it has ended, so it makes no difference when it flushes.
type script struct {
	lines     []string
	staysOpen bool // the input does not end after them, so the program must leave by itself
}

func typed(lines ...string) script {
	return script{lines: lines}
}

// run is what came of a script.
type run struct {
	script
	output  string // without colours
	stderr  string
	trouble string // how it ended, unless that was with status 0
}

// run fails only if the program cannot be started, or ctx ends.
func (j *judge) run(ctx context.Context, s script) (run, error) {
	cmd := exec.Command(j.Command[0], j.Command[1:]...)
	cmd.Dir = j.Dir
	// The game itself is such a program, and must not take these for its player's games.
	cmd.Env = append(os.Environ(), "BATTLESHIP_HOME="+j.scratch, "BATTLESHIP_SERVER=")
	cmd.WaitDelay = time.Second / 4 // for a child of its own that holds its output open
	stdout := &limited{stop: func() { child.Kill(cmd) }}
	stderr := &child.Tail{Max: keptStderr}
	cmd.Stdout, cmd.Stderr = stdout, stderr
	stdin, err := cmd.StdinPipe()
	if err == nil {
		err = child.Start(cmd)
	}
	if err != nil {
		return run{}, fmt.Errorf("cannot start %.200q: %w", strings.Join(j.Command, " "), err)
	}
	defer child.Kill(cmd)
	defer context.AfterFunc(ctx, stdout.stop)()
	var late atomic.Bool
	defer time.AfterFunc(j.limit, func() {
		late.Store(true)
		child.Kill(cmd)
	}).Stop()

	for _, line := range s.lines { // which fit a pipe, even if it never reads
		io.WriteString(stdin, line+"\n")
	}
	if !s.staysOpen {
		stdin.Close()
	}
	err = cmd.Wait()
	text, _ := io.ReadAll(prose.Decode(&stdout.kept))
	r := run{script: s, output: ansi.Strip(string(text)), stderr: stderr.String()}
	switch {
	case stdout.flooded:
		r.trouble = "it printed over 1 MB, and was stopped. Does it go on asking after its input has ended?"
	case late.Load():
		r.trouble = fmt.Sprintf("it was still running after %v, and was stopped", j.limit.Round(time.Second))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay):
		r.trouble = fmt.Sprint("it ended with ", cmd.ProcessState)
	}
	return r, ctx.Err()
}

// limited keeps a program's output, and stops one that floods it.
type limited struct {
	kept    bytes.Buffer
	flooded bool
	stop    func()
}

func (l *limited) Write(data []byte) (int, error) {
	if l.kept.Len()+len(data) > maxOutput {
		l.flooded = true
		l.stop()
		return len(data), nil
	}
	return l.kept.Write(data)
}
