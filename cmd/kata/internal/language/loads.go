package language

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

var (
	// loading matches a statement that loads a file. Python's may go on to further lines, in brackets.
	loading = regexp.MustCompile(`(?m)^[^#\n]*\b(require\w*|import|from|load|autoload)\b( *\([^)]*\))?.*`)
	// searching matches code that finds the files to load, so that it need not name them.
	searching = regexp.MustCompile(`\bDir(\[|\.)|require_all|readdir|importlib|__import__|runpy`)
	word      = regexp.MustCompile(`[\w-]+`)
)

func isScript(name string) bool {
	return interpreters[path.Ext(name)] != ""
}

// namedIn picks the scripts that some words name. A package is named by its folder.
func namedIn(text string, scripts gosrc.Files) gosrc.Files {
	words := word.FindAllString(strings.ToLower(text), -1)
	return scripts.Where(func(name string) bool {
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		isEntrance := slices.Contains([]string{"__init__", "__main__", "index"}, stem)
		return slices.Contains(words, strings.ToLower(stem)) ||
			isEntrance && slices.Contains(words, strings.ToLower(path.Base(path.Dir(name))))
	})
}

// loadedBy picks the scripts that some code may load itself.
func loadedBy(code string, scripts gosrc.Files) gosrc.Files {
	if searching.MatchString(code) {
		return scripts
	}
	return namedIn(strings.Join(loading.FindAllString(code, -1), "\n"), scripts)
}

// withLoaded returns some files, and the scripts that they may load, even through others.
func withLoaded(files, scripts gosrc.Files) gosrc.Files {
	more := files
	for _, code := range files {
		more = more.With(loadedBy(code, scripts))
	}
	if len(more) == len(files) {
		return files
	}
	return withLoaded(more, scripts)
}

// InUse picks the code of a project that is not in Go, without the scripts that neither its game nor its
// tests load. If there is no telling where the game starts, that is all of its code.
func InUse(files gosrc.Files, game Commands) gosrc.Files {
	code := Code(files)
	scripts := code.Where(isScript)
	starts := namedIn(strings.Join(slices.Concat(game.Lines...), " "), scripts)
	if len(starts) == 0 {
		return code
	}
	return code.Without(scripts.Without(withLoaded(starts.With(Tests(files)), scripts)))
}
