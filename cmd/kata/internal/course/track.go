package course

import (
	"io/fs"
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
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

// The files that show a folder to be a project from scratch.
const (
	ScratchMarker = ".kata/scratch"
	BriefText     = "BRIEF.md"
)

// BriefFile is where a project keeps its brief, unless that is the default.
const BriefFile = ".kata/brief"

// scratchIgnored is a new project's .gitignore. Its second line keeps a package named battleship,
// which the first would hide.
const scratchIgnored = `/battleship
!/battleship/
/.kata/hints-*
*.exe
*.test
*.out
.DS_Store
.env
__pycache__/
node_modules/
`

// ScratchStarter returns all that a project from scratch begins with.
func ScratchStarter(b brief.Brief) gosrc.Files {
	files := gosrc.Files{ScratchMarker: "1\n", BriefText: b.Text, ".gitignore": scratchIgnored}
	if b.Source != brief.Default().Source {
		files[BriefFile] = BriefFileOf(b)
	}
	return files.With(language.Starter(b.Language))
}

// BriefFileOf returns the text of the BriefFile for a brief. For one that is built in it is only the name, so
// that a later kata's copy is used.
func BriefFileOf(b brief.Brief) string {
	if b.IsBuiltIn() {
		return string(b.Name) + "\n"
	}
	return b.Source
}

// ReadBrief returns the brief that the text of a BriefFile stands for. An empty text is the default brief.
func ReadBrief(text string) (brief.Brief, error) {
	name := strings.TrimSpace(text)
	switch {
	case name == "":
		return brief.Default(), nil
	case !strings.Contains(name, "\n"):
		return brief.Named(name)
	}
	return brief.Read(strings.NewReader(text))
}
