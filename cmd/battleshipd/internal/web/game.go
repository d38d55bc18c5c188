package web

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/battleshipd/internal/service/games"
	"github.com/battleship/battleship/cmd/internal/wire"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

type gamePage struct {
	frame
	wire.State
	Rules          string
	Firer          player.Name
	Latest         string // what the Firer has just fired at
	Steps          []step
	Shot, AllShots int
	Boards         []drawnBoard
}

// step is a link to another moment of a finished game, and the key that follows it.
type step struct {
	Name, Key string
	Shot      int
}

// Game shows both boards. For a game that is over, it shows them after at most some shots.
func (p *Pages) Game(ctx context.Context, id game.ID, shots int) ([]byte, error) {
	public, err := p.Service.Games.Watch(ctx, id)
	if err != nil {
		return nil, err
	}
	state, all := public.State, len(public.Shots)
	page := gamePage{State: state, Rules: public.Rules.Brief()}
	page.Title = fmt.Sprintf("%s v %s", state.PlayerOn(game.One), state.PlayerOn(game.Two))
	page.Live = state.Phase != player.Over
	if !page.Live && all > 0 {
		shots = min(shots, all)
		public.Shots = public.Shots[:shots]
		page.Steps = []step{
			{Name: "First", Key: "Home", Shot: 0},
			{Name: "Back", Key: "ArrowLeft", Shot: max(0, shots-1)},
			{Name: "Next", Key: "ArrowRight", Shot: min(all, shots+1)},
			{Name: "Last", Key: "End", Shot: all},
		}
		page.Shot, page.AllShots = shots, all
	}
	if volley := latestVolley(public); volley != nil {
		var answers []string
		for _, shot := range volley {
			answers = append(answers, fmt.Sprintf("%v: %s", shot.At, answerTo(shot)))
		}
		page.Firer, page.Latest = state.PlayerOn(volley[0].By), strings.Join(answers, "; ")
	}
	page.Boards = []drawnBoard{boardOf(public, game.One), boardOf(public, game.Two)}
	return draw("game", page)
}

func latestVolley(public games.PublicGame) []game.Shot {
	view := game.View{Rules: public.Rules, Shots: public.Shots}
	volleys := view.Volleys()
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

// drawnBoard is one side's board, ready to be drawn.
type drawnBoard struct {
	Owner   player.Name
	Afloat  int
	Columns []int
	Rows    []drawnRow
}

type drawnRow struct {
	Letter  string
	Squares []square
}

// square has a symbol of its own for each kind, so that the style sheet's colour only repeats it.
type square struct {
	Kind, Symbol string
	Latest       bool
}

func boardOf(public games.PublicGame, owner game.Side) drawnBoard {
	attacker := game.View{Rules: public.Rules, Side: owner.Other(), Shots: public.Shots}
	marks := attacker.Chart()
	fleet := public.Fleets.Of(owner)
	s := drawnBoard{Owner: public.State.PlayerOn(owner), Afloat: len(attacker.Afloat())}
	for col := range public.Rules.Size.Cols {
		s.Columns = append(s.Columns, col+1)
	}
	for row := range slices.Chunk(public.Rules.Size.Coords(), public.Rules.Size.Cols) {
		drawn := drawnRow{Letter: row[0].String()[:1]}
		for _, c := range row {
			drawn.Squares = append(drawn.Squares, squareOf(c, marks, fleet))
		}
		s.Rows = append(s.Rows, drawn)
	}
	for _, shot := range latestVolley(public) {
		s.Rows[shot.At.Row-1].Squares[shot.At.Col-1].Latest = shot.By != owner
	}
	return s
}

// squareOf draws a square from what the shots prove, and from the fleet if that has been revealed.
func squareOf(c space.Coord, marks game.Chart, fleet []ship.Ship) square {
	i := slices.IndexFunc(fleet, func(s ship.Ship) bool { return s.Covers(c) })
	hasShip := i >= 0
	isUntried := func(c space.Coord) bool { return marks.At(c) == game.Untried }
	mark := marks.At(c)
	switch {
	case mark == game.Missed:
		return square{Kind: "miss", Symbol: "○"}
	case mark == game.Wrecked, hasShip && !slices.ContainsFunc(fleet[i].Squares(), isUntried):
		return square{Kind: "sunk", Symbol: "#"}
	case mark == game.Damaged:
		return square{Kind: "hit", Symbol: "×"}
	case hasShip:
		return square{Kind: "ship", Symbol: fmt.Sprintf("%.1s", fleet[i].Name)}
	}
	return square{} // open water
}
