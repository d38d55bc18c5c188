// Package battleship is a game of Battleship for the terminal, and a course in
// test-driven development that rebuilds it. The game is cmd/battleship and the
// course is cmd/kata.
//
// This package only hands the course the game's real source, so that there is
// no second copy to keep in step.
package battleship

import (
	"embed"
	"io/fs"
)

//go:embed go.mod go.sum board ship rules player repl cmd/battleship cmd/internal cmd/kata source.go
var source embed.FS

// Source returns the game's source and tests, as they were when it was built.
func Source() fs.FS {
	return source
}
