// Package cli is the server's command line: serving, and the admin's commands.
package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/repl/home"
)

// environment is what every command is given: the streams, and the environment variables.
type environment struct {
	stdout, stderr io.Writer
	getenv         func(string) string
}

// Run runs one command line and returns the exit status.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer, getenv func(string) string) int {
	env := environment{stdout: stdout, stderr: stderr, getenv: getenv}
	commands := append([]program.Command{serveCommand(env)}, adminCommands(env)...)
	battleshipd := program.Program{
		Name: "battleshipd", About: "Battleshipd: a server for games of Battleship over HTTP.", Default: "serve",
		HowToStart: "To try it, run battleshipd, and open the address that it prints.",
		Commands:   append(commands, backupCommands(env)...),
	}
	return battleshipd.Run(ctx, args, stdout, stderr)
}

// database returns the database that was given, or else $DATABASE_URL, or else the data folder's.
func (env environment) database(given string) (string, error) {
	if given != "" {
		return given, nil
	}
	if named := env.getenv("DATABASE_URL"); named != "" {
		return named, nil
	}
	folder := home.Folder(env.getenv)
	if folder == "" {
		return "", errors.New("there is no home folder for the database: name a file with --db")
	}
	return filepath.Join(folder, "server.db"), nil
}

// backupCommands work on the database's file, and not through a server.
func backupCommands(env environment) []program.Command {
	given := ""
	db := program.Parsed("db", "FILE", "the database, as for serve", &given, program.ParseText)
	command := func(name, about string, do func(ctx context.Context, database, file string) error) program.Command {
		return program.Command{
			Name: name, Args: "FILE", About: about, MinArgs: 1, MaxArgs: 1, Examples: []string{name + " monday.db"},
			Flags: []program.Flag{db},
			Run: func(ctx context.Context, args []string) error {
				database, err := env.database(given)
				if err != nil {
					return program.Usage(err)
				}
				return do(ctx, database, args[0])
			},
		}
	}
	return []program.Command{
		command("backup", "copy a SQLite database, even while it is in use", env.backup),
		command("restore", "put such a copy back, and keep what it replaces", env.restore),
	}
}

func (env environment) backup(ctx context.Context, database, file string) error {
	if err := store.Backup(ctx, database, file); err != nil {
		return err
	}
	_, err := fmt.Fprintf(env.stdout, "Copied %s to %s.\n", database, file)
	return err
}

func (env environment) restore(ctx context.Context, database, file string) error {
	kept, err := store.Restore(ctx, database, file)
	if err != nil {
		return err
	}
	text := fmt.Sprintf("Restored %s from %s.\n", database, file)
	if kept != "" {
		text += fmt.Sprintf("What it replaced is kept as %s\n", kept)
	}
	_, err = io.WriteString(env.stdout, text+"If you have replaced a token or removed a player since, do that again.\n")
	return err
}
