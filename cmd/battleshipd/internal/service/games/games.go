// Package games holds the server's rules about games: pairing, moves, clocks, and what each
// asker may see.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package games

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/semaphore"

	"github.com/battleship/battleship/cmd/battleshipd/internal/eventlog"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Games is one server's view of the games. It is safe for concurrent use.
type Games struct {
	// OnResult, if it is set before any game is played, is called when this server ends
	// a game of a tournament.
	OnResult func()
	// Cache must be told of what other servers change.
	Cache *eventlog.Cache[game.ID, *storedGame]

	store *store.Store
	wall  func() time.Time
	clock clock
	// Rules that are not built in can cost a good part of a second a move, so together
	// they get one core.
	customRulesLimit *semaphore.Weighted

	visits   visits
	activity activity
}

// New opens the games. Something must then call Tick every second.
func New(ctx context.Context, s *store.Store, wall func() time.Time) (*Games, error) {
	gs := &Games{store: s, wall: wall, customRulesLimit: semaphore.NewWeighted(1)}
	gs.Cache = eventlog.New(s, gs.begin, (*storedGame).after)
	gs.visits.all = map[seat]*visit{}
	_, err := gs.beat(ctx)
	return gs, err
}

// begin returns a game as it was before its first event.
func (gs *Games) begin(ctx context.Context, id game.ID) (*storedGame, error) {
	settings, err := gs.store.Game(ctx, id)
	if err == store.ErrNotFound {
		return nil, wire.Refuse(wire.NotFound, "there is no such game")
	}
	if err != nil {
		return nil, err
	}
	return newStoredGame(settings)
}

// look returns how a game now stands.
func (gs *Games) look(ctx context.Context, id game.ID) (g snapshot, err error) {
	err = gs.Cache.Look(ctx, id, func(latest *storedGame) { g = latest.snapshot })
	return g, err
}

// change has edit take steps in a game, and stores them as one event. If another server has got
// there first, edit is asked again about the new position.
func (gs *Games) change(ctx context.Context, id game.ID, edit func(*storedGame) error) (snapshot, error) {
	var before, after snapshot
	err := gs.Cache.Change(ctx, id, func(g *storedGame) (eventlog.Append[*storedGame], error) {
		before, after = g.snapshot, g.snapshot
		g.now = gs.Now()
		editErr := edit(g)
		if len(g.steps) == 0 {
			return nil, editErr
		}
		// If the steps are not stored, g is ahead of the database. Returning nil has it read afresh.
		return func() (*storedGame, error) {
			if editErr != nil {
				return nil, editErr
			}
			if err := gs.append(before, g); err != nil {
				return nil, err
			}
			after = g.snapshot
			return g, nil
		}, nil
	})
	wasRematchOffer := before.isWaiting() && before.Previous != ""
	if err == nil && wasRematchOffer && !after.isWaiting() {
		gs.noteOffer(ctx, after.Previous, after.First, false)
	}
	return after, err
}

// append stores the steps that lead from before to after, as one event.
func (gs *Games) append(before snapshot, after *storedGame) error {
	after.events++
	event := store.Event{Number: after.events, At: after.now, Steps: strings.Join(after.steps, "\n")}
	after.steps = nil
	switch {
	case before.reason == "" && after.reason != "":
		if after.Tournament != "" && gs.OnResult != nil {
			defer gs.OnResult()
		}
		return gs.store.AppendEnd(after.ID, event, gs.wall(), after.winner)
	case before.deadline == 0 && after.deadline != 0: // the second player, person or level, has sat down
		return gs.store.AppendJoin(after.ID, event, after.second, after.nextCheck(after.now))
	}
	return gs.store.Append(after.ID, event)
}

func (gs *Games) forgetIdle() {
	gs.Cache.ForgetIdle(func(g *storedGame) bool { return g.reason != "" })
}

// How many finished games are listed at a time.
const (
	PageSize      = 50
	BriefPageSize = 20
)

// Unfinished returns a player's unfinished games, the newest first.
func (gs *Games) Unfinished(ctx context.Context, who online.PlayerID) (wire.Games, error) {
	ids, err := gs.store.Unfinished(ctx, who)
	if err != nil {
		return wire.Games{}, err
	}
	list, err := gs.list(ctx, who, ids)
	list.Games = slices.DeleteFunc(list.Games, func(s wire.State) bool { return s.Reason != "" })
	return list, err
}

// Finished returns a page of finished games, the last to end first, as the asker may see them.
// They are those of one player, and of one tournament, unless that is empty. The first page is "".
func (gs *Games) Finished(
	ctx context.Context, asker, of online.PlayerID, in wire.TournamentID, page wire.Page, pageSize int,
) (wire.Games, error) {
	which := store.Finished{Player: of, Tournament: in}
	if page != "" {
		_, err := fmt.Sscanf(string(page), "%d.%s", &which.After.Ended, &which.After.ID)
		if err != nil || prose.Plain(string(page)) != string(page) {
			return wire.Games{}, wire.Refuse(wire.BadRequest, `page must be the "next" of an earlier answer`)
		}
	}
	found, err := gs.store.FinishedGames(ctx, which, pageSize+1)
	if err != nil {
		return wire.Games{}, err
	}
	var ids []game.ID
	for _, b := range found[:min(len(found), pageSize)] {
		ids = append(ids, b.ID)
	}
	list, err := gs.list(ctx, asker, ids)
	if len(found) > pageSize {
		list.Next = wire.Page(fmt.Sprintf("%d.%s", found[pageSize-1].Ended, found[pageSize-1].ID))
	}
	return list, err
}

func (gs *Games) list(ctx context.Context, who online.PlayerID, ids []game.ID) (wire.Games, error) {
	list := wire.Games{Games: []wire.State{}}
	for _, id := range ids {
		g, err := gs.look(ctx, id)
		if err != nil {
			return list, err
		}
		state := gs.knownTo(g, who)
		state.RulesName = g.set.Name()
		if !state.Deadline.IsZero() {
			state.SecondsLeft = new(max(0, int(g.deadline.Sub(gs.Now()).Seconds())))
		}
		if state.Players, err = gs.namesIn(ctx, g); err != nil {
			return list, err
		}
		list.Games = append(list.Games, state)
	}
	return list, nil
}

// Pairing is a game that is going on, and who is playing in it.
type Pairing struct {
	ID       game.ID
	One, Two player.Name
}

// InPlay lists the games that can be watched: those of a tournament, or with no id all of them.
func (gs *Games) InPlay(ctx context.Context, id wire.TournamentID) (list []Pairing, err error) {
	found, err := gs.store.GamesInPlay(ctx, id)
	if err != nil {
		return nil, err
	}
	for _, settings := range found {
		second := settings.Second
		if second == "" {
			second = online.PlayerID(settings.Level)
		}
		names, err := gs.namesIn(ctx, snapshot{Game: settings, second: second})
		if err != nil {
			return nil, err
		}
		list = append(list, Pairing{ID: settings.ID, One: names[0], Two: names[1]})
	}
	return list, nil
}

// Prune counts the games that ended before some time. If it is confirmed, it deletes them.
func (gs *Games) Prune(ctx context.Context, before time.Time, confirmed bool) (wire.Plan, error) {
	return gs.Delete(ctx, store.EndedBefore(before), confirmed)
}

// Delete counts some finished games. If it is confirmed, it deletes them.
func (gs *Games) Delete(ctx context.Context, which store.GamesToDelete, confirmed bool) (plan wire.Plan, err error) {
	if plan.Games, err = gs.store.Count(ctx, which); err != nil || !confirmed {
		return plan, err
	}
	if err := gs.store.Delete(ctx, which); err != nil {
		return plan, err
	}
	gs.forgetIdle()
	left, err := gs.store.Count(ctx, which)
	plan.Done = left == 0
	return plan, err
}
