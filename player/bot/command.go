package bot

import (
	"errors"
	"os"
	"runtime"
	"strings"
	"unicode"
)

// split breaks a command into words as a shell would, with quotes and
// backslashes, but expands nothing: no shell is run.
func split(command string) (words []string, err error) {
	if info, err := os.Stat(command); err == nil && !info.IsDir() {
		return []string{command}, nil // a path, even if it holds spaces
	}
	var word strings.Builder
	var quote rune
	inWord, escaped := false, false
	for _, r := range command {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && runtime.GOOS != "windows":
			escaped, inWord = true, true
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, inWord = r, true
		case quote == 0 && unicode.IsSpace(r):
			if inWord {
				words = append(words, word.String())
			}
			word.Reset()
			inWord = false
		default:
			word.WriteRune(r)
			inWord = true
		}
	}
	if inWord {
		words = append(words, word.String())
	}
	switch {
	case quote != 0:
		return nil, errors.New("a quote is not closed")
	case len(words) == 0:
		return nil, errors.New("the command is empty")
	}
	return words, nil
}
