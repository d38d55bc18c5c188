package cli

import (
	"context"
	"errors"
	"io"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/repl/app"
)

func historyCommand(env *environment) program.Command {
	var asJSON bool
	return program.Command{
		Name: "history", Args: "[all]", About: "list your finished games", MaxArgs: 1,
		Flags:    env.flags([]program.Flag{jsonFlag(&asJSON)}),
		Examples: []string{"history", "history all"},
		Run: func(ctx context.Context, args []string) error {
			if len(args) > 0 && !strings.EqualFold(args[0], "all") {
				return program.Usage(errors.New("type history, or history all"))
			}
			if asJSON {
				return app.Once(ctx, env.config, func(a *app.App) error { return app.WriteHistory(a, env.config.Out) })
			}
			return app.Once(ctx, env.config, func(a *app.App) error { return app.History(a, optional(args)) })
		},
	}
}

func replayCommand(env *environment) program.Command {
	var step bool
	return program.Command{
		Name: "replay", Args: "[NUMBER|FILE]", About: "show your last game again, or another", MaxArgs: 1,
		Flags: env.flags([]program.Flag{program.Switch("step", "show one turn at a time", &step)},
			env.screenFlags()),
		Examples: []string{"replay mygame.txt --step"},
		Run: func(ctx context.Context, args []string) error {
			return app.Once(ctx, env.config, func(a *app.App) error { return app.ReplayFile(a, optional(args), step) })
		},
	}
}

func reviewCommand(env *environment) program.Command {
	var asJSON, everyShot bool
	return program.Command{
		Name: "review", Args: "[NUMBER|FILE]", About: "judge your shots in your last game, or another", MaxArgs: 1,
		Flags:    env.flags([]program.Flag{jsonFlag(&asJSON), program.Switch("shots", "list every shot", &everyShot)}),
		Examples: []string{"review mygame.txt"},
		Run: func(ctx context.Context, args []string) error {
			review := func(a *app.App) error { return app.ReviewFile(a, optional(args), everyShot) }
			if asJSON {
				out := env.config.Out
				env.config.Out = io.Discard // for any word of a damaged game that is passed over
				review = func(a *app.App) error { return app.WriteReview(a, optional(args), out) }
			}
			err := app.Once(ctx, env.config, review)
			if err != nil && ctx.Err() != nil {
				return program.ErrReported // a script must not take this for a review
			}
			return err
		},
	}
}

func practiceCommand(env *environment) program.Command {
	var rules ruleFlags
	return program.Command{
		Name: "practice", Args: "[fresh|GAME]", About: "try your mistakes again, or fresh positions", MaxArgs: 1,
		Flags:    env.flags(rules.flagsWithSeed(), env.screenFlags()),
		Examples: []string{"practice", "practice fresh --rules salvo"},
		Run: func(ctx context.Context, args []string) (err error) {
			which := optional(args)
			env.config.Seed = rules.seed
			if rules.given() {
				if env.config.Rules, err = rules.ruleSet(); err != nil {
					return err
				}
				if len(args) > 0 && !strings.EqualFold(which, "fresh") {
					return program.Usage(errors.New("a saved game has its own rules: leave out the rule flags"))
				}
				which = "fresh"
			}
			return app.Once(ctx, env.config, func(a *app.App) error {
				a.SetUpScreen()
				return app.PracticeFrom(a, which)
			})
		},
	}
}

// statsMemory is the ceiling for stats, which holds only a line for each game.
const statsMemory = 64 << 20

func statsCommand(env *environment) program.Command {
	var asJSON bool
	return program.Command{
		Name: "stats", About: "show your wins, streaks and hiding places",
		Flags:    env.flags([]program.Flag{jsonFlag(&asJSON)}),
		Examples: []string{"stats --json"},
		Run: func(ctx context.Context, _ []string) error {
			limitGarbageCollection(statsMemory)
			if asJSON {
				return app.Once(ctx, env.config, func(a *app.App) error { return app.WriteStats(a, env.config.Out) })
			}
			return app.Once(ctx, env.config, func(a *app.App) error { return app.Stats(a, "") })
		},
	}
}

func forgetCommand(env *environment) program.Command {
	return program.Command{
		Name: "forget", About: "make expert forget your earlier games",
		Flags:    env.flags(),
		Examples: []string{"forget"},
		Run: func(ctx context.Context, _ []string) error {
			return app.Once(ctx, env.config, func(a *app.App) error { return app.Forget(a, "") })
		},
	}
}
