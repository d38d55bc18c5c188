package games

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/choice"
	"github.com/battleship/battleship/rules/game"
)

// maxOpenGames is the most unfinished games that a player may have.
const maxOpenGames = 20

// KeyOf makes an id or an invite of 80 bits from a secret.
func KeyOf(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:10]))
}

// Create makes a game, or joins one that is waiting for anyone. A request that is
// repeated with the same secret, which may be empty, gets the same game.
func (gs *Games) Create(
	ctx context.Context, name player.Name, request wire.NewGame, secret string,
) (wire.State, error) {
	settings := store.Game{ID: game.ID(KeyOf(cmp.Or(secret, rand.Text()))), First: name}
	if secret != "" {
		if m := gs.madeOrJoined(ctx, name, settings.ID, request.Opponent); m != nil {
			return gs.stateFor(m, name), nil
		}
	}
	opponent, err := choice.Pick("opponent", string(request.Opponent), opponents())
	if err != nil {
		return wire.State{}, wire.ProblemOf(err, wire.BadOpponent)
	}
	if request.Seconds < 0 || request.Seconds > maxSeconds {
		return wire.State{}, wire.Refuse(wire.BadClock, fmt.Sprint("seconds must be from 1 to ", maxSeconds))
	}
	if settings.Rules, err = gs.ReadRules(ctx, request.Rules); err != nil {
		return wire.State{}, err
	}
	settings.Seconds = cmp.Or(request.Seconds, defaultSeconds)
	switch opponent {
	case wire.Anyone:
		return gs.seek(ctx, settings, store.Seek(KeyOf(fmt.Sprint(settings.Seconds, " ", settings.Rules))))
	case wire.Friend:
		settings.Invite = wire.Invite(KeyOf(rand.Text()))
	default:
		settings.Level = ai.Level(opponent)
		settings.Seconds = cmp.Or(request.Seconds, maxSeconds)
	}
	return gs.start(ctx, settings)
}

// madeOrJoined returns the game that an earlier request for some id led to, or nil.
func (gs *Games) madeOrJoined(ctx context.Context, name player.Name, id game.ID, opponent wire.Opponent) *match {
	if m, err := gs.look(ctx, id); err == nil {
		return m
	}
	if !strings.EqualFold(string(opponent), string(wire.Anyone)) {
		return nil
	}
	open, _ := gs.store.Unfinished(ctx, name) // if the database is failing, so will the request
	for _, other := range open {
		if m, err := gs.look(ctx, other); err == nil && m.askedAs == id {
			return m
		}
	}
	return nil
}

func opponents() []wire.Opponent {
	all := []wire.Opponent{wire.Friend, wire.Anyone}
	for _, level := range ai.Levels() {
		all = append(all, wire.Opponent(level))
	}
	return all
}

// ReadRules returns a rule set that can be played, written in its one standard way.
func (gs *Games) ReadRules(ctx context.Context, text string) (string, error) {
	set, err := rules.Parse(cmp.Or(text, "classic"))
	if err != nil {
		return "", wire.Refuse(wire.BadRules, err.Error())
	}
	if set.Name() == rules.Custom {
		err = gs.withCPULimit(ctx, set, func() error {
			if err := set.CheckFit(); err != nil {
				return wire.Refuse(wire.BadRules, err.Error())
			}
			return nil
		})
	}
	return set.String(), err
}

// withCPULimit runs work whose cost depends on the rules.
func (gs *Games) withCPULimit(ctx context.Context, set rules.Set, work func() error) error {
	if set.Name() != rules.Custom {
		return work()
	}
	ctx, cancel := context.WithTimeout(ctx, 10*time.Second)
	defer cancel()
	if gs.customRulesLimit.Acquire(ctx, 1) != nil {
		return wire.Refuse(wire.Unavailable, "the server is busy with custom rules: try again")
	}
	defer gs.customRulesLimit.Release(1)
	return work()
}

func (gs *Games) checkRoom(ctx context.Context, name player.Name) error {
	open, err := gs.store.Unfinished(ctx, name)
	if len(open) >= maxOpenGames {
		return wire.Refuse(wire.LimitReached, fmt.Sprintf("you have %d unfinished games: resign one", len(open)))
	}
	return err
}

// add returns store.ErrConflict if the id or the seek is taken.
func (gs *Games) add(ctx context.Context, settings store.Game, seek store.Seek, lasts time.Duration) error {
	if err := gs.checkRoom(ctx, settings.First); err != nil {
		return err
	}
	settings.Began = gs.wall()
	settings.Seed = game.NewSeed()
	return gs.store.AddGame(settings, seek, gs.Now().Add(lasts))
}

// start makes a game against a level, or for a friend.
func (gs *Games) start(ctx context.Context, settings store.Game) (wire.State, error) {
	lasts := inviteLasts
	if settings.Level != "" {
		lasts = TimeToBegin(settings.Seconds)
	}
	// A conflict is the same request, made twice at once.
	if err := gs.add(ctx, settings, "", lasts); err != nil && err != store.ErrConflict {
		return wire.State{}, err
	}
	return gs.State(ctx, settings.First, settings.ID)
}

// seek joins the game that is waiting under a seek, or else makes it.
func (gs *Games) seek(ctx context.Context, settings store.Game, seek store.Seek) (wire.State, error) {
	for ctx.Err() == nil {
		id, err := gs.store.Seeking(ctx, seek)
		if err == store.ErrNotFound {
			id = settings.ID
			err = gs.add(ctx, settings, seek, seekLasts)
		}
		if err == store.ErrConflict {
			settings.ID = game.ID(KeyOf(rand.Text())) // in case it was that which was taken
			continue
		}
		if err != nil {
			return wire.State{}, err
		}
		state, err := gs.takeSeat(ctx, settings.First, id, settings.ID)
		if err != errTaken {
			return state, err
		}
	}
	return wire.State{}, ctx.Err()
}

var errTaken = wire.Refuse(wire.InviteUsed, "this invite was used, withdrawn or left too long: ask for a new one")

// takeSeat takes the second seat. For one who has a seat already, it changes nothing.
func (gs *Games) takeSeat(ctx context.Context, name player.Name, id, askedAs game.ID) (wire.State, error) {
	m, err := gs.change(ctx, id, func(m *match) error {
		if m.sideOf(name) != 0 {
			return nil
		}
		if !m.isWaiting() {
			return errTaken
		}
		if err := gs.checkRoom(ctx, name); err != nil {
			return err
		}
		return errors.Join(m.take(game.Two, join, string(name)), m.take(game.Two, ask, string(askedAs)))
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(m, name), nil
}

// Join uses an invite.
func (gs *Games) Join(ctx context.Context, name player.Name, invite wire.Invite) (wire.State, error) {
	id, err := gs.store.Invited(ctx, invite)
	if err == store.ErrNotFound {
		return wire.State{}, wire.Refuse(wire.NotFound, "there is no such invite: check that it was copied whole")
	}
	if err != nil {
		return wire.State{}, err
	}
	return gs.takeSeat(ctx, name, id, "")
}

// Rematch offers the opponent of a finished game another like it, or accepts their offer.
func (gs *Games) Rematch(ctx context.Context, name player.Name, id game.ID) (wire.State, error) {
	m, err := gs.look(ctx, id)
	switch {
	case err != nil:
		return wire.State{}, err
	case m.sideOf(name) == 0:
		return wire.State{}, errNotYours
	case m.reason == "":
		return wire.State{}, errNotOver
	case m.second == "":
		return wire.State{}, wire.Refuse(wire.NotFound, "that game had no opponent to play again")
	}
	// The id is the same for both players, so that a repeat finds the game that it made.
	next := game.ID(KeyOf(fmt.Sprint(id, m.Seed, m.Began.UnixMilli(), m.Invite)))
	again, err := gs.look(ctx, next)
	if err == nil && again.reason == "" && again.sideOf(name) != 0 {
		return gs.stateFor(again, name), nil
	}
	if err == nil {
		next = game.ID(KeyOf(rand.Text()))
	}
	settings := store.Game{ID: next, First: name, Rules: m.Rules, Seconds: m.Seconds, Level: m.Level}
	if m.Level != "" {
		return gs.start(ctx, settings)
	}
	return gs.seek(ctx, settings, store.Seek("rematch "+id))
}

// Unfinished returns a player's unfinished games, the newest first.
func (gs *Games) Unfinished(ctx context.Context, name player.Name) (wire.Games, error) {
	ids, err := gs.store.Unfinished(ctx, name)
	list := wire.Games{Games: []wire.State{}}
	for _, id := range ids {
		state, err := gs.State(ctx, name, id)
		if err != nil {
			return list, err
		}
		if state.Reason == "" {
			list.Games = append(list.Games, state)
		}
	}
	return list, err
}
