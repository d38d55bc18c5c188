package accept

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"golang.org/x/sync/errgroup"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose/utf"
)

// together is how many runs are made at once. They spend much of their time waiting for a line.
const together = 8

// run is what came of a script. What a program prints is read once it has ended.
type run struct {
	script
	output  string // without colours
	phrases []phrase
	stderr  string

	trouble  string // how it ended, unless that was with status 0
	stopped  runner.Limit
	isBreach bool // the trouble is with a rule of the sandbox
	readAll  bool // of its lines, before it ended
}

func (r run) isSlowOrLarge() bool {
	return r.stopped == runner.TimeLimit || r.stopped == runner.MemoryLimit
}

// runAll runs several scripts at once. It starts no more once one has run out of time or memory,
// since each of those is slow to find.
func (j *judge) runAll(ctx context.Context, scripts []script) (runs []run, err error) {
	for len(runs) < len(scripts) {
		batch, err := j.runTogether(ctx, scripts[len(runs):min(len(scripts), len(runs)+len(j.folders))])
		stopped := slices.IndexFunc(batch, run.isSlowOrLarge)
		if err == nil && stopped >= 0 && len(batch) > 1 {
			// The others may have been in its way.
			batch[stopped], err = j.run(ctx, j.folders[0], batch[stopped].script, j.Folder.Memory())
			if !batch[stopped].isSlowOrLarge() {
				j.folders = j.folders[:1]
				continue
			}
		}
		runs = append(runs, batch...)
		if err != nil || stopped >= 0 {
			return runs, err
		}
	}
	return runs, nil
}

// runTogether shares out twice the memory of one run, or a greedy game could fill the machine.
func (j *judge) runTogether(ctx context.Context, scripts []script) ([]run, error) {
	memory := min(j.Folder.Memory(), 2*j.Folder.Memory()/runner.Size(len(scripts)))
	runs := make([]run, len(scripts))
	var group errgroup.Group
	for i, s := range scripts {
		group.Go(func() (err error) {
			runs[i], err = j.run(ctx, j.folders[i], s, memory)
			return err
		})
	}
	return runs, group.Wait()
}

// run fails only if the program cannot be started, or ctx ends.
func (j *judge) run(ctx context.Context, folder *runner.Folder, s script, memory runner.Size) (run, error) {
	keys, err := startTyping(j.withOpenings(s.lines), s.staysOpen)
	if err != nil {
		return run{}, err
	}
	c := j.Command
	c.Stdin = keys.input
	c.StderrApart = true
	c.NoPauses = true
	c.Limits = runner.Limits{Time: j.limit, Output: runner.MiB, Memory: memory}
	for _, l := range s.lines {
		c.Limits.Time += 5*time.Millisecond + l.wait
	}
	ran, err := folder.Run(ctx, c)
	readAll := keys.close()
	if err != nil {
		return run{}, err
	}
	if ran.Stopped == runner.OutputLimit { // its last line is cut short
		ran.Output = ran.Output[:strings.LastIndex(ran.Output, "\n")+1]
	}
	text, _ := io.ReadAll(utf.Decode(strings.NewReader(ran.Output)))
	r := run{script: s, output: ansi.Strip(string(text)), stderr: ran.Stderr, stopped: ran.Stopped, readAll: readAll}
	r.phrases = j.phrasesIn(r.output)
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

// withOpenings adds the lines that a project has asked to have typed as each game starts.
func (j *judge) withOpenings(lines []line) (all []line) {
	for _, l := range lines {
		all = append(all, l)
		if slices.Contains(j.Brief.Play, l.text) {
			all = append(all, typed(j.Opening...).lines...)
		}
	}
	return all
}
