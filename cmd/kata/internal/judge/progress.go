package judge

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/course"
)

// A step is done when the tests catch its bugs, the code answers its questions, and the steps before it are done.

// StepInHand returns the first step that is not done, or the last if all are. That cannot be known while a
// test is wrong, or while something does not compile or never ends.
func (r Report) StepInHand() (step course.Step, known bool) {
	steps := r.Lesson.Steps()
	if r.Results[Red].toDo {
		return steps[0], true
	}
	first := len(steps)
	for _, result := range r.Results[Thorough:] {
		if !result.Passed {
			first = min(first, result.step)
		}
	}
	if first == 0 {
		return course.Step{}, false
	}
	return steps[first-1], true
}

// Marks returns a word for each check, as a student who is still at work should see it. A check that only
// lacks steps which are still to come is "todo".
func (r Report) Marks() (marks [4]string) {
	for check, result := range r.Results {
		marks[check] = Mark(result.Passed, result.Waiting)
		isLater := result.Check == Green && result.step > 0 && !result.urgent && r.Next().Check != Green
		if !result.Passed && (result.toDo || isLater) {
			marks[check] = toDoMark
		}
	}
	return marks
}

const toDoMark = "todo"

var toDoSummaries = map[Check]string{
	Red:      "there are no tests yet",
	Thorough: "it passes when every step has its tests",
	Green:    "it passes when every step has its code",
}

// Progress shows the steps and the checks. It says nothing of any step after the one in hand.
func (r Report) Progress() string {
	text := ""
	if inHand, known := r.StepInHand(); known {
		for _, step := range r.Lesson.Steps() {
			mark := ""
			if step.Number < inHand.Number || r.Passed() {
				mark = "done"
			} else if step.Number == inHand.Number {
				mark = "now"
			}
			text += fmt.Sprintf("%-4s  Step %d: %s\n", mark, step.Number, step.Title)
		}
		text += "\n"
	}
	for check, mark := range r.Marks() {
		result := r.Results[check]
		if mark == toDoMark {
			result = Result{Check: result.Check, Summary: toDoSummaries[result.Check]}
		}
		text += result.lines(mark)
	}
	return text
}

// answer is one question of a probe, with what some code made of it.
type answer struct {
	step           int
	question, text string
}

func readAnswers(file string) (answers []answer) {
	for fields := range slices.Chunk(strings.Split(file, "\x00"), 3) {
		if len(fields) == 3 && len(fields[0]) == 1 {
			answers = append(answers, answer{step: int(fields[0][0] - '0'), question: fields[1], text: fields[2]})
		}
	}
	return answers
}

// firstMistake compares a probe's answers with the right ones. It returns the first step that has a wrong
// answer, and describes the shortest such question. If answers are only missing, it describes none.
func firstMistake(got, want string) (step int, description string) {
	// A question may depend on earlier answers, so they are matched by their words and not by their order.
	given := map[string][]string{}
	for _, a := range readAnswers(got) {
		given[a.question] = append(given[a.question], a.text)
	}
	var best answer
	var wrong string
	firstMissing := 0
	for _, right := range readAnswers(want) {
		texts := given[right.question]
		if len(texts) == 0 {
			firstMissing = cmp.Or(firstMissing, right.step)
			continue
		}
		given[right.question] = texts[1:]
		isShorter := right.step == best.step && len(right.question) < len(best.question)
		if texts[0] != right.text && (best.step == 0 || right.step < best.step || isShorter) {
			best = right
			wrong = texts[0]
		}
	}
	if best.step == 0 {
		return firstMissing, ""
	}
	yours, ours := firstDifferentLines(wrong, best.text)
	return best.step, fmt.Sprintf("%s\n  your code gives %s\n  it should give  %s\n", best.question, yours, ours)
}

// firstDifferentLines cuts long answers, such as drawings, down to where they part.
func firstDifferentLines(a, b string) (string, string) {
	if !strings.Contains(a+b, "\n") {
		return a, b
	}
	linesA := append(strings.Split(a, "\n"), "(no more lines)")
	linesB := append(strings.Split(b, "\n"), "(no more lines)")
	i := 0
	for i+1 < min(len(linesA), len(linesB)) && linesA[i] == linesB[i] {
		i++
	}
	where := fmt.Sprint("as line ", i+1)
	if i > 0 {
		where += fmt.Sprintf(", after %q", linesA[i-1])
	}
	return fmt.Sprintf("%q %s", upToText(linesA[i:]), where), fmt.Sprintf("%q", upToText(linesB[i:]))
}

// upToText returns the first line, and goes on if that is blank, since a blank line alone says little.
func upToText(lines []string) string {
	last := slices.IndexFunc(lines, func(line string) bool { return line != "" })
	return strings.Join(lines[:last+1], "\n")
}
