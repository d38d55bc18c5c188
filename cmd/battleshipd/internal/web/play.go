package web

import (
	"context"
	"fmt"

	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// These pages are only frames. Their scripts play through the API, as any client does.

type playPage struct {
	frame
	ID      game.ID
	Phrases []online.Phrase
}

// Play is the page on which a game is played.
func (p *Pages) Play(ctx context.Context, id game.ID) ([]byte, error) {
	if _, err := p.Service.Games.State(ctx, "", id); err != nil {
		return nil, err
	}
	return draw("play", playPage{frame{Title: "Battleship"}, id, online.Phrases()})
}

type invitePage struct {
	frame
	wire.Invitation
	Invite wire.Invite
}

// Invite says who invites you, and to what. It does not use the invite up.
func Invite(invite wire.Invite, i wire.Invitation) ([]byte, error) {
	page := invitePage{frame{Title: "This invite has been used"}, i, invite}
	if i.Open {
		page.Title = fmt.Sprint(i.From, " invites you to Battleship")
	}
	return draw("invite", page)
}

// Pace is the time for a move, in the largest unit that fits it.
func (p invitePage) Pace() string {
	const minute, hour, day = 60, 60 * 60, 24 * 60 * 60
	switch {
	case p.Seconds%day == 0:
		return prose.Count(p.Seconds/day, "day")
	case p.Seconds%hour == 0:
		return prose.Count(p.Seconds/hour, "hour")
	case p.Seconds%minute == 0:
		return prose.Count(p.Seconds/minute, "minute")
	}
	return prose.Count(p.Seconds, "second")
}
