package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/runner"
)

func (k *kata) sandboxFlags() []program.Flag {
	return []program.Flag{
		program.Parsed("memory", "SIZE", "for one run of the code (default 1G)", &k.options.Memory, runner.ParseMemory),
		{Name: "allow", Value: "DIR", About: "let the code read this folder too", Set: k.allow},
		program.Switch("no-sandbox", "run the code with all your rights", &k.options.NoSandbox),
	}
}

func (k *kata) allow(text string) error {
	path, err := k.parsePath(text)
	if err != nil {
		return err
	}
	if _, err := os.Stat(path); err != nil {
		return fmt.Errorf("there is no folder %.200q", text)
	}
	path, err = filepath.Abs(path)
	k.options.Allow = append(k.options.Allow, path)
	return err
}

// withRunner gives a command a runner, and the flags that set it.
func (k *kata) withRunner(c program.Command) program.Command {
	run := c.Run
	c.Flags = append(c.Flags, k.sandboxFlags()...)
	c.Run = func(ctx context.Context, args []string) (err error) {
		if k.runner, err = runner.New(k.options); err != nil {
			return err
		}
		defer k.runner.Close()
		return run(ctx, args)
	}
	return c
}

// onOwnWork is withRunner for a command that students run on their own work.
func (k *kata) onOwnWork(c program.Command) program.Command {
	c = k.withRunner(c)
	run := c.Run
	c.Run = func(ctx context.Context, args []string) error {
		k.options.OwnWork = true
		return run(ctx, args)
	}
	return c
}

func sandboxCommand(k *kata) program.Command {
	return program.Command{
		Name: "sandbox", About: "try the sandbox in which students' code is run",
		Examples: []string{"sandbox"}, Run: k.trySandbox,
	}
}

func (k *kata) trySandbox(context.Context, []string) error {
	switch {
	case k.runner.Confines():
		return k.say("The sandbox holds here. Code that kata runs cannot reach your files or the network.")
	case k.runner.Lack() == nil:
		return program.Usage(errors.New("--no-sandbox leaves nothing to try"))
	}
	k.say("There is no sandbox here: %v.\n\n"+
		"So kata judges only Go that has no way to reach files, the network or other programs. "+
		"To judge the rest, use Linux (WSL 2 will do) or macOS. "+
		"In a container that you can throw away, you may add --no-sandbox instead.", k.runner.Lack())
	return program.ErrReported
}
