package brief

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/rules/game"
	"github.com/battleship/battleship/rules/prose"
)

// Kind is what a phrase tells.
type Kind int

// The kinds of phrase.
const (
	Placed Kind = iota + 1
	YourShot
	ComputerShot
	YourSinking // told apart from the shot that did it
	ComputerSinking
	Win
	Loss
	Explanation // a sign that some text explains the game
)

// Phrase is something that a game has told, in a line that it printed.
type Phrase struct {
	Kind Kind
	Text string

	Square string // of a shot
	Answer game.Outcome

	Ship, Place string // that was placed, and where: A1-A2

	start, end int
}

// Wording is how a brief knows what a game has told.
type Wording struct {
	IsFree bool // any case will do, and a shot's answer is the strongest in the rest of its line

	patterns    []pattern
	answerWords []string
	answers     map[string]game.Outcome // by those words, folded
	anyAnswer   *regexp.Regexp
}

func (w *Wording) pattern(kind Kind, blanks ...string) func(string) error {
	return func(text string) error {
		w.patterns = append(w.patterns, pattern{kind: kind, text: text})
		return checkPattern(text, blanks)
	}
}

func (w *Wording) answer(outcome game.Outcome) func(string) error {
	return func(value string) error {
		if w.answers == nil {
			w.answers = map[string]game.Outcome{}
		}
		for _, words := range listOf(value) {
			if other, isTaken := w.answers[fold(words)]; isTaken && other != outcome {
				return fmt.Errorf("%.40q is given for %v already", words, other)
			}
			if strings.ContainsAny(words, "(){}|") || strings.Contains(words, "...") {
				return fmt.Errorf("%.40q is not plain words. List them with commas between", words)
			}
			w.answers[fold(words)] = outcome
			w.answerWords = append(w.answerWords, words)
		}
		if len(listOf(value)) == 0 {
			return fmt.Errorf("there is no word for %v", outcome)
		}
		return nil
	}
}

func fold(words string) string {
	return strings.ToLower(asTyped.Replace(strings.Join(strings.Fields(words), "")))
}

func (w *Wording) compile() (err error) {
	var choices []string
	longestFirst := func(a, b string) int { return len(b) - len(a) }
	for _, words := range slices.SortedFunc(slices.Values(w.answerWords), longestFirst) {
		choices = append(choices, expressionOf(words, ""))
	}
	answers := "(?i:" + strings.Join(choices, "|") + ")"
	if w.anyAnswer, err = regexp.Compile(answers); err != nil {
		return err
	}
	for i := range w.patterns {
		p := &w.patterns[i]
		expression := expressionOf(p.text, answers)
		if w.IsFree || p.kind == Explanation {
			expression = "(?i)" + expression
		}
		if p.expression, err = regexp.Compile(expression); err != nil {
			return err
		}
	}
	return nil
}

// Patterns lists the patterns for a kind of phrase, as the brief gives them.
func (w Wording) Patterns(kind Kind) (texts []string) {
	for _, p := range w.patterns {
		if p.kind == kind {
			texts = append(texts, p.text)
		}
	}
	return texts
}

// StrongestAnswer returns sunk, hit or miss, if some text has a word for that.
func (w Wording) StrongestAnswer(text string) (strongest game.Outcome, found bool) {
	for _, words := range w.anyAnswer.FindAllString(text, -1) {
		strongest = max(strongest, w.answers[fold(words)])
		found = true
	}
	return strongest, found
}

// Explains reports whether some text reads as an explanation of the game.
func (w Wording) Explains(text string) bool {
	return slices.ContainsFunc(w.patterns, func(p pattern) bool {
		return p.kind == Explanation && p.expression.MatchString(text)
	})
}

// PhrasesIn returns the phrases in one line, from left to right.
func (w Wording) PhrasesIn(line string) (found []Phrase) {
	var candidates []Phrase
	for _, p := range w.patterns {
		if p.kind != Explanation {
			candidates = append(candidates, w.matches(p, line)...)
		}
	}
	if slices.ContainsFunc(candidates, Phrase.IsShot) {
		candidates = slices.DeleteFunc(candidates, Phrase.IsSinking) // the shot's answer will say it
	}
	// Where two overlap, the longer has taken in a prompt, or a part of another phrase.
	slices.SortStableFunc(candidates, func(a, b Phrase) int { return len(a.Text) - len(b.Text) })
	for _, c := range candidates {
		if !slices.ContainsFunc(found, func(p Phrase) bool { return c.start < p.end && p.start < c.end }) {
			found = append(found, c)
		}
	}
	slices.SortFunc(found, func(a, b Phrase) int { return a.start - b.start })
	if w.IsFree {
		w.takeStrongestAnswers(found, line)
	}
	return found
}

// takeStrongestAnswers gives each shot in a line the strongest answer that comes before the next shot.
func (w Wording) takeStrongestAnswers(phrases []Phrase, line string) {
	end := len(line)
	for i := len(phrases) - 1; i >= 0; i-- {
		p := &phrases[i]
		if !p.IsShot() {
			continue
		}
		later, _ := w.StrongestAnswer(line[p.end:end])
		p.Answer = max(p.Answer, later)
		p.Text = strings.TrimSpace(line[p.start:end])
		end = p.start
	}
}

// matches finds a pattern from each word of a line on, so some of what it finds may overlap.
func (w Wording) matches(p pattern, line string) (found []Phrase) {
	for from := 0; from < len(line); {
		at := p.expression.FindStringSubmatchIndex(line[from:])
		if at == nil {
			break
		}
		blank := func(name string) string {
			if i := p.expression.SubexpIndex(name); i > 0 {
				return line[from+at[2*i] : from+at[2*i+1]]
			}
			return ""
		}
		end := from + at[1]
		text := strings.TrimSpace(line[from+at[0] : end])
		if !strings.HasPrefix(asTyped.Replace(line[end:]), "'t") { // "I won't" is no win
			found = append(found, Phrase{
				Kind: p.kind, Text: text, Square: blank("square"), Answer: w.answers[fold(blank("answer"))],
				Ship: blank("ship"), Place: blank("first") + "-" + blank("last"), start: end - len(text), end: end,
			})
		}
		space := strings.IndexByte(line[end-len(text):], ' ')
		if space < 0 {
			break
		}
		from = end - len(text) + space + 1
	}
	return found
}

// IsShot reports whether a phrase tells of either side's shot.
func (p Phrase) IsShot() bool {
	return p.Kind == YourShot || p.Kind == ComputerShot
}

// IsSinking reports whether a phrase tells only that a ship has sunk.
func (p Phrase) IsSinking() bool {
	return p.Kind == YourSinking || p.Kind == ComputerSinking
}

// IsResult reports whether a phrase tells who has won.
func (p Phrase) IsResult() bool {
	return p.Kind == Win || p.Kind == Loss
}

// A pattern is words to look for in a line. In it, (a|b) is either of two, ... is any text, and
// a name in braces is a blank for the game to fill in.
type pattern struct {
	kind       Kind
	text       string
	expression *regexp.Regexp
}

var (
	patternPart = regexp.MustCompile(`\{\w*\}|\.\.\.|[\pL\pN_']+|\S`)
	wordEdge    = regexp.MustCompile(`^\w|\w$`)
)

// checkPattern fails unless a pattern is well formed, and has each of some blanks once.
func checkPattern(text string, blanks []string) error {
	parts := patternPart.FindAllString(text, -1)
	depth := 0
	for _, part := range parts {
		switch {
		case part == "(":
			depth++
		case part == ")" && depth > 0:
			depth--
		case part == ")", part == "|" && depth == 0:
			return fmt.Errorf("%q has no ( before it. Write a choice as (a|b)", part)
		case strings.ContainsAny(part, "{}") && !slices.Contains(blanks, part):
			return fmt.Errorf("%s is not a blank that this setting can have", prose.Quote(part))
		case strings.HasPrefix(part, "{") && depth > 0:
			return fmt.Errorf("%s cannot be inside a choice. Give the setting another line", part)
		}
	}
	for _, blank := range blanks {
		if strings.Count(text, blank) != 1 {
			return fmt.Errorf("the pattern must have %s once", blank)
		}
	}
	if depth > 0 {
		return errors.New("a ( is never closed")
	}
	if len(blanks) == 0 && regexp.MustCompile(expressionOf(text, "")).MatchString("") {
		return errors.New("the pattern would match any line")
	}
	return nil
}

// expressionOf makes a regular expression of a pattern, given that of the answers.
func expressionOf(text, answers string) string {
	var expression strings.Builder
	for _, part := range patternPart.FindAllString(text, -1) {
		switch part {
		case "(":
			expression.WriteString("(?:")
		case "|", ")":
			expression.WriteString(part)
		case "...":
			expression.WriteString(".*?")
		case "{square}", "{first}", "{last}": // loosely, so that a wrong one is shown as it was printed
			fmt.Fprintf(&expression, `\s*\b(?P<%s>[A-Za-z]\d+)\b`, strings.Trim(part, "{}"))
		case "{ship}":
			expression.WriteString(`\s*(?P<ship>[\pL\pN'][\pL\pN' -]*?)`)
		case "{answer}":
			expression.WriteString(`(?P<answer>` + answers + `)`)
		default:
			expression.WriteString(`\s*` + literal(part))
		}
	}
	return expression.String()
}

// literal matches a whole word, or a sign. Go knows where only words of English letters end.
func literal(part string) string {
	quoted := strings.ReplaceAll(regexp.QuoteMeta(part), "'", "['’]")
	if wordEdge.MatchString(part[:1]) {
		quoted = `\b` + quoted
	}
	if wordEdge.MatchString(part[len(part)-1:]) {
		quoted += `\b`
	}
	return quoted
}
