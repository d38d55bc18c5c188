// A game for the brief named turing. Its arguments choose the ways in which real ones differ, and
// the faults that they have.
package main

import (
	"bufio"
	"cmp"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strconv"
	"strings"
)

var input = bufio.NewScanner(os.Stdin)

// kata builds a student's game so that it obeys a seed. This one is built plainly, so it reads the seed itself.
var (
	seed, _ = strconv.ParseUint(os.Getenv("KATA_SEED"), 10, 64)
	rng     = rand.New(rand.NewPCG(seed, seed))
)

func has(way string) bool { return slices.Contains(os.Args[1:], way) }

func ask(prompt string) string {
	fmt.Print(prompt, ": ")
	if !input.Scan() {
		panic("undefined method chomp for nil")
	}
	return input.Text()
}

type ship struct {
	name    string
	squares []string
	health  int
}

type side struct {
	ships []*ship
	shots []string
}

var squares = strings.Fields("A1 A2 A3 A4 B1 B2 B3 B4 C1 C2 C3 C4 D1 D2 D3 D4")

func (s *side) at(square string) *ship {
	for _, sh := range s.ships {
		if slices.Contains(sh.squares, square) {
			return sh
		}
	}
	return nil
}

func (s *side) place(name string, length int, list []string, isTyped bool) bool {
	if isTyped && has("crashes on any ship") {
		panic("undefined method split for nil")
	}
	for isTyped && has("hangs on any ship") {
	}
	if len(list) != length || isTyped && games > 1 && has("refuses every ship in a later game") {
		return false
	}
	if has("crashes on letters alone") && len(strings.Join(list, "")) == length {
		panic("undefined method to_i for nil")
	}
	for i, square := range list {
		if isTyped && has("crashes off the board") && !slices.Contains(squares, square) {
			panic("undefined method empty? for nil")
		}
		mayOverlap := isTyped && has("lets ships overlap") || !isTyped && has("hides on its own ship")
		mayBeOff := isTyped && i == 2 && square == "A5" && has("lets a ship run off the board")
		if !slices.Contains(squares, square) && !mayBeOff || s.at(square) != nil && !mayOverlap {
			return false
		}
		along := square[0] == list[0][0] && int(square[1]) == int(list[0][1])+i
		down := square[1] == list[0][1] && int(square[0]) == int(list[0][0])+i
		for isTyped && has("hangs on one square thrice") && length == 3 && list[0] == list[1] && list[1] == list[2] {
		}
		if isTyped && has("takes a square twice") && i == 1 && length == 3 && square == list[0] {
			continue
		}
		if isTyped && i > 0 && (down && has("refuses upright ships") || square[0] == 'B' && has("refuses row B")) {
			return false
		}
		if isTyped && has("takes a gap") {
			down = down || i == 2 && square[1] == list[0][1] && square[0] > list[1][0]
		}
		if !along && !down || i > 1 && along != (list[1][0] == list[0][0]) {
			return false
		}
	}
	if isTyped && has("puts ships a row too low") && list[length-1][0] != 'D' {
		for i, square := range list {
			list[i] = string(square[0]+1) + square[1:]
		}
	}
	s.ships = append(s.ships, &ship{name, list, length})
	return true
}

func (s *side) isLost() bool { return s.ships[0].health <= 0 && s.ships[1].health <= 0 }

// fire returns the lines that tell of a shot.
func (s *side) fire(square, whose, sinking string) string {
	isRepeat := slices.Contains(s.shots, square)
	s.shots = append(s.shots, square)
	sh := s.at(square)
	told := whose + " shot on " + square
	if has("speaks like a pirate") {
		told = "Arr, ye blasted " + square
	}
	switch {
	case isRepeat && has("calls a repeat a miss"):
		return told + " was a miss.\n"
	case isRepeat && has("is silent on a repeat"):
		return ""
	case isRepeat && !has("damages on a repeat"):
		return told + " was wasted, since it is not new.\n"
	case sh == nil && whose == "Your" && has("says nothing of your miss"),
		sh == nil && whose == "Your" && games > 1 && has("loses your misses later"):
		return ""
	case sh == nil:
		return told + " was a miss.\n"
	}
	for _, there := range s.ships {
		if slices.Contains(there.squares, square) {
			there.health--
		}
	}
	switch {
	case sh.health > 0, has("tells a sinking as a hit"):
		return told + " was a hit.\n"
	case has("tells only the sinking"):
		return sinking + sh.name + "!\n"
	case has("tells a sinking in one word"):
		return "Sunk!\n"
	case has("names the ship that sinks"):
		return told + " sunk the " + sh.name + ".\n"
	case has("tells a sinking on the next line"):
		return told + " was a hit!\n" + sinking + "ship!\n"
	}
	return told + " was a hit, and sunk a ship.\n"
}

// row draws one row of a side's board.
func (s *side) row(number int, showsShips bool) string {
	marks := strings.Split(".SMHX", "")
	if has("draws in pictures") {
		marks = strings.Split("🌊🚢💧🔥💀", "")
	}
	text := squares[4*number][:1]
	for _, square := range squares[4*number : 4*number+4] {
		sh, mark := s.at(square), marks[0]
		switch isFiredAt := slices.Contains(s.shots, square); {
		case isFiredAt && sh == nil:
			mark = marks[2]
		case isFiredAt && sh.health > 0:
			mark = marks[3]
		case isFiredAt:
			mark = marks[4]
		case sh != nil && showsShips:
			mark = marks[1]
		}
		text += " " + mark
	}
	return text
}

func draw(own, enemy *side) {
	for number := 0; number < 4 && has("draws side by side"); number++ {
		fmt.Println(own.row(number, true), "  |  ", enemy.row(number, false))
	}
	for number := 0; number < 8 && (has("draws") || has("draws in pictures")); number++ {
		if number < 4 != has("draws your board first") {
			fmt.Println(enemy.row(number%4, has("shows its ships")))
		} else {
			isSecret := has("hides your ships too") || has("shows your ships once") && len(enemy.shots) > 0
			fmt.Println(own.row(number%4, !isSecret))
		}
	}
}

func askForShip(name string, length int) (list []string) {
	if has("names both ships") {
		fmt.Println("The Cruiser is three units long, and the Submarine is two.")
		name = "next ship"
	}
	if has("wants commas") {
		return strings.Split(ask("Squares for the "+name), ",")
	}
	for i := 0; i < length && has("wants a square to a line"); i++ {
		list = append(list, ask(fmt.Sprint("Square ", i+1, " of the ", name)))
	}
	isBad := func(square string) bool { return !slices.Contains(squares, square) }
	if has("asks again for each bad square") && !slices.ContainsFunc(list, func(s string) bool { return !isBad(s) }) {
		askForShip(name, length)
	}
	if list != nil {
		return list
	}
	return strings.Fields(ask("Squares for the " + name))
}

func askOwnQuestions() {
	for has("asks for a size") && ask("How wide") != "4" {
	}
	for has("asks for a level") && ask("Enter 'e' for easy or 'h' for hard") != "e" {
	}
	for has("asks for a password") && ask("What is the password") != "anchor" {
	}
	if has("has a larger game too") && ask("Choose a game") != "small" {
		squares = append(squares[:16], "E1", "E2", "E3", "E4")
	}
	isShort = has("has a shorter game too") && ask("Choose a game") != "long"
	for has("asks for a secret") && ask("What is the secret word") != "kraken" {
	}
}

var (
	keptDamage = [2]int{3, 2}
	keptShips  []*ship
	games      int
	isShort    bool
)

func play() {
	if has("crashes at once") {
		panic("undefined method length")
	}
	if has("has no placing yet") {
		fmt.Println("Coming soon.")
		return
	}
	games++
	for isStuck := has("sometimes hangs while hiding") && rng.IntN(6) == 0; isStuck; {
	}
	for has("hangs in a later game") && games > 2 {
	}
	askOwnQuestions()
	own, enemy := &side{}, &side{}
	names, lengths := []string{"Cruiser", "Submarine"}, []int{3, 2}
	if has("asks for the Submarine first") {
		slices.Reverse(names)
		slices.Reverse(lengths)
	}
	if has("swaps the lengths") {
		slices.Reverse(lengths)
	}
	for i, name := range names {
		for len(enemy.ships) == i {
			var list []string
			for _, n := range rng.Perm(len(squares))[:lengths[i]] {
				list = append(list, squares[n])
			}
			if has("hides in one place") {
				list = squares[4*i : 4*i+lengths[i]]
			}
			enemy.place(name, lengths[i], list, false)
		}
		for number := 0; number < 4 && i == 1 && has("shows its ships at first"); number++ {
			fmt.Println(enemy.row(number, true))
		}
		for number := 0; number < 4 && i == 0 && has("shows an example"); number++ {
			fmt.Println(squares[4*number][:1], "S . . .")
		}
		for !own.place(name, lengths[i], askForShip(name, lengths[i]), true) {
		}
		for number := 0; number < 4 && has("draws each ship"); number++ {
			fmt.Println(own.row(number, true))
		}
		if has("keeps the old damage") {
			own.ships[i].health = keptDamage[i]
			defer func() { keptDamage[i] = own.ships[i].health }()
		}
	}
	if has("often hides where you do") && rng.IntN(4) == 0 {
		for i, sh := range own.ships {
			enemy.ships[i].squares = sh.squares
		}
	}
	if has("keeps the old ships") {
		own.ships = append(own.ships, keptShips...)
		keptShips = own.ships
	}
	if has("has no firing yet") {
		draw(own, enemy)
		return
	}
	if has("crashes once the ships are placed") {
		draw(own, enemy)
		panic("undefined local variable turn")
	}
	targets, itsLast, oldHit := rng.Perm(len(squares)), "", ""
	if has("fires twice at a square") {
		targets = slices.Insert(targets, 3, targets[0])
	}
	if has("fires in order") {
		slices.Sort(targets)
	}
	if has("never fires at D4") {
		targets = slices.DeleteFunc(targets, func(n int) bool { return squares[n] == "D4" })
	}
	if has("peeks") {
		targets = slices.DeleteFunc(targets, func(n int) bool { return own.at(squares[n]) == nil })
	}
	goesOn := func() bool { return !own.isLost() && (!enemy.isLost() || has("plays on after you win")) }
	for goesOn() || has("fires first") && len(own.shots) > len(enemy.shots) {
		for _, sh := range own.ships {
			if sh.health == 0 && has("lists what has sunk") {
				fmt.Printf("Your %s is sunk.\n", sh.name)
			}
		}
		if has("fires first") && len(own.shots) == len(enemy.shots) {
			fmt.Print(own.fire(squares[targets[0]], "The computer's", "The computer sank your "))
			targets = targets[1:]
		}
		draw(own, enemy)
		square := ask("Enter the coordinate for your shot")
		if has("leaves the game at a shot") {
			return
		}
		if square == "q" && has("quits in a game") {
			os.Exit(0)
		}
		if has("crashes on a shot of one sign") && square == "-" {
			panic("undefined method upcase for nil")
		}
		mayRepeat := has("charges for a repeat") || has("damages on a repeat")
		isRepeat := slices.Contains(enemy.shots, square)
		if !slices.Contains(squares, square) || isRepeat && !mayRepeat {
			defer func() {
				if has("crashes in its old turns") && enemy.isLost() {
					panic("undefined method fire_upon for nil")
				}
				if has("takes its old turns after a win") && enemy.isLost() {
					fmt.Println("My shot on A1 was a miss.\nMy shot on A2 was a miss.")
				}
			}()
			if sh := enemy.at(square); sh != nil && has("tells an old hit again") {
				oldHit = "Your shot on " + square + " was a hit.\n"
			}
			if has("asks for Enter after a mistake") {
				ask("That will not do. Press Enter to try again")
			}
			continue
		}
		for isStuck := has("hangs when it has nearly won") && own.ships[0].health+own.ships[1].health == 1 &&
			rng.IntN(4) == 0; isStuck; {
		}
		yours, its := enemy.fire(square, "Your", "You sank my "), ""
		if isShort && len(enemy.shots) == 3 {
			fmt.Println(yours, "You won!")
			return
		}
		if has("crashes as you sink the Cruiser") && enemy.ships[0].health == 0 ||
			has("crashes as you win") && enemy.isLost() {
			panic("undefined method name for nil")
		}
		if has("tells your shot at once") {
			fmt.Print(yours)
			yours = ""
		}
		for len(targets) == 0 && has("hangs with no square left") || enemy.isLost() && has("hangs as you win") {
		}
		isIdle := has("skips its fourth turn") && len(enemy.shots) == 4 || has("fires first")
		if !isIdle && (!enemy.isLost() || has("fires together") || has("tells its own shot first")) {
			isNew := func(n int) bool { return !slices.Contains(enemy.shots, squares[n]) }
			if i := slices.IndexFunc(targets, isNew); i > 0 && has("avoids your squares") {
				targets[0], targets[i] = targets[i], targets[0]
			}
			isSame := func(n int) bool { return squares[n] == square }
			follows := has("often fires where you do") && (isRepeat || rng.IntN(3) == 0)
			if i := slices.IndexFunc(targets, isSame); i > 0 && follows {
				targets[0], targets[i] = targets[i], targets[0]
			}
			if has("sometimes crashes as it aims") && len(own.shots) > 3 && rng.IntN(12) == 0 {
				if !has("fires together") {
					fmt.Print(yours)
				}
				panic("undefined method render for nil")
			}
			its = own.fire(squares[targets[0]], "The computer's", "The computer sank your ")
			targets = targets[1:]
		}
		if itsLast = cmp.Or(its, itsLast); has("shows its last shot at the end") {
			its = itsLast
		}
		if has("tells of shots that it did not fire") && len(own.shots) > 3 {
			its = "My shot on " + own.shots[1] + " was a miss.\n" + its
		}
		if has("says nothing of its own shot") {
			its = ""
		}
		if has("draws a row of the board") {
			yours += own.row(0, true) + "\n"
		}
		if has("calls every ship the Cruiser") {
			its = strings.Replace(its, "a ship", "your Cruiser", 1)
		}
		if has("tells its own shot first") {
			yours, its = its, yours
		}
		if has("always says that you missed") {
			yours = "You missed!\n"
		}
		if has("calls both shots mine") {
			yours, its = strings.Replace(yours, "Your", "My", 1), strings.Replace(its, "The computer's", "My", 1)
		}
		if has("tells its sinking as yours") && strings.Contains(its, "sunk") {
			yours = "Your shot on " + square + " sunk a ship.\n"
			its = strings.Replace(its, "hit, and sunk a ship", "miss", 1)
		}
		if sh := enemy.at(square); sh != nil && has("names the ship that you hit") {
			yours = square + " was a hit on the " + sh.name + ".\n"
		}
		if has("always says Hit") {
			yours = "Hit!\n"
		}
		if has("tells each shot in one word") {
			word := strings.NewReplacer("was a miss", "\nMiss\n", "was a hit", "\nHit\n")
			yours, its = word.Replace(yours), word.Replace(its)
		}
		yours, oldHit = yours+oldHit, ""
		if has("blinks") && its != "" {
			its = strings.Repeat(strings.TrimSpace(its)+"\r    \r", 3) + its
		}
		if !has("says nothing") {
			fmt.Print(yours, its)
		}
		if sh := enemy.at(square); sh != nil && sh.health == 0 && has("waits after a sinking") {
			ask("You sank my " + sh.name)
		}
		if has("asks for Enter") {
			ask("Press Enter to go on")
		}
	}
	for _, s := range []*side{own, enemy} {
		for number := 0; number < 4 && has("shows every ship at the end"); number++ {
			fmt.Println(s.row(number, true))
		}
	}
	for own.isLost() && has("hangs as you lose") {
	}
	switch {
	case own.isLost() && enemy.isLost():
		fmt.Println("A draw.")
	case own.isLost() && has("loses in silence"):
	case has("ends with a banner"):
		banner := `\/\/ | |\|`
		if own.isLost() {
			banner = "|__ () __/ [-"
		}
		fmt.Println(banner)
	case own.isLost() != has("swaps the winners"):
		fmt.Println("I am the winner (you lose)")
	default:
		fmt.Println("You won!")
	}
	if has("wants a line after a win") && !own.isLost() {
		ask(fmt.Sprint("Well done, with ", strings.Repeat("*", len(enemy.shots))))
	}
	for has("asks to keep a quick win") && !own.isLost() && len(enemy.shots) < 12 && ask("Keep it? (y/n)") != "n" {
	}
}

func main() {
	if has("asks for a name") {
		ask("What is your name")
	}
	for has("wants whole words") {
		word := ask("Enter play or quit")
		if word == "play" {
			play()
		}
		fmt.Println("That is not a word that I know, though it has", word[:min(1, len(word))], "in it.")
	}
	if has("has no p") && ask("Will ye fight? Y/N") != "y" {
		return
	}
	for {
		switch word := ask("Welcome. I won't lose. Enter p to play, or q to quit"); {
		case word == "q" && !has("ignores q"), word != "p" && has("leaves on any word"):
			if has("asks if quitting is meant") && ask("Are you sure?") != "y" {
				continue
			}
			if has("offers the menu") && ask("Play again? (y/n)") == "y" {
				continue
			}
			if has("asks for Enter as it leaves") {
				ask("Press Enter to leave")
			}
			if has("crashes for q") {
				panic("undefined method render for nil")
			}
			if has("leaves with status 1") {
				os.Exit(1)
			}
			return
		case word == "p", has("plays on any word"):
			for play(); has("plays again at once") || has("asks to play again") && ask("Another game?") == "y"; {
				play()
			}
			if has("asks for a name") && has("forgets your name") {
				ask("What is your name")
			}
			if has("asks for Enter after a game") {
				ask("Return takes you to the menu")
			}
			for answer := ""; has("offers the menu") && answer != "y"; {
				if answer = ask("Play again? (y/n)"); answer == "n" || answer == "q" {
					return
				}
			}
			if has("shows the menu twice to leave") {
				main()
			}
			if has("exits after a game") || has("asks to play again") {
				return
			}
		}
	}
}
