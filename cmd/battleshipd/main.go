// Battleshipd is the game server: it lets people and programs play over HTTP.
package main

import (
	"context"
	"os"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
	"github.com/battleship/battleship/cmd/internal/program"
)

func main() {
	program.Main(func(ctx context.Context) int {
		return cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr, os.Getenv)
	})
}
