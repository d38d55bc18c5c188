package language

import (
	"embed"
	"io/fs"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

//go:embed all:starters
var starters embed.FS

// Starter returns the files that a project in some language begins with.
func Starter(language string) gosrc.Files {
	files := gosrc.Files{}
	folder, _ := fs.Sub(starters, "starters/"+language)
	fs.WalkDir(folder, ".", func(name string, _ fs.DirEntry, _ error) error {
		if data, err := fs.ReadFile(folder, name); err == nil {
			// The ending keeps tools from taking them for our own code.
			files[strings.TrimSuffix(name, ".txt")] = strings.ReplaceAll(string(data), "\r", "")
		}
		return nil
	})
	return files
}

// IsUntouched reports whether a project has no more code or tests than a starter.
func IsUntouched(files gosrc.Files) bool {
	if IsGo(files) {
		return len(gosrc.Statements(files.Source())) == 0 && len(files.Source()) == 1
	}
	source := own(files)
	return len(source) > 0 && len(source.Where(func(name string) bool { return !IsStarter(name, source[name]) })) == 0
}

// IsStarter reports whether a file is just as some starter has it.
func IsStarter(name, text string) bool {
	languages, _ := fs.ReadDir(starters, "starters")
	for _, l := range languages {
		if given, found := Starter(l.Name())[name]; found && Essence(name, given) == Essence(name, text) {
			return true
		}
	}
	return false
}
