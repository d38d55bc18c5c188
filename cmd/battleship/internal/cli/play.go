package cli

import (
	"context"
	"fmt"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/repl"
	"github.com/battleship/battleship/repl/app"
)

// play is the flags of the play and resume commands.
type play struct {
	*world
	rules    ruleFlags
	opponent opponentFlags
	bots     botFlags
	server   serverFlags
}

func playCommand(w *world) program.Command {
	p := &play{world: w}
	return program.Command{
		Name: "play", About: "play the computer or a friend (the default)", Run: p.run,
		Flags: w.flags(p.opponent.flags(), p.rules.flagsWithSeed(), p.bots.flags(), p.server.flags(), p.screenFlag()),
		Examples: []string{
			"--rules salvo --level expert",
			"--size 8x12 --fleet Tug:2,Ark:5 --touch no",
			`--opponent "python3 mybot.py"`,
			"--server http://192.168.1.5:8080 --name Ann",
		},
	}
}

func resumeCommand(w *world) program.Command {
	p := &play{world: w}
	return program.Command{
		Name: "resume", Args: "[NUMBER|FILE]", About: "continue an unfinished game", MaxArgs: 1, Run: p.resume,
		Flags:    w.flags(levelFlag(&p.opponent.level), p.rules.flagsWithSeed(), p.server.flags(), p.screenFlag()),
		Examples: []string{"resume", "resume list", "resume 2"},
	}
}

func dailyCommand(w *world) program.Command {
	return program.Command{
		Name: "daily", Args: "[DATE]", About: "fire at the day's fleet, and try to beat par", MaxArgs: 1,
		Flags: w.flags(w.screenFlag()), Examples: []string{"daily", "daily 2026-03-14"},
		Run: func(ctx context.Context, args []string) error {
			return repl.RunFrom(ctx, w.config, func(a *app.App) error { return app.Daily(a, optional(args)) })
		},
	}
}

func (w *world) screenFlag() []program.Flag {
	on := new(bool)
	flag := program.Switch("fullscreen", "keep the boards still, and point at squares; it is remembered", on)
	set := flag.Set
	flag.Set = func(value string) error {
		w.config.Fullscreen = on
		return set(value)
	}
	return []program.Flag{flag}
}

func (p *play) replConfig() (config repl.Config, err error) {
	config = p.config
	config.Level = p.opponent.level
	config.Seed = p.rules.seed
	config.Adjust = p.rules.adjust
	if p.rules.given() {
		config.Rules, err = p.rules.ruleSet()
	}
	return config, err
}

func (p *play) run(ctx context.Context, _ []string) error {
	config, err := p.replConfig()
	if err != nil {
		return err
	}
	name, err := p.opponent.chosen(nil)
	if err != nil {
		return err
	}
	level, notLevel := ai.ParseLevel(name)
	if config, err = p.connect(ctx, config, notLevel != nil); err != nil {
		return err
	}
	if notLevel == nil {
		if p.opponent.command != "" {
			config.Level = level
		}
		return repl.Run(ctx, config)
	}
	defer p.bots.closeLog()
	opponent, err := p.bots.open(ctx, name, "")
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	if opponent.Fault() != nil {
		return fmt.Errorf("the bot cannot play: %w", opponent.Fault())
	}
	config.Opponent = opponent.Entrant(ctx)
	defer config.Opponent.Close()
	return repl.Run(ctx, config)
}

func (p *play) resume(ctx context.Context, args []string) error {
	config, err := p.replConfig()
	if err != nil {
		return err
	}
	if config, err = p.connect(ctx, config, false); err != nil {
		return err
	}
	err = repl.RunFrom(ctx, config, func(a *app.App) error {
		a.CatchUp()
		return app.ResumeGame(a, optional(args))
	})
	if err != nil && len(args) == 0 && config.Server == nil && remote.HasTokens(config.Profile.Folder(config.Getenv)) {
		return fmt.Errorf("%w\nfor a game on a server, add --server URL", err)
	}
	return err
}

// optional returns a command's one argument, or "" if it was left out.
func optional(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
