package accept

import (
	"context"
	"slices"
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
	unknown := []string{nonsense, "", "pizza", "quack"}
	scripts := []script{typed("quack", "instructions")}
	for _, word := range slices.Concat(known, unknown) {
		scripts = append(scripts, typed(word))
	}
	for _, lines := range [][]string{{"q"}, {"quit"}, {"i", "q"}, {nonsense, "q"}} {
		scripts = append(scripts, script{lines: lines, staysOpen: true})
	}
	runs, err := j.runAll(ctx, scripts)
	if fault := troubleIn(runs); fault != nil || err != nil {
		return fault, err
	}
	runOf := func(lines ...string) run {
		return runs[slices.IndexFunc(runs, func(r run) bool { return slices.Equal(r.lines, lines) })]
	}
	for _, word := range known {
		if r := runOf(word); r.output == strings.ReplaceAll(runOf(nonsense).output, nonsense, word) {
			const rule = "the menu starts a game for p or play, and explains for i or instructions"
			return faultIn(r, rule, "a reply to that word", "just what it prints for a word that it does not know"), nil
		}
	}
	for _, word := range unknown {
		if r := runOf(word); r.output == runOf("p").output {
			return faultIn(r, "only p and play start a game", "no game", "just what it prints for p"), nil
		}
	}
	if r := runOf("quack", "instructions"); r.output == runOf("quack").output {
		return faultIn(r, "only q and quit leave", "the instructions", "no reply, as if it had left at quack"), nil
	}
	return nil, nil
}

// firstRun is given longer, since a command such as go run has a build to do. The time that
// the second takes is allowed to every later run, on top of the timeout.
func (j *judge) firstRun(ctx context.Context) (*Fault, error) {
	j.limit = 4 * j.Timeout
	var took time.Duration
	for range 2 {
		start := time.Now()
		r, err := j.run(ctx, j.folders[0], typed(), j.Folder.Memory())
		if fault := troubleIn([]run{r}); fault != nil || err != nil {
			return fault, err
		}
		took = time.Since(start)
		j.menuLines = linesWithPhrases(r.output)
	}
	j.limit = j.Timeout + 10*took // several run at once
	return nil, nil
}

// The rules that are broken by a run which does not end with status 0.
const (
	endsWell    = "the program must not crash, and when its input ends (Ctrl-D) it must exit with status 0"
	quitsWell   = "the menu leaves for q or quit, with exit status 0"
	keepsWithin = "the program must keep to its own folder, stay off the network, and not use too much"
)

// troubleIn returns a fault for the shortest run that did not end with status 0.
func troubleIn(runs []run) (fault *Fault) {
	for _, r := range runs {
		if r.trouble != "" {
			fault = shorter(fault, troubleOf(r))
		}
	}
	return fault
}

func troubleOf(r run) *Fault {
	fault := faultIn(r, endsWell, "exit status 0 at the end of input", r.trouble)
	if r.staysOpen {
		fault = faultIn(r, quitsWell, "exit status 0", r.trouble)
	}
	if r.isBreach {
		fault = faultIn(r, keepsWithin, "a game that keeps to those rules", r.trouble)
		fault.IsBreach = true
	}
	fault.stderr = r.stderr
	return fault
}
