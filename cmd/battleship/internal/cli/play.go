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

// play holds the flags of the play, resume and join commands.
type play struct {
	*environment
	rules    ruleFlags
	opponent opponentFlags
	bots     botFlags
	server   serverFlags
}

func playCommand(env *environment) program.Command {
	p := &play{environment: env}
	return program.Command{
		Name: "play", About: "play the computer or a friend (the default)", Run: p.run,
		Flags: env.flags(p.opponent.flags(), p.rules.flagsWithSeed(), p.bots.flags(), p.server.flags(),
			p.screenFlags()),
		Examples: []string{
			"--rules salvo --level expert",
			"--size 8x12 --fleet Tug:2,Ark:5 --touch no",
			`--opponent "python3 mybot.py"`,
			"--server http://192.168.1.5:8080 --name Ann",
		},
	}
}

func resumeCommand(env *environment) program.Command {
	p := &play{environment: env}
	return program.Command{
		Name: "resume", Args: "[NUMBER|FILE]", About: "continue an unfinished game", MaxArgs: 1, Run: p.resume,
		Flags:    env.flags(levelFlag(&p.opponent.level), p.rules.flagsWithSeed(), p.server.flags(), p.screenFlags()),
		Examples: []string{"resume", "resume list", "resume 2"},
	}
}

func dailyCommand(env *environment) program.Command {
	return program.Command{
		Name: "daily", Args: "[DATE]", About: "fire at the day's fleet, for a score to share", MaxArgs: 1,
		Flags: env.flags(env.screenFlags()), Examples: []string{"daily", "daily 2026-03-14"},
		Run: func(ctx context.Context, args []string) error {
			return repl.RunFrom(ctx, env.config, func(a *app.App) error { return app.Daily(a, optional(args)) })
		},
	}
}

// configure gives the game the settings in the flags.
func (p *play) configure() (err error) {
	p.config.Level = p.opponent.level
	p.config.Seed = p.rules.seed
	p.config.Adjust = p.rules.adjust
	if p.rules.given() {
		p.config.Rules, err = p.rules.ruleSet()
	}
	return err
}

func (p *play) run(ctx context.Context, _ []string) error {
	if err := p.configure(); err != nil {
		return err
	}
	name, err := p.opponent.chosen(nil)
	if err != nil {
		return err
	}
	level, err := ai.ParseLevel(name)
	againstBot := err != nil // whatever is not a level is a bot's command
	if err := p.connect(ctx, againstBot); err != nil {
		return err
	}
	if againstBot {
		return p.runAgainstBot(ctx, name)
	}
	if p.opponent.command != "" { // as in --opponent hard
		p.config.Level = level
	}
	return repl.Run(ctx, p.config)
}

func (p *play) runAgainstBot(ctx context.Context, command string) error {
	defer p.bots.closeLog()
	opponent, err := p.bots.open(ctx, command, "")
	if err != nil {
		return err
	}
	if opponent.Fault() != nil {
		return fmt.Errorf("the bot cannot play: %w", opponent.Fault())
	}
	p.config.Opponent = opponent.Entrant(ctx)
	defer p.config.Opponent.Close()
	return repl.Run(ctx, p.config)
}

func (p *play) resume(ctx context.Context, args []string) error {
	if err := p.configure(); err != nil {
		return err
	}
	if err := p.connect(ctx, false); err != nil {
		return err
	}
	err := repl.RunFrom(ctx, p.config, func(a *app.App) error {
		a.TellOfEnded()
		return app.ResumeGame(a, optional(args))
	})
	if err != nil && len(args) == 0 && p.config.Server == nil && remote.HasTokens(p.dataFolder()) {
		return fmt.Errorf("%w\nfor a game on a server, add --server URL", err)
	}
	return err
}
