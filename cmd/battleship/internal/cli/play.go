package cli

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/bot"
	"github.com/battleship/battleship/repl"
)

func (o *options) play(ctx context.Context, _ []string) error {
	if err := o.settleRules(); err != nil {
		return err
	}
	name, err := o.rival(nil)
	if err != nil {
		return err
	}
	if o.Level, err = ai.ParseLevel(name); err != nil {
		opponent, err := bot.Open(ctx, name, o.limit)
		if err != nil {
			return unlessInterrupted(ctx, err)
		}
		if opponent.Fault() != nil {
			return fmt.Errorf("the bot cannot play: %w", opponent.Fault())
		}
		o.Opponent = opponent.Entrant(ctx)
		defer o.Opponent.Close()
	}
	return repl.Run(ctx, o.Config)
}

func (o *options) resume(ctx context.Context, args []string) error {
	if err := o.settleRules(); err != nil {
		return err
	}
	return repl.Resume(ctx, o.Config, strings.Join(args, ""))
}

func (o *options) replay(ctx context.Context, args []string) error {
	return repl.Replay(ctx, o.Config, strings.Join(args, ""), o.step)
}

func (o *options) review(ctx context.Context, args []string) error {
	return repl.Review(ctx, o.Config, strings.Join(args, ""))
}

func (o *options) stats(ctx context.Context, _ []string) error {
	collectLessOften()
	return repl.Stats(ctx, o.Config, o.json)
}

func (o *options) forget(ctx context.Context, _ []string) error {
	return repl.Forget(ctx, o.Config)
}

// collectLessOften suits work on thousands of games, which makes much garbage
// and keeps little: at the usual pace the collector would hardly ever rest.
func collectLessOften() {
	debug.SetGCPercent(800)
}

// collectWithinBounds adds a ceiling for runs of any length. Without one, a single
// slow collection lets the heap grow several times over.
func collectWithinBounds() {
	collectLessOften()
	const each = 14 << 20 // enough for one worker under the largest rules
	debug.SetMemoryLimit(each * int64(1+runtime.GOMAXPROCS(0)))
}

// unlessInterrupted drops an error that only says that the person has left.
func unlessInterrupted(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
