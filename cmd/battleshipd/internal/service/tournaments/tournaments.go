// Package tournaments runs the server's tournaments. Like a game, a tournament is a row of
// settings and a log of numbered events, so any server can take its next step, and only
// one can store it. Its pairs and its table are those of package arena.
//
// An error is a *wire.Problem if the request is at fault, and otherwise the database's.
package tournaments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/eventlog"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
)

// Tournaments is one server's view of the tournaments. It is safe for concurrent use.
type Tournaments struct {
	// Cache must be told of what other servers change or delete.
	Cache *eventlog.Cache[wire.TournamentID, *tournament]

	store  *store.Store
	games  *games.Games
	wall   func() time.Time
	nudged chan struct{} // there may be something to organise
}

// New opens the tournaments. Something must then call Run, and Tick every second.
func New(s *store.Store, g *games.Games, wall func() time.Time) *Tournaments {
	ts := &Tournaments{store: s, games: g, wall: wall, nudged: make(chan struct{}, 1)}
	ts.Cache = eventlog.New(s, ts.begin, (*tournament).after)
	g.OnResult = ts.nudge
	return ts
}

// Tick notes which tournaments are paused, has them all looked at, and forgets those that nobody is using.
func (ts *Tournaments) Tick(ctx context.Context) error {
	defer ts.nudge()
	ts.Cache.ForgetIdle(func(*tournament) bool { return false }) // a finished one is still looked at
	ids, err := ts.store.Playing(ctx)
	for _, id := range ids {
		err = errors.Join(err, ts.noteActivity(ctx, id))
	}
	return err
}

var errNoTournament = wire.Refuse(wire.NotFound, "there is no such tournament: use the id that its page shows")

// begin returns a tournament as it was before its first event.
func (ts *Tournaments) begin(ctx context.Context, id wire.TournamentID) (*tournament, error) {
	settings, err := ts.store.Tournament(ctx, id)
	if err == store.ErrNotFound {
		return nil, errNoTournament
	}
	if err != nil {
		return nil, err
	}
	return newTournament(settings), nil
}

// change stores the step that decide returns, unless it is nil, and only then takes it. If
// another server has got there first, decide is asked again.
func (ts *Tournaments) change(
	ctx context.Context, id wire.TournamentID, decide func(*tournament) (*step, error),
) error {
	return ts.Cache.Change(ctx, id, func(t *tournament) (eventlog.Append[*tournament], error) {
		s, err := decide(t)
		if err != nil || s == nil {
			return nil, err
		}
		return func() (*tournament, error) {
			round := t.roundFor(*s, ts.games.Now(), ts.wall())
			err := ts.store.AppendRound(id, round)
			if err == nil {
				t.take(*s, round.At)
			}
			return t, err
		}, nil
	})
}

// Enter enters a player. One who has entered may do so again at any time, to come back.
func (ts *Tournaments) Enter(ctx context.Context, id wire.TournamentID, who online.PlayerID, entry wire.Entry) error {
	atOnce := entry.AtOnce
	if atOnce == 0 {
		atOnce = 1
	}
	if atOnce < 1 || atOnce > wire.MaxAtOnce {
		return wire.Refuse(wire.BadTournament, fmt.Sprint("at_once must be from 1 to ", wire.MaxAtOnce))
	}
	return ts.change(ctx, id, func(t *tournament) (*step, error) {
		i := t.find(who)
		switch {
		case i >= 0 && (t.entrants[i].atOnce == atOnce || t.Phase == wire.Finished):
			return nil, nil
		case t.Phase == wire.Finished:
			return nil, errOver
		case i < 0 && t.Phase == wire.Playing:
			return nil, wire.Refuse(wire.Started, "that tournament has started, and you are not in it")
		case i < 0 && len(t.entrants) >= maxEntrants:
			return nil, wire.Refuse(wire.LimitReached, fmt.Sprintf("that tournament is full, with %d", maxEntrants))
		}
		return &step{Enter: who, AtOnce: atOnce}, nil
	})
}

// Fixtures notes that an entrant is there, and lists its games in play that began after some
// version. If there are none it waits a little for one, or until stop is closed.
func (ts *Tournaments) Fixtures(
	ctx context.Context, id wire.TournamentID, who online.PlayerID, after online.Version, stop context.Context,
) (f wire.Fixtures, err error) {
	if err := ts.store.NoteHeard(id, map[online.PlayerID]store.Time{who: ts.games.Now()}); err != nil {
		return f, err
	}
	ts.nudge()
	entered := false
	asking, giveUp := context.WithTimeout(stop, games.LongestAsk)
	defer giveUp()
	err = ts.Cache.Await(ctx, id, asking.Done(), func(t *tournament) bool {
		i := t.find(who)
		entered = i >= 0
		f = t.fixtures(i, after)
		return !entered || len(f.Games) > 0 || f.Phase == wire.Finished
	})
	if err == nil && !entered {
		return f, wire.Refuse(wire.NotEntered, "you are not in that tournament: enter it first")
	}
	return f, err
}

func (t *tournament) fixtures(entrant int, after online.Version) wire.Fixtures {
	f := wire.Fixtures{Phase: t.Phase, Version: t.version(), Games: []game.ID{}}
	f.Total = (len(t.entrants) - 1) * t.GamesPerPair
	for _, s := range t.series {
		if !slices.Contains(s.pair[:], entrant) {
			continue
		}
		f.Played += t.GamesPerPair - s.gamesLeft()
		if s.game != "" && s.begunAt > after && t.Phase == wire.Playing {
			f.Games = append(f.Games, s.game)
		}
	}
	return f
}

// List returns the tournaments that are not over, and then the newest.
func (ts *Tournaments) List(ctx context.Context) (wire.Tournaments, error) {
	list := wire.Tournaments{Tournaments: []wire.Listing{}}
	all, err := ts.store.Tournaments(ctx)
	if err != nil {
		return list, err
	}
	for _, row := range all {
		row.Interrupted = row.Cancelled.V
		if !row.Cancelled.Valid { // the row is from an older version, so only the events can tell
			if err := ts.Cache.Look(ctx, row.ID, func(t *tournament) { row.Interrupted = t.cancelled }); err != nil {
				return list, err
			}
			ts.store.NoteCancelled(row.ID, row.Interrupted) // which only saves looking again
		}
		list.Tournaments = append(list.Tournaments, row.Listing)
	}
	return list, nil
}

// Standings returns how a tournament stands, as the asker may see it.
func (ts *Tournaments) Standings(
	ctx context.Context, asker online.PlayerID, id wire.TournamentID,
) (shown wire.Tournament, err error) {
	a, err := ts.attendanceAt(ctx, id)
	if err != nil {
		return shown, err
	}
	err = ts.lookWithNames(ctx, id, func(t *tournament, names []player.Name) { shown = t.standings(names, a, asker) })
	return shown, err
}

// lookWithNames calls read with a tournament, and the name of each of its entrants.
func (ts *Tournaments) lookWithNames(
	ctx context.Context, id wire.TournamentID, read func(*tournament, []player.Name),
) error {
	var namesErr error
	err := ts.Cache.Look(ctx, id, func(t *tournament) {
		var names []player.Name
		if names, namesErr = ts.namesIn(ctx, t); namesErr == nil {
			read(t, names)
		}
	})
	if err != nil {
		return err
	}
	return namesErr
}

func (ts *Tournaments) namesIn(ctx context.Context, t *tournament) (names []player.Name, err error) {
	for i, e := range t.entrants {
		name, err := ts.games.NameOf(ctx, e.id)
		if err != nil {
			return nil, err
		}
		if e.removed {
			name = player.Name(fmt.Sprintf("(removed %d)", i+1))
		}
		names = append(names, name)
	}
	return names, nil
}

// Await returns once a tournament's version is later than after, or stop is closed.
func (ts *Tournaments) Await(
	ctx context.Context, id wire.TournamentID, after online.Version, stop <-chan struct{},
) error {
	return ts.Cache.Await(ctx, id, stop, func(t *tournament) bool { return t.version() > after })
}

func (t *tournament) standings(names []player.Name, a attendance, asker online.PlayerID) wire.Tournament {
	plan, table := t.plan(), t.table
	if t.series == nil {
		table = plan.NewTable()
	}
	shown := wire.Tournament{
		Listing: t.Listing, Version: t.version(), Seconds: t.Seconds, Games: t.played, Total: plan.Total(),
		Away: []player.Name{},
	}
	shown.Interrupted = t.cancelled
	if t.Phase == wire.Finished {
		shown.Seed = t.Seed
	}
	commands := make([]string, len(t.entrants))
	rows := table.Standings()
	for i, row := range rows {
		e := t.entrants[row.Player]
		rows[i].Name = names[row.Player]
		commands[row.Player] = string(e.level)
		isNeeded := t.Phase == wire.Open || t.Phase == wire.Playing && t.hasGamesLeft(row.Player)
		if isNeeded && !t.isPresent(e, a) && (e.playing == 0 || t.isPaused(a)) {
			shown.Away = append(shown.Away, rows[i].Name)
		}
	}
	shown.Paused = t.isPaused(a) && len(shown.Away) > 0
	shown.Players, shown.CrossTable = wire.Standings(commands, rows)
	for i, row := range rows {
		if asker != online.Admin && asker != t.entrants[row.Player].id {
			shown.Players[i].Forfeited = shown.Players[i].ByKind()
		}
	}
	return shown
}

// Finished is games.Games.Finished, with what only the tournaments know: which forfeits no longer count,
// and one player's walkovers.
func (ts *Tournaments) Finished(
	ctx context.Context, asker, of online.PlayerID, in wire.TournamentID, page wire.Page, pageSize int,
) (wire.Games, error) {
	list, err := ts.games.Finished(ctx, asker, of, in, page, pageSize)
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
