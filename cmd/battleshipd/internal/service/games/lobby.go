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
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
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
	ctx context.Context, who online.PlayerID, request wire.NewGame, secret string,
) (wire.State, error) {
	settings := store.Game{ID: game.ID(KeyOf(cmp.Or(secret, rand.Text()))), First: who}
	if secret != "" {
		if m := gs.madeOrJoined(ctx, who, settings.ID, request.Opponent); m != nil {
			return gs.stateFor(ctx, m, who)
		}
	}
	opponent, err := prose.Pick("opponent", string(request.Opponent), opponents())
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
func (gs *Games) madeOrJoined(ctx context.Context, who online.PlayerID, id game.ID, opponent wire.Opponent) *match {
	if m, err := gs.look(ctx, id); err == nil {
		return m
	}
	if !strings.EqualFold(string(opponent), string(wire.Anyone)) {
		return nil
	}
	open, _ := gs.store.Unfinished(ctx, who) // if the database is failing, so will the request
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

func (gs *Games) checkRoom(ctx context.Context, who online.PlayerID) error {
	open, err := gs.store.Unfinished(ctx, who)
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
		if err != ErrTaken {
			return state, err
		}
	}
	return wire.State{}, ctx.Err()
}

// ErrTaken is the refusal of a game that waits for nobody.
var ErrTaken = wire.Refuse(wire.InviteUsed, "this invite was used, withdrawn or left too long: ask for a new one")

// takeSeat takes the second seat. For one who has a seat already, it changes nothing.
func (gs *Games) takeSeat(ctx context.Context, who online.PlayerID, id, askedAs game.ID) (wire.State, error) {
	m, err := gs.change(ctx, id, func(m *match) error {
		if m.sideOf(who) != 0 {
			return nil
		}
		if !m.isWaiting() {
			return ErrTaken
		}
		if err := gs.checkRoom(ctx, who); err != nil {
			return err
		}
		return errors.Join(m.take(game.Two, join, string(who)), m.take(game.Two, ask, string(askedAs)))
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(ctx, m, who)
}

func (gs *Games) invited(ctx context.Context, invite wire.Invite) (game.ID, error) {
	id, err := gs.store.Invited(ctx, invite)
	if err == store.ErrNotFound {
		return "", wire.Refuse(wire.NotFound, "there is no such invite: check that it was copied whole")
	}
	return id, err
}

// Join uses an invite.
func (gs *Games) Join(ctx context.Context, who online.PlayerID, invite wire.Invite) (wire.State, error) {
	id, err := gs.invited(ctx, invite)
	if err != nil {
		return wire.State{}, err
	}
	return gs.takeSeat(ctx, who, id, "")
}

// Invitation says what an invite is to, and does not use it.
func (gs *Games) Invitation(ctx context.Context, invite wire.Invite) (i wire.Invitation, err error) {
	id, err := gs.invited(ctx, invite)
	if err != nil {
		return i, err
	}
	m, err := gs.look(ctx, id)
	if err != nil {
		return i, err
	}
	i = wire.Invitation{Rules: m.game.Rules().Brief(), Seconds: m.Seconds, Open: m.isWaiting()}
	i.From, err = gs.NameOf(ctx, m.First)
	return i, err
}
