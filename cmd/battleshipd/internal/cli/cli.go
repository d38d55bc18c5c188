// Package cli is the server's command line: serving, and the admin's commands.
package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/repl/home"
)

// world is the streams and the environment.
type world struct {
	stdout, stderr io.Writer
	getenv         func(string) string
}

// Run runs one command line and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, getenv func(string) string) int {
	w := world{stdout, stderr, getenv}
	commands := append([]program.Command{serveCommand(w)}, adminCommands(w)...)
	return program.Program{
		Name: "battleshipd", About: "Battleshipd: a server for games of Battleship over HTTP.", Default: "serve",
		HowToStart: "To try it, run battleshipd, and open the address that it prints.",
		Commands:   append(commands, backupCommand(w)),
	}.Run(ctx, args, stdout, stderr)
}

// database returns the one that was given, or the environment's, or the data folder's.
func (w world) database(given string) (string, error) {
	if named := cmp.Or(given, w.getenv("DATABASE_URL")); named != "" {
		return named, nil
	}
	folder := home.Folder(w.getenv)
	if folder == "" {
		return "", errors.New("there is no home folder for the database: name a file with --db")
	}
	return filepath.Join(folder, "server.db"), nil
}
