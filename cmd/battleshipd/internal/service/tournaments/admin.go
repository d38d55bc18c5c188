package tournaments

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// The limits of a tournament, and its defaults.
const (
	idLength       = 6
	maxName        = 60
	maxEntrants    = 100
	maxGames       = 1000 // for each pair
	defaultGames   = 10
	maxSeconds     = 3600
	defaultSeconds = 10
)

var errOver = wire.Refuse(wire.Over, "that tournament is over")

// Open makes a tournament. A request that is repeated with the same key, which may be
// empty, gets the same one.
func (ts *Tournaments) Open(ctx context.Context, request wire.NewTournament, key string) (wire.TournamentID, error) {
	t, err := readSettings(request)
	if err != nil {
		return "", err
	}
	if t.Rules, err = ts.games.ReadRules(ctx, request.Rules); err != nil {
		return "", err
	}
	set, _ := rules.Parse(t.Rules)
	t.Rules = set.Brief()
	t.Phase = wire.Open
	t.Opened = ts.wall()
	t.Seed = game.NewSeed()
	for {
		id := games.NewKey()
		if key != "" {
			id = games.KeyOf(key)
		}
		t.ID = wire.TournamentID(id[:idLength])
		err := ts.store.AddTournament(t)
		if err != store.ErrConflict {
			return t.ID, err
		}
		if key != "" { // it is a repeat; otherwise the id was taken by chance
			return t.ID, nil
		}
	}
}

func readSettings(request wire.NewTournament) (t store.Tournament, err error) {
	t.Name = strings.Join(strings.Fields(request.Name), " ")
	t.GamesPerPair, t.Seconds = request.Games, request.Seconds
	if t.GamesPerPair == 0 {
		t.GamesPerPair = defaultGames
	}
	if t.Seconds == 0 {
		t.Seconds = defaultSeconds
	}
	switch {
	case t.Name == "" || utf8.RuneCountInString(t.Name) > maxName || t.Name != prose.Plain(t.Name):
		return t, wire.Refuse(wire.BadName, fmt.Sprintf("a tournament's name is 1 to %d printable characters", maxName))
	case t.GamesPerPair < 1 || t.GamesPerPair > maxGames:
		return t, wire.Refuse(wire.BadTournament, fmt.Sprint("games must be from 1 to ", maxGames))
	case t.Seconds < 1 || t.Seconds > maxSeconds:
		return t, wire.Refuse(wire.BadClock, fmt.Sprint("seconds must be from 1 to ", maxSeconds))
	}
	for _, text := range request.Levels {
		level, err := ai.ParseLevel(text)
		if err != nil {
			return t, wire.Refuse(wire.BadOpponent, err.Error())
		}
		if !slices.Contains(t.Levels, level) {
			t.Levels = append(t.Levels, level)
		}
	}
	return t, nil
}

// Start closes a tournament's entries. For one that is playing, it changes nothing.
func (ts *Tournaments) Start(ctx context.Context, id wire.TournamentID) error {
	defer ts.nudge()
	return ts.change(ctx, id, func(t *tournament) (*step, error) {
		switch {
		case t.cancelled:
			return nil, errOver
		case t.Phase != wire.Open:
			return nil, nil
		case len(t.entrants) < 2:
			return nil, wire.Refuse(wire.NotReady, "a tournament needs at least two entrants")
		}
		return &step{Phase: wire.Playing}, nil
	})
}

// Cancel ends a tournament where it stands, and abandons its games.
func (ts *Tournaments) Cancel(ctx context.Context, id wire.TournamentID) error {
	err := ts.change(ctx, id, func(t *tournament) (*step, error) {
		switch {
		case t.cancelled:
			return nil, nil
		case t.Phase == wire.Finished:
			return nil, errOver
		}
		return &step{Phase: wire.Finished}, nil
	})
	if err != nil {
		return err
	}
	unfinished, err := ts.store.UnfinishedIn(ctx, id)
	if err != nil {
		return err
	}
	for _, id := range unfinished {
		err = errors.Join(err, ts.games.Abandon(ctx, id))
	}
	return err
}

// Remove takes a player's name out of every tournament, and forfeits their games to come.
func (ts *Tournaments) Remove(ctx context.Context, who online.PlayerID) error {
	defer ts.nudge()
	ids, err := ts.store.EnteredBy(ctx, who)
	if err != nil {
		return err
	}
	for _, id := range ids {
		err = errors.Join(err, ts.change(ctx, id, func(t *tournament) (*step, error) {
			if t.find(who) < 0 {
				return nil, nil
			}
			return &step{Remove: who}, nil
		}))
	}
	return err
}

// Replay counts a tournament's forfeited games. If it is confirmed, they are to be played again.
func (ts *Tournaments) Replay(ctx context.Context, id wire.TournamentID, confirmed bool) (plan wire.Plan, err error) {
	defer ts.nudge()
	err = ts.change(ctx, id, func(t *tournament) (*step, error) {
		if t.cancelled {
			return nil, wire.Refuse(wire.Over, "that tournament was cancelled")
		}
		plan = wire.Plan{Done: confirmed}
		for _, s := range t.series {
			plan.Games += t.replayable(s)
		}
		if !confirmed || plan.Games == 0 {
			return nil, nil
		}
		return &step{Replay: true, Phase: wire.Playing}, nil
	})
	return plan, err
}

// Delete counts a tournament's games. If it is confirmed, it deletes them, and then the tournament.
func (ts *Tournaments) Delete(ctx context.Context, id wire.TournamentID, confirmed bool) (plan wire.Plan, err error) {
	errPlaying := wire.Refuse(wire.NotOver, "that tournament is being played: cancel it first")
	isPlaying := false
	if err := ts.Cache.Look(ctx, id, func(t *tournament) { isPlaying = t.Phase == wire.Playing }); err != nil {
		return plan, err
	}
	if isPlaying {
		return plan, errPlaying
	}
	if plan, err = ts.games.Delete(ctx, store.PlayedIn(id), confirmed); err != nil || !plan.Done {
		return plan, err
	}
	defer ts.Cache.ForgetAll()
	if err = ts.store.DeleteTournament(id); err == store.ErrConflict {
		return plan, errPlaying
	}
	return plan, err
}
