// Kata is a course in test-driven development, in which students rebuild
// Battleship and have their tests judged as well as their code.
package main

import (
	"context"
	"os"

	"github.com/battleship/battleship/cmd/internal/program"
	"github.com/battleship/battleship/cmd/kata/internal/cli"
)

func main() {
	program.Main(func(ctx context.Context) int {
		return cli.Run(ctx, ".", os.Args[1:], os.Stdout, os.Stderr)
	})
}
