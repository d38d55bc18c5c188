// Battleshipd is the game server: it lets people and programs play over HTTP.
package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"

	"github.com/battleship/battleship/cmd/battleshipd/internal/cli"
)

func main() {
	// Being told to stop is a server's ordinary end, so the status is then 0.
	ctx, _ := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	os.Exit(cli.Run(ctx, os.Args[1:], os.Stdout, os.Stderr, os.Getenv))
}
