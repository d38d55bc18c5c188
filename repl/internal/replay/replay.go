// Package replay shows a recorded game again, whole or a turn at a time. Of an
// unfinished game it shows only what was on the screen when it was played.
package replay

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/repl/internal/coach"
	"github.com/battleship/battleship/repl/internal/console"
	"github.com/battleship/battleship/repl/internal/input"
	"github.com/battleship/battleship/repl/internal/look"
	"github.com/battleship/battleship/repl/internal/narrate"
	"github.com/battleship/battleship/repl/internal/scene"
	"github.com/battleship/battleship/repl/internal/screen"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/record"
	"github.com/battleship/battleship/rules/notation"
)

const (
	otherSteps = "back, a number, hint, odds, end or quit"
	howToStep  = "Press Enter for the next turn, or type " + otherSteps + "."
)

// replayer shows one record from the side of one viewer.
type replayer struct {
	console  *console.Console
	narrator narrate.Narrator
	record   record.Record
	viewer   game.Side
	moves    []game.Move
	hinter   *coach.Hinter
}

// Show replays a record. With step set, it waits for a line before each turn.
func Show(c *console.Console, r record.Record, step bool) error {
	p := replayer{console: c, narrator: narrate.New(c, r.Players), record: r, moves: r.Game.Moves()}
	p.viewer, _ = p.narrator.You()
	p.hinter = &coach.Hinter{Coach: coach.Against(r.Players.Of(p.viewer.Other()))}
	c.Transcribe(c.Heading(title(r)))
	if !r.Players.BetweenFriends() {
		c.Transcribe(narrate.Placed(r.Game.Fleet(p.viewer))...)
	}
	if step {
		return p.stepThrough()
	}
	p.finishFrom(0)
	return nil
}

func title(r record.Record) string {
	name := func(p record.Player) string {
		if p.Name == "" {
			return string(p.Kind)
		}
		return p.Name
	}
	one, two := name(r.Players.One), name(r.Players.Two)
	text := fmt.Sprintf("Replay: %s against %s, %s rules", one, two, r.Game.Rules().Name())
	if !r.Date.IsZero() {
		text += r.Date.Format(", 2 January 2006")
	}
	return text
}

// stepThrough shows a turn for each line that is read. Stepping on from the last but one ends
// the replay, but jumping to the last does not. Nor does anything in fullscreen, where that would take
// the result off the screen.
func (p replayer) stepThrough() error {
	ends := p.turnEnds()
	last := len(ends) - 1
	p.console.Transcribe(howToStep)
	for turn := 0; (last > 0 || p.console.Fullscreen()) && p.console.Attended(); {
		line, err := p.console.AskAt(p.view(ends[turn]), fmt.Sprintf("Turn %d of %d", turn, last), nil)
		if err == io.EOF {
			return nil
		}
		if err != nil {
			return err
		}
		word, rest := input.Command(line)
		sight := look.Sight{Console: p.console, Scene: p.boardsOf(p.record.Game.After(ends[turn])), Side: p.viewer}
		if sight.Answer(word, rest) {
			continue
		}
		isNext := word == "" || word == "n" || word == "next"
		isEnd := word == "e" || word == "end"
		switch {
		case isNext && p.console.Fullscreen():
			turn = min(turn+1, last)
		case isEnd && p.console.Fullscreen():
			turn = last
		case isNext:
			if turn < last {
				p.showTurn(ends, turn+1)
			}
			if turn++; turn >= last {
				p.finishFrom(len(p.moves))
				return nil
			}
		case isEnd:
			p.finishFrom(ends[turn])
			return nil
		case word == "q" || word == "quit" || word == "exit" || word == "menu":
			return nil
		case word == "hint" || word == "odds":
			p.consult(record.Help(word), ends[turn])
		default:
			to, err := destination(line, turn, last)
			if err != nil {
				p.console.Refuse(err)
				continue
			}
			turn = to
			p.showTurn(ends, turn)
		}
	}
	p.finishFrom(len(p.moves))
	return nil
}

// destination reads a jump: "12", "go to turn 12", "back", "back 3", "-3" or "+3".
func destination(line string, turn, last int) (int, error) {
	line = strings.TrimSpace(line)
	if by, err := strconv.ParseInt(line, 10, 32); err == nil && strings.ContainsAny(line, "+-") {
		return min(max(0, turn+int(by)), last), nil
	}
	word, rest := input.Command(line)
	words := slices.DeleteFunc(append([]string{word}, notation.Words(rest)...), func(word string) bool {
		return slices.Contains([]string{"go", "goto", "jump", "to", "turn", "turns"}, word)
	})
	isBack := len(words) > 0 && (words[0] == "b" || words[0] == "back")
	if isBack {
		words = words[1:]
	}
	if isBack && len(words) == 0 {
		return max(0, turn-1), nil
	}
	n, err := strconv.Atoi(strings.Join(words, " "))
	switch {
	case err != nil:
		return 0, errors.New("press Enter for the next turn, or type " + otherSteps)
	case isBack && n >= 0 && !strings.Contains(notation.Fold(rest), "to"):
		return max(0, turn-n), nil
	case n < 0 || n > last:
		return 0, fmt.Errorf("there is no turn %d: type a number from 0 to %d", n, last)
	}
	return n, nil
}

// consult has the coach look at the viewer's next move, from some number of moves on.
func (p replayer) consult(help record.Help, from int) {
	ahead := slices.IndexFunc(p.moves[from:], func(m game.Move) bool { return m.Side == p.viewer })
	if ahead < 0 {
		p.console.Say("No shot follows this turn. Type back, or a turn's number.")
		return
	}
	v := p.record.Game.After(from + ahead).View(p.viewer)
	if help == record.Odds {
		coach.Odds(p.console, v)
		return
	}
	p.hinter.Hint(p.console, v, nil)
	p.console.Say("In the game, the next was " + space.Join(p.moves[from+ahead].Volley) + ".")
}

// turnEnds lists how many moves have been made by the end of each turn, from turn
// 0. A turn is a volley of the viewer's, and the replies to it.
func (p replayer) turnEnds() []int {
	ends := []int{0}
	for i := 1; i <= len(p.moves); i++ {
		if i == len(p.moves) || p.moves[i].Side == p.viewer {
			ends = append(ends, i)
		}
	}
	return ends
}

// showTurn shows the moves of a turn, and the boards after them.
func (p replayer) showTurn(ends []int, turn int) {
	from, to := ends[max(0, turn-1)], ends[turn]
	then := p.record.Game.After(to)
	reports := p.narrator.Shots(then.View(p.viewer), shotsOf(p.moves[from:to]))
	p.console.Transcribe(p.console.Display().Moved(p.boardsOf(then), nil, reports)...)
}

// view returns what fullscreen shows after some number of moves.
func (p replayer) view(moves int) screen.View {
	s := p.boardsOf(p.record.Game.After(moves))
	if moves == len(p.moves) && p.record.Game.Over() {
		s = p.narrator.EndScene(player.StateOf(p.record, p.viewer), nil)
	}
	s.Title = title(p.record)
	buttons := append([]screen.Button{screen.Close}, screen.Buttons("back", "next", "end", "hint", "odds")...)
	return screen.View{Scene: &s, Buttons: buttons, Next: "next", Previous: "back", Hint: "Arrows or Space step."}
}

func (p replayer) boardsOf(then *game.Game) scene.Scene {
	if _, hasYou := p.narrator.You(); !hasYou && p.record.Game.Over() {
		return p.narrator.Revealed(then.View(p.viewer), then.Fleet(p.viewer.Other()))
	}
	return p.narrator.Battle(then.View(p.viewer))
}

// finishFrom shows the moves from one number on, and how the game stands after them.
func (p replayer) finishFrom(move int) {
	state := player.StateOf(p.record, p.viewer)
	p.console.Transcribe(p.narrator.Shots(state.View, shotsOf(p.moves[move:]))...)
	if state.Phase == player.Over {
		p.narrator.End(state, nil)
		return
	}
	p.console.Boards(p.narrator.Battle(state.View))
	p.console.Say(narrate.StaysHidden)
}

func shotsOf(moves []game.Move) (shots []game.Shot) {
	for _, move := range moves {
		shots = append(shots, move.Shots...)
	}
	return shots
}
