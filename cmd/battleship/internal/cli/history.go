package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/repl"
)

// This file holds the commands that look back at games already played.

func historyCommand(w *world) program.Command {
	var asJSON bool
	return program.Command{
		Name: "history", Args: "[all]", About: "list your finished games", MaxArgs: 1,
		Flags:    w.flags([]program.Flag{jsonFlag(&asJSON)}),
		Examples: []string{"history", "history all"},
		Run: func(ctx context.Context, args []string) error {
			if len(args) > 0 && !strings.EqualFold(args[0], "all") {
				return program.Usage(errors.New("type history, or history all"))
			}
			return repl.History(ctx, w.config, len(args) > 0, asJSON)
		},
	}
}

func replayCommand(w *world) program.Command {
	var step bool
	return program.Command{
		Name: "replay", Args: "[NUMBER|FILE]", About: "show your last game again, or another", MaxArgs: 1,
		Flags:    w.flags([]program.Flag{program.Switch("step", "show one turn at a time", &step)}, w.screenFlag()),
		Examples: []string{"replay mygame.txt --step"},
		Run: func(ctx context.Context, args []string) error {
			return repl.Replay(ctx, w.config, optional(args), step)
		},
	}
}

func reviewCommand(w *world) program.Command {
	var asJSON, everyShot bool
	return program.Command{
		Name: "review", Args: "[NUMBER|FILE]", About: "judge your shots in your last game, or another", MaxArgs: 1,
		Flags:    w.flags([]program.Flag{jsonFlag(&asJSON), program.Switch("shots", "list every shot", &everyShot)}),
		Examples: []string{"review mygame.txt"},
		Run: func(ctx context.Context, args []string) error {
			if asJSON {
				return repl.ReviewJSON(ctx, w.config, optional(args))
			}
			return repl.Review(ctx, w.config, optional(args), everyShot)
		},
	}
}

func practiceCommand(w *world) program.Command {
	var rules ruleFlags
	return program.Command{
		Name: "practice", Args: "[fresh|GAME]", About: "try your mistakes again, or fresh positions", MaxArgs: 1,
		Flags:    w.flags(rules.flagsWithSeed(), w.screenFlag()),
		Examples: []string{"practice", "practice fresh --rules salvo"},
		Run: func(ctx context.Context, args []string) (err error) {
			w.config.Seed = rules.seed
			if !rules.given() {
				return repl.Practice(ctx, w.config, optional(args))
			}
			if w.config.Rules, err = rules.ruleSet(); err != nil {
				return err
			}
			if len(args) > 0 && !strings.EqualFold(args[0], "fresh") {
				return program.Usage(errors.New("a saved game has its own rules: leave out the rule flags"))
			}
			return repl.Practice(ctx, w.config, "fresh")
		},
	}
}

// statsMemory is the ceiling for stats, which holds only a line for each game.
const statsMemory = 64 << 20

func statsCommand(w *world) program.Command {
	var asJSON bool
	return program.Command{
		Name: "stats", About: "show your wins, streaks and hiding places",
		Flags:    w.flags([]program.Flag{jsonFlag(&asJSON)}),
		Examples: []string{"stats --json"},
		Run: func(ctx context.Context, _ []string) error {
			limitGarbageCollection(statsMemory)
			return repl.Stats(ctx, w.config, asJSON)
		},
	}
}

func forgetCommand(w *world) program.Command {
	return program.Command{
		Name: "forget", About: "make expert forget your earlier fleets",
		Flags:    w.flags(),
		Examples: []string{"forget"},
		Run: func(ctx context.Context, _ []string) error {
			return repl.Forget(ctx, w.config)
		},
	}
}
