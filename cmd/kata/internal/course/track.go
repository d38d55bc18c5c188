package course

import "strings"

// Track is a way to take the course.
type Track string

// The tracks.
const (
	TenLessons Track = "lessons"
	Scratch    Track = "scratch"
)

// Starter returns the code that a student on the track begins with.
func (t Track) Starter() Files {
	if t == Scratch {
		return ScratchStarter()
	}
	files := Files{}
	for _, l := range Lessons() {
		files = files.With(l.Starter())
	}
	return files
}

// Written picks, from all of a workspace's files, the code and tests that are the student's.
func (t Track) Written(files Files) Files {
	if t == Scratch {
		return files.Source()
	}
	return files.Source().Without(files.Given()).Without(files.HandedOut())
}

// HandedOut picks the files that bear the mark of catch-up.
func (f Files) HandedOut() Files {
	return f.Where(func(name string) bool { return IsOwned(name) && strings.Contains(f[name], HandedOutMark) })
}
