package bot

import (
	"cmp"
	"context"
	"errors"
	"io"
	"time"

	"github.com/battleship/battleship/player/bot/child"
	"github.com/battleship/battleship/rules"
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
	trace := &child.Tail{Max: keptTrace}
	program.trace = trace
	program.log = cmp.Or(c.Log, io.Discard)
	e := &entrant{Program: program, ctx: ctx}
	defer e.Close()

	verdict := CheckResult{Passed: true, Plays: []string{c.mainRules().Brief()}}
	for _, step := range c.steps() {
		err := step.run(e)
		if ctx.Err() != nil {
			return CheckResult{}
		}
		report(findingOf(step.name, err, e, trace))
		switch {
		case err != nil && step.otherRules == "":
			return CheckResult{}
		case err != nil:
			verdict.Passed = false
			verdict.Fails = append(verdict.Fails, step.otherRules)
		case step.otherRules != "":
			verdict.Plays = append(verdict.Plays, step.otherRules)
		}
	}
	return verdict
}

// findingOf stops a bot that has failed, so that the next step starts it afresh.
func findingOf(step string, err error, e *entrant, trace *child.Tail) Finding {
	if err == nil {
		return Finding{Step: step}
	}
	f := Finding{Step: step, Err: err, Advice: advice(err), Exchange: lastLines(trace.String(), 10)}
	if e.proc == nil {
		return f
	}
	e.proc.stop(0)
	f.Stderr = lastLines(e.proc.stderr.String(), 10)
	if errors.Is(err, ErrCrashed) {
		f.Stderr = crashExcerpt(e.proc.stderr.String())
	}
	e.proc = nil
	return f
}

func (c Checker) mainRules() rules.Set {
	if c.Rules != nil {
		return *c.Rules
	}
	return rules.Classic()
}
