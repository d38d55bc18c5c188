package bot

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
)

// Finding is the outcome of one step of Check. Its text is safe to show.
type Finding struct {
	Step     string
	Err      error    // nil if the step passed
	Advice   string   // what to do about Err
	Exchange []string // the last lines sent (">") and received ("<")
	Stderr   []string // the last lines of the bot's log
}

var (
	errStray   = errors.New("it printed a line that was not asked for")
	errLingers = errors.New("it is still running after its input ended")
)

// Check takes a bot through the whole protocol, reports each step, and stops at
// the first that fails. It returns whether all passed.
func Check(ctx context.Context, command string, limit time.Duration, report func(Finding)) bool {
	program, err := newProgram(command, limit)
	if err != nil {
		report(Finding{Step: "starts", Err: err, Advice: advice(err)})
		return false
	}
	trace := &child.Tail{Max: 8192}
	program.trace = trace
	e := &entrant{Program: program, ctx: ctx}
	defer e.Close()
	for _, step := range steps() {
		finding := Finding{Step: step.name, Err: step.run(e)}
		if ctx.Err() != nil {
			return false
		}
		if finding.Err != nil {
			finding.Advice, finding.Exchange = advice(finding.Err), lastLines(trace.String(), 10)
			if e.proc != nil {
				e.proc.stop(0)
				finding.Stderr = lastLines(e.proc.stderr.String(), 10)
			}
		}
		if report(finding); finding.Err != nil {
			return false
		}
	}
	return true
}

type step struct {
	name string
	run  func(*entrant) error
}

func steps() []step {
	return []step{
		{"starts and answers the greeting", func(e *entrant) (err error) { e.proc, _, err = e.start(e.ctx); return err }},
		{"plays a classic game", sparring("classic")},
		{"plays a second game in the same run", sparring("classic")},
		{"plays on a board that is not 10x10", sparring("size=6x12 fleet=Tug:2,Ark:5")},
		{"plays when ships are named on a hit", sparring("tabletop")},
		{"plays salvoes", sparring("salvo")},
		{"plays when ships may not touch", sparring("russian")},
		{"ignores lines and keys that it does not know", playAmidNews},
		{"shoots without being asked to place", shootOnly},
		{"exits when its input ends", exitOnEOF},
	}
}

// sparring plays a whole game against the easy level, which leaves the bot time
// to fire at most of the board.
func sparring(ruleText string) func(*entrant) error {
	return func(e *entrant) error {
		set, err := rules.Parse(ruleText)
		if err != nil {
			return err
		}
		return spar(e, set, e.Enter(set, e.seed+1))
	}
}

func spar(e *entrant, set rules.Set, bot player.Player) error {
	g, opponent := game.New("check", set, game.One), ai.New(ai.Easy, e.seed, ai.Habits{})
	if _, err := player.Move(g, game.Two, opponent); err != nil {
		return err
	}
	for !g.Over() {
		if _, err := player.Move(g, g.Turn(), map[game.Side]player.Player{game.One: bot, game.Two: opponent}[g.Turn()]); err != nil {
			return err
		}
		if e.proc.hasStray() {
			return errStray
		}
	}
	e.Debrief(player.DebriefOf(g, game.One))
	return nil
}

func playAmidNews(e *entrant) error {
	e.told = 0
	e.proc.tell("weather fog")
	e.proc.tell(fmt.Sprintf("game %v seed=1 ms=%d tide=high", rules.Classic(), e.limit.Milliseconds()))
	return spar(e, rules.Classic(), e)
}

func shootOnly(e *entrant) error {
	set := rules.Classic()
	fleet, err := set.RandomFleet(nil, e.seed.Rand())
	if err != nil {
		return err
	}
	v, err := player.Shoot(e.Enter(set, e.seed+1), set, fleet)
	switch {
	case err != nil:
		return err
	case e.proc.hasStray():
		return errStray
	}
	e.Debrief(player.Debrief{View: v, Won: true})
	return nil
}

func exitOnEOF(e *entrant) error {
	e.proc.stdin.Close()
	e.proc.deadline.Reset(4 * grace)
	_, err := e.proc.read()
	switch inTime := e.proc.deadline.Stop(); {
	case err == nil:
		return errStray
	case !inTime:
		return errLingers
	}
	return nil
}

func advice(err error) string {
	for _, a := range []struct {
		cause error
		text  string
	}{
		{ErrCannotStart, `Give the command as you would type it, in quotes: "python3 mybot.py". A program in this folder needs ./ before its name, and permission to run (chmod +x).`},
		{ErrLate, "Most often the answer was printed but is waiting in a buffer: flush after every line. In Python that is print(answer, flush=True). Also read one line at a time, not all input at once."},
		{ErrCrashed, "The bot stopped while the referee was waiting for an answer. Keep reading lines until the input ends: one run plays many games. Any error message is below."},
		{errLingers, "Leave your loop when there are no more lines to read."},
		{rules.ErrRepeat, `Keep a list of the squares not yet tried, take each shot off it, and fill it again at every "game" line.`},
		{rules.ErrOffBoard, `Rows are letters from A, and columns are numbers from 1. The "game" line gives the size, as rows= and cols=.`},
		{rules.ErrVolleySize, `Answer "shoot N" with N squares on one line, with spaces between them.`},
		{rules.ErrTwice, "The squares of one salvo must all differ."},
		{rules.ErrTouching, `When the "game" line says touch=no, leave water all round each ship, or answer "auto".`},
	} {
		if errors.Is(err, a.cause) {
			return a.text
		}
	}
	return `Answer "battleship" with "ok NAME", "place" with "auto" or one berth for each ship of fleet= in order (A1-A5 C1-C4 ...), and "shoot N" with N squares (B5). Answer no other line, and print messages of your own to stderr.`
}
