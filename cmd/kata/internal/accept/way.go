package accept

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/samber/lo"
	"github.com/samber/lo/parallel"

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

func (w way) answering(question prompt, answer string) way {
	w.answers = lo.Assign(map[prompt]string{question: answer}, w.answers)
	return w
}

// speaking returns a judge that speaks in another way.
func (j *judge) speaking(w way) *judge {
	other := *j
	other.way = w
	if w.isReversed != j.way.isReversed {
		other.Brief.Rules.Fleet = reversed(j.Brief.Rules.Fleet)
		other.pool = lo.Map(j.pool, func(f fleet, _ int) fleet { return reversed(f) })
	}
	return &other
}

// findWay plays a first game. If kata is lost in it, it tries the few other ways of asking that students use.
// It returns the judge that got furthest. It compares several at a time, since a wrong answer may get some way too.
func (j *judge) findWay() *judge {
	const mostWays, costOfAHang = 120, 4 // which is as slow as that many more runs
	try := func(w way, _ int) *referee {
		other := j.speaking(w)
		return other.play(other.firstScript())
	}
	best := try(j.way, 0)
	seen := map[prompt]bool{lo.FirstOrEmpty(best.unexplained): true}
	untried := best.otherWays()
	for tried := 0; best.isLost() && len(untried) > 0 && tried < mostWays; {
		runs := parallel.Map(lo.Take(untried, together), try)
		untried = untried[len(runs):]
		var next []way // to be followed up before any older lead
		for _, run := range runs {
			tried += 1 + costOfAHang*lo.CountBy(run.faults, isSlow)
			stuckAt := lo.FirstOrEmpty(run.unexplained)
			if run.progress() > best.progress() {
				best, next, untried = run, run.otherWays(), nil
			} else if run.progress() == best.progress() && !seen[stuckAt] {
				next = append(next, run.otherWays()...) // it may have got on to another question
			}
			seen[stuckAt] = true
		}
		untried = append(next, untried...)
	}
	return best.judge
}

// learnFrom looks at a run in which kata was lost, for a question that the first games did not meet. After a
// mistake of the player's it answers only a request for Enter, or it might excuse a game that swallows a line.
func (j *judge) learnFrom(lost *referee) (hasLearnt bool) {
	for _, question := range lost.suspects {
		mayAnswer := asksForEnter(question) || len(lost.script.tricks()) == 0 && !j.asksForAShip(question)
		if !mayAnswer || lost.explained[question] || j.searched[question] {
			continue
		}
		j.searched[question] = true
		for _, w := range lost.waysToAnswer(question) {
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
	return min(ref.steps, openingSteps) + min(ref.gamesFiredIn(), 2) + min(len(endedWell(ref.games)), 1)
}

func (ref *referee) gamesFiredIn() int {
	return lo.CountBy(ref.games, func(g *gameSoFar) bool { return len(g.yours) > 0 && ref.worked[Firing] })
}

// otherWays lists ways that differ from a run's in one thing, the likeliest first.
func (ref *referee) otherWays() (ways []way) {
	for i, p := range ref.unexplained {
		switch {
		case lo.HasKey(ref.way.answers, p) || ref.explained[p]:
		case i == 0 && !ref.asksForAShip(p):
			ways = append(ways, ref.waysToAnswer(p)...)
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
	return len(j.shipsNamedIn(string(p))) == 1 && answer != game.Sunk
}

func (j *judge) shipsNamedIn(text string) []ship.Class {
	return only(j.Brief.Rules.Fleet, func(c ship.Class) bool {
		return strings.Contains(strings.ToLower(text), strings.ToLower(string(c.Name)))
	})
}

var (
	enterKey = regexp.MustCompile(`(?i)(press|hit|push).*\b(enter|return|key)\b`)
	offered  = regexp.MustCompile(`\b[A-Za-z0-9]\b|["'(\[][A-Za-z]{2,12}["')\]]`)
)

func asksForEnter(p prompt) bool {
	return enterKey.MatchString(string(p))
}

// waysToAnswer tries Enter, the size of the board, no, yes, and each letter or word that the game has offered.
func (ref *referee) waysToAnswer(question prompt) []way {
	const most, lastBytes = 12, 400
	answers := []string{strconv.Itoa(ref.Brief.Rules.Size.Rows), "n", "y", "", "no", "yes"}
	if asksForEnter(question) {
		answers = slices.Insert(answers, 0, "")
	}
	for _, e := range only(ref.history, func(e exchange) bool { return e.prompt == question }) {
		for _, word := range offered.FindAllString(e.printed[max(0, len(e.printed)-lastBytes):], -1) {
			answers = append(answers, strings.Trim(word, `"'([)]`))
		}
	}
	answers = lo.Take(lo.Without(lo.Uniq(answers), ref.Brief.Quit...), most)
	return lo.Map(answers, func(answer string, _ int) way { return ref.way.answering(question, answer) })
}
