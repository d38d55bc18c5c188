package bot

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"unicode"
)

// Words returns the program that a command runs, and its arguments, as for a bot.
func Words(command string) ([]string, error) {
	words, err := split(command)
	if err != nil {
		return nil, err
	}
	return InFolder(".", words), nil
}

// split breaks a command into words as a shell would, with quotes and
// backslashes, but expands nothing: no shell is run.
func split(command string) (words []string, err error) {
	if info, err := os.Stat(command); err == nil && !info.IsDir() {
		return []string{command}, nil // a path, even if it holds spaces
	}
	var word strings.Builder
	var quote rune
	var inWord, escaped bool
	for i, r := range command {
		switch {
		case escaped:
			word.WriteRune(r)
			escaped = false
		case r == '\\' && quote != '\'' && runtime.GOOS != "windows":
			escaped = true
			inWord = true
		case r == quote:
			quote = 0
		case quote == 0 && r == '\'' && inWord && isApostrophe(command[i+1:]):
			word.WriteRune(r)
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
			inWord = true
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

// isApostrophe reports whether a ' within a word is part of it, as in O'Brien. On
// Windows it always is. Elsewhere it is if the rest of the command does not close it.
func isApostrophe(rest string) bool {
	return runtime.GOOS == "windows" || !strings.Contains(rest, "'")
}

// InFolder lets a command that runs in some folder name a program there without ./ before it,
// if there is none of that name on the PATH.
func InFolder(dir string, words []string) []string {
	if _, err := exec.LookPath(words[0]); err == nil || filepath.Base(words[0]) != words[0] {
		return words
	}
	if _, err := exec.LookPath(dir + string(filepath.Separator) + words[0]); err != nil {
		return words
	}
	return append([]string{"." + string(filepath.Separator) + words[0]}, words[1:]...)
}
