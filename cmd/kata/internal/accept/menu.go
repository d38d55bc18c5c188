package accept

import (
	"context"
	"strings"
	"time"
)

// nonsense is a word that no program knows.
const nonsense = "zqzq"

// menu has no phrase to go by, so it compares the replies to different words.
func (j *judge) menu(ctx context.Context) (*Fault, error) {
	if fault, err := j.firstRun(ctx); fault != nil || err != nil {
		return fault, err
	}
	known := []string{"p", "play", "i", "instructions"}
	scripts := []script{typed(nonsense), typed(""), typed("quack"), typed("quack", "instructions")}
	for _, word := range known {
		scripts = append(scripts, typed(word))
	}
	for _, lines := range [][]string{{"q"}, {"quit"}, {"i", "q"}, {nonsense, "q"}} {
		scripts = append(scripts, script{lines, true})
	}
	runs, err := j.runAll(ctx, scripts)
	if fault := troubleIn(runs); fault != nil || err != nil {
		return fault, err
	}
	unknown, quack, afterQuack := runs[0], runs[2], runs[3]
	for i, word := range known {
		if r := runs[4+i]; r.output == strings.ReplaceAll(unknown.output, nonsense, word) {
			const rule = "p or play starts a game, and i or instructions explains"
			return faultIn(r, rule, "a reply of its own", "the same reply as to "+nonsense), nil
		}
	}
	if quack.output == afterQuack.output {
		return faultIn(afterQuack, "only q and quit leave", "the instructions", "no reply to the second line"), nil
	}
	return nil, nil
}

// firstRun is given longer, since a command such as go run has a build to do. The time that
// the second takes is allowed to every later run, on top of the patience.
func (j *judge) firstRun(ctx context.Context) (*Fault, error) {
	j.limit = 4 * j.Patience
	var took time.Duration
	for range 2 {
		start := time.Now()
		r, err := j.run(ctx, typed())
		if fault := troubleIn([]run{r}); fault != nil || err != nil {
			return fault, err
		}
		took = time.Since(start)
	}
	j.limit = j.Patience + 10*took // several run at once
	return nil, nil
}

// troubleIn returns a fault for the shortest run that did not end with status 0.
func troubleIn(runs []run) (fault *Fault) {
	for _, r := range runs {
		rule := "the end of input, at any prompt, is exit status 0"
		if r.staysOpen {
			rule = "q or quit leaves the menu, with exit status 0"
		}
		if r.trouble != "" {
			fault = shorter(fault, faultIn(r, rule, "exit status 0", ""))
		}
	}
	return fault
}
