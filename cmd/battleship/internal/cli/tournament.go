package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/battleship/internal/report"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
)

func (o *options) tournament(ctx context.Context, args []string) error {
	if err := o.settleRules(); err != nil {
		return err
	}
	players, err := o.contenders(ctx, args)
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	folder, err := openRecords(o.records, players)
	if err != nil {
		return err
	}
	collectWithinBounds()
	t := arena.Tournament{Rules: o.Rules, Games: cmp.Or(o.games, 100), Seed: o.seed()}
	for _, p := range players {
		t.Players = append(t.Players, p.Contender)
	}
	bar := o.progress(t.Total())
	t.Finished = func(m arena.Match) {
		folder.keep(m)
		bar.Step()
	}
	standings := t.Run(ctx)
	bar.Clear()
	return cmp.Or(o.print(report.NewTournament(t, standings, ctx.Err() != nil)), folder.err)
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
	for side, i := range m.Players {
		played.Players[side] = record.Player{Kind: r.players[i].kind, Name: string(r.players[i].Name)}
	}
	if err := os.WriteFile(r.prefix+string(m.Game.ID())+".txt", played.Text(), 0o644); err != nil {
		r.once.Do(func() { r.err = fmt.Errorf("some records were not kept: %w", err) })
	}
}
