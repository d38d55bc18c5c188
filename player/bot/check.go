package bot

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"time"

	"github.com/battleship/battleship/player"
	"github.com/battleship/battleship/player/ai"
	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/player/series"
	"github.com/battleship/battleship/rules"
	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/game/solo"
)

// Finding is the outcome of one step of Check. Its text is safe to show.
type Finding struct {
	Step     string
	Err      error    // nil if the step passed
	Advice   string   // what to do about Err
	Exchange []string // the last lines sent (">") and received ("<")
	Stderr   []string // the end of the bot's log, or the part that holds its error
}

// keptTrace is how many bytes are kept of the lines exchanged with a bot.
const keptTrace = 8192

// linesShown is how many of the lines exchanged a Finding has, and how many of the bot's stderr.
const linesShown = 10

var (
	errStray        = errors.New("it printed a line that was not asked for")
	errStillRunning = errors.New("it is still running after its input ended")
)

// Checker takes a bot through the whole protocol, under every rule set.
type Checker struct {
	Limit time.Duration // for each answer
	Rules *rules.Set    // the only rules to try, if set
	Log   io.Writer     // receives all of the bot's stderr, if set
}

// CheckResult sums up a check.
type CheckResult struct {
	Passed bool
	// Plays and Fails list the rules that were tried, as Brief writes them. They are
	// empty if the bot has a fault that no choice of rules would avoid.
	Plays, Fails []string
}

// Run reports each step. It stops at the first that fails, unless that step only
// tries other rules.
func (c Checker) Run(ctx context.Context, command string, report func(Finding)) CheckResult {
	program, err := newProgram(command, c.Limit)
	if err != nil {
		report(Finding{Step: "starts", Err: err, Advice: advice(err)})
		return CheckResult{}
	}
	if c.Log != nil {
		program.log = c.Log
	}
	e := program.Watched(ctx)
	defer e.Close()

	result := CheckResult{Passed: true, Plays: []string{c.mainRules().Brief()}}
	for _, step := range c.steps() {
		err := step.run(e.entrant)
		if ctx.Err() != nil {
			return CheckResult{}
		}
		report(e.Explain(step.name, err))
		switch {
		case err != nil && step.otherRules == "":
			return CheckResult{}
		case err != nil:
			result.Passed = false
			result.Fails = append(result.Fails, step.otherRules)
		case step.otherRules != "":
			result.Plays = append(result.Plays, step.otherRules)
		}
	}
	return result
}

func (c Checker) mainRules() rules.Set {
	if c.Rules != nil {
		return *c.Rules
	}
	return rules.Classic()
}

// Watched is a series.Entrant whose faults can be explained.
type Watched struct {
	*entrant
}

// Watched is Entrant, for a bot whose author is watching. A late answer is waited for a few
// seconds more, to find out why it is late.
func (p *Program) Watched(ctx context.Context) Watched {
	traced := *p
	traced.trace = &child.Tail{Max: keptTrace}
	return Watched{entrant: &entrant{Program: &traced, ctx: ctx, out: p.fault}}
}

// Explain describes how a step went. After a fault of the bot's, or a move that was illegal, it gives
// up the game in hand and stops the bot, so that the next game starts it afresh.
func (w Watched) Explain(step string, fault error) Finding {
	if fault == nil {
		return Finding{Step: step}
	}
	if w.fault == nil {
		w.fault = fault
	}
	f := Finding{Step: step, Err: fault, Advice: advice(fault), Exchange: lastLines(w.trace.String(), linesShown)}
	if w.proc == nil {
		return f
	}
	stderr := &w.proc.stderr
	w.stop(0)
	f.Stderr = lastLines(stderr.String(), linesShown)
	if errors.Is(fault, ErrCrashed) {
		f.Stderr = crashExcerpt(stderr.String())
	}
	return f
}

// step is one thing that a bot is checked for.
type step struct {
	name       string
	run        func(*entrant) error
	otherRules string // set if the step only tries these
}

func (c Checker) steps() []step {
	set := c.mainRules()
	playGame := func(e *entrant) error { return playAgainstEasy(e, set, e.Enter(set, e.seed+1)) }
	withUnknownLines := func(e *entrant) error { return playWithUnknownLines(e, set) }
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
		step{name: "ignores lines and keys that it does not know", run: withUnknownLines},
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
		return playAgainstEasy(e, set, e.Enter(set, e.seed+1))
	}}
}

// playAgainstEasy plays a whole game against the easy level, which leaves the bot time to
// fire at most of the board.
func playAgainstEasy(e *entrant, set rules.Set, bot player.Player) error {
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

func playWithUnknownLines(e *entrant, set rules.Set) error {
	if e.proc == nil {
		if err := greet(e); err != nil {
			return err
		}
	}
	e.told = 0
	e.fault = nil
	e.proc.tell("weather fog")
	e.proc.tell(fmt.Sprintf("game %v seed=1 ms=%d tide=high", set, e.limit.Milliseconds()))
	return playAgainstEasy(e, set, e)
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

// advice says what to do about a fault.
func advice(err error) string {
	switch {
	case errors.Is(err, ErrCannotStart):
		return startAdvice()
	case errors.Is(err, errSlow):
		return `The answer was fine, but slow. Do heavy work before you answer the greeting, which has 10 s. ` +
			`Work on the "game" line counts against the next answer. Or allow more, with --time-limit.`
	case errors.Is(err, errAlwaysLate):
		return "A bot that keeps running out of time forfeits the rest of its games against that opponent. " +
			"Mend what made it late."
	case errors.Is(err, errNotFlushed):
		return "The answer was waiting in a buffer: flush after every line. In Python that is " +
			"print(answer, flush=True). Also read one line at a time, not all input at once. " +
			"If it does both already, then it is slow by several seconds: make it do less."
	case errors.Is(err, errNoNewline):
		return "End every answer with a newline, and then flush."
	case errors.Is(err, ErrLate):
		return "Check that your program has a case for that line, that it prints its answer to stdout, " +
			"and that it is not in an endless loop. " + protocolAdvice
	case errors.Is(err, ErrCrashed):
		return "The bot stopped while the referee was waiting for an answer. Mend the error, if it gave one. " +
			"If not, keep reading lines until the input ends: one run plays many games."
	case errors.Is(err, errStillRunning):
		return "Leave your loop when there are no more lines to read."
	case errors.Is(err, rules.ErrRepeat):
		return `Keep a list of the squares not yet tried, take each shot off it, ` +
			`and fill it again at every "game" line.`
	case errors.Is(err, rules.ErrOffBoard):
		return `Rows are letters from A, and columns are numbers from 1. ` +
			`The "game" line gives the size, as rows= and cols=.`
	case errors.Is(err, rules.ErrVolleySize):
		return `Answer "shoot N" with N squares on one line, with spaces between them.`
	case errors.Is(err, rules.ErrTwice):
		return "The squares of one salvo must all differ."
	case errors.Is(err, rules.ErrTouching):
		return `When the "game" line says touch=no, leave water all round each ship, or answer "auto".`
	}
	return protocolAdvice
}

const protocolAdvice = `Answer "battleship" with "ok NAME", "place" with "auto" or one placement for each ship of ` +
	`fleet= in order (A1-A5 C1-C4 ...), and "shoot N" with N squares (B5). ` +
	`Answer no other line, and print messages of your own to stderr.`

func startAdvice() string {
	if runtime.GOOS == "windows" {
		return `Give the command as you would type it, in double quotes: "py mybot.py". ` +
			`A script needs its interpreter before it, and that must be on the PATH.`
	}
	return `Give the command as you would type it, in quotes: "python3 mybot.py". ` +
		`A program of your own needs permission to run (chmod +x).`
}
