package bridge

import (
	"errors"
	"testing"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/cmd/internal/remote"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/online"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

var a1, a2 = space.Coord{Row: 1, Col: 1}, space.Coord{Row: 1, Col: 2}

// listBot fires at its squares in order, whatever it is told.
type listBot struct {
	player.Player
	squares []space.Coord
}

func (b *listBot) Aim(game.View) ([]space.Coord, error) {
	next := b.squares[0]
	b.squares = b.squares[1:]
	return []space.Coord{next}, nil
}

// takenUp returns a game that a bot has just taken up, in which A1 has been fired at already.
func takenUp(squares ...space.Coord) *gameInPlay {
	g := &gameInPlay{BotGame: &remote.BotGame{}, bot: &listBot{squares: squares}, chosen: map[space.Coord]bool{}}
	set := rules.Classic()
	g.State.View = game.View{
		Rules: set, Side: game.One, Due: 1, Fleet: make([]ship.Ship, len(set.Fleet)),
		Shots: []game.Shot{{By: game.One, At: a1, Outcome: game.Miss}},
	}
	return g
}

func TestABotIsAskedAgainForASquareThatWasFiredAtBeforeItCame(t *testing.T) {
	action, err := takenUp(a1, a2).choose()
	if fire, _ := action.(player.Fire); err != nil || space.Join(fire.Volley) != "A2" {
		t.Errorf("got %v, %v, want a shot at A2", action, err)
	}
}

func TestABotThatRepeatsItsOwnSquareIsAtFault(t *testing.T) {
	if _, err := takenUp(a1, a1, a2).choose(); !errors.Is(err, rules.ErrRepeat) {
		t.Errorf("got %v, want %v", err, rules.ErrRepeat)
	}
}

// connectionLog is a Watcher that keeps what it is told of the connection.
type connectionLog struct {
	Watcher
	told []error
}

func (c *connectionLog) Connection(err error) {
	c.told = append(c.told, err)
}

func TestAnOutageIsToldOnceAndSoIsItsEnd(t *testing.T) {
	log := &connectionLog{}
	b := &Bridge{Watcher: log}
	for _, err := range []error{nil, online.ErrUnreachable, online.ErrUnreachable, nil, nil} {
		b.noteConnection(err)
	}
	if len(log.told) != 2 || log.told[0] == nil || log.told[1] != nil {
		t.Errorf("the watcher was told %v", log.told)
	}
}
