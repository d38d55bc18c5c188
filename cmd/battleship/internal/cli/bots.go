package cli

import (
	"context"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/bot"
)

func botCommand(w *world) program.Command {
	level := ai.Medium
	expect := ai.ExpectPeople
	return program.Command{
		Name: "bot", About: "play a level over the bot protocol",
		Flags:    w.flags(levelFlag(&level), []program.Flag{expectFlag(&expect, "people")}),
		Examples: []string{"bot --level expert --expect random"},
		Run: func(ctx context.Context, _ []string) error {
			done := make(chan error, 1)
			go func() { done <- bot.Serve(levelContender(level, expect).New(), w.config.In, w.config.Out) }()
			select {
			case err := <-done:
				return err
			case <-ctx.Done():
				return nil
			}
		},
	}
}

// check is the flags of the check command.
type check struct {
	*world
	rules ruleFlags
	bots  botFlags
}

func checkCommand(w *world) program.Command {
	c := &check{world: w}
	return program.Command{
		Name: "check", Args: "COMMAND", About: "test a bot, and say what is wrong with it",
		MinArgs: 1, MaxArgs: 1, Run: c.run,
		Flags:    w.flags(c.rules.flags(), c.bots.flags()),
		Examples: []string{`check "python3 mybot.py"`, `check "node bot.js" --rules classic --log bot.log`},
	}
}

func (c *check) run(ctx context.Context, args []string) error {
	checker := bot.Checker{Limit: c.bots.timeLimit()}
	if c.rules.given() {
		set, err := c.rules.ruleSet()
		if err != nil {
			return err
		}
		checker.Rules = &set
	}
	defer c.bots.closeLog()
	var err error
	if checker.Log, err = c.bots.logFor(""); err != nil {
		return err
	}
	explained := false
	verdict := checker.Run(ctx, args[0], func(f bot.Finding) {
		window.Print(c.config.Out, report.Finding(f, !explained))
		explained = explained || f.Err != nil
	})
	if err := window.Print(c.config.Out, report.Verdict(verdict)); err != nil || verdict.Passed {
		return err
	}
	return program.ErrReported
}
