package accept

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/ship"
)

// way is how a game likes to be spoken to, where the brief leaves that to the student. The zero
// value is the brief's own way.
type way struct {
	beforeMenu    int               // questions, such as the player's name
	separator     string            // between the squares of a ship, if not a space
	isReversed    bool              // it asks for the last ship first
	answers       map[prompt]string // to questions of its own, such as "Play again?"
	ignoresBoards bool              // since they are not drawn as the brief says
}

const lineBySquare = "\n"

// linesFor returns what to type for some squares of a ship.
func (w way) linesFor(squares string) []string {
	if w.separator == "" {
		return []string{squares}
	}
	return strings.Split(strings.ReplaceAll(squares, " ", w.separator), "\n")
}

func (w way) answering(question prompt, answer string) way {
	answers := map[prompt]string{question: answer}
	maps.Copy(answers, w.answers)
	w.answers = answers
	return w
}

// speaking returns a judge that speaks in another way.
func (j *judge) speaking(w way) *judge {
	other := *j
	other.way = w
	if w.isReversed != j.way.isReversed {
		other.Brief.Rules.Fleet = reversed(j.Brief.Rules.Fleet)
		other.pool = nil
		for _, f := range j.pool {
			other.pool = append(other.pool, reversed(f))
		}
	}
	return &other
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

// findWay plays a first game. If kata is lost in it, it tries the few other ways of asking that students use.
// It returns the judge that got furthest. It compares several at a time, since a wrong answer may get some way too.
func (j *judge) findWay() *judge {
	const mostWays, costOfAHang = 120, 4 // which is as slow as that many more runs
	best := j.play(j.firstScript())
	seen := map[prompt]bool{best.stuckAt(): true}
	untried := best.otherWays()
	for tried := 0; best.isLost() && len(untried) > 0 && tried < mostWays; {
		ways := untried[:min(len(untried), together)]
		untried = untried[len(ways):]
		runs := atOnce(len(ways), func(i int) *referee {
			other := j.speaking(ways[i])
			return other.play(other.firstScript())
		})
		var next []way // to be followed up before any older lead
		for _, run := range runs {
			tried += 1 + costOfAHang*len(only(run.faults, func(f *Fault) bool { return f.isSlow }))
			if run.progress() > best.progress() {
				best, next, untried = run, run.otherWays(), nil
			} else if run.progress() == best.progress() && !seen[run.stuckAt()] {
				next = append(next, run.otherWays()...) // it may have got on to another question
			}
			seen[run.stuckAt()] = true
		}
		untried = append(next, untried...)
	}
	return best.judge
}

// learnFrom looks at a run in which kata was lost, for a question that the first games did not meet. After a
// mistake of the player's it answers only a request for Enter, or it might excuse a game that swallows a line.
func (j *judge) learnFrom(lost *referee) (hasLearnt bool) {
	for _, question := range lost.suspects {
		mayAnswer := asksForEnter(question) || len(lost.script.tricks) == 0 && !j.asksForAShip(question)
		if !mayAnswer || lost.explained[question] || j.searched[question] {
			continue
		}
		j.searched[question] = true
		for _, answer := range lost.answersTo(question) {
			w := j.way.answering(question, answer)
			run := j.speaking(w).play(lost.script)
			if run.steps > lost.steps || len(run.faults)+len(run.suspects) == 0 {
				j.way = w
				return true
			}
		}
	}
	return false
}

// isLost reports whether a run went wrong in a way that might be only kata's misunderstanding.
func (ref *referee) isLost() bool {
	return slices.ContainsFunc(ref.faults, func(f *Fault) bool { return f.isUnsure })
}

// progress is more for a run that got further. It does not depend on how long its games were.
func (ref *referee) progress() int {
	const openingSteps = 6
	return min(ref.steps, openingSteps) + min(ref.gamesFiredIn(), 2) + min(ref.finished, 1)
}

// stuckAt returns the first prompt at which kata's line was not seen to work.
func (ref *referee) stuckAt() prompt {
	if len(ref.unexplained) == 0 {
		return ""
	}
	return ref.unexplained[0]
}

// otherWays lists ways that differ from a run's in one thing, the likeliest first.
func (ref *referee) otherWays() (ways []way) {
	for i, p := range ref.unexplained {
		_, isKnown := ref.way.answers[p]
		switch {
		case isKnown || ref.explained[p]:
		case i == 0 && !ref.asksForAShip(p):
			for _, answer := range ref.answersTo(p) {
				ways = append(ways, ref.way.answering(p, answer))
			}
		case asksForEnter(p):
			ways = append(ways, ref.way.answering(p, ""))
		}
	}
	if ref.gamesFiredIn() > 0 {
		return ways
	}
	w := ref.way
	for _, w.isReversed = range []bool{false, true} {
		for _, w.separator = range []string{"", ", ", ",", lineBySquare} {
			if w.isReversed != ref.way.isReversed || w.separator != ref.way.separator {
				ways = append(ways, w)
			}
		}
	}
	if w = ref.way; !w.ignoresBoards {
		w.ignoresBoards = true
		ways = append(ways, w)
	}
	return ways
}

// asksForAShip reports whether a prompt names just one ship, and does not say that it has sunk.
func (j *judge) asksForAShip(p prompt) bool {
	answer, _ := j.Brief.Wording.StrongestAnswer(string(p))
	named := only(j.Brief.Rules.Fleet, func(c ship.Class) bool { return names(string(p), c) })
	return len(named) == 1 && answer != game.Sunk
}

func names(text string, c ship.Class) bool {
	return strings.Contains(strings.ToLower(text), strings.ToLower(string(c.Name)))
}

var (
	enterKey = regexp.MustCompile(`(?i)(press|hit|push).*\b(enter|return|key)\b`)
	offered  = regexp.MustCompile(`\b[A-Za-z0-9]\b|["'(\[][A-Za-z]{2,12}["')\]]`)
)

func asksForEnter(p prompt) bool {
	return enterKey.MatchString(string(p))
}

// answersTo lists what a question might want: Enter, the size of the board, no, yes, or a letter or a
// word that the game has offered.
func (ref *referee) answersTo(question prompt) (answers []string) {
	const most, lastBytes = 12, 400
	all := []string{strconv.Itoa(ref.Brief.Rules.Size.Rows), "n", "y", "", "no", "yes"}
	if asksForEnter(question) {
		all = slices.Insert(all, 0, "")
	}
	for _, e := range only(ref.history, func(e exchange) bool { return e.prompt == question }) {
		for _, word := range offered.FindAllString(e.printed[max(0, len(e.printed)-lastBytes):], -1) {
			all = append(all, strings.Trim(word, `"'([)]`))
		}
	}
	for _, answer := range all {
		if !slices.Contains(answers, answer) && !slices.Contains(ref.Brief.Quit, answer) && len(answers) < most {
			answers = append(answers, answer)
		}
	}
	return answers
}
