package accept

import (
	"slices"
	"strings"
	"time"

	"github.com/battleship/battleship/board/space"
	"github.com/battleship/battleship/ship"
)

// script is the lines for one run of a program.
type script struct {
	lines     []line
	staysOpen bool // the input does not end after them, so the program must leave by itself
	isFair    bool // its fleets are drawn by chance alone
}

// line is one thing to type.
type line struct {
	text string
	wait time.Duration // before it
}

func typed(texts ...string) (s script) {
	for _, text := range texts {
		s.lines = append(s.lines, line{text: text})
	}
	return s
}

// plainScripts is games with no mistakes, three to a run.
func (j *judge) plainScripts() (scripts []script) {
	for range 32 {
		scripts = append(scripts, j.games(3))
	}
	return scripts
}

func (j *judge) games(count int) script {
	var lines []string
	for range count {
		lines = append(lines, j.game(j.anyOf(j.pool))...)
	}
	s := typed(lines...)
	s.isFair = true
	return s
}

func (j *judge) anyOf(fleets []fleet) fleet {
	return fleets[j.dice.IntN(len(fleets))]
}

// game starts one, places a fleet, and fires at every square.
func (j *judge) game(own fleet) []string {
	return slices.Concat([]string{j.playWord}, j.placings(own), j.andThen(j.playWord, j.shots()))
}

// andThen is for a program that may do anything with an unknown word at its menu. Nobody knows
// which shot will end the game, so a word for the menu follows each, and is nonsense until then.
func (j *judge) andThen(word string, shots []string) (lines []string) {
	if j.ignoresWords {
		return shots // those that are left go to the menu
	}
	for i, shot := range shots {
		lines = append(lines, shot)
		if i+1 >= shipSquares(j.Brief.Rules) && i+1 < len(shots) {
			lines = append(lines, word)
		}
	}
	return lines
}

func (j *judge) placings(own fleet) (lines []string) {
	for _, s := range own {
		lines = append(lines, j.write(s.Squares()))
	}
	return lines
}

// write puts some squares as the brief has a ship typed.
func (j *judge) write(squares []space.Coord) string {
	if !j.Brief.EverySquare && len(squares) > 2 {
		squares = []space.Coord{squares[0], squares[len(squares)-1]}
	}
	return space.Join(squares)
}

func (j *judge) shots() (lines []string) {
	squares := j.Brief.Rules.Size.Coords()
	for _, i := range j.dice.Perm(len(squares)) {
		lines = append(lines, squares[i].String())
	}
	return lines
}

// trickyScripts has each stage deal with all that the brief allows, and all that it refuses.
func (j *judge) trickyScripts() []script {
	scripts := j.menuTrials()
	untried := map[ship.Ship]bool{}
	for _, f := range j.pool {
		for _, s := range f {
			untried[s] = true
		}
	}
	// Some have few mistakes, since one mistake can hide what another has left behind.
	for _, mistakes := range slices.Repeat([]int{1, 4, 12, 30}, 8) {
		scripts = append(scripts, j.placingTrial(j.leastTried(untried), mistakes))
	}
	// If a repeat may be told like any other shot, the harm that it does shows in only a third of games.
	pairs := 6
	if j.Brief.RepeatMayCost {
		pairs = 16
	}
	for _, mistakes := range slices.Repeat([]int{1, 3}, pairs) {
		scripts = append(scripts, j.firingTrial(mistakes))
	}
	return append(scripts, j.endingTrials()...)
}

// leastTried picks a fleet with ships where none has yet been.
func (j *judge) leastTried(untried map[ship.Ship]bool) fleet {
	count := func(f fleet) int {
		return len(slices.DeleteFunc(slices.Clone(f), func(s ship.Ship) bool { return !untried[s] }))
	}
	best := j.anyOf(j.pool)
	for _, f := range j.pool {
		if count(f) > count(best) {
			best = f
		}
	}
	for _, s := range best {
		delete(untried, s)
	}
	return best
}

// menuTrials shows by the phrases that follow whether a word has started a game.
func (j *judge) menuTrials() (scripts []script) {
	b := j.Brief
	opening := j.game(j.anyOf(j.pool))[:len(b.Rules.Fleet)+2]
	for _, word := range slices.Concat(b.Play, b.Instructions, b.Quit[:1], j.unknownWords()) {
		scripts = append(scripts, typed(slices.Concat([]string{word}, opening[1:])...))
	}
	if b.OtherWordsIgnored {
		scripts = append(scripts, typed(slices.Concat(b.Instructions, j.unknownWords(), b.Instructions, opening)...))
	}
	return scripts
}

// placingTrial makes up to some number of mistakes before each ship, and spells it any way that
// is allowed. It plays the game out, since the answers show where the ships really are.
func (j *judge) placingTrial(own fleet, mistakes int) script {
	lines := []string{j.playWord}
	for i, s := range own {
		lines = append(lines, j.badPlacings(own[:i], j.dice.IntN(mistakes+1))...)
		squares := s.Squares()
		if j.Brief.EitherOrder && j.dice.IntN(2) == 0 {
			slices.Reverse(squares)
		}
		words := strings.Fields(j.write(squares))
		for i := range words {
			if j.Brief.EitherCase && j.dice.IntN(2) == 0 {
				words[i] = strings.ToLower(words[i])
			}
		}
		lines = append(lines, strings.Join(words, " "))
	}
	return typed(append(lines, j.shots()...)...)
}

// firingTrial makes up to some number of mistakes before each shot.
func (j *judge) firingTrial(mistakes int) script {
	lines := append([]string{j.playWord}, j.placings(j.anyOf(j.pool))...)
	shots := j.shots()
	for i, shot := range shots {
		for range j.dice.IntN(mistakes + 1) {
			lines = append(lines, j.badShot(shots[:i]))
		}
		lines = append(lines, shot)
	}
	return typed(lines...)
}

// endingTrials ends the input at each prompt, and tries the menu after a game.
func (j *judge) endingTrials() (scripts []script) {
	b := j.Brief
	opening := j.game(j.anyOf(j.pool))[:len(b.Rules.Fleet)+2]
	for last := 2; last <= len(opening) && b.ExitsAtEnd; last++ {
		scripts = append(scripts, typed(opening[:last]...))
	}
	if b.ExitsAtEnd {
		for _, mistake := range []string{opening[len(opening)-1], "Z99", nonsense} {
			scripts = append(scripts, typed(append(slices.Clone(opening), mistake)...))
		}
		scripts = append(scripts, typed(j.playWord, nonsense), typed(opening[0], opening[1], opening[1]))
	}
	for i := range 6 {
		first := slices.Concat([]string{j.playWord}, j.placings(j.anyOf(j.pool)), j.andThen(b.Quit[0], j.shots()))
		if j.ignoresWords && i%2 == 0 {
			scripts = append(scripts, typed(slices.Concat(first, b.Instructions, opening[1:])...))
		} else {
			scripts = append(scripts, typed(slices.Concat(first, b.Quit[:1], opening)...))
		}
	}
	return scripts
}
