package app

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/practice"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/prose"
)

// limit runs slow work. On a server, that may have to wait its turn.
func (a *App) limit(ctx context.Context, work func(context.Context) error) error {
	if a.config.Limit == nil {
		return work(ctx)
	}
	return a.config.Limit(ctx, func() { a.Console.Wait("Waiting for the coach, who is helping others.") }, work)
}

// Hint names the square that expert would fire at, and says why.
func Hint(a *App, _ string) error {
	return a.limit(a.ctx, func(context.Context) error {
		a.game.NoteHelp(record.Hint)
		a.hinter.Hint(a.Console, a.Match.State().View, a.Match.Aimed())
		a.tellOfHelp()
		return nil
	})
}

// Odds maps the chance of a hit on every square.
func Odds(a *App, _ string) error {
	return a.limit(a.ctx, func(context.Context) error {
		a.game.NoteHelp(record.Odds)
		coach.Odds(a.Console, a.Match.State().View)
		a.tellOfHelp()
		return nil
	})
}

// Undo takes back a square, a change to the fleet, or some turns.
func Undo(a *App, args string) error {
	shots := len(a.Match.State().Shots)
	err := a.Match.Undo(args)
	if len(a.Match.State().Shots) < shots {
		a.tellOfHelp()
	}
	return err
}

// tellOfHelp says, once in a game, what a hint, the odds or an undo has done to the person's record.
func (a *App) tellOfHelp() {
	if a.Console.IsWatched() && !a.knowsOfHelp {
		a.Console.Say("With help, this game is now counted apart from your record.")
		a.knowsOfHelp = true
	}
}

// Review judges the shots of a finished game.
func Review(a *App, args string) error {
	args, everyShot := cutFlag(args, "--shots")
	a.Console.Page("Review")
	if err := ReviewFile(a, a.path(args), everyShot); err != nil {
		return err
	}
	if !everyShot {
		a.Console.Offer("every shot", strings.TrimSpace("review "+args)+" --shots")
	}
	return nil
}

// ReviewFile is Review, for a path that a shell has already read.
func ReviewFile(a *App, path string, everyShot bool) error {
	r, err := a.recordNamed(path)
	if err != nil {
		return err
	}
	return a.limit(a.ctx, func(ctx context.Context) error { return coach.Review(ctx, a.Console, r, everyShot) })
}

// WriteReview is ReviewFile as JSON.
func WriteReview(a *App, path string, out io.Writer) error {
	r, err := a.recordNamed(path)
	if err != nil {
		return err
	}
	return coach.WriteJSON(a.ctx, a.Console, r, out)
}

// Practice sets a round of positions to fire in.
func Practice(a *App, args string) error {
	if word, rest := input.Command(args); word == "fresh" && input.IsCourtesy(rest) {
		return PracticeFrom(a, "fresh")
	}
	return PracticeFrom(a, a.path(args))
}

// PracticeFrom is Practice, for words that a shell has already read. It takes
// "fresh", the path of a record, or nothing for the latest games.
func PracticeFrom(a *App, which string) error {
	namesGame := which != "" && !strings.EqualFold(which, "fresh")
	var games []record.Record
	if which == "" {
		games = a.archive.Recent()
	} else if namesGame {
		r, err := a.archive.Open(which)
		if _, isNear := prose.Nearest(which, []string{"fresh"}); err != nil && isNear {
			return fmt.Errorf("%w; did you mean fresh?", err)
		}
		if err != nil {
			return err
		}
		games = append(games, r)
	}
	rng := game.NewSeed().Rand()
	if a.config.Seed != nil {
		rng = a.config.Seed.Derive("practice", a.practised).Rand()
	}
	a.practised++
	var positions []practice.Position
	err := a.limit(a.ctx, func(context.Context) error {
		step, clear := a.Console.Progress(len(games))
		defer clear()
		positions = practice.Mistakes(games, rng, step)
		return nil
	})
	if err != nil {
		return err
	}
	if len(positions) == 0 && namesGame {
		return errors.New("that game has no real mistake of yours against the computer: try practice fresh")
	}
	return practice.Run(a.Console, positions, a.Lobby.Rules, rng)
}
