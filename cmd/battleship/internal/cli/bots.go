package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"github.com/battleship/battleship/cmd/battleship/internal/report"
	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game/record"
)

func (o *options) bot(ctx context.Context, _ []string) error {
	done := make(chan error, 1)
	go func() { done <- bot.Serve(o.level(cmp.Or(o.Level, ai.Medium)).New(), o.In, o.Out) }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		return nil
	}
}

func (o *options) check(ctx context.Context, args []string) error {
	if !bot.Check(ctx, args[0], o.limit, func(f bot.Finding) { fmt.Fprint(o.Out, report.Finding(f)) }) {
		return program.ErrReported
	}
	_, err := fmt.Fprintln(o.Out, "\nAll is well: this bot is ready for a tournament.")
	return err
}

// contender is a player named on the command line.
type contender struct {
	arena.Contender
	kind record.Kind
}

func (o *options) level(level ai.Level) contender {
	return contender{kind: record.Computer, Contender: arena.Contender{
		Name: player.Name(level),
		New:  func() player.Entrant { return ai.NewEntrant(level, ai.Habits{Expect: o.expect}) },
	}}
}

// contender takes text as the name of a level, or else as a command.
func (o *options) contender(ctx context.Context, text string) (contender, error) {
	if level, err := choice.Pick("level", text, append(ai.Levels(), ai.Baseline)); err == nil {
		return o.level(level), nil
	}
	p, err := bot.Open(ctx, text, o.limit)
	if err == nil {
		return contender{arena.Contender{Name: p.Name(), New: func() player.Entrant { return p.Entrant(ctx) }}, record.Bot}, nil
	}
	if near, ok := choice.Nearest(text, ai.Levels()); ok && !strings.ContainsAny(text, " ./") {
		return contender{}, program.Usage(fmt.Errorf("%q is neither a level nor a command: did you mean %s?", text, near))
	}
	return contender{}, err
}

// contenders tries every command before any game is played, and numbers the
// players that share a name.
func (o *options) contenders(ctx context.Context, texts []string) ([]contender, error) {
	all, errs := make([]contender, len(texts)), make([]error, len(texts))
	var group sync.WaitGroup
	starting := make(chan struct{}, 8) // enough to overlap waits, too few to cause them
	for i, text := range texts {
		starting <- struct{}{}
		group.Go(func() {
			all[i], errs[i] = o.contender(ctx, text)
			<-starting
		})
	}
	group.Wait()
	taken := map[player.Name]bool{}
	for i := range all {
		for n, name := 2, all[i].Name; taken[all[i].Name]; n++ {
			all[i].Name = player.Name(fmt.Sprintf("%s (%d)", name, n))
		}
		taken[all[i].Name] = true
	}
	return all, errors.Join(errs...)
}
