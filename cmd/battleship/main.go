// Battleship is a game against the computer, for the terminal. It also measures
// computer players and runs tournaments between them; see battleship --help.
package main

import (
	"context"
	"os"

	"github.com/battleship/battleship/cmd/battleship/internal/cli"
	"github.com/battleship/battleship/cmd/internal/program"
)

func main() {
	program.Main(func(ctx context.Context) int {
		return cli.Run(ctx, os.Args[1:], os.Stdin, os.Stdout, os.Stderr, os.Getenv)
	})
}
