package games

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// The limits on what passes between two people, besides their moves.
const (
	sayEvery     = 3 * time.Second
	repeatWithin = 30 * time.Second // the same phrase again so soon is taken for a retry
	maxSaid      = 20               // by each side, in a game
	maxEvents    = 3000             // after which no more comings, goings and offers are stored
)

// applyBetweenPeople takes a step that is no part of the game itself, such as saying a phrase.
// For any other step it does nothing, and returns false.
func (g *storedGame) applyBetweenPeople(side game.Side, v verb, text string) bool {
	switch v {
	case say:
		g.said = append(slices.Clone(g.said), wire.Said{By: side, Phrase: online.Phrase(text)})
		g.saidAt.Set(side, g.now)
	case away, back:
		g.isAway.Set(side, v == away)
	case offer:
		g.rematchOfferedBy = side
	case withdraw:
		g.rematchOfferedBy = 0
	default:
		return false
	}
	return true
}

// Say passes a set phrase to the other player.
func (gs *Games) Say(ctx context.Context, who online.PlayerID, id game.ID, r wire.Remark) (wire.State, error) {
	phrase, err := prose.Pick("phrase", string(r.Phrase), online.Phrases())
	if err != nil {
		return wire.State{}, wire.Refuse(wire.BadPhrase, err.Error())
	}
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		own := slices.DeleteFunc(slices.Clone(g.said), func(s wire.Said) bool { return s.By != side })
		last := g.saidAt.Of(side)
		switch {
		case !g.isBetweenPeople():
			return wire.Refuse(wire.NotReady, "there is no person in the other seat")
		case len(own) > 0 && own[len(own)-1].Phrase == phrase && g.now < last.Add(repeatWithin):
			return nil // a repeat
		case len(own) >= maxSaid:
			return wire.Refuse(wire.LimitReached, fmt.Sprintf("you can say only %d things in a game", maxSaid))
		case g.now < last.Add(sayEvery):
			return wire.Refuse(wire.LimitReached, "wait a few seconds before you say something else")
		}
		return g.take(side, say, string(phrase))
	})
}

// Leave withdraws an offer to play anyone, or of a rematch. In a game with a person it tells them
// that the player has gone. The game goes on, and so does its clock.
func (gs *Games) Leave(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	return gs.play(ctx, who, id, func(g *storedGame, side game.Side) error {
		if g.isWaiting() && g.Invite == "" {
			return g.take(side, abandon, "")
		}
		return g.setAway(side, true)
	})
}

func (g *storedGame) setAway(side game.Side, isAway bool) error {
	switch {
	case g.isAway.Of(side) == isAway || g.Level != "" || g.Tournament != "":
		return nil
	case !isAway:
		return g.take(side, back, "")
	case g.events >= maxEvents:
		return nil
	}
	return g.take(side, away, "")
}

// score counts the games that each side's player has won against the other.
func (gs *Games) score(ctx context.Context, g snapshot) ([]int, error) {
	wins := map[online.PlayerID]int{}
	bothWaysRound := []game.PerSide[online.PlayerID]{{One: g.First, Two: g.second}, {One: g.second, Two: g.First}}
	for _, seats := range bothWaysRound {
		meetings, err := gs.store.Meetings(ctx, seats.One, seats.Two)
		if err != nil {
			return nil, err
		}
		for _, meeting := range meetings {
			winner := meeting.Winner.V
			if !meeting.Winner.Valid {
				old, err := gs.look(ctx, meeting.ID)
				if err != nil {
					return nil, err
				}
				winner = old.winner
			}
			if winner != 0 {
				wins[seats.Of(winner)]++
			}
		}
	}
	return []int{wins[g.First], wins[g.second]}, nil
}

// Rematch offers the opponent of a finished game another like it, or accepts their offer.
func (gs *Games) Rematch(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	state, err := gs.rematch(ctx, who, id)
	if err == nil && state.Phase == wire.Waiting {
		err = gs.noteOffer(ctx, id, who, true)
	}
	return state, err
}

// noteOffer shows in a finished game whether one of its players is waiting for a rematch.
func (gs *Games) noteOffer(ctx context.Context, id game.ID, who online.PlayerID, stands bool) error {
	_, err := gs.change(ctx, id, func(g *storedGame) error {
		side := g.sideOf(who)
		switch {
		case stands == (g.rematchOfferedBy == side), g.events >= maxEvents:
			return nil
		case stands:
			return g.take(side, offer, "")
		}
		return g.take(side, withdraw, "")
	})
	return err
}

func (gs *Games) rematch(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	g, err := gs.look(ctx, id)
	switch {
	case err != nil:
		return wire.State{}, err
	case g.sideOf(who) == 0:
		return wire.State{}, errNotYours
	case g.reason == "":
		return wire.State{}, errNotOver
	case g.second == "":
		return wire.State{}, wire.Refuse(wire.NotFound, "that game had no opponent to play again")
	}
	// The id is the same for both players, so that a repeat finds the game that it made.
	next := game.ID(KeyOf(fmt.Sprint(id, g.Seed, g.Began.UnixMilli(), g.Invite)))
	again, err := gs.look(ctx, next)
	if err == nil && again.reason == "" && again.sideOf(who) != 0 {
		return gs.stateFor(ctx, again, who)
	}
	if err == nil {
		next = game.ID(NewKey())
	}
	settings := store.Game{ID: next, First: who, Rules: g.Rules, Seconds: g.Seconds, Level: g.Level}
	if g.Level != "" {
		return gs.start(ctx, settings)
	}
	settings.Previous = id
	settings.Starter = game.One
	if g.sideOf(who) == g.Starter { // the first shot changes sides
		settings.Starter = game.Two
	}
	return gs.seek(ctx, settings, store.Seek("rematch "+id))
}

// A client that is connected keeps a request waiting, and makes another as soon as that is answered.
// That is how the server knows who is there.
const (
	// LongestAsk is how long a tournament's entrant is kept waiting, so that it is heard from often.
	LongestAsk = 5 * time.Second
	// Silence is how long a client may go without a request before it counts as away.
	Silence = LongestAsk + 3*time.Second
)

// attend notes that a player is looking at a game, and perhaps is about to wait on it. It returns
// when to stop waiting, and what to call after that.
func (gs *Games) attend(
	ctx context.Context, g snapshot, side game.Side, waits bool, stop context.Context,
) (_ context.Context, done func(), err error) {
	switch {
	case g.Tournament != "":
		gs.noteActive(g, side)
		stop, done = context.WithTimeout(stop, LongestAsk)
		return stop, done, nil
	case g.isWaiting() && g.Invite == "":
		return stop, func() {}, gs.store.KeepSeeking(g.ID, gs.Now().Add(seekLasts))
	case g.Level != "" || !waits:
		return stop, func() {}, nil
	}
	now := gs.Now()
	own := seat{game: g.ID, player: g.playerOn(side)}
	gs.visits.begin(own, now)
	if g.isBetweenPeople() && !g.isAway.Of(side.Other()) {
		gs.visits.expect(seat{game: g.ID, player: g.playerOn(side.Other())}, now)
	}
	if gs.store.Shared() {
		err = gs.store.NoteWaiting(g.ID, own.player, now)
	}
	if g.isAway.Of(side) && err == nil {
		_, err = gs.change(ctx, g.ID, func(g *storedGame) error { return g.setAway(side, false) })
	}
	return stop, func() { gs.visits.end(own, gs.Now()) }, err
}

// noteAbsence tells a game that a player has gone, unless they have gone to another server.
func (gs *Games) noteAbsence(ctx context.Context, v visit) error {
	if gs.store.Shared() {
		heard, err := gs.store.LastHeard(ctx, v.game)
		if err != nil || heard[v.player] > max(v.began, gs.Now().Add(-seekLasts)) {
			return err
		}
	}
	_, err := gs.change(ctx, v.game, func(g *storedGame) error { return g.setAway(g.sideOf(v.player), true) })
	if errors.As(err, new(*wire.Problem)) { // it has been deleted
		return nil
	}
	return err
}

// seat is one player's place in one game.
type seat struct {
	game   game.ID
	player online.PlayerID
}

// visit is what this server has seen of a seat.
type visit struct {
	seat
	waiting      int        // how many of its requests are waiting now
	began, ended store.Time // when the latest of those did
}

// visits has a visit for each person who is taken to be connected.
type visits struct {
	mu  sync.Mutex
	all map[seat]*visit
}

func (vs *visits) update(s seat, change func(*visit)) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if vs.all[s] == nil {
		vs.all[s] = &visit{seat: s}
	}
	change(vs.all[s])
}

func (vs *visits) begin(s seat, now store.Time) {
	vs.update(s, func(v *visit) {
		v.waiting++
		v.began = now
	})
}

func (vs *visits) end(s seat, now store.Time) {
	vs.update(s, func(v *visit) {
		v.waiting--
		v.ended = now
	})
}

// expect starts the wait for somebody who has not been heard from, and may never be, as after a restart.
func (vs *visits) expect(s seat, now store.Time) {
	vs.update(s, func(v *visit) {
		if v.ended == 0 {
			v.ended = now
		}
	})
}

// overdue forgets those who have been silent, and returns them.
func (vs *visits) overdue(now store.Time) (gone []visit) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	for s, v := range vs.all {
		if v.waiting == 0 && v.ended.Add(Silence) < now {
			gone = append(gone, *v)
			delete(vs.all, s)
		}
	}
	return gone
}
