package brief

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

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
			return fmt.Errorf("%.20q is not a blank that this setting can have", part)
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
