package bot

import (
	"fmt"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// step is one thing that a bot is checked for.
type step struct {
	name       string
	run        func(*entrant) error
	otherRules string // set if the step only tries these
}

func (c Checker) steps() []step {
	set := c.mainRules()
	playGame := func(e *entrant) error { return spar(e, set, e.Enter(set, e.seed+1)) }
	amidNews := func(e *entrant) error { return playAmidNews(e, set) }
	steps := []step{
		{name: "starts and answers the greeting", run: greet},
		{name: fmt.Sprintf("plays a %s game", set.Name()), run: playGame},
		{name: "plays a second game in the same run", run: playGame},
	}
	if c.Rules == nil {
		steps = append(steps,
			tryRules("plays on a board that is not 10x10", "classic size=6x12 fleet=Tug:2,Ark:5"),
			tryRules("plays on 4x4", "beginner"),
			tryRules("plays on 8x8", "intermediate"),
			tryRules("plays on 12x12", "advanced"),
			tryRules("plays when ships are named on a hit", "tabletop"),
			tryRules("plays salvoes", "salvo"),
			tryRules("plays when ships may not touch", "russian"))
	}
	return append(steps,
		step{name: "ignores lines and keys that it does not know", run: amidNews},
		step{name: "shoots without being asked to place", run: func(e *entrant) error { return shootOnly(e, set) }},
		step{name: "exits when its input ends", run: exitOnEOF})
}

func greet(e *entrant) (err error) {
	e.proc, _, err = e.start(e.ctx)
	return err
}

func tryRules(name, ruleText string) step {
	return step{name: name, otherRules: ruleText, run: func(e *entrant) error {
		set, err := rules.Parse(ruleText)
		if err != nil {
			return err
		}
		return spar(e, set, e.Enter(set, e.seed+1))
	}}
}

// spar plays a whole game against the easy level, which leaves the bot time to
// fire at most of the board.
func spar(e *entrant, set rules.Set, bot player.Player) error {
	g := game.New("check", set, game.One)
	opponent := ai.New(ai.Easy, e.seed, ai.Habits{})
	if err := player.Move(g, game.Two, opponent); err != nil {
		return err
	}
	for !g.Over() {
		p := bot
		if g.Turn() == game.Two {
			p = opponent
		}
		if err := player.Move(g, g.Turn(), p); err != nil {
			return err
		}
		if e.proc.hasStray() {
			return errStray
		}
	}
	e.Finish(series.EndingOf(g, game.One))
	return nil
}

func playAmidNews(e *entrant, set rules.Set) error {
	if e.proc == nil {
		if err := greet(e); err != nil {
			return err
		}
	}
	e.told = 0
	e.fault = nil
	e.proc.tell("weather fog")
	e.proc.tell(fmt.Sprintf("game %v seed=1 ms=%d tide=high", set, e.limit.Milliseconds()))
	return spar(e, set, e)
}

func shootOnly(e *entrant, set rules.Set) error {
	fleet, err := set.RandomFleet(nil, e.seed.Rand())
	if err != nil {
		return err
	}
	v, err := solo.Shoot(e.Enter(set, e.seed+1).Aim, set, fleet)
	if err != nil {
		return err
	}
	if e.proc.hasStray() {
		return errStray
	}
	e.Finish(series.Ending{View: v, Won: true})
	return nil
}

func exitOnEOF(e *entrant) error {
	if e.proc == nil { // it was stopped at the end of the last game, for a stray line
		return errStray
	}
	e.proc.stdin.Close()
	e.proc.deadline.start(4 * grace)
	_, err := e.proc.read()
	inTime := e.proc.deadline.stop()
	switch {
	case err == nil:
		return errStray
	case !inTime:
		return errStillRunning
	}
	return nil
}
