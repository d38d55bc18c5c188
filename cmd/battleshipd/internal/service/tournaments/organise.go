package tournaments

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/arena"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// nudge has Run look at the tournaments soon.
func (ts *Tournaments) nudge() {
	select {
	case ts.nudged <- struct{}{}:
	default: // it is going to look anyway
	}
}

// Run counts results and begins games, until ctx ends. It keeps nothing of its own: each
// look starts from the database, so work that a crash cuts short is done at the next.
func (ts *Tournaments) Run(ctx context.Context, log *slog.Logger) {
	wasFailing := false
	for {
		select {
		case <-ts.nudged:
		case <-ctx.Done():
			return
		}
		ids, err := ts.store.Playing(ctx)
		for _, id := range ids {
			err = errors.Join(err, ts.organise(ctx, id))
		}
		if err != nil && !wasFailing && ctx.Err() == nil {
			log.Error("tournaments are held up", "error", err)
		}
		wasFailing = err != nil
	}
}

// organise counts the games that have ended, begins the next, and plays those between two levels.
func (ts *Tournaments) organise(ctx context.Context, id wire.TournamentID) error {
	if err := ts.change(ctx, id, func(t *tournament) (*step, error) { return ts.results(ctx, t) }); err != nil {
		return err
	}
	err := ts.change(ctx, id, func(t *tournament) (*step, error) {
		a, err := ts.attendanceAt(ctx, id)
		if err != nil || t.Phase != wire.Playing {
			return nil, err
		}
		next := t.next(a)
		if next != nil && next.Walkovers != nil {
			ts.nudge() // a walkover ends no game, so nothing else would
		}
		return next, nil
	})
	if err != nil {
		return err
	}
	return ts.playLevels(ctx, id)
}

// results returns a step that counts the games which have ended, or nil if none has.
func (ts *Tournaments) results(ctx context.Context, t *tournament) (*step, error) {
	unfinished, err := ts.store.UnfinishedIn(ctx, t.ID)
	if err != nil || t.Phase != wire.Playing {
		return nil, err
	}
	var results []result
	for i, s := range t.series {
		if s.game == "" || slices.Contains(unfinished, s.game) {
			continue
		}
		finished, err := ts.games.Record(ctx, online.Admin, s.game)
		if err != nil || !finished.Game.Over() { // another server has just cancelled it all
			return nil, err
		}
		r := arena.ResultOf(finished.Game, t.seats(s))
		results = append(results, result{
			Series: i, Winner: r.Winner, Loser: r.Loser, Shots: r.Shots, Forfeit: r.Forfeit,
		})
	}
	if results == nil {
		return nil, nil
	}
	return &step{Results: results}, nil
}

// playLevels moves on the games that no client plays in.
func (ts *Tournaments) playLevels(ctx context.Context, id wire.TournamentID) error {
	var begun []game.ID
	err := ts.Cache.Look(ctx, id, func(t *tournament) {
		for _, s := range t.series {
			if s.game != "" && t.entrants[t.seats(s)[0]].level != "" {
				begun = append(begun, s.game)
			}
		}
	})
	for _, id := range begun {
		if err := ts.games.Advance(ctx, id); err != nil {
			return err
		}
		ts.nudge()
	}
	return err
}

// A game begins only when both its players are there, so one who is away loses nothing and
// delays nobody, until there is nothing else left to play.
const (
	lastCall         = 30 * time.Second // for those who are away, when the rest have finished
	lastCallOfReplay = 10 * time.Minute // since they must first be told to come back
	lateRounds       = 3                // times running that an entrant may lose all its games on time
)

// whyOut says why an entrant plays no more, or returns "".
func (e entrant) whyOut() string {
	switch {
	case e.removed:
		return wire.NotPlayedRemoved
	case e.level == "" && e.late >= e.maxLate:
		return wire.NotPlayedLate
	}
	return ""
}

// next decides what happens now, in a tournament that is playing. It may be nothing.
func (t *tournament) next(a attendance) *step {
	if t.isComplete() {
		return &step{Phase: wire.Finished}
	}
	if walkovers := t.walkovers(entrant.whyOut); walkovers != nil {
		return &step{Walkovers: walkovers}
	}
	if ready := t.readyToBegin(a); ready != nil {
		return &step{Begin: ready}
	}
	isPlaying := slices.ContainsFunc(t.series, func(s series) bool { return s.game != "" })
	wait := lastCall
	if t.replayed != 0 {
		wait = lastCallOfReplay
	}
	// As with a game's clock, a pause does not count.
	if isPlaying || a.Heard < max(t.latest.Add(wait), a.Resumed.Add(games.TimeToComeBack)) || t.isPaused(a) {
		return nil
	}
	return &step{Walkovers: t.walkovers(func(e entrant) string {
		if t.isPresent(e, a) {
			return ""
		}
		return wire.NotPlayedAway
	})}
}

// waiting lists the series that have a game to come, and none in play.
func (t *tournament) waiting() (indexes []int) {
	for i, s := range t.series {
		if s.game == "" && s.gamesLeft() > 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// walkovers ends each series that has an entrant who, for some reason, cannot play.
func (t *tournament) walkovers(whyNot func(entrant) string) (walkovers []walkover) {
	for _, i := range t.waiting() {
		pair := t.series[i].pair
		reasons := [2]string{whyNot(t.entrants[pair[0]]), whyNot(t.entrants[pair[1]])}
		if reasons != [2]string{} {
			walkovers = append(walkovers, walkover{Series: i, Reasons: reasons})
		}
	}
	return walkovers
}

// readyToBegin picks as many series as the entrants have room for. Those under way come
// first, so that a bot that learns keeps its opponent. The rest go in rounds, each of which
// has everyone at most once, so that nobody's games are all left to the end.
func (t *tournament) readyToBegin(a attendance) (ready []int) {
	room := make([]int, len(t.entrants))
	for i, e := range t.entrants {
		if t.isPresent(e, a) {
			room[i] = e.atOnce - e.playing
		}
	}
	round := func(s series) int { return (s.pair[0] + s.pair[1]) % len(t.entrants) }
	waiting := t.waiting()
	slices.SortStableFunc(waiting, func(i, j int) int {
		return cmp.Or(t.series[i].gamesLeft()-t.series[j].gamesLeft(), round(t.series[i])-round(t.series[j]))
	})
	for _, i := range waiting {
		if pair := t.series[i].pair; room[pair[0]] > 0 && room[pair[1]] > 0 {
			room[pair[0]]--
			room[pair[1]]--
			ready = append(ready, i)
		}
	}
	return ready
}
