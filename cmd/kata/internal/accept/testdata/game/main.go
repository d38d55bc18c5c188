// A small game of another design than ours. Its argument plants one fault that students make.
package main

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"time"
)

var (
	input = bufio.NewScanner(os.Stdin)
	rng   = rand.New(rand.NewPCG(rand.Uint64(), 0))
	names = []string{"Destroyer", "Submarine"}
)

func has(fault string) bool { return slices.Contains(os.Args[1:], fault) }

// A square is a number from 0 to 15.
type board struct {
	ships   [][]int
	marks   map[int]bool
	isTyped bool
	shots   map[int]bool
}

func ask(prompt string) string {
	fmt.Print(prompt + "> ")
	if has("makes a scanner for each line") {
		input = bufio.NewScanner(os.Stdin)
	}
	hasEnded := !input.Scan()
	if hasEnded && has("loops at the end of input") {
		fmt.Println(strings.Repeat("-", 999)) // a megabyte of prompts alone is slow to print
	} else if hasEnded {
		if has("fails at the end of input") && prompt != "menu" {
			panic("no more input")
		}
		os.Exit(0)
	}
	if has("knows only capitals") {
		return input.Text()
	}
	return strings.ToUpper(strings.TrimSpace(input.Text()))
}

func name(square int) string { return fmt.Sprintf("%c%d", 'A'+square/4, 1+square%4) }

func parse(text string) (square int, ok bool) {
	if len(text) != 2 && !(len(text) > 2 && has("reads two characters")) {
		return int(0), has("crashes on an empty line") && text[0] == 0
	}
	row, col := int(text[0]-'A'), int(text[1]-'1')
	if has("checks only the index") {
		return 4*row + col, 4*row+col < 16
	}
	return 4*row + col, row < 4 && col < 4
}

func (b *board) at(square int) []int {
	for _, ship := range b.ships {
		if slices.Contains(ship, square) {
			return ship
		}
	}
	return nil
}

func (b *board) place(from, to, length int, mayWrap, mayOverlap bool) bool {
	if !has("needs the bow first") {
		from, to = min(from, to), max(from, to)
	}
	step := (to - from) / (length - 1)
	straight := step == 1 && (from/4 == to/4 || mayWrap) || step == 4 ||
		step == 5 && has("takes a diagonal") && b.isTyped
	if !straight || to > 15 || (to-from)%(length-1) != 0 && !(has("takes a wrong length") && b.isTyped) {
		return false
	}
	var ship []int
	for i := range length {
		isEnd := i == 0 || i == length-1
		if b.at(from+i*step) != nil && !mayOverlap &&
			(isEnd || !has("checks only the ends for overlap") || !b.isTyped) || b.marks[from+i*step] {
			return false
		}
		if b.marks != nil {
			b.marks[from+i*step] = true
		}
		ship = append(ship, from+i*step)
	}
	b.ships = append(b.ships, ship)
	return true
}

func (b *board) isSunk(ship []int) bool {
	return !slices.ContainsFunc(ship, func(square int) bool { return !b.shots[square] })
}

func (b *board) fire(square int) string {
	b.shots[square] = true
	switch ship := b.at(square); {
	case ship == nil:
		return "miss"
	case b.isSunk(ship) && !has("never says sunk"), has("sinks after two hits") && b.shots[ship[0]] && b.shots[ship[1]]:
		return "sunk"
	}
	return "hit"
}

func (b *board) isLost() bool {
	return b.isSunk(b.ships[0]) && (b.isSunk(b.ships[1]) || has("ends at the first ship"))
}

func placeByHand(own *board) {
	for len(own.ships) < 2 {
		ends := append(strings.Fields(ask(names[len(own.ships)])), "??", "??")
		if _, isSquare := parse(ends[0]); isSquare && len(ends) == 3 && has("crashes on one square") {
			panic("index out of range")
		}
		from, fromOK := parse(ends[0])
		to, toOK := parse(ends[1])
		if fromOK && toOK && own.place(from, to, len(own.ships)+2, has("lets a ship wrap"), has("lets ships overlap")) {
			if !has("prints the ends as typed") {
				from, to = min(from, to), max(from, to)
			}
			if has("misspells Placed") {
				fmt.Printf("Put at %s-%s\n", name(from), name(to))
				continue
			}
			fmt.Printf("Placed %s on %s-%s\n", names[len(own.ships)-1], name(from), name(to))
		} else if has("skips a refused ship") {
			own.ships = append(own.ships, []int{0})
		}
	}
}

var keptShots, keptTargets = map[int]bool{}, map[int]bool{}

var keptSeed = rand.Uint64()

var hasPlayed bool

func play() {
	hasPlayed = true
	own, enemy := &board{shots: map[int]bool{}, isTyped: true}, &board{shots: map[int]bool{}}
	if has("keeps your old shots") {
		enemy.shots = keptShots
	}
	if has("keeps the old damage") {
		own.shots = keptTargets
	}
	if has("keeps the squares of a refused ship") {
		own.marks = map[int]bool{}
	}
	if has("seeds each game with the second") {
		rng = rand.New(rand.NewPCG(uint64(time.Now().Unix()), 0))
	}
	hider := rng
	if has("hides once") {
		hider = rand.New(rand.NewPCG(uint64(os.Getpid()), 1))
	}
	if has("hides afresh only after a win") {
		hider = rand.New(rand.NewPCG(keptSeed, 1))
		defer func() {
			if enemy.isLost() {
				keptSeed++
			}
		}()
	}
	if has("always hides in one place") {
		hider = rand.New(rand.NewPCG(1, 1))
	}
	for len(enemy.ships) < 2 {
		from, to := hider.IntN(16), hider.IntN(16)
		if has("hides only along rows") && from/4 != to/4 || has("never hides on D4") && max(from, to) == 15 {
			continue
		}
		enemy.place(from, to, len(enemy.ships)+2, has("hides round the edge"), has("hides on its own ship"))
	}
	if has("has no placing yet") {
		fmt.Println("Coming soon.")
		return
	}
	placeByHand(own)
	for _, ship := range own.ships {
		for i := 0; i < len(ship) && has("swaps rows and columns"); i++ {
			ship[i] = ship[i]%4*4 + ship[i]/4
		}
	}
	if has("has no firing yet") {
		return
	}
	targets := rng.Perm(16)
	if has("never fires at D4") {
		targets = slices.DeleteFunc(targets, func(square int) bool { return square == 15 })
	}
	if has("opens fire itself") {
		fmt.Printf("Computer fires at %s: %s\n", name(targets[0]), own.fire(targets[0]))
		targets = targets[1:]
	}
	for {
		square, ok := parse(ask("fire"))
		yours := "" // that is still to be told
		isSmall := has("takes a repeat in small letters") && input.Text() != strings.ToUpper(input.Text())
		if ok && (!enemy.shots[square] || isSmall || has("takes a repeat") ||
			has("repeats a hit") && enemy.at(square) != nil) {
			yours = fmt.Sprintf("You fire at %s: %s\n", name(square), enemy.fire(square))
			if has("tells your shot twice") {
				yours += yours
			}
			if !has("tells its own shot first") || enemy.isLost() {
				fmt.Print(yours)
				yours = ""
			}
		} else if !has("charges for a slip") {
			continue
		}
		if has("has no computer yet") {
			continue
		}
		if enemy.isLost() && has("has no end yet") {
			return
		}
		if enemy.isLost() && !has("replies after losing") {
			if !has("wins in silence") {
				fmt.Println("You win!")
			}
			if has("says that you win twice") {
				fmt.Println("You win!")
			}
			if has("exits after a win") {
				os.Exit(0)
			}
			return
		}
		if len(targets) == 0 {
			return
		}
		rng.Shuffle(len(targets), func(i, j int) { targets[i], targets[j] = targets[j], targets[i] })
		if has("fires in order") {
			slices.Sort(targets)
		}
		if has("peeks") || has("peeks when it is behind") && slices.ContainsFunc(enemy.ships, enemy.isSunk) ||
			has("peeks at one shot in five") && rng.IntN(5) == 0 ||
			has("peeks at its first shot") && len(targets) == 16 {
			i := max(0, slices.IndexFunc(targets, func(square int) bool { return own.at(square) != nil }))
			targets[0], targets[i] = targets[i], targets[0]
		}
		if has("peeks to miss") && rng.IntN(2) == 0 {
			i := max(0, slices.IndexFunc(targets, func(square int) bool { return own.at(square) == nil }))
			targets[0], targets[i] = targets[i], targets[0]
		}
		target, victim := targets[0], own
		targets = targets[1:]
		if has("repeats its shots") {
			target = rng.IntN(16)
		}
		if has("answers from the wrong board") {
			victim = &board{ships: enemy.ships, shots: own.shots}
		}
		fmt.Printf("Computer fires at %s: %s\n%s", name(target), victim.fire(target), yours)
		if own.isLost() && has("says that the loser wins") || enemy.isLost() {
			fmt.Println("You win!")
			return
		}
		if own.isLost() && has("has no end yet") {
			return
		}
		if own.isLost() && !has("plays on after winning") {
			fmt.Println("You lose.")
			return
		}
	}
}

func main() {
	if has("seeds with the second") {
		rng = rand.New(rand.NewPCG(uint64(time.Now().Unix()), 0))
	}
	for hasExplained := false; ; {
		fmt.Println("BATTLESHIP. You win if you sink both ships.")
		switch word := strings.ToLower(ask("menu")); {
		case hasExplained && has("ignores "+word+" after the instructions"):
		case hasPlayed && word == "q" && has("ignores q after a game"):
		case has("plays for i too") && word == "i":
			play()
		case has("plays on a part of play") && word != "" && strings.Contains("play", word),
			word == "p" && !has("knows only play"), word == "play" && !has("knows only p"), has("plays on any p") &&
				strings.HasPrefix(word, "p"),
			has("reads only the first word") && strings.HasPrefix(word, "play "):
			for play(); has("plays again at once"); {
				play()
			}
		case (word == "i" || word == "instructions") && !has("has no instructions"), has("explains for any word") &&
			word != "q" && word != "quit":
			hasExplained = true
			fmt.Println("Place two ships by their ends, and then fire at squares from A1 to D4.")
			if has("explains with an example") {
				fmt.Println("Placed Destroyer on A1-A2")
			}
		case word == "q", word == "quit", has("quits on any q") && strings.HasPrefix(word, "q"):
			if has("quits with status 1") {
				os.Exit(1)
			}
			return
		default:
			fmt.Printf("What is %q?\n", word)
		}
	}
}
