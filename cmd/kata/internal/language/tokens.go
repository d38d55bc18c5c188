package language

import (
	"path"
	"regexp"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// Token is a word, a number, an operator or a piece of a string. Spaces and comments are not.
type Token struct {
	Text             string
	Offset           int
	IsString, IsName bool
}

// Tokens splits a source file, in any language.
func Tokens(name, text string) (tokens []Token) {
	lexer := lexers.Get(strings.NewReplacer("mjs", "js", "cjs", "js").Replace(strings.TrimPrefix(path.Ext(name), ".")))
	if lexer == nil {
		return nil
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return nil
	}
	offset := 0
	wasOperator := false
	for _, t := range next.Tokens() {
		if !strings.HasPrefix(text[offset:], t.Value) {
			break // at the newline that it adds, or at bytes that are not text
		}
		isOperator := t.Type == chroma.Operator && strings.TrimSpace(t.Value) != ""
		word := strings.TrimSpace(t.Value)
		switch {
		case isOperator && wasOperator: // some lexers give <= as two
			tokens[len(tokens)-1].Text += word
		case word != "" && !t.Type.InCategory(chroma.Comment) && t.Type != chroma.LiteralStringDoc:
			isString := t.Type.InSubCategory(chroma.LiteralString)
			tokens = append(tokens, Token{
				Text: word, Offset: offset + strings.Index(t.Value, word),
				IsString: isString, IsName: t.Type.InCategory(chroma.Name),
			})
		}
		wasOperator = isOperator
		offset += len(t.Value)
	}
	if path.Ext(name) == ".py" {
		return withoutDocstrings(tokens, text)
	}
	return tokens
}

// withoutDocstrings drops each string that begins a file or a block, which Python uses as a comment.
func withoutDocstrings(tokens []Token, text string) (kept []Token) {
	inDocstring := false
	for i, t := range tokens {
		beginsBlock := i == 0 || tokens[i-1].Text == ":" && strings.Contains(text[tokens[i-1].Offset:t.Offset], "\n")
		inDocstring = t.IsString && (inDocstring || beginsBlock)
		if !inDocstring {
			kept = append(kept, t)
		}
	}
	return kept
}

// WithoutLayout returns a file's text without its comments and its layout.
func WithoutLayout(name, text string) string {
	var plain strings.Builder
	for _, t := range Tokens(name, text) {
		if _, start, _ := gosrc.LineOf(text, t.Offset); path.Ext(name) == ".py" && !t.IsString {
			if indent := text[start:t.Offset]; strings.TrimSpace(indent) == "" {
				plain.WriteString("\n" + indent) // which has a meaning there
			}
		}
		plain.WriteString(t.Text + " ")
	}
	return plain.String()
}

var notAStatement = regexp.MustCompile(`^(\W*|end|else\W*|(def|class|module|import|from|require\w*|attr_\w+)\b.*)$`)

// Statements lists the statements of a project's code. In a language other than Go, each line counts as one.
func Statements(code gosrc.Files) []gosrc.Statement {
	all := gosrc.Statements(code.Where(gosrc.IsGo))
	for _, name := range code.Without(code.Where(gosrc.IsGo)).Names() {
		last := 0
		for _, t := range Tokens(name, code[name]) {
			line, _, end := gosrc.LineOf(code[name], t.Offset)
			text := strings.TrimSpace(code[name][t.Offset:end])
			if line > last && !notAStatement.MatchString(text) {
				all = append(all, gosrc.Statement{File: name, Point: gosrc.Point{Line: line}, Text: text})
			}
			last = line
		}
	}
	return all
}

// Strings lists the text in the strings of a project's code.
func Strings(code gosrc.Files) []string {
	all := code.Where(gosrc.IsGo).Strings()
	for name, text := range code.Without(code.Where(gosrc.IsGo)) {
		for _, t := range Tokens(name, text) {
			_, start, _ := gosrc.LineOf(text, t.Offset)
			if t.IsString && !strings.Contains(text[start:t.Offset], "require") {
				all = append(all, t.Text)
			}
		}
	}
	return all
}
