package games

import (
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

// NewKey makes an id or an invite at random.
func NewKey() string {
	return KeyOf(rand.Text())
}

// Create makes a game, or joins one that is waiting for anyone. A request that is
// repeated with the same secret, which may be empty, gets the same game.
func (gs *Games) Create(
	ctx context.Context, who online.PlayerID, request wire.NewGame, secret string,
) (wire.State, error) {
	settings := store.Game{ID: game.ID(NewKey()), First: who}
	if secret != "" {
		settings.ID = game.ID(KeyOf(secret))
		if g, found := gs.madeOrJoined(ctx, who, settings.ID, request.Opponent); found {
			return gs.stateFor(ctx, g, who)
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
	switch {
	case request.Seconds != 0:
		settings.Seconds = request.Seconds
	case opponent == wire.Anyone || opponent == wire.Friend:
		settings.Seconds = defaultSeconds
	default:
		settings.Seconds = maxSeconds
	}
	switch opponent {
	case wire.Anyone:
		return gs.seek(ctx, settings, store.Seek(KeyOf(fmt.Sprint(settings.Seconds, " ", settings.Rules))))
	case wire.Friend:
		settings.Invite = wire.Invite(NewKey())
	default:
		settings.Level = ai.Level(opponent)
	}
	return gs.start(ctx, settings)
}

// madeOrJoined returns the game that an earlier request for some id led to, if there was one.
func (gs *Games) madeOrJoined(
	ctx context.Context, who online.PlayerID, id game.ID, opponent wire.Opponent,
) (_ snapshot, found bool) {
	if g, err := gs.look(ctx, id); err == nil {
		return g, true
	}
	if !strings.EqualFold(string(opponent), string(wire.Anyone)) {
		return snapshot{}, false
	}
	open, _ := gs.store.Unfinished(ctx, who) // if the database is failing, so will the request
	for _, other := range open {
		if g, err := gs.look(ctx, other); err == nil && g.askedAs == id {
			return g, true
		}
	}
	return snapshot{}, false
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
	if text == "" {
		text = "classic"
	}
	set, err := rules.Parse(text)
	if err != nil {
		return "", wire.Refuse(wire.BadRules, err.Error())
	}
	if set.Name() == rules.Custom {
		if err := gs.withCPULimit(ctx, set, set.CheckFit); err != nil {
			return "", wire.ProblemOf(err, wire.BadRules)
		}
	}
	return set.String(), nil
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
	if err != nil {
		return err
	}
	if len(open) >= maxOpenGames {
		return wire.Refuse(wire.LimitReached, fmt.Sprintf("you have %d unfinished games: resign one", len(open)))
	}
	return nil
}

// add stores a new game. It returns store.ErrConflict if the id or the seek is taken.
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

// seek pairs two players who ask for the same thing: it joins the game that is waiting under
// that store.Seek, or else makes it.
func (gs *Games) seek(ctx context.Context, settings store.Game, seek store.Seek) (wire.State, error) {
	for ctx.Err() == nil {
		id, err := gs.store.Seeking(ctx, seek)
		if err == store.ErrNotFound {
			id = settings.ID
			err = gs.add(ctx, settings, seek, seekLasts)
		}
		if err == store.ErrConflict {
			settings.ID = game.ID(NewKey()) // in case it was that which was taken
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
	g, err := gs.change(ctx, id, func(g *storedGame) error {
		if g.sideOf(who) != 0 {
			return nil
		}
		if !g.isWaiting() {
			return ErrTaken
		}
		if err := gs.checkRoom(ctx, who); err != nil {
			return err
		}
		return errors.Join(g.take(game.Two, join, string(who)), g.take(game.Two, ask, string(askedAs)))
	})
	if err != nil {
		return wire.State{}, err
	}
	return gs.stateFor(ctx, g, who)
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
	g, err := gs.look(ctx, id)
	if err != nil {
		return i, err
	}
	i = wire.Invitation{Rules: g.set.Brief(), Seconds: g.Seconds, Open: g.isWaiting()}
	i.From, err = gs.NameOf(ctx, g.First)
	return i, err
}
