package mutant

import "github.com/battleship/battleship/cmd/kata/internal/gosrc"

// Alone returns some files with just this fault made in them.
func (m Mutant) Alone(files gosrc.Files) gosrc.Files {
	text := source(files[m.File])
	return files.With(gosrc.Files{m.File: text.edited(0, len(text), []edit{m.edit})})
}
