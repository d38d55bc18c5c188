// Package repl is the game as a person meets it: a loop that reads a line, and a
// table of the commands that a line can be. The work of each command is done by a
// part under internal, which knows nothing of the loop.
//
// The person is not a player.Player. If they were, quit and undo would have to
// escape from the middle of a move as false errors.
package repl

import (
	"cmp"
	"context"
	"io"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/archive"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/host"
	"github.com/battleship/battleship/repl/internal/replay"
	"github.com/battleship/battleship/repl/internal/stats"
	"github.com/battleship/battleship/rules/game/record"
)

// Run plays until the person leaves, the input ends or ctx does. It fails only
// if reading or writing does, or config.Command is refused.
func Run(ctx context.Context, config Config) error {
	s := newSession(ctx, config)
	if config.Command == "" {
		s.welcome()
		s.host.CatchUp(ctx)
		return s.loopAndLeave()
	}
	if err := s.execute(config.Command); err != nil {
		return cmp.Or(err, s.console.Close())
	}
	return s.loopAndLeave()
}

// Resume is Run, but starts with an unfinished game: the one with a number, the
// one in a file, or for "" the one played last. For "list" it lists them.
func Resume(ctx context.Context, config Config, which string) error {
	s := newSession(ctx, config)
	s.host.CatchUp(ctx)
	if err := s.resumeGame(which); err != nil {
		return cmp.Or(err, s.console.Close())
	}
	return s.loopAndLeave()
}

// Join is Run, but starts in a seat on config.Server.
func Join(ctx context.Context, config Config, seat player.Remote) error {
	s := newSession(ctx, config)
	if err := s.begin(s.host.(*host.Server).At(seat), nil); err != nil {
		return cmp.Or(err, s.console.Close())
	}
	return s.loopAndLeave()
}

// Replay shows the game in a record file, whole or a turn at a time. An empty
// path means the last game finished.
func Replay(ctx context.Context, config Config, path string, step bool) error {
	return withRecord(ctx, config, path, func(c *console.Console, r record.Record) error {
		if step {
			config.withDefaults().chooseScreen(c)
		}
		return replay.Show(c, r, step)
	})
}

// Review judges the shots in a record file. An empty path means the last game
// finished.
func Review(ctx context.Context, config Config, path string, everyShot bool) error {
	return withRecord(ctx, config, path, func(c *console.Console, r record.Record) error {
		return coach.Review(ctx, c, r, everyShot)
	})
}

// ReviewJSON is Review, for another program.
func ReviewJSON(ctx context.Context, config Config, path string) error {
	out := config.Out
	config.Out = io.Discard // for any word of a damaged game that is passed over
	return withRecord(ctx, config, path, func(c *console.Console, r record.Record) error {
		return coach.WriteJSON(ctx, c, r, out)
	})
}

// Practice sets a round of positions: for "" from the person's latest mistakes, for a path
// from those in that record, and for "fresh" under config.Rules.
func Practice(ctx context.Context, config Config, which string) error {
	s := newSession(ctx, config)
	err := s.practise(which)
	return cmp.Or(err, s.console.Close())
}

func withRecord(
	ctx context.Context, config Config, path string, show func(*console.Console, record.Record) error,
) error {
	config = config.withDefaults()
	c := config.newConsole(ctx, nil)
	r, err := config.newArchive(c).Open(path)
	if err == nil {
		err = show(c, r)
	}
	return cmp.Or(err, c.Close())
}

// Stats sums up the games in the data folder, for a person or as JSON.
func Stats(ctx context.Context, config Config, asJSON bool) error {
	config = config.withDefaults()
	c := config.newConsole(ctx, nil)
	report, err := stats.Load(ctx, c, config.newArchive(c))
	if err != nil {
		return err
	}
	if asJSON {
		return report.WriteJSON(config.Out)
	}
	report.Show(c)
	return c.Close()
}

// History lists the finished games, for a person or as JSON.
func History(ctx context.Context, config Config, all, asJSON bool) error {
	config = config.withDefaults()
	c := config.newConsole(ctx, nil)
	if asJSON {
		return config.newArchive(c).WriteHistory(config.Out)
	}
	return cmp.Or(config.newArchive(c).ShowHistory(all), c.Close())
}

// Forget clears what the expert level has learned of the person's fleets.
func Forget(ctx context.Context, config Config) error {
	config = config.withDefaults()
	c := config.newConsole(ctx, nil)
	err := archive.NewMemory(c, config.home(), config.NoSave).Forget()
	return cmp.Or(err, c.Close())
}

// Ask asks one question before the loop begins. It fails if the person leaves.
func Ask(ctx context.Context, config Config, prompt string) (string, error) {
	c := config.withDefaults().newConsole(ctx, func([]string) []string { return nil })
	defer c.Close()
	return c.Ask(prompt)
}
