package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/ai/placing"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// bench is the flags of the bench command.
type bench struct {
	*environment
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

func benchCommand(env *environment) program.Command {
	const (
		placings = "random (the default), people, expert, rim, centre, left, triangle, stripes, across, apart or same"
		attacks  = "hide where it is weak: watcher, or hardest"
		searches = "games to find the hardest fleet in (default 6000)"
		learning = "reveal N of an opponent's fleets before each game"
	)
	b := &bench{environment: env, games: 1000}
	return program.Command{
		Name: "bench", Args: "[PLAYER]", About: "measure the shots that a level or a bot needs", MaxArgs: 1, Run: b.run,
		Flags: env.flags(b.opponent.flags(), b.rules.flagsWithSeed(), b.bots.flags(), []program.Flag{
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
	if err != nil {
		return err
	}
	if err := b.checkFlags(); err != nil {
		return err
	}
	b.fillInDefaults()
	defer b.bots.closeLog()
	shooters, err := b.bots.contenders(ctx, []string{name}, b.expect)
	if err != nil {
		return err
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
	if err != nil && ctx.Err() == nil {
		return err
	}
	return b.print(report.NewBench(measure, b.expect, rows, ctx.Err() != nil), b.json)
}

// checkFlags refuses flags that clash.
func (b *bench) checkFlags() error {
	if b.attack != "" && (b.fleets != "" || b.learn > 0) {
		return program.Usage(errors.New("an attack places its own fleets, so --fleets and --learn do not go with it"))
	}
	if b.search > 0 && b.attack != arena.Hardest {
		return program.Usage(errors.New("--search goes only with --attack hardest"))
	}
	return nil
}

// fillInDefaults comes after checkFlags, which must see which flags were left out.
func (b *bench) fillInDefaults() {
	if b.attack != "" {
		b.expect = cmp.Or(b.expect, ai.ExpectPeople)
	}
	b.expect = cmp.Or(b.expect, ai.ExpectRandom)
	b.fleets = cmp.Or(b.fleets, placing.Random)
	b.search = cmp.Or(b.search, 6000)
}

// measureEach returns a row for each shooter that was begun.
func (b *bench) measureEach(ctx context.Context, measure arena.Bench, all []contender) ([]report.Shooter, error) {
	bar := window.NewBar(b.barOutput(), measure.Total()*len(all))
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

// tournament is the flags of the tournament command.
type tournament struct {
	*environment
	rules ruleFlags
	bots  botFlags

	games   int
	records string
	json    bool
}

func tournamentCommand(env *environment) program.Command {
	t := &tournament{environment: env, games: 100}
	games := gamesFlag(&t.games)
	games.About += " for each pair"
	return program.Command{
		Name: "tournament", Args: "PLAYER...", About: "play a round robin of two or more levels and bots",
		MinArgs: 2, MaxArgs: math.MaxInt, Choices: program.Strings(ai.Levels()), Run: t.run,
		Flags: env.flags(t.rules.flagsWithSeed(), t.bots.flags(), []program.Flag{
			games,
			program.Parsed("records", "FOLDER", "keep every game there, for replay", &t.records, program.ParseText),
			jsonFlag(&t.json),
		}),
		Examples: []string{
			`tournament medium hard "python3 mybot.py"`,
			`tournament "Ann=python3 ann/bot.py" "Bo=node bo/bot.js"`,
			"tournament --games 1000 --records games hard expert",
		},
	}
}

func (t *tournament) run(ctx context.Context, args []string) error {
	set, err := t.rules.ruleSet()
	if err != nil {
		return err
	}
	defer t.bots.closeLog()
	players, err := t.bots.contenders(ctx, args, ai.ExpectPeople)
	if err != nil {
		return err
	}
	folder, err := openRecords(t.records, players)
	if err != nil {
		return err
	}
	limitGarbageCollection(arenaMemory())
	event := arena.Tournament{Rules: set, Games: t.games, Seed: t.rules.seedOrNew()}
	var commands []string
	for _, p := range players {
		event.Players = append(event.Players, p.Contender)
		commands = append(commands, p.command)
	}
	bar := window.NewBar(t.barOutput(), event.Total())
	event.Finished = func(m arena.FinishedGame) {
		folder.keep(m)
		bar.Step()
	}
	standings := event.Run(ctx)
	bar.Clear()
	interrupted := ctx.Err() != nil
	if err := t.print(report.NewTournament(event, commands, standings, interrupted), t.json); err != nil {
		return err
	}
	return folder.err
}

// records writes a tournament's games into a folder, if one was asked for.
type records struct {
	prefix  string // differs from run to run, so no earlier record is replaced
	players []contender
	once    sync.Once
	err     error // the first failure; the tournament goes on
}

func openRecords(folder string, players []contender) (*records, error) {
	if folder == "" {
		return &records{}, nil
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return nil, fmt.Errorf("cannot keep records: %w", err)
	}
	const fourHexDigits = 0x10000
	run := fmt.Sprintf("%s-%04x-", time.Now().Format("20060102-150405"), rand.IntN(fourHexDigits))
	return &records{prefix: filepath.Join(folder, run), players: players}, nil
}

func (r *records) keep(m arena.FinishedGame) {
	if r.prefix == "" {
		return
	}
	played := record.Record{Game: m.Game, Date: time.Now(), Seed: m.Seed, Played: m.Played}
	for n, i := range m.Players {
		played.Players.Set(game.Sides()[n], record.Player{Kind: r.players[i].kind, Name: string(r.players[i].Name)})
	}
	if err := writeWhole(r.prefix+string(m.Game.ID())+".txt", played.Text()); err != nil {
		r.once.Do(func() { r.err = fmt.Errorf("some records were not kept: %w", err) })
	}
}

// writeWhole leaves a whole file under a name, or none.
func writeWhole(path string, data []byte) error {
	partial := path + ".partial"
	err := os.WriteFile(partial, data, 0o644)
	if err == nil {
		err = os.Rename(partial, path)
	}
	if err != nil {
		os.Remove(partial)
	}
	return err
}
