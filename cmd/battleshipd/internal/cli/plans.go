package cli

import (
	"context"
	"fmt"
	"time"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/cmd/internal/window"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/rules/prose"
)

// This file holds the admin's commands that cannot be undone.

// carryOut says what a command will do to some games, and does it only with --yes.
func (a *admin) carryOut(ask func(confirm bool) (wire.Plan, error), words func(games string) string) error {
	plan, err := ask(false)
	if err != nil {
		return err
	}
	window.Print(a.stdout, words(prose.Count(plan.Games, "game"))+"\n")
	if !a.yes {
		return window.Print(a.stdout, "Nothing has changed. To do it, add --yes.\n")
	}
	for !plan.Done { // a great many games take several requests
		if plan, err = ask(true); err != nil {
			return err
		}
	}
	return window.Print(a.stdout, "Done.\n")
}

func (a *admin) replay(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := about(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Replay(ctx, t.ID, confirm) },
		func(games string) string {
			return fmt.Sprintf("This takes the forfeits in %s out of the table, and has them played again: %s. "+
				"Entrants who have stopped must run their command again.", t.Name, games)
		})
}

func (a *admin) delete(ctx context.Context, client remote.Admin, tournament string) error {
	t, err := about(ctx, client, tournament, client.Tournament)
	if err != nil {
		return err
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Delete(ctx, t.ID, confirm) },
		func(games string) string {
			return fmt.Sprintf("This deletes %s (%s) for good, with its table and %s.", t.Name, t.ID, games)
		})
}

func (a *admin) prune(ctx context.Context, client remote.Admin, date string) error {
	before, err := time.ParseInLocation(time.DateOnly, date, time.Local)
	if err != nil {
		return program.Usage(fmt.Errorf("%.30q is not a date such as 2026-09-01", date))
	}
	return a.carryOut(
		func(confirm bool) (wire.Plan, error) { return client.Prune(ctx, before, confirm) },
		func(games string) string {
			return fmt.Sprintf("This deletes for good %s that ended before %s. Tournaments keep their tables.", games,
				date)
		})
}
