package accept

import (
	"context"
	"slices"
)

// trial returns a short script that tries one rule.
func trial(rule string, lines ...string) script {
	return script{lines: lines, rule: rule}
}

// slip is some lines that must be refused, for the same reason.
type slip struct {
	what  string
	lines []string
}

// prompt is a point in a game, with the slips that can be made there.
type prompt struct {
	before  []string // the lines that lead to it
	slips   []slip
	outcome string // of any slip
	after   string // a good line, which shows that the same thing is still being asked for
}

func placingTrials() []script {
	trials := []script{
		trial("two ends place the Destroyer, and then the Submarine", "p", "A1 A2", "B1 B3"),
		trial("a ship may lie down a column, and along an edge", "play", "C4 D4", "B1 D1"),
		trial("the ends may come in either order", "p", "D4 D3", "C1 A1"),
		trial("the ends may be in either case", "p", "a3 a4", "b2 d2"),
		trial("ships may touch", "p", "B2 B3", "A1 A3"),
	}
	for _, word := range []string{nonsense, "pizza", "i", ""} {
		trials = append(trials, trial("only p and play start a game", word, "A1 A2"))
	}
	return trials
}

func placingPrompts() []prompt {
	const outcome = "places nothing, and the same ship is asked for again"
	return []prompt{{
		before: []string{"p"}, outcome: outcome, after: "C1 C2",
		slips: []slip{
			{"a diagonal", []string{"A1 B2", "A2 B1"}},
			{"a wrong length", []string{"A1 A3", "A1 C1", "A1 A1"}},
			{"a wrap round the edge", []string{"A4 B1", "A4 A1"}},
			{"a square off the board", []string{"A4 A5", "D1 E1", "A0 A1", "A11 A2"}},
			{"nonsense", []string{nonsense, "", nonsense + " " + nonsense, "AZ BZ"}},
		},
	}, {
		before: []string{"p", "B2 B3"}, outcome: outcome, after: "D1 D3",
		slips: []slip{
			{"a diagonal", []string{"A4 C2", "C1 D2"}},
			{"a wrong length", []string{"A1 A2", "A1 A4", "A1 D1"}},
			{"a wrap round the edge", []string{"C3 D1"}},
			{"an overlap", []string{"B1 B3", "A2 C2", "B3 D3"}},
		},
	}}
}

func firingTrials() []script {
	return []script{
		trial("a square is fired at", "p", "A1 A2", "B1 B3", "B2", "D4"),
		trial("a repeat fires nothing, and does not cost the turn", "p", "A1 A2", "B1 B3", "B2", "B2", "C3"),
	}
}

func firingPrompts() []prompt {
	return []prompt{{
		before: []string{"p", "A1 A2", "B1 B3"}, outcome: "fires nothing, and does not cost the turn", after: "C3",
		slips: []slip{
			{"a square off the board", []string{"A5", "E1", "A0", "A11"}},
			{"nonsense", []string{nonsense, "", "AZ", "A"}},
		},
	}}
}

// try runs some trials, and makes every slip at some prompts. A program may be slow to start,
// so a prompt's slips share one run. Only if that fails are they tried apart, to find which.
func (j *judge) try(ctx context.Context, stage Stage, trials []script, prompts []prompt) (*Fault, error) {
	var apart []script
	for _, p := range prompts {
		var all []string
		for _, s := range p.slips {
			all = append(all, s.lines...)
			for _, line := range s.lines {
				apart = append(apart, p.trial(s.what, line))
			}
		}
		trials = append(trials, p.trial("a mistake", all...))
	}
	together, err := j.shortestFault(ctx, stage, trials)
	if together == nil || err != nil {
		return nil, err
	}
	alone, err := j.shortestFault(ctx, stage, apart)
	return shorter(together, alone), err
}

func (p prompt) trial(what string, lines ...string) script {
	return trial(what+" "+p.outcome, slices.Concat(p.before, lines, []string{p.after})...)
}

func (j *judge) shortestFault(ctx context.Context, stage Stage, scripts []script) (*Fault, error) {
	runs, err := j.runAll(ctx, scripts)
	return shorter(faultAmong(runs, stage), troubleIn(runs)), err
}

func faultAmong(runs []run, stage Stage) (fault *Fault) {
	for _, r := range runs {
		fault = shorter(fault, refereeOf(stage, r).fault)
	}
	return fault
}
