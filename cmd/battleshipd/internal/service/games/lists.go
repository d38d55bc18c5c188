package games

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// pageSize is how many finished games are listed at a time.
const pageSize = 50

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
	ctx context.Context, asker, of online.PlayerID, in wire.TournamentID, page wire.Page,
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
		m, err := gs.look(ctx, id)
		if err != nil {
			return list, err
		}
		state := gs.knownTo(m, who)
		if state.Players, err = gs.namesIn(ctx, m); err != nil {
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
	for _, g := range found {
		names, err := gs.namesIn(ctx, &match{Game: g, second: cmp.Or(g.Second, online.PlayerID(g.Level))})
		if err != nil {
			return nil, err
		}
		list = append(list, Pairing{g.ID, names[0], names[1]})
	}
	return list, err
}

// Prune counts the games that ended before some time. If it is confirmed, it deletes them.
func (gs *Games) Prune(ctx context.Context, before time.Time, confirmed bool) (wire.Plan, error) {
	return gs.Delete(ctx, store.EndedBefore(before), confirmed)
}

// Delete is Prune, for any finished games.
func (gs *Games) Delete(ctx context.Context, doomed store.Doomed, confirmed bool) (plan wire.Plan, err error) {
	if plan.Games, err = gs.store.Count(ctx, doomed); err != nil || !confirmed {
		return plan, err
	}
	if err := gs.store.Delete(ctx, doomed); err != nil {
		return plan, err
	}
	gs.forgetIdle()
	left, err := gs.store.Count(ctx, doomed)
	plan.Done = left == 0
	return plan, err
}
