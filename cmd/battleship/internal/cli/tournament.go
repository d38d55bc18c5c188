package cli

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/report"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

// tournament is the flags of the tournament command.
type tournament struct {
	*world
	rules ruleFlags
	bots  botFlags

	games   int
	records string
	json    bool
}

func tournamentCommand(w *world) program.Command {
	t := &tournament{world: w, games: 100}
	games := gamesFlag(&t.games)
	games.About += " for each pair"
	return program.Command{
		Name: "tournament", Args: "PLAYER...", About: "play a round robin of two or more levels and bots",
		MinArgs: 2, MaxArgs: math.MaxInt, Choices: program.Strings(ai.Levels()), Run: t.run,
		Flags: w.flags(t.rules.flagsWithSeed(), t.bots.flags(), []program.Flag{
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
		return unlessInterrupted(ctx, err)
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
	bar := t.progress(event.Total())
	event.Finished = func(m arena.Match) {
		folder.keep(m)
		bar.Step()
	}
	standings := event.Run(ctx)
	bar.Clear()
	return cmp.Or(t.print(report.NewTournament(event, commands, standings, ctx.Err() != nil), t.json), folder.err)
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
	run := fmt.Sprintf("%s-%04x-", time.Now().Format("20060102-150405"), int(game.NewSeed()%(1<<16)))
	return &records{prefix: filepath.Join(folder, run), players: players}, nil
}

func (r *records) keep(m arena.Match) {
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
