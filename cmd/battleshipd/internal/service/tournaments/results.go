package tournaments

import (
	"context"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
)

// Finished is games.Games.Finished, with what only the tournaments know: which forfeits no longer count,
// and one player's walkovers.
func (ts *Tournaments) Finished(
	ctx context.Context, asker, of online.PlayerID, in wire.TournamentID, page wire.Page,
) (wire.Games, error) {
	list, err := ts.games.Finished(ctx, asker, of, in, page)
	if err != nil || in == wire.NoTournament {
		return list, err
	}
	ids := []wire.TournamentID{in}
	if in == "" {
		if ids, err = ts.store.EnteredBy(ctx, of); err != nil {
			return list, err
		}
	}
	for _, id := range ids {
		err := ts.lookWithNames(ctx, id, func(t *tournament, names []player.Name) {
			for i, state := range list.Games {
				list.Games[i].IsReplayed = state.IsReplayed || t.isReplayed[state.ID]
			}
			if page == "" {
				list.Walkovers = append(list.Walkovers, t.walkoversOf(t.find(of), names)...)
			}
		})
		if err != nil && err != errNoTournament {
			return list, err
		}
	}
	return list, nil
}

// walkoversOf lists the games that an entrant has won or lost without playing them.
func (t *tournament) walkoversOf(entrant int, names []player.Name) (list []wire.Walkover) {
	for _, s := range t.series {
		for _, r := range s.walkovers {
			if r.Winner == entrant || r.Loser == entrant {
				list = append(list, wire.Walkover{
					Tournament: t.ID, Winner: names[r.Winner], Loser: names[r.Loser],
					Games: r.games, Forfeit: r.Forfeit,
				})
			}
		}
	}
	return list
}
