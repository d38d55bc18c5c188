package cli

import (
	"context"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/history"
	"github.com/battleship/battleship/rules/prose"
)

func watchCommand(k *kata) program.Command {
	var commit bool
	return program.Command{
		Name: "watch", Args: "[N]", About: "check again whenever you save a file",
		Flags:   []program.Flag{program.Switch("commit", "make a git commit at each red, green and refactor", &commit)},
		MaxArgs: 1, Examples: []string{"watch", "watch --commit"},
		Run: func(ctx context.Context, args []string) error { return k.watch(ctx, args, commit) },
	}
}

func (k *kata) watch(ctx context.Context, args []string, commit bool) error {
	d, s, err := k.findWorkspace(args)
	if err == nil && commit {
		err = d.prepareToCommit(ctx)
	}
	for err == nil && ctx.Err() == nil {
		unchanged, stop := d.untilSaved(ctx)
		k.say("Checking.")
		if commit {
			d.commit(unchanged)
		}
		fault := s.onSave(unchanged, args)
		if unchanged.Err() != nil {
			err = k.say("")
		} else {
			k.sayFault(fault)
			err = k.say("\nWatching for changes. Ctrl-C stops.\n")
		}
		if err == nil {
			<-unchanged.Done()
		}
		stop()
	}
	return err
}

// untilSaved returns a context that ends with the next change, so that a check of files that
// are out of date is given up.
func (d workspaceCommand) untilSaved(ctx context.Context) (context.Context, context.CancelFunc) {
	unchanged, stop := context.WithCancel(ctx)
	checked := d.Fingerprint()
	go func() {
		defer stop()
		for unchanged.Err() == nil && d.Fingerprint() == checked {
			time.Sleep(200 * time.Millisecond)
		}
	}()
	return unchanged, stop
}

func (k *kata) sayFault(err error) {
	if err == nil || err == program.ErrReported {
		return
	}
	for line := range strings.Lines(err.Error()) {
		k.say("%s", prose.Plain(line))
	}
}

func (d workspaceCommand) prepareToCommit(ctx context.Context) error {
	started, err := history.Prepare(ctx, d.runner, string(d.Workspace))
	if started {
		d.say("Started a git repository here.")
	}
	return err
}

func (d workspaceCommand) commit(ctx context.Context) {
	run, now := d.asItIs()
	message, err := history.Commit(ctx, run, string(d.Workspace), now)
	switch {
	case err != nil && ctx.Err() != nil:
	case err != nil:
		d.say("Nothing was committed: %s\n", prose.Plain(err.Error()))
	case message != "":
		d.say("Committed as %s\n", message)
	}
}
