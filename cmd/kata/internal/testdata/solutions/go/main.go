// Battleship is a game for the terminal, played against the computer.
package main

import (
	"math/rand"
	"os"
	"time"

	"battleship/computer"
	"battleship/game"
)

func main() {
	dice := rand.New(rand.NewSource(time.Now().UnixNano()))
	game.New(os.Stdin, os.Stdout, computer.New(dice)).Run()
}
