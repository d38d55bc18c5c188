package runner

import (
	"context"
	"os"

	"github.com/battleship/battleship/player/bot"
)

// Launcher returns the way to start a command as a bot. Each of its processes has a folder of
// its own. Its time and its output are limited by the bots' protocol.
func (r *Runner) Launcher(c Command) bot.Launcher {
	return func(ctx context.Context, stdin, stdout, stderr *os.File) (func() string, error) {
		folder, err := r.NewFolder(nil)
		if err != nil {
			return nil, err
		}
		connected := c
		connected.Stdin, connected.Stdout, connected.Stderr = stdin, stdout, stderr
		p, err := folder.Start(ctx, connected)
		if err != nil {
			folder.Close()
			return nil, err
		}
		return func() string {
			defer folder.Close()
			ran := p.Wait()
			if ran.Trouble() != "" {
				return "it " + ran.Trouble()
			}
			return ran.Status
		}, nil
	}
}
