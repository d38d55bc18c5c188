package games

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// The limits on company.
const (
	sayEvery  = 3 * time.Second
	maxSaid   = 20   // by each side, in a game
	maxEvents = 3000 // after which no more comings, goings and offers are stored
)

// company is what passes between two people, besides their moves.
type company struct {
	said      []wire.Said
	saidAt    [2]store.Time
	away      [2]bool
	offeredBy game.Side // a rematch
}

// apply reports whether the step is one of its own.
func (c *company) apply(side game.Side, v verb, text string, now store.Time) bool {
	switch v {
	case say:
		c.said = append(slices.Clip(c.said), wire.Said{By: side, Phrase: online.Phrase(text)})
		c.saidAt[side-game.One] = now
	case away, back:
		c.away[side-game.One] = v == away
	case offer:
		c.offeredBy = side
	case withdraw:
		c.offeredBy = 0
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
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		own := slices.DeleteFunc(slices.Clone(m.said), func(s wire.Said) bool { return s.By != side })
		last := m.saidAt[side-game.One]
		switch {
		case !m.isBetweenPeople():
			return wire.Refuse(wire.NotReady, "there is no person in the other seat")
		case len(own) > 0 && own[len(own)-1].Phrase == phrase && m.now < last.Add(10*sayEvery):
			return nil // a repeat
		case len(own) >= maxSaid:
			return wire.Refuse(wire.LimitReached, fmt.Sprintf("you can say only %d things in a game", maxSaid))
		case m.now < last.Add(sayEvery):
			return wire.Refuse(wire.LimitReached, "wait a few seconds before you say something else")
		}
		return m.take(side, say, string(phrase))
	})
}

// Leave withdraws an offer to play anyone, or of a rematch. In a game with a person it tells them
// that the player has gone. The game goes on, and so does its clock.
func (gs *Games) Leave(ctx context.Context, who online.PlayerID, id game.ID) (wire.State, error) {
	return gs.play(ctx, who, id, func(m *match, side game.Side) error {
		if m.isWaiting() && m.Invite == "" {
			return m.take(side, abandon, "")
		}
		return m.setAway(side, true)
	})
}

func (m *match) setAway(side game.Side, isAway bool) error {
	switch {
	case m.away[side-game.One] == isAway || m.Level != "" || m.Tournament != "":
		return nil
	case !isAway:
		return m.take(side, back, "")
	case m.events >= maxEvents:
		return nil
	}
	return m.take(side, away, "")
}

// score counts the games that each side's player has won against the other.
func (gs *Games) score(ctx context.Context, m *match) ([]int, error) {
	wins := map[online.PlayerID]int{}
	for _, seats := range [][2]online.PlayerID{{m.First, m.second}, {m.second, m.First}} {
		meetings, err := gs.store.Meetings(ctx, seats[0], seats[1])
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
				winner, _ = old.game.Winner()
			}
			if winner != 0 {
				wins[seats[winner-game.One]]++
			}
		}
	}
	return []int{wins[m.First], wins[m.second]}, nil
}
