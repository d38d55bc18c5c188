package bot

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/notation"
	"github.com/battleship/battleship/ship"
)

// maxLate is how many games in a row a bot may lose on time before it is put out
// of the series. Otherwise a stalled bot would make a long match endless.
const maxLate = 3

var errAlwaysLate = fmt.Errorf("not played: too slow in %d games running", maxLate)

// entrant is the referee's side of the protocol.
type entrant struct {
	*Program
	ctx  context.Context
	proc *process // nil between a forfeit and the next game
	late int      // games in a row that were lost on time
	out  error    // why it plays no more in this series

	// The game in hand.
	seed  game.Seed
	told  int   // shots that the bot has been told of
	fault error // why it cannot go on
}

func (e *entrant) Enter(set rules.Set, seed game.Seed) player.Player {
	e.seed = seed
	e.told = 0
	e.fault = e.out
	if e.fault == nil && e.proc == nil {
		e.proc, _, e.fault = e.start(e.ctx)
		if errors.Is(e.fault, ErrLate) {
			e.out = e.fault
		}
	}
	if e.fault == nil {
		const seeds = math.MaxInt32 + 1 // so that the seed fits every language's integers
		botSeed := seed.Derive("bot", 0) % seeds
		e.proc.tell(fmt.Sprintf("game %v seed=%d ms=%d", set, botSeed, e.limit.Milliseconds()))
	}
	return e
}

func (e *entrant) ask(question string) (answer string, err error) {
	if e.fault == nil {
		answer, e.fault = e.proc.ask(question, e.limit)
	}
	return answer, e.fault
}

func (e *entrant) Place(set rules.Set) ([]ship.Ship, error) {
	answer, err := e.ask("place")
	if err != nil {
		return nil, err
	}
	if strings.EqualFold(answer, "auto") {
		return set.RandomFleet(nil, e.seed.Derive("auto", 0).Rand())
	}
	return parseFleet(set, answer)
}

func (e *entrant) Aim(v game.View) ([]space.Coord, error) {
	e.report(v)
	answer, err := e.ask("shoot " + strconv.Itoa(v.Due))
	if err != nil {
		return nil, err
	}
	volley, err := space.ParseList(answer)
	if err != nil {
		return nil, fmt.Errorf(`%w %s to "shoot": %w`, ErrUnreadable, quoteAnswer(answer), err)
	}
	return volley, nil
}

// report tells the bot of the shots fired since it last heard.
func (e *entrant) report(v game.View) {
	for ; e.fault == nil && e.told < len(v.Shots); e.told++ {
		if shot := v.Shots[e.told]; shot.By == v.Side {
			e.proc.tell("result " + shot.String())
		} else {
			e.proc.tell("enemy " + shot.String())
		}
	}
}

func (e *entrant) Finish(ending series.Ending) {
	if errors.Is(e.fault, ErrLate) {
		e.late++
	} else {
		e.late = 0
	}
	if e.late == maxLate && e.out == nil {
		e.out = errAlwaysLate
	}
	if e.fault == nil {
		e.report(ending.View)
		if len(ending.Enemy) > 0 {
			e.proc.tell("reveal " + formatFleet(ending.View.Rules, ending.Enemy))
		}
		if ending.Won {
			e.proc.tell("end win")
		} else {
			e.proc.tell("end loss")
		}
		e.proc.flush(e.limit)
	}
	// A fresh process cannot have a late or stray answer waiting in its pipe.
	if ending.Forfeit || e.fault != nil || e.proc.hasStray() {
		e.stop(0)
	}
}

func (e *entrant) Close() {
	e.stop(grace)
}

// stop ends the bot's process, if it has one.
func (e *entrant) stop(timeout time.Duration) {
	if e.proc != nil {
		e.proc.stop(timeout)
		e.proc = nil
	}
}

// formatFleet writes the placements in the order of the rule set's fleet.
func formatFleet(set rules.Set, fleet []ship.Ship) string {
	var placements []string
	for _, class := range set.Fleet {
		for _, s := range fleet {
			if s.Name == class.Name {
				placements = append(placements, s.String())
			}
		}
	}
	return strings.Join(placements, " ")
}

// parseFleet reads what formatFleet writes, and has the rules judge it.
func parseFleet(set rules.Set, text string) ([]ship.Ship, error) {
	fleet, err := notation.ReadPlacements(text)
	if rules.IsRefusal(err) {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	if err != nil {
		return nil, fmt.Errorf(`%w %s to "place": %w`, ErrUnreadable, quoteAnswer(text), err)
	}
	if len(fleet) != len(set.Fleet) {
		return nil, fmt.Errorf("illegal fleet %s: it needs one placement for each ship, %d in all",
			quoteAnswer(text), len(set.Fleet))
	}
	for i, class := range set.Fleet {
		fleet[i].Name = class.Name
	}
	if err := set.CheckFleet(fleet); err != nil {
		return nil, fmt.Errorf("illegal fleet: %w", err)
	}
	return fleet, nil
}
