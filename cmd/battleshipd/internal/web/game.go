package web

import (
	"context"
	"fmt"
	"strings"

	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
)

type gamePage struct {
	frame
	ID             game.ID
	Tournament     wire.TournamentID
	Players        []player.Name
	Rules          string
	Status, Latest string
	Steps          []step
	Shot, AllShots int
	Seas           []sea
}

// step is a link to another moment of a finished game, and the key that follows it.
type step struct {
	Name, Key string
	Shot      int
}

// Game shows both boards. For a game that is over, it shows them after at most some shots.
func (p *Pages) Game(ctx context.Context, id game.ID, shots int) ([]byte, error) {
	sight, err := p.Service.Games.Watch(ctx, id)
	if err != nil {
		return nil, err
	}
	state, all := sight.State, len(sight.Shots)
	page := gamePage{ID: id, Tournament: state.Tournament, Players: state.Players, Rules: sight.Rules.Brief()}
	page.Title = fmt.Sprintf("%s v %s", state.Players[0], state.Players[1])
	page.Live = state.Phase != player.Over
	page.Status = statusOf(state)
	if !page.Live && all > 0 {
		shots = min(shots, all)
		sight.Shots = sight.Shots[:shots]
		page.Steps = []step{
			{"First", "Home", 0}, {"Back", "ArrowLeft", max(0, shots-1)},
			{"Next", "ArrowRight", min(all, shots+1)}, {"Last", "End", all},
		}
		page.Shot, page.AllShots = shots, all
		page.Latest = fmt.Sprintf("Shot %d of %d. ", shots, all)
	}
	if volley := latestVolley(sight); volley != nil {
		var answers []string
		for _, shot := range volley {
			answers = append(answers, fmt.Sprintf("%v: %s", shot.At, answerTo(shot)))
		}
		page.Latest += fmt.Sprintf("%s fires at %s.", state.Players[volley[0].By-game.One], strings.Join(answers, "; "))
	}
	page.Seas = []sea{seaOf(sight, game.One), seaOf(sight, game.Two)}
	return draw("game", page)
}

func latestVolley(sight games.Sight) []game.Shot {
	volleys := game.View{Rules: sight.Rules, Shots: sight.Shots}.Volleys()
	if len(volleys) == 0 {
		return nil
	}
	return volleys[len(volleys)-1]
}

func answerTo(shot game.Shot) string {
	if shot.Ship == "" {
		return shot.Outcome.String()
	}
	return fmt.Sprintf("%v, the %s", shot.Outcome, shot.Ship)
}

func statusOf(s wire.State) string {
	name := func(side game.Side) player.Name { return s.Players[side-game.One] }
	switch {
	case s.Phase == wire.Waiting:
		return "Waiting for a second player."
	case s.Phase == player.Placing:
		return "The fleets are being placed."
	case s.Phase == player.Battle:
		return fmt.Sprintf("%s to fire.", name(s.Turn))
	case s.Reason == wire.Abandoned:
		return "Abandoned, with no winner."
	case s.Reason == wire.Sunk:
		return fmt.Sprintf("%s wins.", name(s.Winner))
	case s.Forfeit != "":
		return fmt.Sprintf("%s wins, as %s forfeited: %s.", name(s.Winner), name(s.Winner.Other()), s.Forfeit)
	}
	return fmt.Sprintf("%s wins, as %s resigned.", name(s.Winner), name(s.Winner.Other()))
}
