package mutant

import "github.com/battleship/battleship/cmd/kata/internal/course"

// Alone returns some files with just this fault made in them.
func (m Mutant) Alone(files course.Files) course.Files {
	text := source(files[m.File])
	return files.With(course.Files{m.File: text.edited(0, len(text), []edit{m.edit})})
}
