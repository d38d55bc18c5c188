package accept

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/cmd/kata/internal/runner"
	"github.com/battleship/battleship/rules/prose"
)

// nonsense is a word that no program knows.
const nonsense = "zqzq"

const likeNonsense = "just what it prints for a word that it does not know"

// menu has no phrase to go by, so it compares the replies to different words. It also reports
// whether the program is fit to be played.
func (j *judge) menu(ctx context.Context) (fault *Fault, canGoOn bool, err error) {
	first, err := j.firstRun(ctx)
	if err != nil || first.isSlowOrLarge() && j.Brief.ExitsAtEnd || first.isBreach {
		return troubleOf(first), false, err
	}
	runs, err := j.runAll(ctx, j.menuScripts())
	replies := replies{}
	for _, r := range append(runs, first) {
		replies[r.key()] = r
		if r.trouble != "" && (j.Brief.ExitsAtEnd || r.staysOpen || r.isBreach || !r.readAll) {
			fault = shorter(fault, troubleOf(r))
		}
		if len(r.lines) <= 1 {
			j.menuLines = append(j.menuLines, j.linesWithPhrases(r.output)...)
		}
	}
	j.greeting = slices.DeleteFunc(distinctLines(first.output), func(line string) bool {
		return strings.Count(first.output, line) > 1
	})
	j.exitsWell = j.Brief.ExitsAtEnd && fault == nil
	if err != nil || len(runs) < len(j.menuScripts()) {
		return fault, true, err
	}
	unknown := j.checkUnknownWords(replies)
	j.ignoresWords = j.Brief.OtherWordsIgnored && unknown == nil
	for _, f := range []*Fault{j.checkPlay(replies), j.checkInstructions(replies), unknown} {
		if fault == nil {
			fault = f
		}
	}
	if fault == nil && !j.Brief.OtherWordsIgnored {
		fault, err = j.checkQuitsAfterUnknownWords(ctx, replies)
	}
	if fault == nil && strings.TrimSpace(first.output) == "" {
		fault = faultIn(first, "the program greets the player before it waits", "a greeting", "nothing at all")
	}
	return fault, true, err
}

// firstRun is given longer, since a command such as go run has a build to do. The time that
// the second takes is allowed to every later run, on top of the timeout.
func (j *judge) firstRun(ctx context.Context) (r run, err error) {
	j.limit = 4 * j.Timeout
	var took time.Duration
	for i := 0; i < 2 && err == nil && !r.isSlowOrLarge(); i++ {
		start := time.Now()
		r, err = j.run(ctx, j.folders[0], typed(), j.Folder.Memory())
		took = time.Since(start)
	}
	j.limit = j.Timeout
	if !r.isSlowOrLarge() {
		j.limit += 10 * took // several run at once
	}
	if err == nil && r.trouble != "" {
		err = j.Folder.Lacks(r.stderr)
	}
	return r, err
}

// unknownWords includes some that begin as the menu's own do.
func (j *judge) unknownWords() []string {
	if !j.Brief.OtherWordsIgnored {
		return nil
	}
	b := j.Brief
	words := []string{nonsense, ""}
	for _, word := range slices.Concat(b.Play[:1], b.Instructions[:min(1, len(b.Instructions))], b.Quit[:1]) {
		words = append(words, word+"zza")
	}
	return append(words, b.Play[len(b.Play)-1]+" "+nonsense, b.Quit[len(b.Quit)-1]+"zza")
}

// menuScripts ends with those that may never end.
func (j *judge) menuScripts() (scripts []script) {
	b := j.Brief
	for _, word := range b.Play {
		scripts = append(scripts, typed(word))
	}
	for _, word := range slices.Concat(b.Instructions, j.unknownWords()) {
		scripts = append(scripts, typed(word), typed(word, b.Play[0]))
	}
	quit := func(lines ...string) {
		scripts = append(scripts, script{lines: typed(lines...).lines, staysOpen: true})
	}
	for _, word := range b.Quit {
		quit(word)
	}
	if b.OtherWordsIgnored {
		quit(slices.Concat(b.Instructions, []string{nonsense, b.Quit[0]})...)
	}
	return scripts
}

// replies is the runs at the menu, by their lines.
type replies map[string]run

func (r run) key() (key string) {
	for _, l := range r.lines {
		key += l.text + "\n"
	}
	return key
}

func (all replies) to(lines ...string) run {
	return all[run{script: typed(lines...)}.key()]
}

// areAlike allows for a reply that repeats the word.
func (all replies) areAlike(word, other string) bool {
	known, found := all[other+"\n"]
	reply := all.to(word).output
	return found && (reply == known.output || reply == strings.ReplaceAll(known.output, other, word))
}

// added returns the lines that a word brings, which the greeting does not have.
func (all replies) added(word string) (text string) {
	greeting := distinctLines(all.to().output)
	for _, line := range distinctLines(all.to(word).output) {
		for _, seen := range greeting {
			line = strings.TrimSpace(strings.TrimPrefix(line, seen)) // which may be a prompt
		}
		text += line + "\n"
	}
	return strings.TrimSpace(text)
}

func (j *judge) checkPlay(all replies) (fault *Fault) {
	b := j.Brief
	rule := "the menu starts a game for " + prose.List(b.Play, "or")
	for _, word := range slices.Backward(b.Play) {
		isLike := func(other string) bool { return all.areAlike(word, other) }
		switch {
		case all.added(word) == "":
			fault = faultIn(all.to(word), rule, "a reply to that word", "nothing new")
		case isLike(nonsense):
			fault = faultIn(all.to(word), rule, "a reply of its own", likeNonsense)
		case slices.ContainsFunc(b.Instructions, isLike):
			fault = faultIn(all.to(word), rule, "a new game", "just what it prints for the instructions")
		default:
			j.playWord = word
		}
	}
	return fault
}

func (j *judge) checkInstructions(all replies) *Fault {
	b := j.Brief
	for _, word := range b.Instructions {
		rule := "the menu explains the game for " + prose.List(b.Instructions, "or") + ", and waits again"
		switch {
		case all.added(word) == "":
			return faultIn(all.to(word), rule, "the instructions", "nothing new")
		case all.areAlike(word, nonsense) && !b.Wording.Explains(all.added(word)):
			return faultIn(all.to(word), rule, "the instructions", likeNonsense)
		case all.to(word, b.Play[0]).output == all.to(word).output:
			return faultIn(all.to(word, b.Play[0]), rule, "a new game", "no reply, as if it had left")
		}
	}
	return nil
}

func (j *judge) checkUnknownWords(all replies) *Fault {
	b := j.Brief
	for _, word := range j.unknownWords() {
		switch {
		case all.to(word).output == all.to(j.playWord).output:
			rule := "the menu starts a game only for " + prose.List(b.Play, "or")
			return faultIn(all.to(word), rule, "no game", "just what it prints for "+j.playWord)
		case all.to(word, b.Play[0]).output == all.to(word).output:
			rule := "the menu leaves only for " + prose.List(b.Quit, "or")
			return faultIn(all.to(word, b.Play[0]), rule, "a new game", "no reply, as if it had left")
		}
	}
	return nil
}

// checkQuitsAfterUnknownWords is for a brief that does not say what those do. Unless they start a
// game, the program is still at its menu, or has left.
func (j *judge) checkQuitsAfterUnknownWords(ctx context.Context, all replies) (*Fault, error) {
	opening := j.game(j.pool[0])[1 : len(j.Brief.Rules.Fleet)+2]
	runs, err := j.runAll(ctx, []script{typed(nonsense), typed(append([]string{nonsense}, opening...)...)})
	if err != nil || len(runs) < 2 || len(runs[1].phrases) > 0 ||
		strings.HasSuffix(runs[0].output, strings.TrimPrefix(all.to(j.playWord).output, all.to().output)) {
		return nil, err
	}
	s := typed(nonsense, nonsense, nonsense, j.Brief.Quit[0], j.Brief.Quit[0])
	s.staysOpen = true
	r, err := j.run(ctx, j.folders[0], s, j.Folder.Memory())
	if r.stopped == runner.TimeLimit {
		return troubleOf(r), err
	}
	return nil, err
}
