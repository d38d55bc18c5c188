package bot

import (
	"context"
	"os"
	"os/exec"
	"sync"

	"github.com/battleship/battleship/player/bot/child"
)

// Launcher starts a bot's program, which is to be killed when ctx ends. Calling wait waits for
// it to exit, kills what it left behind, and says how it ended.
type Launcher func(ctx context.Context, stdin, stdout, stderr *os.File) (wait func() string, err error)

// asCommand launches a command with the user's own rights.
func asCommand(words []string) Launcher {
	return func(ctx context.Context, stdin, stdout, stderr *os.File) (func() string, error) {
		found := InFolder(".", words)
		cmd := exec.Command(found[0], found[1:]...)
		cmd.Stdin, cmd.Stdout, cmd.Stderr = stdin, stdout, stderr
		if err := child.Start(cmd); err != nil {
			return nil, err
		}
		kill := sync.OnceFunc(func() { child.Kill(cmd) })
		context.AfterFunc(ctx, kill)
		return func() string {
			cmd.Wait()
			kill() // or a child that holds its output open would make a crash look like a stall
			return cmd.ProcessState.String()
		}, nil
	}
}
