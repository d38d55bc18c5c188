package course

import (
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/brief"
	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
	"github.com/battleship/battleship/cmd/kata/internal/language"
)

// The files that show a folder to be a project from scratch.
const (
	ScratchMarker = ".kata/scratch"
	BriefText     = "BRIEF.md"
)

// BriefFile is where a project keeps its brief, unless that is the default.
const BriefFile = ".kata/brief"

// The second line keeps a package of that name, which the first would hide.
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

// BriefFileOf gives only the name of a brief that is built in, so that a later kata's copy is used.
func BriefFileOf(b brief.Brief) string {
	if b.IsBuiltIn() {
		return string(b.Name) + "\n"
	}
	return b.Source
}

// ReadBrief returns the brief that the text of a BriefFile stands for. That may be empty.
func ReadBrief(text string) (brief.Brief, error) {
	switch name := strings.TrimSpace(text); {
	case name == "":
		return brief.Default(), nil
	case !strings.Contains(name, "\n"):
		return brief.Named(name)
	}
	return brief.Read(strings.NewReader(text))
}
