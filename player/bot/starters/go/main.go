// A Battleship bot that fires at random. Run it: battleship check "go run main.go"
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
)

func main() {
	var untried []string
	lines := bufio.NewScanner(os.Stdin)
	for lines.Scan() {
		verb, args, _ := strings.Cut(lines.Text(), " ")
		switch verb {
		case "battleship":
			fmt.Println("ok go-starter")
		case "game":
			rules := map[string]int{}
			for _, arg := range strings.Fields(args) {
				key, value, _ := strings.Cut(arg, "=")
				rules[key], _ = strconv.Atoi(value)
			}
			untried = nil
			rng := rand.New(rand.NewPCG(uint64(rules["seed"]), 0))
			cols := rules["cols"]
			for _, i := range rng.Perm(rules["rows"] * cols) {
				untried = append(untried, fmt.Sprintf("%c%d", 'A'+i/cols, i%cols+1))
			}
		case "place":
			fmt.Println("auto")
		case "shoot":
			n, _ := strconv.Atoi(args)
			fmt.Println(strings.Join(untried[:n], " "))
			untried = untried[n:]
		}
	}
}
