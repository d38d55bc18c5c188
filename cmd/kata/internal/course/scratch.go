package course

import (
	"strings"

	"github.com/battleship/battleship/cmd/kata/internal/gosrc"
)

// The files that show a folder to be a project from scratch.
const (
	ScratchMarker = ".kata/scratch"
	Brief         = "BRIEF.md"
)

// RunFile holds the command that starts a game which is not written in Go.
const RunFile = "RUN"

// RunFiles lists the names that it may have, since some editors insist on an ending.
func RunFiles() []string {
	return []string{RunFile, RunFile + ".txt"}
}

// ScratchStarter returns all that a project from scratch begins with.
func ScratchStarter() gosrc.Files {
	brief, _ := texts.ReadFile("scratch/" + Brief)
	return gosrc.Files{
		ScratchMarker: "1\n",
		Brief:         string(brief),
		"go.mod":      "module battleship\n\ngo 1.25\n",
		"main.go":     "package main\n\nfunc main() {\n}\n",
		// The second line keeps a package of that name, which the first would hide.
		".gitignore": "/battleship\n!/battleship/\n/.kata/hints-*\n*.exe\n*.test\n*.out\n.DS_Store\n__pycache__/\n",
	}
}

// StageHints returns the hints for a stage of the brief, from 1 to 5.
func StageHints(stage int) []string {
	data, _ := texts.ReadFile("scratch/hints.md")
	stages := strings.Split(string(data), "\n<!-- stage -->\n")
	return strings.Split(stages[stage-1], hintMark)
}
