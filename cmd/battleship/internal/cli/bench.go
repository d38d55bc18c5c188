package cli

import (
	"cmp"
	"context"
	"io"

	"github.com/battleship/battleship/cmd/battleship/internal/report"
	"github.com/battleship/battleship/cmd/internal/progress"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
)

func (o *options) bench(ctx context.Context, args []string) error {
	if err := o.settleRules(); err != nil {
		return err
	}
	name, err := o.rival(args)
	if err != nil {
		return err
	}
	shooter, err := o.contender(ctx, name)
	if err != nil {
		return unlessInterrupted(ctx, err)
	}
	collectWithinBounds()
	b := arena.Bench{Rules: o.Rules, Games: cmp.Or(o.games, 1000), Seed: o.seed(), Fleets: o.fleets, Learn: o.learn}
	shooters := []contender{shooter}
	if !o.noBaseline {
		shooters = append(shooters, o.level(ai.Baseline))
	}
	bar := o.progress(b.Games * len(shooters))
	b.Progress = bar.Step
	var scores []report.Shooter
	for i := 0; i < len(shooters) && err == nil; i++ {
		before := cpuTime()
		var score arena.Score
		score, err = b.Run(ctx, shooters[i].Contender)
		scores = append(scores, report.NewShooter(shooters[i].Name, score, cpuTime()-before))
	}
	bar.Clear()
	if err := unlessInterrupted(ctx, err); err != nil {
		return err
	}
	return o.print(report.NewBench(b, o.expect, scores, ctx.Err() != nil))
}

func (o *options) progress(total int) *progress.Bar {
	if o.ScreenReader {
		return progress.New(io.Discard, total)
	}
	return progress.New(progress.Terminal(o.stderr, o.Getenv), total)
}

func (o *options) print(r report.Report) error {
	if o.json {
		return report.WriteJSON(o.Out, r)
	}
	_, err := io.WriteString(o.Out, r.Text(o.ScreenReader))
	return err
}
