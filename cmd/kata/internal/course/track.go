package course

import (
	"io/fs"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

// Track is a way to take the course.
type Track string

// The tracks.
const (
	TenLessons Track = "lessons"
	Scratch    Track = "scratch"
)

// TrackOf returns the track for which kata made a folder, or nothing if it did not. Each has a
// second sign, since copying can lose hidden folders.
func TrackOf(folder fs.FS) Track {
	has := func(name string) bool {
		_, err := fs.Stat(folder, name)
		return err == nil
	}
	switch {
	case has(ScratchMarker):
		return Scratch
	case has(".kata/version"), has(Lessons()[0].TextPath()):
		return TenLessons
	case has(BriefText) && (has("go.mod") || has(language.RunFile) || has(language.RunFile+".txt")):
		return Scratch
	}
	return ""
}

// Starter returns the code that a student on the track begins with.
func (t Track) Starter() gosrc.Files {
	if t == Scratch {
		return language.Starter("go")
	}
	files := gosrc.Files{}
	for _, l := range Lessons() {
		files = files.With(l.Starter())
	}
	return files
}

// Written picks, from all of a workspace's files, the code and tests that are the student's.
func (t Track) Written(files gosrc.Files) gosrc.Files {
	if t == Scratch {
		return language.Code(files).With(language.Tests(files))
	}
	return files.Source().Without(Given(files)).Without(HandedOut(files))
}

// HandedOut picks the files that bear the mark of catch-up.
func HandedOut(f gosrc.Files) gosrc.Files {
	return f.Where(func(name string) bool { return IsOwned(name) && strings.Contains(f[name], HandedOutMark) })
}
