package cli

import (
	"cmp"
	"context"
	"errors"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/arena"
)

// bench is the flags of the bench command.
type bench struct {
	*world
	rules    ruleFlags
	opponent opponentFlags
	bots     botFlags

	games      int
	expect     ai.Expectation
	fleets     placing.Way
	learn      int
	attack     arena.Attack
	search     int
	noBaseline bool
	json       bool
}

func benchCommand(w *world) program.Command {
	const (
		placings = "random (the default), people, expert, rim, centre, left, triangle, stripes, across or same"
		attacks  = "hide where it is weak: watcher, or hardest"
		searches = "games to find the hardest fleet in (default 6000)"
		learning = "reveal N of an opponent's fleets before each game"
	)
	b := &bench{world: w, games: 1000}
	return program.Command{
		Name: "bench", Args: "[PLAYER]", About: "measure the shots that a level or a bot needs", MaxArgs: 1, Run: b.run,
		Flags: w.flags(b.opponent.flags(), b.rules.flagsWithSeed(), b.bots.flags(), []program.Flag{
			gamesFlag(&b.games),
			expectFlag(&b.expect, "random, or people if attacked"),
			program.Offering(program.Parsed("fleets", "HOW", placings, &b.fleets, placing.Parse), placing.Ways()),
			program.Parsed("learn", "N", learning, &b.learn, program.Between(0, 1000)),
			program.Parsed("attack", "HOW", attacks, &b.attack, arena.ParseAttack),
			program.Parsed("search", "N", searches, &b.search, program.Between(100, 10_000_000)),
			program.Switch("no-baseline", "skip the likeliest-square shooter", &b.noBaseline),
			jsonFlag(&b.json),
		}),
		Choices: program.Strings(ai.Levels()),
		Examples: []string{
			"bench --level expert --games 10000",
			"bench expert --fleets rim --learn 10 --games 200",
			"bench expert --attack hardest",
			`bench "python3 mybot.py"`,
		},
	}
}

func (b *bench) run(ctx context.Context, args []string) error {
	set, err := b.rules.ruleSet()
	if err != nil {
		return err
	}
	name, err := b.opponent.chosen(args)
	if err := cmp.Or(err, b.settle()); err != nil {
		return err
	}
	defer b.bots.closeLog()
	shooters, err := b.bots.contenders(ctx, []string{name}, b.expect)
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	if !b.noBaseline {
		shooters = append(shooters, levelContender(ai.Baseline, b.expect))
	}
	limitGarbageCollection(arenaMemory())
	measure := arena.Bench{
		Rules: set, Games: b.games, Seed: b.rules.seedOrNew(),
		Fleets: b.fleets, Learn: b.learn, Attack: b.attack, Search: b.search,
	}
	rows, err := b.measureEach(ctx, measure, shooters)
	if err := unlessInterrupted(ctx, err); err != nil {
		return err
	}
	return b.print(report.NewBench(measure, b.expect, rows, ctx.Err() != nil), b.json)
}

// settle refuses flags that clash, and fills in those whose default depends on others.
func (b *bench) settle() error {
	if b.attack != "" && (b.fleets != "" || b.learn > 0) {
		return program.Usage(errors.New("an attack places its own fleets, so --fleets and --learn do not go with it"))
	}
	if b.search > 0 && b.attack != arena.Hardest {
		return program.Usage(errors.New("--search goes only with --attack hardest"))
	}
	if b.attack != "" {
		b.expect = cmp.Or(b.expect, ai.ExpectPeople)
	}
	b.expect = cmp.Or(b.expect, ai.ExpectRandom)
	b.fleets = cmp.Or(b.fleets, placing.Random)
	b.search = cmp.Or(b.search, 6000)
	return nil
}

// measureEach returns a row for each shooter that was begun.
func (b *bench) measureEach(ctx context.Context, measure arena.Bench, all []contender) ([]report.Shooter, error) {
	bar := b.progress(measure.Total() * len(all))
	defer bar.Clear()
	measure.Progress = bar.Step
	var rows []report.Shooter
	for _, shooter := range all {
		before := cpuTime()
		score, err := measure.Run(ctx, shooter.Contender)
		rows = append(rows, report.NewShooter(shooter.Name, score, cpuTime()-before))
		if err != nil {
			return rows, err
		}
	}
	return rows, nil
}
