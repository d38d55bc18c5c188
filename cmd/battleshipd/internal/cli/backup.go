package cli

import (
	"context"
	"fmt"

	"github.com/battleship/battleship/cmd/battleshipd/internal/store"
	"github.com/battleship/battleship/cmd/internal/program"
)

func backupCommand(w world) program.Command {
	given := ""
	return program.Command{
		Name: "backup", Args: "FILE", About: "copy a SQLite database, even while it is in use", MinArgs: 1, MaxArgs: 1,
		Flags:    []program.Flag{program.Parsed("db", "FILE", "the database, as for serve", &given, program.ParseText)},
		Examples: []string{"backup monday.db"},
		Run: func(ctx context.Context, args []string) error {
			database, err := w.database(given)
			if err != nil {
				return program.Usage(err)
			}
			if err := store.Backup(ctx, database, args[0]); err != nil {
				return err
			}
			_, err = fmt.Fprintf(w.stdout, "Copied %s to %s.\n", database, args[0])
			return err
		},
	}
}
